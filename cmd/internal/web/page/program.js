// The program in the editor: a list of files, each {name, text}. The address holds it. Once it has been changed here, the
// browser keeps it among the user's drafts too.

import { keepFiles, keepState } from "./drafts.js";
import { fitsLink, pack, unpack } from "./link.js";
import { redraw } from "./requests.js";
import { go, program, replace, state } from "./state.js";
import { fits, noRoom, storage } from "./storage.js";

const unwrittenKey = "portent.unwritten"; // in this tab: the text that its address has yet to catch up with
const addressPause = 300; // milliseconds; browsers refuse changes of address that come too fast

export let files = null; // until the address has been read
export let trouble = "";

let source = null; // the part of the address that files came from, or were last written to
let draft = null; // its id
let keptState = ""; // the latest that this tab gave the draft
let timer = 0;

const typed = new Map(); // by visit: the latest {files, draft}, which hold over what an earlier step of history has
const tab = storage("sessionStorage");
const hashOf = ({ packed }) => "#p1=" + packed;
const isShown = ({ packed, draft, visit }) => packed === source?.packed && draft === source.draft && visit === source.visit;

/** Changes the program. Its draft goes with it, unless the change would lose some of that. */
export function edit(next, keepOld = false) {
  const kept = fits(() => {
    draft = keepFiles(keepOld ? null : draft, files, next, String(state));
    tab[unwrittenKey] = JSON.stringify({ hash: hashOf(source), files: next, draft });
  });
  [files, trouble] = [next, kept ? "" : noRoom];
  typed.set(source.visit, { files, draft });
  clearTimeout(timer);
  timer = setTimeout(writeAddress, addressPause);
  redraw(true);
}

/** Gives the draft each change of the state, so that it opens as it was left. */
export function rememberState() {
  if (!draft || keptState === String(state)) return;
  keptState = String(state);
  if (!fits(() => keepState(draft, files, keptState))) trouble = noRoom;
}

async function writeAddress() {
  const written = files;
  const packed = written && fitsLink(written) && (await pack(written));
  if (!packed || written !== files || !isShown(program)) return;
  replace(state, (source = { ...source, packed, draft }));
  delete tab[unwrittenKey];
}

/** Goes to the editor, with another program or a draft. */
export async function open(next, { id = null, state = "" } = {}) {
  const from = { packed: await pack(next), draft: id, visit: Math.random() };
  const keys = new URLSearchParams(state);
  if (!keys.has("editor")) keys.set("editor", "");
  show(from, { files: next, draft: id });
  go(keys, null, from);
  scrollTo(0, 0);
}

function show(from, shown = {}) {
  ({ files = null, draft = null, trouble = "" } = shown);
  [source, keptState] = [from, ""];
}

/** Keeps the program to the address. */
export function followAddress() {
  if (!state.has("editor")) return show(null);
  if (isShown(program)) return;
  const from = program;
  if (typed.has(from.visit)) {
    show(from, typed.get(from.visit));
    return void writeAddress();
  }
  const unwritten = JSON.parse(tab[unwrittenKey] ?? "{}");
  const arrive = (shown) => {
    if (source !== from) return;
    show(from, shown);
    if (draft) typed.set(from.visit, { files, draft });
    redraw();
    writeAddress();
  };
  show(from);
  if (unwritten.hash === hashOf(from)) return void Promise.resolve(unwritten).then(arrive);
  unpack(from.packed).then(
    (read) => arrive({ files: read, draft: from.draft }),
    () => arrive({ trouble: "This link's program is damaged, cut short or too large. Ask for the link again, or for its file." }));
}
