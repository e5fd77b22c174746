// The editor: a program's files, the ways to get and pass on a program, and the user's drafts on the first page.

import { drawBeside } from "./beside.js";
import { Changes } from "./changes.js";
import { $, actions, button, el, keep, panel, write } from "./dom.js";
import { drafts, forgetDraft } from "./drafts.js";
import { isArchive, readArchive, readFile, saveBlob } from "./files.js";
import { fitsLink, pack } from "./link.js";
import { merge } from "./merge.js";
import { edit, files, followAddress, open, rememberState, trouble } from "./program.js";
import { errand, need, redraw, requests, waitFor } from "./requests.js";
import { engineBytes } from "./setup.js";
import { addressOf, carry, get, replace, state } from "./state.js";

const isProgram = (file) => /\.(star|anydice|ya?ml)$/i.test(file.name);
const noEngine = "This build of Portent has no editor. Build it with “make build”, or open the link on the site.";
const notYet = { pending: true, answer: null, faults: [] };

let box = null; // the promise of code.js's function
let telling = 0;
let starters = notYet;
let shown = null; // the identity of the file on show; if no file has it, the first is

const identities = new WeakMap(); // by file: the file as it was before any edit
const openings = new Map([["", new URLSearchParams()]]); // the states that programs have opened in, by their "editor"
const draftChanges = new Changes($("draft-changes"));

const identityOf = (file) => identities.get(file) ?? file;
const current = () => files.find((file) => identityOf(file) === shown) ?? files[0];

function edited(file, more) {
  const next = { ...file, ...more };
  identities.set(next, identityOf(file));
  return next;
}

const retype = (text) => edit(files.with(files.indexOf(current()), edited(current(), { text })));

/** Renames the file on show, and puts its new name wherever another file has the old one. */
function rename(name) {
  const renamed = current();
  if (!name || files.some((file) => file !== renamed && file.name === name)) {
    $("file-name").value = renamed.name;
    return tell(name ? `Another file is named ${name}.` : "A file needs a name.");
  }
  const literal = renamed.name.replace(/[^\w\s]/g, "\\$&");
  const mention = new RegExp(`(?<=(?:^|[\\s"'([{,:])(?:\\./)?)${literal}(?![\\w-]|\\.\\w)`, "g");
  const cells = new RegExp(`(?<![\\p{L}\\d_])${settingName(renamed.name)}(?=\\.[\\p{L}\\d_]+\\.[\\p{L}\\d_])`, "gu");
  const mend = (text) => (isProgram(renamed) ? text : text.replace(cells, settingName(name)));
  const mended = ({ name: own, text }) => (/\.ya?ml$/i.test(own) ? mend(text) : text).replace(mention, () => name);
  replace(new URLSearchParams([...state].map((entry) => entry.map(mend))));
  edit(files.map((file) => edited(file, file === renamed ? { name } : { text: mended(file) })));
}

