// The requests that the page needs now. Each drawing of the page names them anew, and one that it no longer names is
// dropped with its answer, its progress and its faults. So nothing on screen can outlive the state that it came from.

import { ask, unreachable } from "./transport.js";

const retryPause = 1500; // milliseconds
const typingPause = 120;

const live = new Map(); // by view and query
const errands = new Map(); // by the field that their faults stand beside
let needed = new Set();
let pause = 0;
let first = null; // the request that the rest of this drawing waits for
let draw = () => {};

/** One request. It is pending until it has an answer or faults. */
class Request {
  answer = null;
  early = null;
  faults = [];
  progress = 0;
  note = "";
  known = null; // what it answers if it is stopped
  unreached = false;
  #abort = new AbortController();
  #timer = 0;

  constructor(view, query, field) {
    Object.assign(this, { view, query, field });
    this.#timer = setTimeout(() => this.#send(), pause);
  }

  get pending() {
    return !this.answer && this.faults.length === 0;
  }

  async #send() {
    const { signal } = this.#abort;
    const progress = ({ share, note = "", known = this.known }) => {
      Object.assign(this, { progress: share, note, known, faults: [], unreached: false });
      redraw();
    };
    const early = (answer) => {
      this.early = answer;
      redraw();
    };
    const reply = await ask(this.view, this.query, { signal, progress, early }).catch(() => null);
    if (signal.aborted) return;
    Object.assign(this, { faults: [], unreached: !reply }, reply ?? { faults: [{ message: unreachable }] });
    if (!reply) this.#timer = setTimeout(() => this.#send(), retryPause);
    redraw();
  }

  drop() {
    clearTimeout(this.#timer);
    this.#abort.abort();
  }
}

/** Gives the request for a view of a state, and makes it if it is new. Its faults stand beside a field, if one is named. */
export function need(view, query, field) {
  if (first && !first.answer) return first;
  const key = view + "?" + query;
  if (!live.has(key)) live.set(key, new Request(view, query, field));
  needed.add(key);
  return live.get(key);
}

/** Makes one request stand for all that this drawing goes on to need, until it has an answer. */
export const waitFor = (request) => (first = request);

export const requests = () => [...needed].map((key) => live.get(key));

/** Sets the function that draws the page. */
export const drawWith = (drawing) => (draw = drawing);

/** Draws the page. While someone is typing, new requests wait for the next key. */
export function redraw(typing = false) {
  [needed, pause, first] = [new Set(), typing ? typingPause : 0, null];
  const finished = [];
  for (const [field, errand] of errands) {
    errand.request = need(errand.view, errand.query, field);
    if (errand.request.answer) finished.push([field, errand]);
  }
  draw();
  for (const [key, request] of live) {
    if (needed.has(key)) continue;
    request.drop();
    live.delete(key);
  }
  for (const [field] of finished) errands.delete(field);
  for (const [, errand] of finished) errand.then(errand.request.answer);
  if (finished.length > 0) redraw();
}

/** Makes a request for a button's sake, and then acts on its answer. A lasting one goes on though the state changes. */
export function errand(field, view, query, then, lasting = false) {
  errands.set(field, { view, query, then, lasting });
  redraw();
}

export const underWay = (field) => Boolean(errands.get(field)?.request?.pending);

/** Gives up the errands that a change has made pointless, and the faults of the rest. */
export function dropErrands() {
  for (const [field, errand] of errands) if (!errand.lasting || !underWay(field)) errands.delete(field);
}

/** Gives a function that makes some requests anew. */
export const again = (stopped) => () => {
  for (const request of stopped) live.delete(request.view + "?" + request.query);
  redraw();
};

/** Stops all that is pending. A search answers with what it knew. */
export function cancel() {
  const stopped = requests().filter((request) => request.pending);
  for (const request of stopped) {
    request.drop();
    if (request.known && request.view === "report") request.answer = request.known;
    else request.faults = [{ message: "You stopped it before it had an answer.", fixes: [{ text: "Start again", press: again(stopped) }] }];
  }
  redraw();
}
