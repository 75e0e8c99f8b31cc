// The Play tab. The server says which task this seat has, and each kind has its own layout here.

import { goals, unitRow } from "./board.js";
import { chartView } from "./chart.js";
import { button, fold, h, lines, say } from "./dom.js";
import { shipsGo } from "./go.js";
import { settle } from "./guard.js";
import { fetchReport } from "./link.js";
import { news, nextTick } from "./news.js";
import { actionButton, give, intent } from "./orders.js";
import { session } from "./session.js";
import { tell } from "./sheet.js";
import { draftOf } from "./store.js";
import { tactical } from "./tactical.js";

/** @typedef {import("./main.js").Layout} Layout */

const hasSetUp = draftOf("set-up", false);

/** @param {boolean} done */
function noteSetUp(done) {
  hasSetUp.set(done);
  settle();
  session.draw();
}

/** @type {(page: Page) => Layout} */
export function play(page) {
  const { task } = page;
  const { parts, dock, place } = layoutFor(page);
  return {
    place,
    parts: [
      task.note && h("p.banner", task.note),
      parts,
      page.referee.length > 0 && fold("referee", h(".choices", page.referee.map((each) => actionButton(each)))),
      task.history.map((each) => actionButton(each, "quiet.history")),
      page.set_up && hasSetUp.get() && button(say("set_up_again"), () => noteSetUp(false), "quiet"),
    ],
    dock,
  };
}

// It may have played by itself in the meantime, so this names no version.
const letTheComputerPlay = () => intent(null)({ computer: true }, { what: say("computer") });

/** @type {(page: Page) => Layout} */
function layoutFor(page) {
  const { task } = page;
  const measure = task.measure.length > 0 && h(".choices", task.measure.map((each) => actionButton(each, "wanted")));
  if (page.set_up && !hasSetUp.get()) return setUp(page, page.set_up);
  if (task.kind === "over") return ending(page);
  if (task.go || task.kind === "tactical") {
    const layout = task.go ? shipsGo(page, task.go) : tactical(page);
    return { ...layout, parts: task.go ? [layout.parts, measure] : [measure, layout.parts] };
  }
  /** @param {UnitPart} unit */
  const pick = (unit) => h("li", unitRow({ ...unit, notes: [] }, () => give({ order: unit.quoted }, { what: unit.name })));
  const ships = task.units.length > 0 && h("ul.rows", task.units.map(pick));
  const tick = nextTick(page);
  const letItPlay = task.kind === "computer" && button(say("computer"), letTheComputerPlay, "primary");
  const heading = [h("h2", task.title), task.hint && h("p.lead", task.hint)];
  return {
    parts: [ships ? [news(page), measure, heading, ships] : [heading, news(page), measure], page.chart && chartView(page.chart)],
    dock: tick || letItPlay || (task.next && actionButton(task.next, "primary")),
  };
}

/** @type {(page: Page, plan: SetUpPart) => Layout} */
function setUp(page, plan) {
  const sides = page.fleets.map((fleet, side) => {
    const places = plan.places[side].map(({ name, place }) => h("li", h("b", name), h("p.small", place)));
    return h(`section.card.side${side}`, h("h3", fleet.name), goals(fleet), places.length ? h("ul", places) : h("p.small", fleet.units.map((each) => each.name).join(", ")));
  });
  return {
    place: "set-up",
    parts: [
      h("h2", page.title),
      page.briefing.map((each) => h("p.story", each)),
      h(".small", lines(page.notes), h("p", page.house)),
      h("h3", say("set_up")),
      h("p.hint", plan.hint),
      page.chart && chartView(page.chart),
      page.side === 1 ? sides.reverse() : sides,
    ],
    dock: button(say("set_up_done"), () => noteSetUp(true), "primary"),
  };
}

/** @type {(page: Page) => Layout} */
function ending(page) {
  const sides = page.fleets.map((fleet, side) => {
    const score = fleet.score !== null && h("b.score", say("points", { points: fleet.score }));
    const afloat = h("p.small", say("afloat", { count: fleet.units.filter((each) => each.afloat).length, of: fleet.units.length }));
    return h(`section.card.side${side}`, h(".spread", h("h3", fleet.name), score), goals(fleet), afloat);
  });
  const read = () => {
    settle();
    window.open(`reader.html?lang=${session.language}${location.hash}`, "_blank", "noopener");
  };
  return {
    parts: [
      h("h2.verdict", page.task.title),
      sides,
      button(say("report_save"), () => saveReport(page.title)),
      h("h3", say("next_battle")),
      h(".small", lines([{ text: say("next_battle_hint"), tone: "", indent: 0 }])),
      news(page),
    ],
    dock: button(say("report_read"), read, "primary"),
  };
}

/** @param {string} title */
async function saveReport(title) {
  settle();
  try {
    const href = URL.createObjectURL(new Blob([await fetchReport(session.language)], { type: "text/html" }));
    h("a", { href, download: `${title}.html` }).click();
  } catch {
    tell(h("p", say("no_report")));
  }
}
