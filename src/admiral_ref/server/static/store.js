// What outlasts a reload. A browser may refuse to store anything, and the page must work all the same.

/**
 * @template T
 * @param {() => Storage} storage
 * @param {string} key
 * @param {T} value What it holds until it is set.
 */
function stored(storage, key, value) {
  try {
    value = JSON.parse(storage().getItem(key) ?? "null") ?? value;
  } catch {
    // It starts afresh.
  }
  return {
    get: () => value,
    /** @param {T} given */
    set(given) {
      value = given;
      try {
        storage().setItem(key, JSON.stringify(given));
      } catch {
        // It lasts until the page is left.
      }
    },
  };
}

/**
 * Something half entered. It is kept for this tab and this seat alone, as it may be a deck.
 * @template T
 * @param {string} name
 * @param {T} empty
 */
export const draftOf = (name, empty) => stored(() => sessionStorage, `${name} ${location.hash.slice(1, 7)}`, empty);

export const chosenLanguage = stored(() => localStorage, "language", "");
