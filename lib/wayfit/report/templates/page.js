"use strict";
// Users' names reach the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const range = (start, stop) => Array.from({ length: stop - start }, (_, offset) => start + offset);
const bytes = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const fixed = (value, digits) => (value === null ? "–" : value.toFixed(digits).replace("-", "−"));
const percent = (share) =>
  share > 0 && share <= 0.005 ? "<1%" : share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.replaceChildren();
  for (const child of children) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function unpack(base64) {
  const stream = new Blob([bytes(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** One row of a table that is stored column by column. */
const rowOf = (table, at) => Object.fromEntries(Object.entries(table).map(([name, cells]) => [name, cells[at]]));

function tableRow([name, ...cells], attributes = {}) {
  const numbers = cells.map((cell) => html("td", { class: "number" }, cell));
  return html("tr", attributes, html("th", { scope: "row" }, name), ...numbers);
}

function fillTable(id, headers, rows, otherwise) {
  const head = headers.map((header, at) => html("th", { scope: "col", class: at ? "number" : "" }, header));
  const parts = [html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...rows)];
  filled(byId(id), {}, rows.length ? parts : [html("caption", {}, otherwise)]);
}

// A table that is wider than the screen says so.
const tableSizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const box = target.closest(".scroll");
    box.parentElement.classList.toggle("scrolls", box.scrollWidth > box.clientWidth + 1);
  }
});
for (const part of document.querySelectorAll(".scroll, .scroll table")) tableSizes.observe(part);

// A link opens what it points to.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  let fold = link && byId(link.hash.slice(1)).closest("details");
  for (; fold; fold = fold.parentElement.closest("details")) fold.open = true;
});

for (const picture of document.querySelectorAll(".picture")) {
  picture.addEventListener("click", () => picture.classList.toggle("enlarged"));
}
