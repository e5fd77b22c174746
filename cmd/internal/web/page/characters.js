// Characters. The browser keeps them as the text of the file that the command line reads, and characters.go reads and writes that.

import { Changes } from "./changes.js";
import { $, actions, el, fill, panel, paragraphs } from "./dom.js";
import { readFile, saveBlob, takeDrops, takePicks } from "./files.js";
import { link } from "./home.js";
import { errand, need, redraw } from "./requests.js";
import { query, state } from "./state.js";
import { store, stored } from "./storage.js";

const storageKey = "portent.characters";
const changes = new Changes($("character-changes"));

let written = stored(storageKey); // the file as this tab last knew it
let askedAt = ""; // the state that any question on show is about

export const savedCharacters = () => stored(storageKey);

function write(text) {
  store(storageKey, text);
  written = text;
}

/** Gives the function that undoes it. */
function replace(before, after) {
  write(after);
  return () => write(before);
}

/** Asks for a change, which saving.go describes. It is made unless the user must first say what to do about a name that is taken. */
function change(how, field = "characters", tell = () => {}, form = query()) {
  const before = savedCharacters();
  const again = (more) => change({ ...how, ...more }, field, tell, form);
  const then = ({ text, done, question, choices }) => {
    if (savedCharacters() !== before) return again(); // another tab changed them meanwhile
    if (question) {
      const answers = choices.map((choice) => ({ text: choice.text, press: () => again({ clash: choice.name }) }));
      return changes.say(question, [...answers, { text: "Cancel", press: () => changes.say() }]);
    }
    if (text === before) changes.say(done);
    else changes.make(done, () => replace(before, text));
    if (savedCharacters() === text) tell(done);
  };
  changes.dropMessage();
  errand(field, "save", new URLSearchParams({ saved: before, ...how }) + "&" + form, then, true);
}

/** Adds a file's characters, and replaces none. Its faults stand beside a field, and a function is told what was done. */
export const addCharacters = (text, field, tell) => change({ import: text, name: "characters.yaml", clash: "both" }, field, tell);

const importFile = (file) => readFile("characters", file, (text) => change({ import: text, name: file.name }));

takePicks($("import"), importFile);
takeDrops($("party"), importFile);
addEventListener("storage", () => redraw());
$("export").onclick = () => saveBlob("characters.yaml", new Blob([savedCharacters()]));
$("keep").oninput = () => changes.dropMessage();
$("keep").onsubmit = (event) => {
  event.preventDefault();
  change({ keep: $("keep-name").value, settings: [...$("keep-settings").querySelectorAll(":checked")].map((box) => box.value) });
};

export function drawCharacters() {
  const working = state.has("m");
  const place = $(working ? "cast" : "party");
  if ($("character-files").parentNode !== place) place.append($("character-files"));
  if (written !== savedCharacters()) changes.clear();
  if (askedAt !== query()) changes.dropMessage();
  [written, askedAt] = [savedCharacters(), query()];
  changes.draw();
  $("export").hidden = !savedCharacters();
  const request = need("characters", query({ saved: savedCharacters() }));
  if (!working) {
    return panel($("party-list"), request, (party) => party.characters.map((one) =>
      el("details", { name: "character" }, el("summary", {}, one.name), paragraphs(one.notes, "p.note"), el("ul.mechanics", {}, one.opens.map(link)), forget(one))));
  }
  if (!request.pending) {
    $("cast").hidden = !request.answer?.settings.length;
    actions($("who"), request.answer?.picks);
    fill($("who-notes"), paragraphs(request.answer?.notes, "p.note"));
  }
  panel($("keep-settings"), request, (party) => party.settings.map((setting) =>
    el("label", {}, el("input", { type: "checkbox", value: setting.name, checked: setting.kept }), setting.text)));
}

const forget = (one) => actions(el("div.offers.once"), [{ text: "Forget " + one.name, press: () => change({ drop: one.name }) }]);
