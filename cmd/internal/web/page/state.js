// The page's state is a query, which its address has after the "#", so that no host is sent it. address.go lists the keys.
// An address may also have keys before the "#", as those of release 0.2.0 do.

const programKey = "p1";
const noProgram = { packed: "", draft: null };

export let state;

/** The editor's program: as link.js packs it, and the ids of its draft and of this visit to it, which only this tab's history has. */
export let program;

let carried = []; // keys that requests have, and the address has not
let changed = () => {};
let typedIn = null; // the key of the field whose typing made the latest step of history

function readAddress() {
  state = new URLSearchParams(location.search.slice(1) + "&" + location.hash.slice(1));
  program = { packed: state.get(programKey) ?? "", draft: history.state?.draft ?? null, visit: history.state?.visit ?? Math.random() };
  state.delete(programKey);
  if (location.search) replace(state);
}

/** Gives the whole address of a state. */
export function addressOf(query, packed) {
  const keys = new URLSearchParams(query);
  if (packed) keys.set(programKey, packed);
  return location.origin + location.pathname + (String(keys) && "#" + keys);
}

function record(step, next, nextProgram) {
  [state, program] = [next, next.has("editor") ? nextProgram : noProgram];
  history[step]({ draft: program.draft, visit: program.visit }, "", addressOf(state, program.packed));
}

/** Changes the state or the program with no step for the back button. It tells no listener. */
export function replace(next, nextProgram = program) {
  record("replaceState", next, nextProgram);
}

readAddress();

/** Calls a function after each change, with whether it came from typing. */
export function watch(listener) {
  changed = listener;
  addEventListener("popstate", () => {
    typedIn = null;
    readAddress();
    changed(false);
  });
}

/** Goes to another state. The keystrokes in one field are one step for the back button, until endTyping. */
export function go(query, typing = null, nextProgram = program) {
  const next = new URLSearchParams(query);
  if (next.toString() === state.toString() && nextProgram === program) return;
  const step = typing && typing === typedIn ? "replaceState" : "pushState";
  typedIn = typing;
  try {
    record(step, next, nextProgram);
  } finally {
    changed(Boolean(typing)); // even if the browser finds the changes too many to record
  }
}

export const endTyping = () => (typedIn = null);

/** Makes an edit, which gives each of its keys a value or a list of them. null takes the key away. */
export function set(edit, typing) {
  const next = new URLSearchParams(state);
  for (const [key, value] of Object.entries(edit)) {
    const [first, ...rest] = [value ?? []].flat();
    if (first === undefined || state.getAll(key).length > 1) next.delete(key);
    if (first !== undefined) next.set(key, first);
    for (const more of rest) next.append(key, more);
  }
  rememberSettings(next, Object.keys(edit).filter((key) => /^(p|[vs]\d+)\./.test(key)));
  go(next, typing);
}

/** Keeps what settings were when the log last grew, so that a change which conflicts with the log can be told. */
function rememberSettings(next, keys) {
  const sameLog = next.has("after") && next.get("after") === get("after");
  for (const key of keys) if (!next.has("was." + key)) next.set("was." + key, get(key));
  for (const [key, was] of [...next]) {
    if (key.startsWith("was.") && (!sameLog || was === (next.get(key.slice("was.".length)) ?? ""))) next.delete(key);
  }
}

export const get = (key) => state.get(key) ?? "";

export const designing = () => get("view") === "design";

/** Gives the state as a query, with further keys, which come first and so hold. */
export const query = (more = {}) => new URLSearchParams([...Object.entries(more), ...state, ...carried]).toString();

export const carry = (entries) => (carried = entries);
