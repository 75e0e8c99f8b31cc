// Giving an order, finding out what became of it, and putting the desk's questions about it.

import { button, h, lines, say } from "./dom.js";
import { openForm } from "./form.js";
import { settle } from "./guard.js";
import { newId, pause, post } from "./link.js";
import { dicePad, ROLL } from "./pads.js";
import { lose, refresh, session } from "./session.js";
import { askFirst, closeSheet, hush, isSheetOpen, openSheet, tell } from "./sheet.js";
import { draftOf } from "./store.js";

/** @typedef {{what: string, answered?: (reply: Posted) => void}} About `what` names it for the player. */
/** @typedef {(body: Post, about: About) => Promise<void>} Sender */

const SLOW_MS = 400;
/** The order on its way. It keeps its id through any number of tries and a reload, and so counts once. */
const onItsWay = draftOf("sending", /** @type {{body: Post, what: string} | null} */ (null));
let busy = false;

/**
 * Return a sender for the game as it is now, when the player begins on an order. A refusal shows it to them afresh.
 * @returns {Sender}
 */
export function intent(version = session.version) {
  return async function send(body, about) {
    if (busy) return;
    const asked = session.page?.task.measure.map((each) => each.order) ?? [];
    const { reply, wasLost } = await deliver({ ...body, version, id: newId() }, about.what);
    if (!reply) return;
    if (reply.error?.code === "stale") version = session.version;
    report(reply, wasLost, about, (answer) => send({ ...body, answers: [...(body.answers ?? []), answer] }, about));
    if (reply.ok) askForNewMeasurement(asked);
  };
}

/** @type {Sender} */
export const give = (body, about) => intent()(body, about);

/**
 * Do what a button stands for: ask first or have its fields filled in, and give its order.
 * @param {Action} action
 * @param {About["answered"]} [answered]
 */
export function act(action, answered) {
  const [send, what] = [intent(), action.label.replace("…", "")];
  /** @param {string} order */
  const entered = (order) => send(action.corrects ? { correct: action.corrects, answers: ["other", order] } : { order }, { what, answered });
  if (action.fields) openForm(what, action, entered);
  else if (action.ask) askFirst(action.ask, action.label, () => entered(action.order));
  else entered(action.order);
}

/** @type {(action: Action, classes?: string, answered?: About["answered"]) => HTMLButtonElement} */
export const actionButton = (action, classes, answered) => button(action.label, () => act(action, answered), classes);

/** Find out what became of an order that was on its way at a reload. Say whether there was one. */
export function resumeSending() {
  const left = onItsWay.get();
  if (!left) return false;
  const { body, what } = left;
  /** @param {Answer} answer */
  const answered = (answer) => intent(body.version)({ ...body, answers: [...(body.answers ?? []), answer] }, { what });
  deliver(body, what).then(({ reply }) => reply && report(reply, true, { what }, answered));
  return true;
}

/**
 * Post an order until the laptop answers, and bring the page up to date. There is no reply if the seat is gone.
 * @param {Post} body
 * @param {string} what
 */
async function deliver(body, what) {
  /** @type {Posted | Failure | null} */
  let reply = null;
  let wasLost = false;
  const slow = setTimeout(() => tell(h("p", say("sending", { what })), { lasting: true }), SLOW_MS);
  setBusy({ body, what });
  while (!reply && session.seated) {
    try {
      reply = await post(body, session.language);
    } catch (error) {
      clearTimeout(slow);
      lose(error);
      session.drawConnection();
      if (!wasLost) tell(h("p", say("unanswered", { what })), { lasting: true });
      wasLost = true;
      await pause();
    }
  }
  clearTimeout(slow);
  if (wasLost || !(reply && "question" in reply && reply.question)) await refresh();
  setBusy(null);
  return { reply, wasLost };
}

/** @param {{body: Post, what: string} | null} order */
function setBusy(order) {
  busy = order !== null;
  onItsWay.set(order);
  document.body.classList.toggle("sending", busy);
  hush();
  settle();
}

