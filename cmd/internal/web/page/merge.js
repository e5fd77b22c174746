// What becomes of the page's state when the program that it plays is changed.

// Keys that refer to each other by number, and so change together.
const groups = [/^(variant|edit|pinned|v\d+\..*)$/, /^(step|at|s\d+\..*)$/];

// Keys that hold a list, to which the user and the program may both add.
const lists = {
  sweep: { read: (state) => state.getAll("sweep"), values: (items) => items },
  ask: { read: (state) => state.get("ask")?.split("\n") ?? [], values: (items) => (items.length > 0 ? [items.join("\n")] : []) },
};

const isSetting = ([key]) => /^(m|party|after|p\..*)$/.test(key) || groups.some((group) => group.test(key));
const namesMechanic = (key) => /^(m|step|v\d+\.)$/.test(key);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Gives a state after an edit of the program. before and after are the states that the program opens in, on either side of the
 * edit. What the edit changed is the program's, and all else stays as the user has it. If before is not known, any setting
 * may have been changed.
 */
export function merge(state, before, after) {
  before ??= new URLSearchParams([...state].filter(isSetting));
  const renamed = (old) => new URLSearchParams([...old].map(([key, value]) => [key, namesMechanic(key) && value === before.get("m") ? after.get("m") : value]));
  const [next, base] = [renamed(state), renamed(before)];
  const keys = [...new Set([...next.keys(), ...base.keys(), ...after.keys()])];
  const changed = keys.filter((key) => !same(base.getAll(key), after.getAll(key)));
  const changedGroups = groups.filter((group) => changed.some((key) => group.test(key)));
  for (const key of keys) {
    if (!changed.includes(key) && !changedGroups.some((group) => group.test(key))) continue;
    if (key === "view" && !after.has(key)) continue;
    if (isLeftToForm(key, state)) continue;
    const values = Object.hasOwn(lists, key) ? mergeList(lists[key], next, base, after) : after.getAll(key);
    next.delete(key);
    for (const value of values) next.append(key, value);
  }
  return next;
}

/** written.go tells the form which settings were edited in the text, and keeps those edits from any that are pinned. */
const isLeftToForm = (key, state) => (key === "written" ? state.has(key) : key.startsWith("p.") && state.has("pinned"));

/** Gives the program's items, and then those that the user added. */
function mergeList({ read, values }, state, before, after) {
  const added = read(state).filter((item) => !read(before).includes(item));
  return values([...new Set([...read(after), ...added])]);
}
