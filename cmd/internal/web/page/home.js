// The first page: a box for whatever is typed or pasted, and every game's mechanics and scenarios.

import { isBackup, openBackup } from "./backup.js";
import { $, el, fill, panel, paragraphs } from "./dom.js";
import { isArchive, readArchive, readFile, takeDrops, takePicks } from "./files.js";
import { open } from "./program.js";
import { narrow } from "./report.js";
import { errand, need } from "./requests.js";
import { go } from "./state.js";

const box = $("pasted");
let shifted = false;

/** Opens rolls, a table or a program: pasted.go tells which the text is. */
function openText(text) {
  errand("pasted", "pasted", new URLSearchParams({ pasted: text }), ({ state, file }) => (file ? open([{ name: file, text }]) : go(state)));
}

async function openFile(file) {
  if (await isBackup(file)) return openBackup(file);
  if (isArchive(file)) return readArchive("pasted", file, open);
  const isProgram = /\.(star|anydice|ya?ml)$/i.test(file.name);
  readFile("pasted", file, (text) => (isProgram ? open([{ name: file.name, text }]) : go({ m: "table", "p.file": text })));
}

$("paste-box").onsubmit = (event) => {
  event.preventDefault();
  openText(box.value.trim() ? box.value : box.placeholder);
};
box.addEventListener("keydown", (event) => (shifted = event.shiftKey));
// Enter opens one line. A phone's keyboard names no keys, so this looks for the line break.
box.onbeforeinput = (event) => {
  if (event.inputType !== "insertLineBreak" || shifted || box.value.includes("\n")) return;
  event.preventDefault();
  $("paste-box").requestSubmit();
};
box.oninput = () => (box.rows = Math.min(8, box.value.split("\n").length));
takeDrops($("home"), openFile);
takePicks($("pick-file"), openFile);
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if ($("home").hidden || event.target.matches("input, textarea") || !text.trim()) return;
  event.preventDefault();
  openText(text);
});

export const link = (entry) => el("li", {}, el("a", { href: "#" + entry.state, title: entry.about }, entry.title));

/** On a phone each game is one line until it is tapped, so that all are on the first screen. */
function card(group) {
  const scenarios = group.scenarios && el("ul.scenarios", {}, group.scenarios.map(link));
  return el("details.card", { open: !narrow.matches },
    el("summary", {}, el("h2", {}, group.title)),
    group.summary && el("p.help", {}, group.summary),
    group.mechanics && el("ul.mechanics", {}, group.mechanics.map(link)),
    scenarios && (group.mechanics ? el("details", {}, el("summary", {}, `Examples (${group.scenarios.length})`), scenarios) : scenarios));
}

export function drawHome() {
  const library = need("library", "");
  document.title = "Portent";
  panel($("library"), library, (groups) => groups.map(card));
  fill($("credit"), paragraphs(library.answer?.map((group) => group.credit).filter(Boolean)));
}
