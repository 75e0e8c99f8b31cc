// Keeping the phone in the game: its screen awake, and its Back button from leaving.

/** A browser offers this only on a secure page, and takes it away whenever the page is hidden. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask, { once: true });
  ask();
}

/** @param {() => void} back What Back does in place of leaving. */
export function catchBack(back) {
  const guard = () => {
    try {
      if (!history.state?.inGame) history.pushState({ inGame: true }, "");
    } catch {
      // WebKit limits these calls. The next tap tries again.
    }
  };
  // A browser skips an entry that was added before any tap.
  document.addEventListener("click", guard);
  addEventListener("popstate", () => {
    guard();
    back();
  });
}
