// The frame of the page: its tabs, its language, the field for a typed order, and staying connected.

import { briefing, chart, fleets, latest, log } from "./board.js";
import { button, byId, fill, h, kept, lines, say } from "./dom.js";
import { listen } from "./link.js";
import { give, offered } from "./orders.js";
import { play } from "./play.js";
import { tableScreen } from "./screen.js";
import { lose, refresh, session } from "./session.js";

const TABS = {
  play,
  fleets: (page) => ({ parts: [fleets(page), briefing(page)] }),
  map: (page) => ({ parts: [chart(page) ?? h("p.hint", say("no_map")), latest(page, 2)] }),
  log: (page) => ({ parts: log(page, rewrite) }),
  type: () => ({}),
};
const field = byId("order");
const main = document.querySelector("main");
let tab = "play";
let drawn = null;

function show(name) {
  tab = name;
  fill(byId("notice"));
  draw();
}

function rewrite(text) {
  field.value = text;
  show("type");
  field.focus();
}

function drawConnection() {
  const trouble = !session.seated ? say("no_seat") : !session.online ? say("offline") : session.trouble;
  Object.assign(byId("offline"), { hidden: !trouble, textContent: trouble ?? "" });
}

function draw() {
  const page = session.seated ? session.page : null;
  drawConnection();
  byId("tabs").hidden = !page;
  byId("typing").hidden = !page || tab !== "type";
  Object.assign(byId("language"), { hidden: false, textContent: say("other_language") });
  if (!page) return [byId("view"), byId("dock")].forEach((each) => fill(each));

  const watching = page.role === "onlooker";
  document.body.classList.toggle("table-screen", watching);
  document.title = `${page.seat} · ${page.title}`;
  byId("seat").textContent = watching ? page.title : page.seat;
  byId("headline").textContent = page.headline;
  const { parts, dock } = watching ? { parts: [tableScreen(page.screen, page.chart)] } : TABS[tab](page);
  const place = [tab, page.task.kind, page.task.unit?.name, page.task.targets?.length].join();
  const scrolled = place === drawn ? main.scrollTop : 0;
  fill(byId("view"), parts);
  fill(byId("dock"), dock);
  [main.scrollTop, drawn] = [scrolled, place];
  drawTabs(page);
  for (const [id, key] of [["order-label", "order"], ["order-hint", "order_hint"], ["send", "send"]]) {
    byId(id).textContent = say(key);
  }
}

function drawTabs(page) {
  const due = tab !== "play" && !["wait", "over", "computer"].includes(page.task.kind);
  const tabButton = (name) =>
    button(say(name), () => show(name), name === "play" && due ? "due" : "", { "aria-current": name === tab && "page" });
  fill(byId("tabs"), Object.keys(TABS).map(tabButton)).setAttribute("aria-label", say("sections"));
}

function answered(reply) {
  field.value = "";
  remember();
  const ruling = reply.lines.length ? reply.lines : (session.page.feed[0]?.full ?? []);
  fill(byId("answer"), h(".entry", ruling.length ? lines(ruling) : say("accepted")), offered(reply));
}

// What is half typed outlasts a reload. It is kept with this tab alone, as it may be a deck.
function remember() {
  history.replaceState({ typed: field.value }, "");
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value.trim()) give(field.value, { answered });
});
field.addEventListener("input", remember);
field.value = history.state?.typed ?? "";

byId("language").addEventListener("click", () => {
  kept.set("language", (session.language = session.language === "it" ? "en" : "it"));
  refresh();
});
// Another seat's link, opened in the same tab.
addEventListener("hashchange", () => location.reload());

session.language = kept.get("language") ?? (navigator.language.startsWith("it") ? "it" : "");
Object.assign(session, { draw, drawConnection });
refresh();
listen({
  opened: refresh,
  heard: ({ version, kind }) => (kind || version !== session.version || !session.online) && refresh(),
  lost: (error) => {
    lose(error);
    session.seated ? drawConnection() : refresh();
  },
});
