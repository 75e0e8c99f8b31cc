// Building the page. Text goes in only as text nodes, so no name or note can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {{length: number, [index: number]: Child}} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/** @type {Record<string, string>} */
let words = {};

/** @param {Record<string, string>} given */
export function useWords(given) {
  words = given;
}

/** @type {(key: string, figures?: object) => string} */
export const say = (key, figures = {}) => (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(Reflect.get(figures, name)));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * `h("p.hint", {id: "x"}, "text")`. Children may be nested lists, and false or null ones are left out.
 * @param {string} selector
 * @param {...(Child | Attributes)} children
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.filter(Boolean).join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(/** @type {Attributes} */ (children.shift()))) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, /** @type {Child} */ (children));
}

/**
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const leaves = /** @type {Leaf[]} */ (/** @type {unknown[]} */ (children).flat(20));
  element.replaceChildren(...leaves.filter((each) => each || each === 0).map((each) => (each instanceof Node ? each : String(each))));
  return element;
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {string} [classes]
 * @param {Attributes} [attributes]
 */
export function button(label, action, classes = "", attributes = {}) {
  return /** @type {HTMLButtonElement} */ (h(`button.${classes}`, { type: "button", onclick: () => action(), ...attributes }, label));
}

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * A fold with the word `key` on it, which stays as it is when the page is drawn again.
 * @param {string} key
 * @param {Child} content
 */
export function fold(key, content) {
  const details = /** @type {HTMLDetailsElement} */ (h("details", { open: unfolded.has(key) }, h("summary", say(key)), content));
  details.addEventListener("toggle", () => (details.open ? unfolded.add(key) : unfolded.delete(key)));
  return details;
}

/** @param {string} text In a sentence, an order stands between backticks. */
const withOrders = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", part) : part));

/** @param {LinePart[]} parts */
export function lines(parts) {
  return parts.map((part) => {
    if ("rows" in part) {
      const head = part.headers.some(Boolean) && h("tr", part.headers.map((each) => h(each ? "th" : "td", each)));
      return h(".grid", { tabindex: 0 }, h("table", head, part.rows.map((row) => h("tr", row.map((each) => h("td", each))))));
    }
    const { text, tone, indent } = part;
    return tone === "plot" ? h("pre.grid", { tabindex: 0 }, text) : h(`p.${tone}.${indent ? "indented" : ""}`, withOrders(text));
  });
}
