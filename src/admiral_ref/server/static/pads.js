// Keypads, dice and rows of choices.

import { button, fill, h, say } from "./dom.js";

/** @typedef {(text: string) => string} Edit */
/** @typedef {number | "roll" | null} Die The face that fell, a request that we roll, or nothing yet. */

export const ROLL = "roll";
const MOST_FACES = 24;

/** @param {string} text A figure as it is typed, with the reader's decimal mark. */
export const asShown = (text) => text.replace(".", say("decimal_mark")) || "\u00a0";

/** @param {string} text */
export const figureOf = (text) => text.replace(/\.$/, "");

/** @param {(change: Edit, key: "digit" | "point" | "erase") => void} edit */
export function keypad(edit) {
  /** @param {string} each */
  const digit = (each) => button(each, () => edit((text) => (text.length < 6 ? text + each : text), "digit"));
  const point = button(say("decimal_mark"), () => edit((text) => (text.includes(".") ? text : `${text || 0}.`), "point"));
  const erase = button("⌫", () => edit((text) => text.slice(0, -1), "erase"), "", { "aria-label": say("erase") });
  return h(".pad.keys", [..."12345"].map(digit), erase, [..."67890"].map(digit), point);
}

/**
 * A figure with its keypad.
 * @param {string} label
 * @param {(figure: string) => void} changed It is told of each key.
 */
export function numberPad(label, changed, text = "") {
  const shown = h("output", asShown(text));
  const keys = keypad((change) => {
    text = change(text);
    shown.textContent = asShown(text);
    changed(figureOf(text));
  });
  return [h("p.figure", h("span.small", label), shown), keys];
}

/**
 * Buttons of which one stays pressed.
 * @template T
 * @param {string} selector
 * @param {string} label
 * @param {{label: string, value: T, classes?: string}[]} options
 * @param {(value: T) => void} chosen
 * @param {T} [first]
 */
export function oneOf(selector, label, options, chosen, first) {
  const buttons = options.map(({ label: text, value, classes }, pressed) =>
    button(text, () => {
      buttons.forEach((each, n) => each.setAttribute("aria-pressed", String(n === pressed)));
      chosen(value);
    }, classes, { "aria-pressed": String(value === first) }),
  );
  return h(selector, { role: "group", "aria-label": label }, buttons);
}

/**
 * Buttons of which any may be pressed.
 * @param {Choice[]} choices
 * @param {(orders: string[]) => void} changed
 * @param {string[]} [first]
 */
export function anyOf(choices, changed, first = []) {
  const pressed = new Set(first);
  return h(".choices", choices.map(({ label, order }) => {
    const toggle = button(label, () => {
      if (!pressed.delete(order)) pressed.add(order);
      toggle.setAttribute("aria-pressed", String(pressed.has(order)));
      changed([...pressed]);
    }, "toggle", { "aria-pressed": String(pressed.has(order)) });
    return toggle;
  }));
}

/**
 * A button for each face. A die with too many for that, such as a d100, has a keypad.
 * @param {{low?: number, high: number, mayRoll?: boolean, label?: string}} die
 * @param {(die: Die) => void} chosen
 * @param {Die} [first]
 */
export function dicePad({ low = 1, high, mayRoll, label = say("die", { faces: high }) }, chosen, first) {
  if (high - low < MOST_FACES) {
    /** @type {{label: string, value: Die, classes?: string}[]} */
    const faces = Array.from({ length: high - low + 1 }, (_, n) => ({ label: String(low + n), value: low + n }));
    if (mayRoll) faces.push({ label: say("roll"), value: ROLL, classes: "roll" });
    return oneOf(".pad.dice", label, faces, chosen, first);
  }
  const keys = h(".stack");
  /** @param {Die} die */
  const pick = (die) => {
    roll.setAttribute("aria-pressed", String(die === ROLL));
    chosen(die);
  };
  /** @param {string} text */
  const typed = (text) => pick(/^\d+$/.test(text) && +text >= low && +text <= high ? +text : null);
  const drawKeys = (text = "") => fill(keys, numberPad(`${label} (${low}-${high})`, typed, text));
  const roll = button(say("roll"), () => {
    drawKeys();
    pick(ROLL);
  }, "", { "aria-pressed": String(first === ROLL) });
  return [drawKeys(typeof first === "number" ? String(first) : ""), mayRoll && roll];
}
