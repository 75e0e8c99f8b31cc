// The frame of the page: its tabs, its language, the field for a typed order, and staying connected.

import { fleets } from "./board.js";
import { chartView } from "./chart.js";
import { catchBack, stayAwake } from "./device.js";
import { button, byId, fill, h, lines, say } from "./dom.js";
import { fired } from "./go.js";
import { settle } from "./guard.js";
import { listen } from "./link.js";
import { proposalCard } from "./news.js";
import { give, offered, resumeSending } from "./orders.js";
import { play } from "./play.js";
import { rulings } from "./rulings.js";
import { tableScreen } from "./screen.js";
import { lose, refresh, session } from "./session.js";
import { closeSheet, entering, isSheetOpen, tell } from "./sheet.js";
import { resumeShot } from "./shot.js";
import { chosenLanguage, draftOf } from "./store.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{parts?: Child, dock?: Child, place?: string}} Layout A new `place` scrolls back to the top. */

/** @type {Record<string, (page: Page) => Layout>} */
const TABS = {
  play,
  fleets,
  map: (page) => ({ parts: page.chart && chartView(page.chart) }),
  log: rulings,
  type: () => ({}),
};
const field = /** @type {HTMLInputElement} */ (byId("order"));
const main = byId("main");
const typed = draftOf("typed", "");
let [tab, drawn, wasResumed] = ["play", "", false];

/** @param {string} name */
function show(name) {
  tab = name;
  draw();
}

function drawConnection() {
  const trouble = !session.seated ? say("no_seat") : !session.online ? say("offline") : session.trouble;
  Object.assign(byId("offline"), { hidden: !trouble, textContent: trouble });
}

// A fault in drawing must not be taken for one in sending.
function draw() {
  try {
    drawPage(session.seated ? session.page : null);
  } catch (error) {
    fill(byId("view"), h("p.banner", say("not_drawn")));
    fill(byId("dock"), button(say("reload"), () => location.reload(), "primary"));
    console.error(error);
  }
}

/** @param {Page | null} page */
function drawPage(page) {
  drawConnection();
  byId("tabs").hidden = !page;
  byId("typing").hidden = !page || tab !== "type";
  Object.assign(byId("language"), { hidden: false, textContent: say("other_language") });
  if (!page) return [byId("view"), byId("dock")].forEach((each) => fill(each));

  document.body.classList.toggle("table-screen", page.screen !== null);
  document.title = `${page.seat} · ${page.title}`;
  byId("seat").textContent = page.screen ? page.title : page.seat;
  byId("headline").textContent = page.headline;
  if (page.screen) fill(byId("view"), tableScreen(page.screen, page.chart));
  else drawSeat(page);
}

/** @param {Page} page */
function drawSeat(page) {
  if (tab === "map" && !page.chart) tab = "play";
  const { parts, dock, place } = TABS[tab](page);
  const { task, proposal } = page;
  const now = [tab, proposal?.number, tab === "play" && [task.kind, task.go?.unit.name, task.go?.targets.length, place]].join();
  const [scrolled, offer] = [now === drawn ? main.scrollTop : 0, byId("dock").textContent];
  fill(byId("view"), proposalCard(page), parts);
  fill(byId("dock"), dock);
  // The other player's order can change the buttons too. A track that is picked changes only a label.
  if (drawn.startsWith(tab) && !isSheetOpen() && (now !== drawn || (place !== "move" && offer !== byId("dock").textContent))) settle();
  [main.scrollTop, drawn] = [scrolled, now];
  main.querySelector(".entry.due")?.scrollIntoView({ block: "nearest" });
  drawTabs(page);
  for (const [id, key] of [["order-label", "order"], ["order-hint", "order_hint"], ["send", "send"]]) byId(id).textContent = say(key);
  if (!wasResumed) resume(page);
}

/** @param {Page} page After a reload, go on with what was under way, or say that it is gone. */
function resume(page) {
  const what = entering.get();
  wasResumed = true;
  entering.set("");
  if (!resumeSending() && what && !resumeShot(page, fired)) tell(h("p", say("gone", { what })));
}

/** @param {Page} page */
function drawTabs(page) {
  const due = tab !== "play" && !["wait", "over"].includes(page.task.kind);
  const names = Object.keys(TABS).filter((name) => name !== "map" || page.chart);
  const buttons = names.map((name) =>
    button(say(name), () => show(name), name === "play" && due ? "due" : "", { "aria-current": name === tab && "page" }),
  );
  fill(byId("tabs"), buttons).setAttribute("aria-label", say("sections"));
}

/** @param {Posted} reply */
function answered(reply) {
  typed.set((field.value = ""));
  const ruling = reply.lines.length ? reply.lines : (session.page?.feed[0]?.full ?? []);
  fill(byId("answer"), h(".entry", ruling.length ? lines(ruling) : say("accepted")), offered(reply));
}

byId("order-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value.trim()) give({ order: field.value }, { what: field.value, answered });
});
field.addEventListener("input", () => typed.set(field.value));
field.value = typed.get();

byId("language").addEventListener("click", () => {
  chosenLanguage.set((session.language = session.language === "it" ? "en" : "it"));
  refresh();
});
// Another seat's link, opened in the same tab.
addEventListener("hashchange", () => location.reload());
catchBack(() => (isSheetOpen() ? closeSheet() : show("play")));
stayAwake();

session.language = chosenLanguage.get() || (navigator.language.startsWith("it") ? "it" : "");
Object.assign(session, { draw, drawConnection });
refresh();
listen({
  opened: refresh,
  heard: ({ version, kind }) => (kind || version !== session.version || !session.online) && refresh(),
  lost: (error) => {
    lose(error);
    if (session.seated) drawConnection();
    else refresh();
  },
});
