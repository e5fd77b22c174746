// What the browser keeps for the page.

const unkept = {};

/** Gives localStorage or sessionStorage. A browser may be set to refuse them; what is stored then lasts as long as the page. */
export function storage(kind) {
  try {
    return window[kind] ?? unkept;
  } catch {
    return unkept;
  }
}

export const refused = storage("localStorage") === unkept;

export const stored = (key) => storage("localStorage")[key] ?? "";

/** Throws if the browser has no room. */
export const store = (key, text) => (storage("localStorage")[key] = text);

export const noRoom = "This browser has no room to keep it. Download everything on the first page, and then forget some programs.";

/** Makes a change to what is stored, and reports whether there was room for it. */
export function fits(change) {
  try {
    change();
    return true;
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    return false;
  }
}
