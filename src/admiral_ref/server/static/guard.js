// Keeping a tap from landing on something that has only just come under the finger.

const SETTLE_MS = 300;
const SECOND_TAP_MS = 750;
// A modal sheet lies over all else, so it needs a shield of its own.
const shields = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".shield"));
let [settling, shielding] = [0, 0];
/** @type {{place: DOMRect, time: number} | null} */
let tapped = null;

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (pressed) tapped = { place: pressed.getBoundingClientRect(), time: performance.now() };
}, true);

/** Let no tap count for a moment, and for longer where the last one fell. Call it when the buttons change. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
  const left = tapped ? tapped.time + SECOND_TAP_MS - performance.now() : 0;
  if (!tapped || left <= 0) return;
  const { x, y, width, height } = tapped.place;
  for (const shield of shields) {
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    shield.hidden = false;
  }
  clearTimeout(shielding);
  shielding = setTimeout(() => shields.forEach((each) => (each.hidden = true)), left);
}

export const isSettling = () => document.body.classList.contains("settling");
