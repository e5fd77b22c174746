// The first page: every game's mechanics and scenarios, and a box for dice notation.

import { isBackup, openBackup } from "./backup.js";
import { $, el, fill, panel, paragraphs } from "./dom.js";
import { readFile, takeDrops, takePicks } from "./files.js";
import { errand, need } from "./requests.js";
import { go } from "./state.js";

$("dice-box").onsubmit = (event) => {
  event.preventDefault();
  const typed = new URLSearchParams({ rolls: $("dice-text").value.trim() || $("dice-text").placeholder, least: $("dice-least").value });
  errand("rolls", "rolls", typed, (entry) => go(entry.state));
};

const openTable = (text) => go({ m: "table", "p.file": text });
const openTableFile = async (file) => ((await isBackup(file)) ? openBackup(file) : readFile("table", file, openTable));

takeDrops($("home"), openTableFile);
takePicks($("pick-table"), openTableFile);
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if ($("home").hidden || event.target.matches("input") || !text.trim()) return;
  event.preventDefault();
  openTable(text);
});

export const link = (entry) => el("li", {}, el("a", { href: "#" + entry.state, title: entry.about }, entry.title));

function card(group) {
  const scenarios = group.scenarios && el("ul.scenarios", {}, group.scenarios.map(link));
  return el("section.card", {},
    el("h2", {}, group.title),
    group.summary && el("p.help", {}, group.summary),
    group.mechanics && el("ul.mechanics", {}, group.mechanics.map(link)),
    scenarios && (group.mechanics ? el("details", {}, el("summary", {}, `Ready-made scenarios (${group.scenarios.length})`), scenarios) : scenarios));
}

export function drawHome() {
  const library = need("library", "");
  document.title = "Portent";
  panel($("library"), library, (groups) => groups.map(card));
  fill($("credit"), paragraphs(library.answer?.map((group) => group.credit).filter(Boolean)));
}
