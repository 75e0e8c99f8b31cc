// The fleets, the chart and the rulings.

import { chartView } from "./chart.js";
import { button, h, lines, say } from "./dom.js";
import { give, intent } from "./orders.js";
import { askFor, dicePad, numberPad } from "./sheet.js";

export function hullBar(unit) {
  const left = h("span");
  left.style.width = `${Math.min(100, (100 * unit.hull) / unit.of)}%`;
  return h("span.bar", left);
}

// A ship's row, as a button if it has an action. `under` takes the place of her speed and condition.
export function unitRow(unit, action, under) {
  const parts = [
    h("span.spread", h("b", unit.name), h("span", `${unit.hull}/${unit.of}`)),
    hullBar(unit),
    h(`span.small.${unit.ailing ? "caution" : ""}`, under ?? [unit.speed, unit.condition].filter(Boolean).join(" · ")),
    unit.notes.map((note) => h("span.small", note)),
  ];
  const classes = `unit.side${unit.side}.${unit.afloat ? "" : "lost"}`;
  return action ? button(parts, action, classes) : h(`.${classes}`, parts);
}

export function fleets(page) {
  const correct = (unit) => {
    const send = intent();
    askFor(say("set_hull", { unit: unit.name }), (changed) => numberPad(say("hull", unit), changed), (hull) =>
      send(`set ${unit.quoted} hull ${hull}`),
    );
  };
  return page.fleets.map((fleet, side) => {
    const notes = [
      fleet.score !== null && say("points", { points: fleet.score }),
      fleet.ready !== null && say(fleet.ready ? "ready" : "not_ready"),
      fleet.to_play && say("to_play"),
    ];
    const rows = fleet.units.map((unit) => h("li", unitRow(unit, page.role === "referee" && (() => correct(unit)))));
    return h(
      `section.card.fleet.side${side}.${rows.length > 7 ? "many" : ""}`,
      h("h2", fleet.name),
      notes.some(Boolean) && h("p.head", notes.filter(Boolean).join(" · ")),
      h("ul", rows),
    );
  });
}

export function briefing(page) {
  return [page.notes.length > 0 && h("section.card", h("h3", say("briefing")), lines(page.notes)), h("p.hint", page.house)];
}

export function chart(page) {
  return page.chart ? chartView(page.chart) : null;
}

// So many rulings, or fewer once they have filled so many lines.
export function latest(page, count, room = 99) {
  const said = page.feed.filter((entry) => entry.brief.length).slice(0, count);
  const entries = said.filter((entry, n) => (room -= entry.brief.length) >= 0 || n === 0);
  const rows = entries.map((entry) => h("li.entry", lines(entry.brief)));
  return rows.length > 0 && h("ol.stack.latest", { "aria-label": say("latest") }, rows);
}

export function log(page, rewrite) {
  const changeDie = (entry) => {
    const send = intent();
    askFor(entry.order, (chosen) => dicePad({ high: entry.faces }, chosen), (die) => send(`fix ${entry.line} roll ${die}`));
  };
  const tools = (entry) => [
    entry.full.length > 0 && button(say("why"), () => give(`why ${entry.line}`), "quiet"),
    page.role === "referee" && [
      entry.faces && button(say("fix_die"), () => changeDie(entry), "quiet"),
      button(say("fix_line"), () => rewrite(`fix ${entry.line} ${entry.typed}`), "quiet"),
    ],
  ];
  const rows = page.feed.map((entry) =>
    h(
      `li.entry.${entry.struck ? "struck" : ""}`,
      h("p.small.said", entry.line ? `${entry.line} · ${entry.order}` : entry.order),
      lines(entry.full),
      entry.line && h(".row", tools(entry)),
    ),
  );
  return rows.length ? h("ol.stack", rows) : h("p.hint", say("no_rulings"));
}
