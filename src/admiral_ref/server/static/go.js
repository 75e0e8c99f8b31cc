// One ship's go, step by step: her speed, her move and her attack. The large button is always the next step.

import { hullBar } from "./board.js";
import { chartView } from "./chart.js";
import { button, fold, h, say } from "./dom.js";
import { swingRow } from "./form.js";
import { settle } from "./guard.js";
import { news } from "./news.js";
import { actionButton, give } from "./orders.js";
import { session } from "./session.js";
import { openSheet } from "./sheet.js";
import { aim } from "./shot.js";
import { draftOf } from "./store.js";

/** @typedef {import("./main.js").Layout} Layout */
/** @typedef {GoPart["stage"]} Stage */
/** @typedef {{of: string, passed: Stage, chosen: Stage | null, track: string}} Progress */

/** @type {Stage[]} */
const STAGES = ["speed", "move", "attack"];
/** The game knows nothing of a step that is passed over, so the page remembers it. */
const progress = draftOf("go", /** @type {Progress} */ ({ of: "", passed: "speed", chosen: null, track: "" }));

/** @param {Partial<Progress>} changes */
function change(changes) {
  progress.set({ ...progress.get(), ...changes });
  session.draw();
}

/** @param {Partial<Progress>} changes */
function step(changes) {
  settle();
  change(changes);
}

const onward = () => change({ chosen: null, track: "" });
/** The ruling on a shot stays in sight, even if she fired on her way. */
export const fired = () => change({ chosen: "attack" });

/** @type {(page: Page, go: GoPart) => Layout} */
export function shipsGo(page, go) {
  const of = `${page.turn} ${go.unit.name}`;
  if (progress.get().of !== of) progress.set({ of, passed: "speed", chosen: null, track: "" });
  const { passed, chosen } = progress.get();
  const due = STAGES[Math.max(STAGES.indexOf(passed), STAGES.indexOf(go.stage))];
  const stage = go.stages[STAGES.indexOf(chosen ?? due)];
  const { parts, dock } = { speed, move, attack }[stage.name](page, go, stage, due);
  const more = [...stage.more.map((each) => actionButton(each, "", onward)), ...go.others.map((each) => actionButton(each))];
  if (stage.name !== "attack") more.push(actionButton(go.done));
  return {
    // Each attack scrolls back to the top, where its ruling is.
    place: stage.name === "attack" ? `attack ${go.attacks_made}` : stage.name,
    parts: [
      shipCard(go),
      stepper(go, stage.name, due),
      parts,
      // On the tape most goes are only a shot, so the targets are never more than a tap away.
      go.on_tape && stage.name !== "attack" && go.targets.length > 0 && [h("h3", say("fire_now")), targets(page, go)],
      stage.name !== "attack" && news(page, false),
      more.length > 0 && fold("more", h(".choices", more)),
    ],
    dock,
  };
}

/** @param {GoPart} go */
function shipCard({ unit }) {
  return h(
    `section.ship.side${unit.side}`,
    h(".spread", h("h2", unit.name), h("span.small", say("hull", unit))),
    hullBar(unit),
    unit.ailing && h("p.small.caution", unit.condition),
    unit.notes.map((note) => h("p.small", note)),
  );
}

/** @type {(go: GoPart, shown: Stage, due: Stage) => HTMLElement} */
function stepper(go, shown, due) {
  return h(".steps", { role: "group", "aria-label": say("steps") }, go.stages.map(({ name, open }, n) =>
    button(say(name), () => step({ chosen: name }), n < STAGES.indexOf(due) ? "past" : "", { "aria-current": name === shown && "step", disabled: !open }),
  ));
}

/** @param {StagePart} stage */
const choicesOf = (stage, answered = onward) => stage.actions.length > 0 && h(".choices.brief", stage.actions.map((each) => actionButton(each, "", answered)));

/** @typedef {(page: Page, go: GoPart, stage: StagePart, due: Stage) => Layout} StageLayout */

/** @type {StageLayout} */
function speed(page, go, stage) {
  const next = go.stages[1].onward ? "move" : "attack";
  return {
    parts: [h("p.lead", stage.hint), choicesOf(stage), page.chart && !go.on_tape && chartView(page.chart)],
    dock: button(stage.onward, () => step({ passed: next, chosen: null }), "primary"),
  };
}

/** @type {StageLayout} */
function move(page, go, stage) {
  if (!go.tracks.length || !page.chart) {
    const pass = () => step({ passed: "attack", chosen: null });
    return { parts: [h("p.lead", stage.hint), choicesOf(stage)], dock: button(stage.onward || say("to_attack"), pass, "primary") };
  }
  const tracks = go.tracks.map((each) => ({ ...each, id: each.order }));
  const picked = tracks.find((each) => each.id === progress.get().track) ?? tracks.find((each) => each.straight) ?? tracks[0];
  /** @param {number} by */
  const swing = (by) => change({ track: (tracks[tracks.indexOf(picked) + by] ?? picked).id });
  return {
    parts: [
      swingRow(h(`p.small.grow.${picked.warning ? "caution" : ""}`, picked.warning || stage.hint), swing),
      chartView(page.chart, { tracks, picked: picked.id, onPick: (track) => change({ track }) }),
      choicesOf(stage),
    ],
    dock: button(picked.label, () => give({ order: picked.order }, { what: picked.label, answered: onward }), "primary"),
  };
}

/** @type {StageLayout} */
function attack(page, go, stage, due) {
  const inReach = go.targets.filter((each) => each.attacks[0]?.in_reach);
  /** @type {HTMLElement | null} */
  let next = null;
  if (inReach.length > 1 && go.on_tape) {
    next = button(say("choose_target"), () => openSheet(say("choose_target"), targets(page, go)), "primary");
  } else if (inReach.length) {
    next = button(say("attack_on", { target: inReach[0].unit.name }), () => aim(page, inReach[0], fired), "primary");
  } else if (due !== "attack" && go.tracks.length) {
    next = button(say("back_to_move"), () => step({ passed: "move", chosen: null }), "primary");
  }
  const done = next ? actionButton({ ...go.done, label: say("done") }) : actionButton(go.done, "primary");
  const [rulings, rulingsFirst] = [news(page, false), go.attacks_made > 0 || !inReach.length];
  return {
    parts: [rulingsFirst && rulings, stage.hint && h("p.hint", stage.hint), choicesOf(stage, fired), targets(page, go), !rulingsFirst && rulings],
    dock: [done, next],
  };
}

/** @type {(page: Page, go: GoPart) => HTMLElement | false} */
function targets(page, go) {
  /** @param {TargetPart} target */
  const row = (target) => {
    const { unit, lie, summary, attacks } = target;
    const parts = [
      h("span.spread", h("b", unit.name), h("span.small", say("hull", unit))),
      hullBar(unit),
      (lie || summary) && h("span.small", [lie, summary].filter(Boolean).join(" · ")),
    ];
    const classes = `unit.side${unit.side}.${attacks[0]?.in_reach ? "" : "barred"}`;
    return h("li.target", attacks.length ? button(parts, () => aim(page, target, fired), classes) : h(`.${classes}`, parts));
  };
  return go.targets.length > 0 && h("ul.rows", go.targets.map(row));
}
