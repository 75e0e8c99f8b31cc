// What this page knows of the game, and keeping that up to date.

import { useWords } from "./dom.js";
import { fetchState, fetchWords, NoSeat } from "./link.js";

export const session = {
  language: "",
  version: /** @type {number | null} */ (null),
  page: /** @type {Page | null} */ (null),
  online: true,
  seated: true,
  trouble: "",
  draw: () => {},
  drawConnection: () => {},
};

/** @type {Promise<void> | null} */
let refreshing = null;
let again = false;
/** @type {string | null} */
let wordsIn = null;
let drawn = "";

// However many events arrive, one call is under way, and at most one more follows it.
export function refresh() {
  again = true;
  refreshing ??= (async () => {
    while (again) {
      again = false;
      await load();
    }
    refreshing = null;
  })();
  return refreshing;
}

async function load() {
  try {
    if (wordsIn !== session.language) {
      const { language, words } = await fetchWords(session.language);
      useWords(words);
      document.documentElement.lang = session.language = wordsIn = language;
    }
    const state = await fetchState(session.language);
    const known = "page" in state ? { version: state.version, page: state.page, trouble: "" } : { trouble: state.error.message };
    Object.assign(session, known, { online: true, seated: true });
  } catch (error) {
    lose(error);
  }
  // Drawing again for nothing could take a button from under a thumb.
  const now = JSON.stringify([session.version, session.page, session.language, session.seated]);
  if (now === drawn) session.drawConnection();
  else session.draw();
  drawn = now;
}

/** @param {unknown} error */
export function lose(error) {
  Object.assign(session, error instanceof NoSeat ? { seated: false } : { online: false });
}
