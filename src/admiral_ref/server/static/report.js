// The report's steps through the turns. Each report holds a copy, after one of `chart.js`.

import { plotOf } from "./chart.js";

const slider = /** @type {HTMLInputElement} */ (document.getElementById("turn"));
const back = /** @type {HTMLButtonElement} */ (document.getElementById("back"));
const forward = /** @type {HTMLButtonElement} */ (document.getElementById("forward"));
const turnName = /** @type {HTMLElement} */ (document.getElementById("turn-name"));
const charts = document.getElementById("chart");

/** @param {number} turn */
function showTurn(turn) {
  slider.value = String(turn);
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-turn]"))) {
    if (!part.classList.toggle("now", part.dataset.turn === slider.value)) continue;
    for (const plot of part.querySelectorAll(".plot")) plot.dispatchEvent(new Event("shown"));
    if (part.dataset.name) {
      turnName.textContent = part.dataset.name;
      if (charts) charts.hidden = !("charted" in part.dataset);
    }
  }
  back.disabled = slider.value === "0";
  forward.disabled = slider.value === slider.max;
}

for (const svg of /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll("svg.chart"))) {
  svg.parentElement?.replaceChildren(plotOf(svg));
}
slider.addEventListener("input", () => showTurn(slider.valueAsNumber));
back.addEventListener("click", () => showTurn(slider.valueAsNumber - 1));
forward.addEventListener("click", () => showTurn(slider.valueAsNumber + 1));
document.body.classList.add("stepping");
showTurn(0);
