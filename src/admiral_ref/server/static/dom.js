// Building the page. Text goes in only as text nodes, so no name or note can become markup.

let words = {};

export function useWords(given) {
  words = given;
}

export function say(key, figures = {}) {
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => figures[name]);
}

export const byId = (id) => document.getElementById(id);

// `h("p.hint", {id: "x"}, "text")`. Children may be nested lists, and false or null ones are left out.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.filter(Boolean).join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function button(label, action, classes = "", attributes = {}) {
  return h(`button.${classes}`, { type: "button", onclick: action, ...attributes }, label);
}

// In a sentence, an order stands between backticks.
const withOrders = (text) => text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? h("code", part) : part));

export function lines(parts) {
  return parts.map(({ text, tone, indent, headers, rows }) => {
    if (rows) {
      const head = headers.some(Boolean) && h("tr", headers.map((each) => h(each ? "th" : "td", each)));
      return h(".grid", { tabindex: 0 }, h("table", head, rows.map((row) => h("tr", row.map((each) => h("td", each))))));
    }
    return tone === "plot" ? h("pre.grid", { tabindex: 0 }, text) : h(`p.${tone}.${indent ? "indented" : ""}`, withOrders(text));
  });
}

// A browser may refuse to store anything, and the page must work all the same.
export const kept = {
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {}
  },
};
