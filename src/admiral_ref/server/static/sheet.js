// The sheet that rises over the page, and the notices. What is entered on a sheet outlasts any redrawing.

import { button, byId, fill, h, say } from "./dom.js";
import { isSettling, settle } from "./guard.js";
import { draftOf } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** The title of the open sheet, if it takes an entry that a reload would lose. */
export const entering = draftOf("entering", "");
let whenGone = () => {};

dialog.addEventListener("click", (event) => event.target === dialog && event.clientY < dialog.offsetTop && !isSettling() && closeSheet());
dialog.addEventListener("cancel", closeSheet);

export const isSheetOpen = () => dialog.open;

/**
 * @param {string} title
 * @param {Child} parts
 * @param {{takesEntry?: boolean, gone?: () => void}} [options] `gone` is called once it is closed or replaced.
 */
export function openSheet(title, parts, { takesEntry = false, gone = () => {} } = {}) {
  whenGone();
  whenGone = gone;
  entering.set(takesEntry ? title : "");
  const heading = h("h2.grow", { id: "sheet-title", tabindex: -1 }, title);
  const close = button("×", closeSheet, "close", { "aria-label": say("close") });
  fill(byId("sheet-body"), h(".row", heading, close), h(".refusal", { role: "alert" }), parts);
  if (!dialog.open) dialog.showModal();
  heading.focus();
  settle();
}

export function closeSheet() {
  if (!dialog.open) return;
  whenGone();
  whenGone = () => {};
  entering.set("");
  dialog.close();
  fill(byId("sheet-body"));
  settle();
}

/**
 * Ask before something that is hard to take back. Its button stands away from the large one, which declines.
 * @param {string} question
 * @param {string} label
 * @param {() => unknown} confirmed
 */
export function askFirst(question, label, confirmed) {
  openSheet(question, [button(label, confirmed, "grave"), button(say("not_yet"), closeSheet, "primary")]);
}

/**
 * Say something where the player is looking: on the sheet if one is open, so that what was entered can be mended.
 * @param {Child} parts
 * @param {{lasting?: boolean}} [options] A lasting notice cannot be dismissed.
 */
export function tell(parts, { lasting = false } = {}) {
  hush();
  const onSheet = /** @type {HTMLElement | null} */ (dialog.querySelector(".refusal"));
  const dismiss = !onSheet && !lasting && button("×", hush, "close", { "aria-label": say("close") });
  fill(onSheet ?? byId("notice"), h(".stack.grow", parts), dismiss).scrollIntoView({ block: "nearest" });
}

export function hush() {
  for (const place of document.querySelectorAll("#notice, .refusal")) place.replaceChildren();
}
