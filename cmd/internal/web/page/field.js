// One labelled control, tied to one key of the state. field.go says what each is made from.

import { actions, button, el, keep, terms, write } from "./dom.js";
import { readFile, takeDrops } from "./files.js";
import { endTyping, set, state } from "./state.js";

export function fields(parent, specs) {
  keep(parent, specs ?? [], (spec) => JSON.stringify([spec.key, spec.nth, spec.kind, spec.title, !spec.locked]), field);
}

/** What a field holds: its key's value, or else its fallback. */
const valueOf = (spec) => state.getAll(spec.key)[spec.nth ?? 0] ?? spec.fallback ?? "";

/** Sets a field's key. An empty box is kept as such where something else would silently take its place. */
function store(spec, text, typing) {
  let value = text === (spec.fallback ?? "") && !spec.needed ? null : text;
  if (spec.nth !== undefined) value = state.getAll(spec.key).with(spec.nth, text);
  set({ ...spec.also, ...spec.options?.find((option) => option.name === text)?.edit, [spec.key]: value }, typing && spec.key);
}

function field(first) {
  const own = { spec: first, value: () => valueOf(own.spec), put: (text, typing) => store(own.spec, text, typing) };
  const id = "field-" + first.key;
  const { control, around = control, show } = (first.locked ? locked : (controls[first.kind] ?? line))(own);
  const [note, offers, help] = [el("p.note"), el("div.offers"), el("span")];
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-help ${id}-fault`);
  const node = el(`div.field.${first.kind}`, { "data-field": first.key },
    el("div.field-head", {},
      el("label", { htmlFor: id }, first.title),
      first.remove && button(".quiet.once", "Remove", () => set(own.spec.remove), { ariaLabel: "Remove " + first.title })),
    around,
    el("div.faults", { id: id + "-fault" }), note, offers,
    el("div.help", { id: id + "-help" }, help, first.columns && el("dl.terms", {}, terms(first.columns))));
  node.sync = (spec) => {
    own.spec = spec;
    node.classList.toggle("changed", Boolean(spec.told));
    node.classList.toggle("wide", Boolean(spec.wide));
    node.hidden = Boolean(spec.hidden);
    write(note, spec.note);
    write(help, spec.help);
    actions(offers, spec.offers);
    show();
  };
  return node;
}

function locked(own) {
  const control = el("output.locked");
  return { control, show: () => write(control, own.spec.locked) };
}

function typed(control, own) {
  Object.assign(control, { autocomplete: "off", autocapitalize: "off", spellcheck: false, onchange: endTyping });
  control.oninput = () => own.put(control.value, true);
  const show = () => {
    control.placeholder = own.spec.unset ?? "";
    if (control.value !== own.value()) control.value = own.value();
  };
  return { control, show };
}

const line = (own) => typed(el("input", { type: "text" }), own);

const lines = (own) => typed(el("textarea", { rows: 3, wrap: "off" }), own);

function table(own) {
  const made = typed(el("textarea", { rows: 5, wrap: "off" }), own);
  takeDrops(made.control, (file) => readFile(own.spec.key, file, own.put));
  return made;
}

function stepper(own) {
  // A phone's number pad has no minus sign.
  const made = typed(el("input", { type: "text", inputMode: own.spec.min < 0 ? "text" : "numeric" }), own);
  const step = (by) => {
    const { min, max, start, fallback } = own.spec;
    const now = [own.value().replace("−", "-"), start, fallback].map((text) => Number.parseInt(text, 10)).find(Number.isInteger);
    if (now !== undefined) own.put(String(Math.min(max, Math.max(min, now + by))));
    else if (by > 0) own.put(String(Math.max(min, Math.min(max, 1))));
  };
  made.control.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  const stepButton = (text, by, name) => button("", text, () => step(by), { tabIndex: -1, ariaLabel: `${name} ${own.spec.title}` });
  return { ...made, around: el("div.stepper", {}, stepButton("−", -1, "Lower"), made.control, stepButton("+", 1, "Raise")) };
}

function menu(own) {
  const control = el("select", { onchange: () => own.put(control.value) });
  const show = () => {
    const { options } = own.spec;
    const listed = options.some((option) => option.name === own.value());
    setOptions(control, listed ? options : [...options, { name: own.value(), text: own.value() }]); // as a link had it
    control.value = own.value();
  };
  return { control, show };
}

/** Gives a menu its options, each {name, text}. It is left alone if it has them, since it may be open. */
export function setOptions(control, options) {
  keep(control, options, (option) => option.name + "\n" + option.text, (option) => Object.assign(new Option(option.text, option.name), { sync() {} }));
}

const controls = { int: stepper, menu, table, lines };
