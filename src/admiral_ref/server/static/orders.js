// Giving an order, and putting the desk's questions about it.

import { button, byId, fill, h, lines, say } from "./dom.js";
import { post } from "./link.js";
import { lose, refresh, session } from "./session.js";
import { askFor, closeSheet, dicePad, numberPad, openSheet, refusalPlace, ROLL } from "./sheet.js";

const SETTLE_MS = 350;
let busy = false;

export function settle() {
  document.body.classList.add("settling");
  setTimeout(() => busy || document.body.classList.remove("settling"), SETTLE_MS);
}

// An order is meant for the game as it was when the player began on it. After a refusal they have seen it afresh.
export function intent() {
  const meant = { version: session.version };
  return async (order, more = {}) => {
    const reply = await send({ order, version: meant.version, ...more });
    if (reply?.error?.code === "stale") meant.version = session.version;
    return reply;
  };
}

export const give = (order, more) => intent()(order, more);
export const orderButton = (choice, classes) => choice && button(choice.label, () => give(choice.order), classes);

async function send({ answered = showAnswer, ...body }) {
  if (busy) return null;
  busy = true;
  settle();
  fill(byId("notice"));
  let reply = null;
  try {
    reply = await post(body, session.language);
    if (reply.ok) closeSheet();
    if (!reply.question) await refresh();
    if (reply.ok) answered(reply);
    else if (reply.question) ask(reply, (answer) => send({ ...body, answered, answers: [...(body.answers ?? []), answer] }));
    else refuse(reply);
  } catch (error) {
    lose(error);
    session.drawConnection();
    fill(refusalPlace(), h("p", say("not_sent")));
  }
  busy = false;
  settle();
  return reply;
}

export function offered(reply) {
  return reply.order && button(`${say("give")}: ${reply.order}`, () => give(reply.order, { version: reply.version }));
}

function refuse(reply) {
  const place = refusalPlace();
  const dismiss = place.id === "notice" && button(say("close"), () => fill(place), "quiet");
  fill(place, reply.lines ? lines(reply.lines) : h("p", reply.error.message), offered(reply), dismiss);
  place.scrollIntoView({ block: "nearest" });
}

// A ruling arrives with the log. Only the answer to a question has lines of its own.
function showAnswer(reply) {
  if (reply.answer !== undefined && reply.lines.length) {
    const [first, ...rest] = reply.lines;
    const accept = reply.order && button(say("give"), () => give(reply.order, { version: reply.version }), "primary");
    openSheet(first.text ?? say("why"), lines(first.text ? rest : reply.lines), accept);
  }
}

function ask({ question, lines: preface }, answer) {
  const { kind, text, die, low, high, may_roll: mayRoll, choices = [] } = question;
  // Where no button but our own answer is offered, the answer is a figure.
  const typed = choices.every((each) => each.answer === "");
  // After a no, the way out is told on the page, where it can be taken.
  const choose = (given) => (given === false && closeSheet(), answer(given));
  const buttons = choices.map((each, n) => button(each.label, () => choose(each.answer), n || typed || kind === "quarter" ? "" : "primary"));
  if (high) {
    const pad = (chosen) => dicePad({ low, high, mayRoll, label: low > 1 ? say("dice", { dice: die }) : undefined }, chosen);
    askFor(text, pad, (fell) => answer(fell === ROLL ? null : fell), lines(preface));
  } else if (typed) {
    askFor(text, (changed) => numberPad(say(kind), changed), answer, buttons);
  } else {
    openSheet(text, buttons);
  }
}
