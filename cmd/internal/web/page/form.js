// The heading and the settings.

import { $, actions, el, fill, terms, write } from "./dom.js";
import { fields, setOptions } from "./field.js";
import { redraw } from "./requests.js";
import { designing, get, replace, set, state } from "./state.js";

let drawn = null; // the form that the fixed text was last drawn from
let spellOf = null; // the subject that the spell was last drawn for

$("sweep-form").onsubmit = (event) => {
  event.preventDefault();
  set(drawn.sweepable[$("add-sweep").selectedIndex].edit);
};
$("explain").onclick = () => ($("explain").ariaPressed = !$("work").classList.toggle("brief"));

export function drawForm(form) {
  if (form !== drawn) {
    drawText((drawn = form));
    if (form["catch-up"]) catchUp(form["catch-up"]);
  }
  document.title = form.title + " · Portent";
  write($("credit"), form.credit);
  const sought = $("find").value.trim().toLowerCase();
  const { main, more = [], rulings, asks, engine, aims, player, sweeps, variant, step, question } = form.fields;
  $("find").hidden = more.length < 12 && !sought;
  fields($("main-fields"), main);
  drawSpell(form);
  fields($("sweeps"), sweeps);
  fields($("variant-tools"), variant);
  fields($("step-tools"), step);
  fields($("question-fields"), question);
  fold("more", more.map((spec) => ({ ...spec, hidden: !`${spec.title} ${spec.help}`.toLowerCase().includes(sought) })));
  for (const [id, specs] of Object.entries({ rulings, asks, engine, aims, player })) fold(id, specs);
  // The GM's view keeps these out of the way, unless they are in force.
  for (const id of ["asks", "engine"]) $(id).hidden = !designing() && !$(id).open && !form.fields[id].some((spec) => spec.told);
  for (const id of ["tabs", "variants", "steps", "add-step", "pin", "compare", "reset"]) actions($(id), form[id]);
  $("sweep-form").hidden = !form.sweepable;
  $("sweep-card").hidden = !form.sweepable && !sweeps;
  setOptions($("add-sweep"), form.sweepable ?? []);
}

/** Gives the address the settings that were edited in the program's text. It is no step for the back button. */
function catchUp(edit) {
  const next = new URLSearchParams(state);
  for (const [key, values] of Object.entries(edit)) {
    if (values) next.set(key, values[0]);
    else next.delete(key);
  }
  replace(next);
  queueMicrotask(redraw);
}

/** The spell's summary is its sum. It starts open if some of the chief settings are in it. */
function drawSpell({ spell, fields: { spell: specs } }) {
  fold("spell", specs);
  write($("spell").querySelector("small"), spell.sum);
  const subject = get("m") + " " + get("s");
  if (spell.open && spellOf !== subject) $("spell").open = true;
  spellOf = subject;
}

/** Fills a folded group of fields. Its summary tells what has been changed, so that nothing is hidden. */
function fold(id, specs = []) {
  $(id).hidden = specs.length === 0;
  write($(id).querySelector("small"), specs.map((spec) => spec.note || spec.told).filter(Boolean).join(" · "));
  fields($(id).querySelector(".fields"), specs);
}

function drawText(form) {
  write($("title"), form.title);
  if ($("about").textContent !== form.about) {
    // A scenario's comment goes once it is changed. Its room stays, or the buttons would move under the finger.
    $("about").style.minHeight = $("about").textContent && $("about").offsetHeight + "px";
    $("about").textContent = form.about;
  }
  fill($("game"), [form.game, form.mechanic !== form.title && form.mechanic].map((text) => text && el("span", {}, text)));
  fill($("measures"), terms(form.measures));
  $("notes").hidden = form.notes.length === 0;
  fill($("note-list"), [...new Set(form.notes.map((note) => note.name))].map((source) => [
    el("h3", {}, source),
    el("ul", {}, form.notes.filter((note) => note.name === source).map((note) => el("li", {}, note.text))),
  ]));
}
