// The table screen: the fleets, the chart and the latest rulings, to be read from across the table.

import { chartView } from "./chart.js";
import { h } from "./dom.js";

/** @typedef {{fleets: {name: string}[]}} Screen The page's `screen`, from `views/pages/screen.py`. */

/**
 * Return all that the table screen shows under the page's header.
 * @param {Screen} screen
 * @param {string | null} chart
 * @returns {HTMLElement}
 */
export function tableScreen(screen, chart) {
  return h(".screen", screen.fleets.map((fleet) => h("h2", fleet.name)), chart && chartView(chart));
}
