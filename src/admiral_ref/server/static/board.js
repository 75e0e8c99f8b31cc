// The Fleets tab, and the row of a ship.

import { button, h, lines, say } from "./dom.js";
import { actionButton, give } from "./orders.js";
import { askFirst, openSheet } from "./sheet.js";

/** @param {{hull: number, of: number}} unit */
export function hullBar(unit) {
  const left = h("span");
  left.style.width = `${Math.min(100, (100 * unit.hull) / unit.of)}%`;
  return h("span.bar", left);
}

/**
 * A ship's row, as a button if it has an action.
 * @param {UnitPart} unit
 * @param {(() => unknown) | false} action
 */
export function unitRow(unit, action) {
  const parts = [
    h("span.spread", h("b", unit.name), h("span.small", say("hull", unit))),
    hullBar(unit),
    h(`span.small.${unit.ailing ? "caution" : ""}`, [unit.speed, unit.condition].filter(Boolean).join(" · ")),
    unit.notes.length > 0 && h("span.small", unit.notes.join(" · ")),
  ];
  const classes = `unit.side${unit.side}.${unit.afloat ? "" : "lost"}`;
  return action ? button(parts, action, classes) : h(`.${classes}`, parts);
}

/** @param {FleetPart} fleet */
export const goals = (fleet) => fleet.goals.length > 0 && h(".goals", lines(fleet.goals));

const endEarly = () => askFirst(say("sure_end"), say("end_early"), () => give({ end: true }, { what: say("end_early") }));

/** @type {(page: Page) => import("./main.js").Layout} */
export function fleets(page) {
  /** @param {UnitPart} unit */
  const correct = (unit) => openSheet(unit.name, unit.actions.map((each) => actionButton(each, "item")));
  const sides = page.fleets.map((fleet, side) =>
    h(
      `section.card.fleet.side${side}`,
      h(".spread", h("h2", fleet.name), fleet.score !== null && h("b.score", say("points", { points: fleet.score }))),
      goals(fleet),
      h("ul", fleet.units.map((unit) => h("li", unitRow(unit, unit.actions.length > 0 && (() => correct(unit)))))),
    ),
  );
  return {
    parts: [
      page.side === 1 ? sides.reverse() : sides,
      page.areas.length > 0 && h("section.card", h("h3", say("areas")), h("ul", page.areas.map((each) => h("li", each)))),
      h("section.card", h("h3", page.title), page.briefing.map((each) => h("p.story", each)), h(".small", lines(page.notes), h("p", page.house))),
      page.side !== null && page.task.kind !== "over" && button(say("end_early"), endEarly),
    ],
  };
}
