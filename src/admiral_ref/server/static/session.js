// What this page knows of the game, and keeping that up to date.

import { useWords } from "./dom.js";
import { fetchState, fetchWords, NoSeat } from "./link.js";

export const session = {
  language: "",
  version: null,
  page: null,
  online: true,
  seated: true,
  draw: () => {},
  drawConnection: () => {},
};

let refreshing = null;
let again = false;
let wordsIn = null;
let drawn = null;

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
    const { version, page, error } = await fetchState(session.language);
    Object.assign(session, page ? { version, page } : {}, { online: true, seated: true, trouble: error?.message });
  } catch (error) {
    lose(error);
  }
  // Drawing again for nothing could take a button from under a thumb.
  const now = JSON.stringify([session.version, session.page, session.language, session.seated]);
  now === drawn ? session.drawConnection() : session.draw();
  drawn = now;
}

export function lose(error) {
  Object.assign(session, error instanceof NoSeat ? { seated: false } : { online: false });
}
