// A line that tells of the latest change to something saved, with the buttons that go with it.

import { actions, el, fill, write } from "./dom.js";
import { redraw } from "./requests.js";
import { fits, noRoom } from "./storage.js";

/** The changes that an element tells of. Undo takes them back one by one, for as long as the page is open. */
export class Changes {
  #done = []; // each {text, undo}
  #message = null; // {text, buttons}, which stands in front of them
  #text = el("p", { role: "status" });
  #buttons = el("div.offers.once");

  constructor(node) {
    this.node = fill(node, this.#text, this.#buttons);
  }

  /** Makes a change, which gives the function that undoes it. */
  make(text, change) {
    const made = fits(() => this.#done.push({ text, undo: change() }));
    this.say(made ? "" : noRoom);
  }

  /** Shows a message or a question. With no text, it takes that away. */
  say(text, buttons = []) {
    this.#message = text ? { text, buttons } : null;
    redraw();
    this.node.scrollIntoView({ block: "nearest" });
  }

  /** Takes away the message, at the next drawing. */
  dropMessage() {
    this.#message = null;
  }

  /** Forgets the changes, when undoing them would lose a later one. */
  clear() {
    this.#done = [];
  }

  #undo() {
    const undone = fits(this.#done.at(-1).undo);
    if (undone) this.#done.pop();
    this.say(undone ? "" : noRoom);
  }

  draw() {
    const latest = this.#done.at(-1);
    const shown = this.#message ?? (latest && { text: latest.text, buttons: [{ text: "Undo", press: () => this.#undo() }] });
    this.node.hidden = !shown;
    write(this.#text, shown?.text);
    actions(this.#buttons, shown?.buttons);
  }
}
