// The start of a turn: the deck, and then the initiative die.

import { button, h, say } from "./dom.js";
import { give, settle } from "./orders.js";
import { session } from "./session.js";
import { confirmButton, dicePad, ROLL } from "./sheet.js";

// It is kept here, since the other side's deck arriving redraws the page.
let draft = {};

export function tactical(page) {
  const { deck, dice } = page.task;
  if (draft.turn !== page.turn) draft = { turn: page.turn, tapped: [], stacking: null, dice: {} };
  return deck && (draft.stacking ?? !deck.stacked) ? stack(deck) : roll(page, deck, dice[0]);
}

function change(changes) {
  Object.assign(draft, changes);
  session.draw();
}

function stack(deck) {
  const tapped = draft.tapped.filter((name) => deck.cards.some((card) => card.name === name));
  const rest = deck.cards.filter((card) => !tapped.includes(card.name));
  const order = [...tapped.map((name) => deck.cards.find((card) => card.name === name)), ...rest];
  // The cards stay where they are, so that none moves from under a thumb. Only their numbers change.
  const rows = deck.cards.map((card) => {
    const placed = tapped.includes(card.name);
    const tap = () => change({ tapped: placed ? tapped.filter((name) => name !== card.name) : [...tapped, card.name] });
    return h("li", button([h("span.place", order.indexOf(card) + 1), card.name, card.ships && h("span.small", card.ships)], tap, placed ? "placed" : ""));
  });
  const keep = () =>
    give(`${deck.order} ${order.map((card) => card.quoted).join(", ")}`, {
      answered: () => change({ stacking: null, tapped: [] }),
    });
  const skip = () => (settle(), change({ stacking: false }));
  return {
    parts: [
      h("h2", say("deck")),
      h("p.hint", say("deck_hint")),
      h("ol.deck", rows),
      h(".choices", button(say("deck_again"), () => change({ tapped: [] }), "quiet"), !deck.stacked && button(say("deck_skip"), skip, "quiet")),
    ],
    dock: button(say("deck_done"), keep, "primary"),
  };
}

function roll(page, deck, die) {
  const confirm = confirmButton(() => give(`${die.order} ${draft.dice[die.order]}`, { answered: () => change({ dice: {} }), roll: draft.dice[die.order] === ROLL }));
  const chosen = (value) => {
    draft.dice[die.order] = value;
    confirm.disabled = false;
  };
  confirm.disabled = !draft.dice[die.order];
  const others = page.fleets.filter((fleet, side) => side !== page.side);
  return {
    parts: [
      h("h2", die.title),
      h("p.hint", say("initiative_hint", die)),
      dicePad({ high: die.faces, mayRoll: die.may_roll }, chosen, draft.dice[die.order]),
      others.map((fleet) => h("p.small", `${fleet.name}: ${say(fleet.ready ? "ready" : "not_ready")}`)),
      deck && button(say("deck_back"), () => change({ stacking: true }), "quiet"),
    ],
    dock: confirm,
  };
}