/**
 * Show what came of an order: its answer, its next question or its refusal.
 * @param {Posted | Failure} reply
 * @param {boolean} wasLost
 * @param {About} about
 * @param {(answer: Answer) => unknown} answer
 */
function report(reply, wasLost, { what, answered = showAnswer }, answer) {
  if (!("lines" in reply)) {
    tell(h("p", reply.error.message));
  } else if (reply.question) {
    ask(reply.question, reply.lines, answer);
  } else if (reply.ok) {
    closeSheet();
    answered(reply);
    if (wasLost && !isSheetOpen()) tell(h("p", say("arrived", { what })));
  } else {
    tell([wasLost && h("p.head", say("not_done", { what })), lines(reply.lines), offered(reply)]);
  }
}

/** @param {Posted} reply */
export function offered({ order, version }, classes = "") {
  return order && button(`${say("give")}: ${order}`, () => intent(version)({ order }, { what: order }), classes);
}

/** @param {Posted} reply A ruling arrives with the page. Only the answer to a question has lines of its own. */
function showAnswer(reply) {
  const [first, ...rest] = reply.lines;
  if (reply.answer === undefined || !first) return;
  const accept = reply.order && button(say("give"), () => intent(reply.version)({ order: reply.order }, { what: say("give") }), "primary");
  if ("text" in first) openSheet(first.text, [lines(rest), accept]);
  else openSheet(say("why"), [lines(reply.lines), accept]);
}

/** @param {string[]} asked Bring up the pad for a ship that the last order has left in need of measuring. */
function askForNewMeasurement(asked) {
  const page = session.page;
  if (!page || isSheetOpen()) return;
  // The computer's models are left out, since they must be moved first.
  const own = page.side === null ? page.fleets.flatMap((fleet) => fleet.units) : page.fleets[page.side].units;
  const due = page.task.measure.find(({ order }) => !asked.includes(order) && own.some((unit) => order.startsWith(`${unit.quoted} `)));
  if (due && (page.side !== null || !page.news.some((each) => each.to_do))) act(due);
}

/**
 * @param {Question} question
 * @param {LinePart[]} preface
 * @param {(answer: Answer) => unknown} answer
 */
function ask({ kind, text, die, low = 1, high, may_roll: mayRoll, choices = [], forms = [] }, preface, answer) {
  /** @type {(choice: AnswerData, classes: string) => HTMLElement} */
  const choiceButton = (choice, classes) => button(choice.label, () => {
    // After a no, the way out is told on the page, where it can be taken.
    if (choice.answer === false) closeSheet();
    answer(choice.answer);
  }, classes);
  if (high) {
    /** @type {import("./pads.js").Die} */
    let fell = null;
    const confirm = button(say("confirm"), () => answer(fell === ROLL ? null : fell), "primary", { disabled: true });
    const pad = dicePad({ low, high, mayRoll, label: low > 1 ? say("dice", { dice: die }) : undefined }, (given) => {
      fell = given;
      confirm.disabled = given === null;
    });
    openSheet(text, [lines(preface), pad, confirm], { takesEntry: true });
  } else if (forms.length === 1 && forms[0].fields) {
    openForm(text, forms[0], answer);
  } else if (forms.length) {
    /** @param {Action} form */
    const choose = (form) => (form.fields ? openForm(form.label.replace("…", ""), form, answer) : answer(form.order));
    openSheet(text, forms.map((form) => button(form.label, () => choose(form), "item")), { takesEntry: true });
  } else if (choices.every((each) => each.answer === "")) {
    // Where no button but our own answer is offered, the answer is a figure.
    /** @type {Action} */
    const figure = { label: text, order: "", fields: [{ kind: "number", label: say(kind), word: "", optional: false }] };
    openForm(text, figure, answer, choices.map((each) => choiceButton(each, "")));
  } else {
    const buttons = choices.map((each, n) => choiceButton(each, n || kind === "quarter" ? "" : "primary"));
    openSheet(text, [preface.length > 0 && h(".entry", lines(preface)), buttons], { takesEntry: true });
  }
}
