// What has happened since this seat last acted, and a correction that awaits an answer.

import { button, h, lines, say } from "./dom.js";
import { settle } from "./guard.js";
import { act, give } from "./orders.js";
import { session } from "./session.js";
import { draftOf } from "./store.js";

const ticked = draftOf("ticked", /** @type {string[]} */ ([]));
const TICKS_KEPT = 100;

/** @param {NewsPart} item An undo may put another move under the same number. */
const keyOf = (item) => `${item.key} ${item.to_do}`;

/** @param {NewsPart} item */
const isTicked = (item) => ticked.get().includes(keyOf(item));

/** @param {NewsPart} item */
function tick(item) {
  const others = ticked.get().filter((each) => each !== keyOf(item));
  ticked.set(isTicked(item) ? others : [...others.slice(-TICKS_KEPT), keyOf(item)]);
  settle();
  session.draw();
  // Now that the model has been moved, it can be measured.
  const due = session.page?.task.measure.find(({ order }) => order.startsWith(`${item.moves} `));
  if (due && isTicked(item)) act(due);
}

/** @param {Page} page */
export function news(page, headed = true) {
  const next = page.news.find((each) => each.to_do && !isTicked(each));
  const rows = page.news.map((item) =>
    h(
      `li.entry.${item === next ? "due" : ""}`,
      item.to_do && button(item.to_do, () => tick(item), "toggle.to-do", { "aria-pressed": String(isTicked(item)) }),
      lines(item.lines),
    ),
  );
  return rows.length > 0 && [headed && h("h3", say("news")), h("ol.news", { "aria-label": say("news") }, rows)];
}

/** @param {Page} page Return the large button for ticking off the computer's next move, while there is one. */
export function nextTick(page) {
  const next = page.news.find((each) => each.to_do && !isTicked(each));
  return next && button(say("moved_it"), () => tick(next), "primary");
}

/** @param {Page} page */
export function proposalCard({ proposal }) {
  if (!proposal) return null;
  /** @type {(key: string, body: Post, classes?: string) => HTMLElement} */
  const answer = (key, body, classes) => button(say(key), () => give(body, { what: say(key) }), classes);
  const decline = { decline: proposal.number };
  const answers = {
    decides: () => [answer("decline", decline), answer("accept", { accept: proposal.number }, "primary")],
    waits: () => answer("withdraw", decline),
    declined: () => answer("close", decline),
  };
  return h("section.card.proposal", h("h3", proposal.title), h(".small", lines(proposal.lines)), h(".choices", answers[proposal.role]()));
}
