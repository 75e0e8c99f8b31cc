// One ship's go: her speed, her move, her attack and her other steps.

import { hullBar, latest, unitRow } from "./board.js";
import { button, fill, h, say } from "./dom.js";
import { give, intent, orderButton } from "./orders.js";
import { askFor, confirmButton, dicePad, figureOf, keypad, numberPad, oneOf, openSheet, ROLL } from "./sheet.js";

const unfolded = new Set();

export function ship(page) {
  const { task } = page;
  const { unit } = task;
  const card = h(
    `section.card.side${unit.side}`,
    h(".spread", h("h2", unit.name), h("span", say("hull", unit))),
    hullBar(unit),
    h("p.small", [unit.speed, task.facts, task.place].filter(Boolean).join(" · ")),
    unit.ailing && h("p.small.caution", unit.condition),
    unit.notes.map((note) => h("p.small", note)),
  );
  const legs = [task.turns.map((each) => orderButton(each)), task.leg && button(say("leg"), () => askLeg(task.leg))];
  const position = task.position && button(say("position"), () => askPosition(task.position));
  const speed = task.speed && button(say("speed_range", task.speed), () => askSpeed(task.speed));
  const usual = { tape: [speed], measured: [speed, legs, position], exact: [speed, legs] }[task.style].flat(2).filter(Boolean);
  const rare = { tape: [legs, position], measured: [], exact: [position] }[task.style];
  const steps = (common) => task.steps.filter((step) => step.common === common).map((step) => orderButton(step));
  const fired = page.feed[0]?.faces && latest(page, 1);
  return {
    parts: [
      card,
      fired,
      task.style === "measured" && task.leg && h("p.hint", say("measured_hint")),
      usual.length > 0 && h(".choices", usual),
      attacks(task),
      steps(true).length > 0 && h(".choices", steps(true)),
      fold("more", h(".choices", rare, steps(false), orderButton(task.suggest))),
      !fired && latest(page, 2),
    ],
    dock: orderButton(task.done, "primary"),
  };
}

function fold(key, content) {
  const toggled = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h("details", { open: unfolded.has(key), ontoggle: toggled }, h("summary", say(key)), content);
}

function attacks(task) {
  if (!task.targets.length) return h("p.hint", task.no_targets);
  const row = ({ unit, lie, attacks: [first, ...others] }) => {
    const under = [lie, `${first.weapon}: ${first.summary}`].filter(Boolean).join(" · ");
    const usable = others.filter((each) => each.in_reach || !first.in_reach);
    return h(
      "li.target",
      unitRow(unit, () => aim(first), under),
      usable.length > 0 && h(".choices", usable.map((each) => button(`${each.weapon}: ${each.summary}`, () => aim(each)))),
    );
  };
  const [near, far] = [true, false].map((reach) => task.targets.filter((each) => each.attacks[0].in_reach === reach));
  return [
    near.length > 0 && [h("h3", say("attack")), task.style === "tape" && h("p.hint", say("tape_hint")), h("ul.stack", near.map(row))],
    near.length === 0 && h("p.hint", say("no_shot")),
    far.length > 0 && fold(task.others, h("ul.stack", far.map(row))),
  ];
}

function aim(attack) {
  // A doubt is settled before the die, so the desk asks for both in turn.
  if (attack.asks_first) return give(attack.order);
  const send = intent();
  const shot = { range: "", die: null, words: new Set() };
  const confirm = confirmButton(() => {
    const parts = [attack.order, shot.range && `range ${shot.range}`, ...shot.words, shot.die !== ROLL && `roll ${shot.die}`];
    send(parts.filter(Boolean).join(" "), { roll: shot.die === ROLL });
  });
  const note = (changes) => {
    Object.assign(shot, changes);
    confirm.disabled = !shot.die || (attack.needs_range && !shot.range);
  };
  const toggle = ({ label, order }) =>
    button(label, ({ currentTarget }) => {
      shot.words.delete(order) || shot.words.add(order);
      currentTarget.setAttribute("aria-pressed", shot.words.has(order));
    }, "toggle", { "aria-pressed": "false" });
  const tape = () => [
    numberPad(say("range"), (range) => note({ range })),
    attack.words.length > 0 && h(".choices", attack.words.map(toggle)),
  ];
  const measuring = h(".stack");
  fill(measuring, attack.needs_range ? tape() : attack.range && button(say("measure"), () => fill(measuring, tape()), "quiet"));
  openSheet(
    attack.title,
    h(".small", [attack.range && `${attack.range} cm`, ...attack.odds].map((each) => each && h("p", each))),
    measuring,
    h("p.small", say("die", attack)),
    dicePad({ high: attack.faces, mayRoll: attack.may_roll }, (die) => note({ die })),
    confirm,
  );
}

function askSpeed({ order, low, high }) {
  const send = intent();
  const speeds = Array.from({ length: Math.min(high - low + 1, 120) }, (_, n) => [String(low + n), low + n]);
  const pad = (chosen) => oneOf(".pad", say("speed"), speeds, chosen);
  askFor(say("speed_range", { low, high }), pad, (knots) => send(`${order} ${knots}`));
}

function askLeg({ order, most }) {
  const send = intent();
  askFor(say("leg_title", { most }), (changed) => numberPad("cm", changed), (cm) => send(`${order} ${cm}`));
}

export function askPosition({ title, order, ways, start }) {
  const send = intent();
  const axes = [
    { name: "x", edges: ["w", "e"], text: "" },
    { name: "y", edges: ["s", "n"], text: "" },
  ];
  let [entering, way] = [axes[0], start];
  const [fields, turned] = [h(".stack"), h("output.grow.turned")];
  const confirm = confirmButton(() =>
    send([order, ...axes.map((axis) => axis.edges[0] + figureOf(axis.text)), ways[way].order].join(" ")),
  );
  const field = (axis) => {
    const label = [say(axis.name, { edge: say(`edge_${axis.edges[0]}`) }), h("b", axis.text || "\u00a0")];
    const choose = () => ((entering = axis), show());
    const flip = () => (axis.edges.reverse(), choose());
    return h(".row", button(label, choose, "figure.grow", { "aria-current": axis === entering && "true" }), button(say("other_edge"), flip, "quiet"));
  };
  const show = () => {
    fill(fields, axes.map(field));
    turned.textContent = ways[way].label;
    confirm.disabled = axes.some((axis) => !axis.text);
  };
  const swing = (label, by, name) =>
    button(label, () => ((way = Math.max(0, Math.min(ways.length - 1, way + by))), show()), "", { "aria-label": say(name) });
  const edit = (change) => ((entering.text = change(entering.text)), show());
  show();
  openSheet(title, fields, keypad(edit), h(".row", swing("↰", -1, "to_port"), turned, swing("↱", 1, "to_starboard")), confirm);
}
