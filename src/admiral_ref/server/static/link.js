// The connection to the laptop. The token is in the link's fragment, which a browser never sends by itself.

const SILENCE_MS = 4000; // the server's heartbeat comes every 1.5 s
const PATIENCE_MS = 8000;
const RETRY_MS = 1000;

const pageId = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
let sent = 0;
let unanswered = null;

export class NoSeat extends Error {}

async function call(path, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { headers, signal: abort.signal, ...options });
    if (response.status === 401) throw new NoSeat();
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

export const fetchWords = (language) => call(`words.json?lang=${language}`);
export const fetchState = (language) => call(`api/state?lang=${language}`);

// An order that got no answer keeps its id, so that sending it again cannot count twice.
export async function post(body, language) {
  const key = JSON.stringify([body.order, body.answers]);
  if (unanswered?.key !== key) unanswered = { key, id: `${pageId}-${++sent}` };
  const reply = await call(`api/order?lang=${language}`, {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, id: unanswered.id, ask: true }),
  });
  unanswered = null;
  return reply;
}

// It never ends. `heard` gets each event, and each heartbeat's version.
export async function listen({ opened, heard, lost }) {
  let abort;
  // Timers stand still while a phone sleeps, so its old stream cannot be trusted.
  document.addEventListener("visibilitychange", () => document.hidden || abort.abort("woke"));
  for (;;) {
    abort = new AbortController();
    let timer;
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(), SILENCE_MS);
    };
    try {
      expectMore();
      const response = await fetch(`api/events?page=${pageId}`, { headers, signal: abort.signal });
      if (response.status === 401) throw new NoSeat();
      if (!response.ok) throw new Error(response.statusText);
      opened();
      for await (const line of linesOf(response.body)) {
        expectMore();
        if (line.startsWith(":")) heard({ version: Number(line.slice(1)) });
        if (line.startsWith("data:")) heard(JSON.parse(line.slice(5)));
      }
      lost();
    } catch (error) {
      if (abort.signal.reason !== "woke") lost(error);
    }
    clearTimeout(timer);
    if (abort.signal.reason !== "woke") await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function* linesOf(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
    rest = lines.pop();
    yield* lines;
  }
}
