// The Rulings tab: every line with its reasons, and the way to correct it.

import { button, h, lines, say } from "./dom.js";
import { fetchRulings } from "./link.js";
import { give } from "./orders.js";
import { session } from "./session.js";
import { tell } from "./sheet.js";

/** The whole log, once it was asked for, and the page that it belongs to. */
let whole = /** @type {{page: Page, entries: EntryPart[]} | null} */ (null);

/** @param {Page} page */
async function loadWhole(page) {
  const last = Math.max(1, ...page.feed.map((each) => each.line ?? 0));
  const entries = await fetchRulings(session.language, last).catch(() => null);
  if (!Array.isArray(entries)) return tell(h("p", say("offline")));
  whole = { page, entries };
  session.draw();
}

/** @param {EntryPart} entry */
function row({ line, order, full, struck }) {
  const tools = line !== null && [
    full.length > 0 && button(say("why"), () => give({ order: `why ${line}` }, { what: say("why") }), "quiet"),
    button(say("correct"), () => give({ correct: line }, { what: say("correction") }), "quiet", { "aria-label": say("correct_line", { line }) }),
  ];
  return h(`li.entry.${struck ? "struck" : ""}`, h("p.small.said", line ? `${line} · ${order}` : order), lines(full), tools && h(".row.tools", tools));
}

/** @type {(page: Page) => import("./main.js").Layout} */
export function rulings(page) {
  if (whole && JSON.stringify(whole.page.feed) !== JSON.stringify(page.feed)) {
    whole.page = page;
    loadWhole(page);
  }
  const entries = whole?.entries ?? page.feed;
  if (!entries.length) return { parts: h("p.hint", say("no_rulings")) };
  let turn = 0;
  const rows = entries.map((entry) => {
    const heading = entry.turn && entry.turn !== turn && h("li", h("h3", say("turn", { turn: entry.turn })));
    turn = entry.turn ?? turn;
    return [heading, row(entry)];
  });
  const hasMore = entries.some((each) => each.line) && !entries.some((each) => each.line === 1);
  return { parts: [h("ol.stack", rows), hasMore && button(say("earlier"), () => loadWhole(page))] };
}
