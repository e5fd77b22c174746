// What a tab is for, and the menus from which its question is built. builder.go says what they are made from.

import { $, el, keep, write } from "./dom.js";
import { setOptions } from "./field.js";
import { endTyping, get, set } from "./state.js";

const box = $("question-number");
let number = null;

box.oninput = () => set(Object.fromEntries(number.keys.map((key) => [key, number.stem + box.value])), "figure");
box.onchange = endTyping;

export function drawBuilder(builder = {}) {
  write($("tab-about"), builder.about);
  keep($("question-menus"), builder.menus ?? [], (spec) => spec.title, menu);
  $("question").hidden = !builder.menus;
  number = builder.number;
  box.parentNode.hidden = !number;
  if (!number || !get("figure").startsWith(number.stem)) return;
  const value = get("figure").slice(number.stem.length); // from the state, since the form may be a key behind
  if (box.value !== value) box.value = value;
}

function menu(first) {
  const control = el("select", { id: "question-" + first.title.toLowerCase() });
  const node = el("label", {}, first.title, control);
  let drawn = null;
  node.sync = (spec) => {
    if (spec === drawn) return; // or a pick would jump back until its form came
    const { options, picked } = (drawn = spec);
    setOptions(control, options.some((option) => option.name === picked) ? options : [...options, { name: picked, text: picked }]);
    control.value = picked;
    control.onchange = () => set(options.find((option) => option.name === control.value)?.edit ?? {});
  };
  return node;
}
