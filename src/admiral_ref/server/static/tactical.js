// The start of a turn: the deck, and then the initiative die.

import { button, h, say } from "./dom.js";
import { settle } from "./guard.js";
import { news } from "./news.js";
import { actionButton, give } from "./orders.js";
import { dicePad, ROLL } from "./pads.js";
import { session } from "./session.js";
import { draftOf } from "./store.js";

/** @typedef {import("./main.js").Layout} Layout */
/** @typedef {{turn: number, tapped: string[], stacking: boolean | null, die: import("./pads.js").Die}} Draft */

/** @type {(turn: number) => Draft} */
const blank = (turn) => ({ turn, tapped: [], stacking: null, die: null });
const draft = draftOf("tactical", blank(0));

/** @type {(page: Page) => Layout} */
export function tactical(page) {
  const { deck, dice, actions } = page.task;
  if (draft.get().turn !== page.turn) draft.set(blank(page.turn));
  const layout = deck && (draft.get().stacking ?? !deck.stacked) ? stack(deck) : roll(page, deck, dice[0]);
  return { ...layout, parts: [news(page), layout.parts, actions.length > 0 && h(".choices", actions.map((each) => actionButton(each)))] };
}

/** @param {Partial<Draft>} changes */
function change(changes) {
  draft.set({ ...draft.get(), ...changes });
  session.draw();
}

/** @param {boolean} stacking */
function turnTo(stacking) {
  settle();
  change({ stacking });
}

/** @type {(deck: DeckPart) => Layout} */
function stack(deck) {
  const tapped = draft.get().tapped.flatMap((name) => deck.cards.filter((card) => card.name === name));
  const order = [...tapped, ...deck.cards.filter((card) => !tapped.includes(card))];
  // The cards stay where they are, so that none moves from under a thumb. Only their numbers change.
  const rows = deck.cards.map((card) => {
    const placed = tapped.includes(card);
    const tap = () => change({ tapped: (placed ? tapped.filter((each) => each !== card) : [...tapped, card]).map((each) => each.name) });
    return h("li", button([h("span.place", order.indexOf(card) + 1), card.name, card.ships && h("span.small", card.ships)], tap, placed ? "placed" : ""));
  });
  const keep = () =>
    give({ order: `${deck.order} ${order.map((card) => card.quoted).join(", ")}` }, { what: say("deck_done"), answered: () => change({ stacking: null, tapped: [] }) });
  const others = [
    tapped.length > 0 && button(say("deck_again"), () => change({ tapped: [] }), "quiet"),
    !deck.stacked && button(say("deck_skip"), () => turnTo(false), "quiet"),
  ];
  return {
    place: "deck",
    parts: [h("h2", say("deck")), h("p.hint", say("deck_hint")), h("ol.deck", rows), h(".choices", others)],
    dock: button(say("deck_done"), keep, "primary"),
  };
}

/** @type {(page: Page, deck: DeckPart | null, die: InitiativePart) => Layout} */
function roll(page, deck, { title, order, faces, may_roll: mayRoll }) {
  const confirm = button(say("confirm"), () => {
    const { die } = draft.get();
    give({ order: `${order} ${die}`, roll: die === ROLL }, { what: title, answered: () => change({ die: null }) });
  }, "primary", { disabled: !draft.get().die });
  const pad = dicePad({ high: faces, mayRoll }, (die) => {
    draft.set({ ...draft.get(), die });
    confirm.disabled = !die;
  }, draft.get().die);
  const others = page.fleets.filter((_, side) => side !== page.side);
  return {
    place: order,
    parts: [
      h("h2", title),
      h("p.hint", say("initiative_hint", { faces })),
      pad,
      others.map((fleet) => h("p.small", `${fleet.name}: ${say(fleet.ready ? "ready" : "not_ready")}`)),
      deck && button(say("deck_back"), () => turnTo(true), "quiet"),
    ],
    dock: confirm,
  };
}
