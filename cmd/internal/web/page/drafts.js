// The user's drafts, which the browser keeps. Each is {id, files, state, changed}: a program, the page's state when it was last
// played, and the time of its last edit, which those of release 0.2.0 lack.
// A draft changes only in a tab that opened it or began it, and only while that tab has its latest text. So no
// link, file, starting point, other draft or other tab can overwrite one.

import { store, stored } from "./storage.js";

const key = "portent.programs";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const write = (all) => store(key, JSON.stringify(all));

/** The latest comes first. Release 0.2.0 kept only a draft's files; its place is its id, which the next write keeps. */
export const drafts = () => JSON.parse(stored(key) || "[]").map((draft, at) => (Array.isArray(draft) ? { id: String(at), files: draft, state: "" } : draft));

const isOwn = (id, files) => (draft) => draft.id === id && same(draft.files, files);

/** Keeps a change to a draft's files, and gives its id. That is a new one if no draft has both the id and the old files. */
export function keepFiles(id, old, files, state) {
  const all = drafts();
  const own = all.find(isOwn(id, old));
  const draft = { id: own?.id ?? newId(), files, state, changed: Date.now() };
  write([draft, ...all.filter((other) => other !== own)]);
  return draft.id;
}

export function keepState(id, files, state) {
  const all = drafts();
  const own = all.find(isOwn(id, files));
  if (own && own.state !== state) write(all.with(all.indexOf(own), { ...own, state }));
}

/** Adds those drafts, each {files, state, changed}, that are not here already. It gives their number. */
export function addDrafts(more) {
  const all = drafts();
  const fresh = more.filter(({ files, state }) => !all.some((draft) => same(draft.files, files) && draft.state === state));
  write([...fresh.map(({ files, state, changed }) => ({ id: newId(), files, state, changed })), ...all]);
  return fresh.length;
}

/** Forgets a draft, and gives the function that puts it back. */
export function forgetDraft(draft) {
  const all = drafts();
  const at = all.findIndex(({ id }) => id === draft.id);
  write(all.filter(({ id }) => id !== draft.id));
  return () => write(drafts().toSpliced(Math.max(at, 0), 0, all[at] ?? draft));
}
