// The table screen: the fleets, the chart and the latest rulings, to be read from across the table.
// Each has a box that never moves, and its text is made as large as will fit that box.

import { chartView } from "./chart.js";
import { h, lines } from "./dom.js";

// As shares of the screen's own size of text.
const FLEET_SIZES = [1.12, 1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.62, 0.54, 0.46, 0.38, 0.3];
const NEWS_SIZES = [1, 0.9, 0.8, 0.72];
const KEY_SIZES = [0.8, 0.7, 0.6];
const LAST_RESORTS = [0.72, 0.62, 0.52, 0.42];
const CORRECTION_STAYS_FOR = 3; // rulings

let shown = () => {};
const resizing = new ResizeObserver(() => shown());

/**
 * Return all that the table screen shows under the page's header.
 * @param {Screen} screen
 * @param {string | null} chart
 * @returns {HTMLElement}
 */
export function tableScreen(screen, chart) {
  const fleets = screen.fleets.map(fleetColumn);
  const rulings = screen.news.map(rulingItem);
  const news = h(".screen-news", { "aria-live": "polite" }, rulings);
  const plot = chart ? chartView(chart) : null;
  const whole = h(`.screen.${plot ? "" : "on-tape"}`, fleets, plot, h(".screen-foot", news));
  const fitKey = () => {
    const written = [...(plot?.querySelectorAll("g.names:not([display=none]) .name, .plot-key b") ?? [])].map((each) => each.textContent);
    for (const tag of whole.querySelectorAll(".screen-tag")) tag.classList.toggle("in-use", written.includes(tag.textContent));
    fit([...whole.querySelectorAll(".plot-foot")], KEY_SIZES);
  };
  for (const event of ["click", "wheel"]) plot?.addEventListener(event, fitKey);
  shown = () => {
    fitKey();
    fit(fleets, FLEET_SIZES);
    fitNews(news, rulings);
  };
  // It is told once the screen is in the page, and before that is painted.
  resizing.disconnect();
  resizing.observe(whole);
  return whole;
}

/** @type {(fleet: ScreenFleet, side: number) => HTMLElement} */
function fleetColumn(fleet, side) {
  return h(`section.screen-fleet.side${side}`, h(".screen-side", h("h2", fleet.name), h("p", fleet.note)), h("ul", fleet.units.map(unitRow)));
}

/** @param {ScreenUnit} unit */
function unitRow(unit) {
  const left = h("span");
  left.style.width = `${Math.min(100, (100 * unit.hull) / unit.of)}%`;
  return h(
    `li.${unit.afloat ? "" : "lost"}.${unit.active ? "active" : ""}`,
    h("p.screen-name", h("b", unit.name), h("span", `${unit.hull}/${unit.of}`)),
    h("span.screen-hull", left),
    h(`p.screen-state.${unit.ailing && unit.afloat ? "caution" : ""}`, h("span", unit.state), unit.tag && h("span.screen-tag", unit.tag)),
  );
}

/** @param {NewsPart} news */
function rulingItem(news) {
  return h(`.screen-ruling.${news.is_correction ? "correction" : ""}`, news.to_do && h("p.head", news.to_do), lines(news.lines));
}

/** @param {Element} box */
const holdsAll = (box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;

/**
 * Give the boxes the first of these sizes at which each holds all its text, and say whether there was one.
 * @param {Element[]} boxes
 * @param {number[]} sizes
 */
function fit(boxes, sizes) {
  return sizes.some((size) => {
    for (const box of boxes) /** @type {HTMLElement} */ (box).style.setProperty("--fit", String(size));
    return boxes.every(holdsAll);
  });
}

/**
 * Show as many whole rulings as fit. The latest and a recent correction are always shown: if they must be,
 * smaller, then in two columns, then with their details run together, and at last over the foot of the chart.
 * @param {HTMLElement} news
 * @param {HTMLElement[]} rulings
 */
function fitNews(news, rulings) {
  const needed = rulings.filter((each, n) => n === 0 || (n < CORRECTION_STAYS_FOR && each.matches(".correction")));
  news.classList.remove("columns", "run-in", "rising");
  for (const each of rulings) each.hidden = false;
  for (const each of rulings.filter((each) => !needed.includes(each)).reverse()) {
    if (fit([news], [1])) return;
    each.hidden = true;
  }
  if (fit([news], NEWS_SIZES.slice(0, 3))) return;
  news.classList.add("columns");
  if (fit([news], NEWS_SIZES)) return;
  news.classList.replace("columns", "run-in");
  if (fit([news], NEWS_SIZES)) return;
  news.classList.add("rising");
  fit([news], LAST_RESORTS);
}
