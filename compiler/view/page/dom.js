// Builds elements and formats numbers. Text only ever becomes text nodes, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const most = (items, amount) => items.reduce((top, item) => Math.max(top, amount(item)), 0);
const unique = (items) => [...new Set(items)];
/** For children that may be nested in arrays, or be left out with `false`, `null` or `""`. */
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of present(children)) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const replace = (element, ...children) => element.replaceChildren(...present(children));
const muted = (...text) => html("span", { class: "muted" }, text);
const note = (...text) => html("p", { class: "note" }, text);

/** A button that changes the page's state. One with a key keeps the focus when it is drawn anew. */
const link = (text, change, attributes = {}) =>
  html("button", { class: "link", click: () => go(change), ...attributes }, text);

/** The attributes of something that shows `item` in the details, and that arrow keys reach. */
const selects = (item, classes = "") => ({
  class: `item ${classes}`,
  tabindex: -1,
  "data-item": item.key,
  click: () => go({ item: item.key }),
});

function bar(share) {
  return html("span", { class: "bar" }, html("span", { style: { width: `${100 * share}%` } }));
}

/** Rows are made a page at a time, and always as far as the one at `needed`. */
function table(columns, items, row, needed = 0) {
  const page = 100;
  const body = html("tbody", { class: "list" });
  const more = html("button", { class: "more" });
  const show = (count) => {
    for (const item of items.slice(body.children.length, count)) body.append(row(item));
    more.textContent = `Show more of ${formatCount(items.length)}`;
    more.hidden = body.children.length === items.length;
  };
  more.addEventListener("click", () => show(2 * body.children.length));
  show(needed + page);
  return [html("table", {}, html("thead", {}, html("tr", {}, columns)), body), more];
}

const formatCount = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${formatCount(number)} ${noun}${number === 1 ? "" : "s"}`;
const digits = (x) => (x >= 100 || x === 0 ? x.toFixed(0) : x.toFixed(x >= 10 ? 1 : 2));
const percent = (share) => `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
const shorten = (text, length) => {
  const characters = [...text];
  return characters.length > length ? characters.slice(0, length - 1).join("") + "…" : text;
};

function scaled(amount, step, units) {
  let unit = 0;
  for (; amount >= step && unit + 1 < units.length; unit++) amount /= step;
  return (unit === 0 ? amount.toFixed(0) : digits(amount)) + units[unit];
}

const formatBytes = (bytes) => scaled(bytes, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]);
const formatTime = (ms) => scaled(ms * 1e6, 1000, [" ns", " µs", " ms", " s"]);
const formatAmount = (amount) => scaled(amount, 1000, ["", " k", " M", " G", " T"]);
