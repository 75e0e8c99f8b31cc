// The Play tab. The server says which task this seat has, and each kind has its own layout here.

import { chart, latest, unitRow } from "./board.js";
import { button, h, say } from "./dom.js";
import { give, orderButton } from "./orders.js";
import { askPosition, ship } from "./ship.js";
import { tactical } from "./tactical.js";

const LAYOUTS = {
  tactical,
  ship,
  card: (page) =>
    titled(page, page.task.top.length > 0 && h("p.hint", say("on_top", { units: page.task.top.join(", ") })), orderButton(page.task.turn, "primary")),
  pick: (page) => titled(page, h("ul.stack", page.task.units.map((unit) => h("li", unitRow(unit, () => give(unit.quoted)))))),
  computer: (page) => titled(page, null, button(say("computer"), () => give("", { computer: true }), "primary")),
};

function titled(page, body, dock) {
  return { parts: [h("h2", page.task.title), body, latest(page, 3), chart(page)], dock };
}

export function play(page) {
  const { task } = page;
  const { parts, dock } = (LAYOUTS[task.kind] ?? titled)(page);
  return {
    parts: [
      task.note && h("p.caution.head", task.note),
      task.measure.map((each) => button(each.title, () => askPosition(each))),
      parts,
      task.kind === "tactical" && latest(page, 1),
      (task.undo || task.redo) && h(".choices", orderButton(task.undo, "quiet"), orderButton(task.redo, "quiet")),
    ],
    dock: dock ?? orderButton(task.time, "primary"),
  };
}
