// The sheet for a button that has fields. It only joins what is entered to the button's order.

import { button, fill, h, say } from "./dom.js";
import { settle } from "./guard.js";
import { anyOf, asShown, dicePad, figureOf, keypad, oneOf } from "./pads.js";
import { openSheet } from "./sheet.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{view?: Child, words: () => string | null}} Control Its `words` are null until it is filled in. */
/** @typedef {{label: () => string, text: string, optional?: boolean, most?: number, flip?: () => void}} Slot A figure to key in. */

/** @type {Record<string, string>} */
const OPPOSITE = { w: "e", e: "w", s: "n", n: "s" };

/**
 * @param {string} title
 * @param {Action} action
 * @param {(order: string) => unknown} entered
 * @param {Child} [preface]
 */
export function openForm(title, { order, fields = [] }, entered, preface) {
  /** @type {Slot[]} */
  const slots = [];
  const controls = fields.map((field) => controlFor(field, slots, () => update()));
  const figures = slotsPad(slots, () => update());
  const confirm = button("", () => {
    if (figures.next()) settle();
    else entered([order, ...controls.map((each) => each.words())].filter(Boolean).join(" "));
  }, "primary");
  function update() {
    confirm.textContent = say(figures.hasNext() ? "next" : "confirm");
    confirm.disabled = !figures.hasNext() && controls.some((each) => each.words() === null);
  }
  update();
  openSheet(title, [preface, figures.view, controls.map((each) => each.view), confirm], { takesEntry: true });
}

/**
 * Figures that share one keypad. One that can take no more digits leads on to the next.
 * @param {Slot[]} slots
 * @param {() => void} changed
 */
function slotsPad(slots, changed) {
  const rows = h(".stack");
  let at = 0;
  const following = () => (slots[at]?.text ? slots.findIndex((each) => !each.text && !each.optional) : -1);
  /** @param {number} to */
  const moveTo = (to) => {
    at = to;
    fill(rows, slots.map(row));
    changed();
  };
  /** @type {(slot: Slot, n: number) => HTMLElement} */
  const row = (slot, n) => {
    if (slots.length === 1) return h("p.figure", h("span.small", slot.label()), h("output", asShown(slot.text)));
    const flip = () => {
      slot.flip?.();
      moveTo(n);
    };
    const field = button([slot.label(), h("b", asShown(slot.text))], () => moveTo(n), "figure.grow", { "aria-current": n === at && "true" });
    return h(".row", field, slot.flip && button(say("other_edge"), flip, "quiet"));
  };
  const keys = keypad((change, key) => {
    // A point or an erasure is still meant for the figure that has just led on.
    if (key !== "digit" && at > 0 && !slots[at].text) at -= 1;
    const slot = slots[at];
    slot.text = change(slot.text);
    const isFull = key === "digit" && slot.most !== undefined && (slot.text.includes(".") || 10 * +slot.text > slot.most);
    moveTo(isFull && following() >= 0 ? following() : at);
  });
  return {
    view: slots.length > 0 && [fill(rows, slots.map(row)), keys],
    hasNext: () => following() >= 0,
    next() {
      const to = following();
      if (to >= 0) moveTo(to);
      return to >= 0;
    },
  };
}

/**
 * @param {Field} field
 * @param {Slot[]} slots The field adds its figures to these.
 * @param {() => void} changed
 * @returns {Control}
 */
function controlFor(field, slots, changed) {
  /** @type {string | null} */
  let words = null;
  /** @param {string | null} given */
  const take = (given) => {
    words = given;
    changed();
  };
  /** @type {(view: Child) => Control} */
  const shownAs = (view) => ({ view, words: () => words });
  switch (field.kind) {
    case "number": {
      const slot = { label: () => field.label, text: "", optional: field.optional };
      slots.push(slot);
      return { words: () => (slot.text ? `${field.word} ${figureOf(slot.text)}`.trim() : field.optional ? "" : null) };
    }
    case "point":
      return pointControl(field, slots);
    case "die":
      return shownAs([h("p.small", say("die", field)), dicePad({ high: field.faces }, (die) => take(die ? `${field.word} ${die}`.trim() : null))]);
    case "several":
      return shownAs([h("p.hint", field.label), anyOf(field.choices, (orders) => take(orders.join(", ") || null))]);
    case "text": {
      const attributes = { "aria-label": field.label, autocorrect: "off", autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
      const input = /** @type {HTMLInputElement} */ (h("input", { ...attributes, value: field.start, oninput: changed }));
      return { view: input, words: () => input.value.trim() || null };
    }
    case "swing":
      return swingControl(field);
    case "pad": {
      const options = field.choices.map(({ label, order }, n) => ({ label, value: order, classes: n === field.start ? "present" : "" }));
      words = options[field.start ?? -1]?.value ?? null;
      const areFigures = options.every((each) => each.label.length < 5);
      return shownAs(oneOf(areFigures ? ".pad" : ".choices", field.label, options, take, words));
    }
  }
}

/** @type {(field: PointField, slots: Slot[]) => Control} */
function pointControl(field, slots) {
  const edges = [...field.edges];
  const axes = ["x", "y"].map((name, n) => ({
    label: () => say(name, { edge: say(`edge_${edges[n]}`) }),
    text: "",
    most: field.table[n],
    flip: () => (edges[n] = OPPOSITE[edges[n]]),
  }));
  slots.push(...axes);
  return { words: () => (axes.every((each) => each.text) ? axes.map((each, n) => edges[n] + figureOf(each.text)).join(" ") : null) };
}

/** @type {(field: ChoiceField) => Control} */
function swingControl({ choices, start }) {
  let at = start ?? 0;
  const shown = h("output.grow.turned", choices[at].label);
  /** @param {number} by */
  const swing = (by) => {
    at = Math.max(0, Math.min(choices.length - 1, at + by));
    shown.textContent = choices[at].label;
  };
  return { view: swingRow(shown, swing), words: () => choices[at].order };
}

/**
 * Arrows to port and to starboard, on either side of something.
 * @param {Child} between
 * @param {(by: number) => void} swing
 */
export function swingRow(between, swing) {
  return h(
    ".row.swing",
    button("↰", () => swing(-1), "", { "aria-label": say("to_port") }),
    between,
    button("↱", () => swing(1), "", { "aria-label": say("to_starboard") }),
  );
}
