// What stands beside the editor's text: the book's odds for a house rule, and the functions that the file can use.

import { $, el, fill, panel, paragraphs, write } from "./dom.js";
import { functionsOf } from "./functions.js";
import { need } from "./requests.js";
import { query } from "./state.js";

let listed = null;

export function drawBeside(file, { house, leftover } = {}) {
  write($("leftover"), leftover);
  $("book").hidden = !house;
  if (house) panel($("book"), need("book", query()), bookTable);
  const all = functionsOf(file.name);
  $("functions").hidden = all.length === 0;
  if (listed === all) return;
  listed = all;
  write($("functions").querySelector("small"), all.map(([name]) => name).join(", "));
  fill($("functions").querySelector("dl"), all.map(([, example, about]) => el("div", {}, el("dt", {}, el("code", {}, example)), el("dd", {}, about))));
}

function bookTable({ columns, rows = [], notes }) {
  const row = ([title, ...figures]) => el("tr", {}, el("th", { scope: "row" }, title), figures.map((text) => el("td", {}, text)));
  return [
    el("table", { ariaLabel: "Your rule beside the book" },
      el("thead", {}, el("tr", {}, columns.map(({ title }) => el(title ? "th" : "td", { scope: "col" }, title)))),
      el("tbody", {}, rows.map(row))),
    paragraphs(notes, "p.help"),
  ];
}