/** Gives the first part of the names of a table's cells, as in spells.ember.cost. */
const settingName = (fileName) => (fileName.toLowerCase().replace(/^.*\/|\.[^.]*$|['’]/g, "").match(/[\p{L}\d]+/gu) ?? []).join("_");

function tell(text) {
  write($("shared"), text);
  clearTimeout(telling);
  telling = setTimeout(() => write($("shared")), 6000);
}

/** Holds back the page's other requests until the program has been read, and the state is one that plays it. */
export function playProgram() {
  followAddress();
  const sources = files?.map(({ name, text }) => ["source", name + "\n" + text]) ?? [];
  carry(sources);
  if (!state.has("editor")) return;
  starters = need("starters", "");
  const opening = files && engineBytes ? need("program", new URLSearchParams(sources).toString()) : notYet;
  waitFor(opening);
  if (opening.answer) {
    const next = new URLSearchParams(opening.answer.state);
    if (next.get("editor") !== get("editor")) replace(merge(state, openings.get(get("editor")), next));
    openings.set(next.get("editor"), next);
  }
  rememberState();
}

export function drawEditor(form) {
  const editing = state.has("editor");
  document.body.classList.toggle("editing", editing);
  $("editor").hidden = !editing;
  $("programs").hidden = !engineBytes;
  actions($("change-rule"), engineBytes && !editing ? waysIn(form?.editing) : []);
  if (!editing) return drawDrafts();
  write($("editor-note"), engineBytes ? trouble : noEngine);
  $("editor-box").hidden = !files || !engineBytes;
  if ($("editor-box").hidden) return;
  panel($("starters"), starters, starterMenu);
  actions($("file-tabs"), files.length > 1 ? files.map((file) => ({ text: file.name, pressed: file === current(), press: () => turnTo(file) })) : []);
  $("file-remove").hidden = files.length === 1;
  if (document.activeElement !== $("file-name")) $("file-name").value = current().name;
  drawBeside(current(), form?.editing);
  const faults = new Map(requests().flatMap((request) => request.faults).filter((fault) => fault.file === current().name).map((fault) => [fault.message, fault]));
  box ??= import("./code.js").then(({ codeBox }) => codeBox($("code"), retype));
  box.then((show) => files && show(current(), identityOf(current()), [...faults.values()]));
}

/** Gives the button that opens the page's mechanic in the editor, with the settings that it has. */
function waysIn({ rule, table } = {}) {
  const settings = () => new URLSearchParams([...state].filter(([key]) => /^(p\.(?!file$)|over\.|(sweep|party|ask|view)$)/.test(key)));
  if (rule) return [{ text: "Change a rule", press: () => startFrom(rule, settings()) }];
  if (!table) return [];
  return [{ text: "Edit as a file", press: () => open([{ name: table.includes("|") ? "my-table.md" : "my-table.txt", text: table }], { state: settings() }) }];
}

function turnTo(file) {
  shown = identityOf(file);
  redraw();
}

function starterMenu(all) {
  const option = (starter) => el("option", { value: starter.name }, starter.title);
  const groups = [...new Set(all.map((starter) => starter.group))].map((label) => el("optgroup", { label }, all.filter(({ group }) => group === label).map(option)));
  const onchange = ({ target }) => {
    startFrom(target.value);
    target.value = "";
  };
  return el("select", { ariaLabel: "Start from", onchange }, el("option", { value: "" }, "Start from…"), groups);
}

const filesOf = ({ name, text, tables = {} }) => [[name, text], ...Object.entries(tables)].map(([name, text]) => ({ name, text }));
const startFrom = (name, state) => errand("source", "starters", "", (all) => open(filesOf(all.find((starter) => starter.name === name)), { state }));

function drawDrafts() {
  draftChanges.draw();
  keep($("drafts"), drafts(), JSON.stringify, (draft) => {
    const name = draft.files.map((file) => file.name).join(", ");
    const firstLine = el("small", {}, draft.files[0].text.trim().split("\n", 1)[0].slice(0, 100));
    const changed = new Date(draft.changed);
    const date = changed.getTime() > 0 && el("time", { dateTime: changed.toISOString() }, changed.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
    const reopen = () => open(structuredClone(draft.files), draft); // as new files, which the box has no edits of
    const forget = () => draftChanges.make(`Forgot ${name}.`, () => forgetDraft(draft));
    const row = el("li", {}, button(".draft", [name, " ", date, firstLine], reopen), button(".quiet.once", "Forget", forget, { ariaLabel: "Forget " + name }));
    return Object.assign(row, { sync() {} });
  });
}

/** Reads files one after another. Those that the program names, or that name it, join it; others make a new one. */
function takeFiles([file, ...rest], read = []) {
  if (file && isArchive(file)) return readArchive("source", file, open);
  if (file) return readFile("source", file, (text) => takeFiles(rest, [...read, { name: file.name, text }]));
  const names = (some, others) => some.some((one) => others.some((other) => one.name !== other.name && one.text.includes(other.name)));
  if (!files || !(names(files, read) || names(read, files))) return open(read.toSorted((a, b) => names(read, [a]) - names(read, [b])));
  const others = files.filter((old) => !read.some((fresh) => fresh.name === old.name));
  shown = read[0];
  edit([...others, ...read], others.length < files.length);
}

for (const node of document.querySelectorAll("[data-starter]")) node.onclick = () => startFrom(node.dataset.starter);
for (const node of document.querySelectorAll(".open-program")) node.onclick = () => $("program-files").click();
$("program-files").onchange = ({ target }) => {
  takeFiles([...target.files]);
  target.value = "";
};
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const dropped = [...event.dataTransfer.files];
  if (!engineBytes || dropped.length === 0 || event.target.closest(".field, #party, #backup") || !(files || dropped.some((file) => isProgram(file) || isArchive(file)))) return;
  event.preventDefault();
  event.stopPropagation();
  takeFiles(dropped);
}, { capture: true });

$("file-name").onchange = ({ target }) => rename(target.value.trim());
$("file-download").onclick = () => saveBlob(current().name.split("/").at(-1), new Blob([current().text]));
$("file-add").onclick = () => {
  shown = { name: `file-${files.length + 1}.star`, text: "" };
  edit([...files, shown]);
  $("file-name").select();
};
$("file-remove").onclick = () => edit(files.filter((file) => file !== current()), current().text !== "");
$("share").onclick = async () => {
  if (!fitsLink(files)) return tell("This program is too large for a link. Download its files to share it.");
  const copied = await copy(pack(files).then((packed) => addressOf(state, packed))).then(() => true, () => false);
  tell(copied ? "The link is copied. It holds the program and its settings." : "Copy this page's address. It holds the program and its settings.");
};

/** Copies a promised text. WebKit refuses a write that does not begin within the click, and Firefox before 127 has no ClipboardItem. */
async function copy(promised) {
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await promised);
  const type = "text/plain";
  return navigator.clipboard.write([new ClipboardItem({ [type]: promised.then((text) => new Blob([text], { type })) })]);
}
