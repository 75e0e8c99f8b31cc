// The sheet that rises over the page, and the pads that go on it. What is entered there outlasts any redrawing.

import { button, byId, fill, h, say } from "./dom.js";

const dialog = byId("sheet");
dialog.addEventListener("click", (event) => event.target === dialog && event.clientY < dialog.offsetTop && closeSheet());

export function openSheet(title, ...parts) {
  const heading = h("h2.grow", { id: "sheet-title", tabindex: -1, autofocus: true }, title);
  const close = button("×", closeSheet, "close", { "aria-label": say("close") });
  fill(dialog, h(".stack", h(".row", heading, close), h(".refusal", { role: "alert" }), parts));
  if (!dialog.open) dialog.showModal();
}

export function closeSheet() {
  dialog.close();
  fill(dialog);
}

// Where a refusal belongs: on the sheet if one is open, so that what was entered can be mended.
export const refusalPlace = () => (dialog.open ? dialog.querySelector(".refusal") : byId("notice"));

export function keypad(edit) {
  const key = (label, change, attributes) => button(label, () => edit(change), "", attributes);
  const digit = (each) => key(each, (text) => (text.length < 6 ? text + each : text));
  const point = key(document.documentElement.lang === "it" ? "," : ".", (text) => (text.includes(".") ? text : `${text || 0}.`));
  const erase = key("⌫", (text) => text.slice(0, -1), { "aria-label": say("erase") });
  return h(".pad.keys", [..."12345"].map(digit), erase, [..."67890"].map(digit), point);
}

export const figureOf = (text) => text.replace(/\.$/, "");

// A figure with its keypad. `changed` is told of each key.
export function numberPad(label, changed) {
  let text = "";
  const shown = h("output", "\u00a0");
  const edit = (change) => {
    text = change(text);
    shown.textContent = text || "\u00a0";
    changed(figureOf(text));
  };
  return [h("p.figure", h("span.small", label), shown), keypad(edit)];
}

// One of these stays pressed. Each option is a label, a value and perhaps a class.
export function oneOf(classes, label, options, chosen, first) {
  const buttons = options.map(([text, value, more]) =>
    button(text, ({ currentTarget }) => pick(currentTarget, value), more, { "aria-pressed": String(value === first) }),
  );
  const pick = (pressed, value) => {
    for (const each of buttons) each.setAttribute("aria-pressed", each === pressed);
    chosen(value);
  };
  return h(classes, { role: "group", "aria-label": label }, buttons);
}

export const ROLL = "roll";

const MOST_FACES = 24;

// A button for each face. A die with too many for that, such as a d100, has a keypad.
export function dicePad({ low = 1, high, mayRoll, label = say("die", { faces: high }) }, chosen, first) {
  if (high - low >= MOST_FACES) return largeDiePad({ low, high, mayRoll, label }, chosen);
  const faces = Array.from({ length: high - low + 1 }, (_, n) => [String(low + n), low + n]);
  const options = mayRoll ? [...faces, [say("roll"), ROLL, "roll"]] : faces;
  return oneOf(".pad.dice", label, options, chosen, first);
}

function largeDiePad({ low, high, mayRoll, label }, chosen) {
  const keys = h(".stack");
  const pick = (value) => {
    roll?.setAttribute("aria-pressed", value === ROLL);
    chosen(value);
  };
  const typed = (text) => pick(/^\d+$/.test(text) && text >= low && text <= high ? Number(text) : "");
  const clear = () => fill(keys, numberPad(`${label} (${low}-${high})`, typed));
  const roll = mayRoll ? button(say("roll"), () => (clear(), pick(ROLL)), "", { "aria-pressed": "false" }) : null;
  clear();
  return [keys, roll];
}

export function confirmButton(action) {
  return button(say("confirm"), action, "primary", { disabled: true });
}

// The commonest sheet: one pad, and Confirm.
export function askFor(title, pad, answered, ...more) {
  let value;
  const confirm = confirmButton(() => answered(value));
  const entered = (given) => {
    value = given;
    confirm.disabled = given === "";
  };
  openSheet(title, more, pad(entered), confirm);
}
