// The sheet for a shot: the weapon, the range and the die.

import { button, fill, h, say } from "./dom.js";
import { give, intent } from "./orders.js";
import { anyOf, dicePad, numberPad, oneOf, ROLL } from "./pads.js";
import { openSheet } from "./sheet.js";
import { draftOf } from "./store.js";

/** @typedef {{turn: number, order: string, range: string, words: string[], die: import("./pads.js").Die}} Shot */

const entered = draftOf("shot", /** @type {Shot | null} */ (null));

/**
 * Open the sheet of the shot that was half entered at a reload, if it may still be made. Say whether it may.
 * @param {Page} page
 * @param {() => void} fired
 */
export function resumeShot(page, fired) {
  const shot = entered.get();
  const target = page.task.go?.targets.find((each) => each.attacks.some(({ order }) => order === shot?.order));
  if (!shot || !target || shot.turn !== page.turn) return false;
  aim(page, target, fired, shot);
  return true;
}

/**
 * @param {Page} page
 * @param {TargetPart} target
 * @param {() => void} fired
 * @param {Shot} [shot]
 */
export function aim(page, target, fired, shot = { turn: page.turn, order: target.attacks[0].order, range: "", words: [], die: null }) {
  const [send, body] = [intent(), h(".stack")];
  const [first, second] = target.attacks;
  // A doubt is settled before the die, so the desk asks for both in turn.
  if (first.asks_first && !second?.in_reach) return give({ order: first.order }, { what: first.title, answered: fired });

  /** @param {AttackPart} attack */
  const show = (attack) => {
    if (attack.order !== shot.order) Object.assign(shot, { order: attack.order, words: [], die: null });
    const about = { what: attack.title, answered: fired };
    if (attack.asks_first) fill(body, h("p.small", attack.summary), button(say("next"), () => send({ order: attack.order }, about), "primary"));
    else fill(body, shotPads(attack, shot, (body) => send(body, about)));
    entered.set(shot);
  };
  const chosen = target.attacks.find((each) => each.order === shot.order) ?? first;
  const weapons = target.attacks.map((each) => ({ label: each.weapon, value: each }));
  const title = second ? say("attack_on", { target: target.unit.name }) : first.title;
  openSheet(title, [second && oneOf(".segments", say("weapon"), weapons, show, chosen), body], { takesEntry: true, gone: () => entered.set(null) });
  show(chosen);
}

/**
 * @param {AttackPart} attack
 * @param {Shot} shot
 * @param {(body: Post) => unknown} send
 */
function shotPads(attack, shot, send) {
  const [odds, measuring] = [h("p.small.odds"), h(".stack")];
  const confirm = button(say("fire"), () => {
    const parts = [attack.order, shot.range && `range ${shot.range}`, ...shot.words, shot.die !== ROLL && `roll ${shot.die}`];
    send({ order: parts.filter(Boolean).join(" "), roll: shot.die === ROLL });
  }, "primary");
  /** @param {Partial<Shot>} changes */
  const note = (changes) => {
    entered.set(Object.assign(shot, changes));
    confirm.disabled = !shot.die || (attack.needs_range && !shot.range);
    // The odds are for a side arc, so they are not shown for anything else.
    const atThatRange = shot.range && !shot.words.length && attack.odds[attack.edges.findIndex((edge) => +shot.range <= edge)];
    odds.textContent = atThatRange || [attack.range && `${attack.range} cm`, attack.summary].filter(Boolean).join(" · ");
  };
  const tape = () => fill(
    measuring,
    numberPad(say("range"), (range) => note({ range }), shot.range),
    attack.words.length > 0 && anyOf(attack.words, (words) => note({ words }), shot.words),
  );
  if (attack.needs_range || shot.range) tape();
  else if (attack.range) fill(measuring, button(say("measure"), tape, "quiet"));
  note({});
  return [odds, measuring, h("p.small", say("die", attack)), dicePad({ high: attack.faces, mayRoll: attack.may_roll }, (die) => note({ die }), shot.die), confirm];
}
