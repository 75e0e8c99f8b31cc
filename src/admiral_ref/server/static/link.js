// The connection to the laptop. The token is in the link's fragment, which a browser never sends by itself.

const SILENCE_MS = 4000; // the server's heartbeat comes every 1.5 s
const PATIENCE_MS = 8000;
const RETRY_MS = 1000;

const pageId = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
let sent = 0;

export class NoSeat extends Error {}

export const newId = () => `${pageId}-${++sent}`;
export const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/**
 * Return the body of the answer to a call. Throw if none comes in time.
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function textOf(path, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { headers, signal: abort.signal, ...options });
    if (response.status === 401) throw new NoSeat();
    return await response.text();
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(language: string) => Promise<{language: string, words: Record<string, string>}>} */
export const fetchWords = async (language) => JSON.parse(await textOf(`words.json?lang=${language}`));

/** @type {(language: string) => Promise<SeatState | Failure>} */
export const fetchState = async (language) => JSON.parse(await textOf(`api/state?lang=${language}`));

/** @type {(language: string, lines: number) => Promise<EntryPart[] | Failure>} */
export const fetchRulings = async (language, lines) => JSON.parse(await textOf(`api/rulings?lang=${language}&lines=${lines}`));

/** @param {string} language */
export async function fetchReport(language) {
  const text = await textOf(`api/report?lang=${language}`);
  if (text.startsWith("{")) throw new Error(JSON.parse(text).error.message);
  return text;
}

/** @type {(body: Post, language: string) => Promise<Posted | Failure>} */
export async function post(body, language) {
  const options = { method: "POST", headers: { ...headers, "Content-Type": "application/json" } };
  return JSON.parse(await textOf(`api/order?lang=${language}`, { ...options, body: JSON.stringify({ ...body, ask: true }) }));
}

/**
 * Follow the game for ever. A hidden tab drops its stream, since a browser allows only six to one laptop.
 * @param {object} listeners
 * @param {() => unknown} listeners.opened
 * @param {(event: {version: number, kind?: string}) => unknown} listeners.heard Each event, and each heartbeat.
 * @param {(error?: unknown) => unknown} listeners.lost
 */
export async function listen({ opened, heard, lost }) {
  const visibilityChange = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  for (;;) {
    while (document.hidden) await visibilityChange();
    const abort = new AbortController();
    let [timer, dropped] = [0, false];
    const drop = () => {
      dropped = true;
      abort.abort();
    };
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(), SILENCE_MS);
    };
    document.addEventListener("visibilitychange", drop);
    try {
      expectMore();
      const response = await fetch(`api/events?page=${pageId}`, { headers, signal: abort.signal });
      if (response.status === 401) throw new NoSeat();
      if (!response.ok || !response.body) throw new Error(response.statusText);
      opened();
      for await (const line of linesOf(response.body)) {
        expectMore();
        if (line.startsWith(":")) heard({ version: Number(line.slice(1)) });
        if (line.startsWith("data:")) heard(JSON.parse(line.slice(5)));
      }
      lost();
    } catch (error) {
      if (!dropped) lost(error);
    }
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", drop);
    if (!dropped) await pause();
  }
}

/** @param {ReadableStream<Uint8Array>} body */
async function* linesOf(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
