// A resolution roll by roll: what has happened, what comes next, and the advice on it.

import { $, button, el, panel, paragraphs, terms, write } from "./dom.js";
import { everyTable, method, tables, told } from "./report.js";
import { errand, need } from "./requests.js";
import { get, query, set } from "./state.js";

const mostButtons = 24;

$("undo").onclick = () => set({ after: get("after").split(",").slice(0, -1).join(",") || null });
$("restart").onclick = $("forget").onclick = () => set({ after: null });

const enter = (...words) => set({ after: words.join(",") });

export const log = (at) => el("ol.log", { ariaLabel: "So far" }, at.events.map((event) => el("li", {}, el("span", {}, event.name), " ", el("b", {}, event.text))));

export function drawPosition(advice) {
  const position = need("position", query());
  const at = position.answer;
  panel($("position"), position, drawDue);
  if (!position.pending) $("now").hidden = !get("after") && (!at?.due || at.due.last);
  $("undo").hidden = $("restart").hidden = !get("after");
  const report = at && advice.answer;
  const options = [...$("position").querySelectorAll(".choice")];
  const now = (options.length > 0 && report?.now) || [];
  options.forEach((option, i) => {
    option.classList.toggle("advised", option.value === now[0]?.name);
    write(option.querySelector("small"), report?.options?.[i]);
  });
  if (!advice.pending) $("aims").classList.toggle("idle", !report?.decides && !["aim", "worth", "play", "ban"].some(get));
  const both = at ? advice : position;
  panel($("advice"), both, () => report.decides && drawAdvice(report, at, now));
  panel($("advice-tables"), both, (_, asked) => report.decides && [
    el("div.prose", {}, paragraphs(restOfAdvice(report))), tables(report, asked), everyTable(), method(report),
  ]);
  if (!both.pending) $("cards").hidden = !report?.decides;
}

function drawDue(at) {
  return [
    at.events.length > 0 && log(at),
    at.due
      ? [at.facts && el("p.help", {}, `As this step began: ${at.facts}.`), el("h3", { id: "due" }, at.due.name), (at.due.choice ? choices : rolls)(at)]
      : [el("h3", {}, "It is over"), el("dl.terms.ending", {}, terms(at.ending))],
  ];
}

function choices({ due, words }) {
  return el("div.choices.once", { role: "group", "aria-labelledby": "due" }, due.results.map((option) =>
    button(".choice", [el("b", {}, option.text), el("small")], () => enter(...words, option.name), { value: option.name })));
}

function rolls({ due: { results, reads }, words }) {
  const few = results.length > 0 && results.length <= mostButtons;
  const wordy = results.some((result) => result.text.length > 9);
  return el("div.stack.tight.once", { role: "group", "aria-labelledby": "due" },
    few && el(wordy ? "div.results.wordy" : "div.results", {},
      results.map((result) => button("", result.text, () => enter(...words, result.name), { value: result.name }))),
    !few && results.length > 0 &&
      entry("Pick the result", el("select", { id: "picked" }, new Option(), results.map((result) => new Option(result.text, result.name)))),
    (reads || results.length === 0) &&
      entry(reads ? "Or type " + reads : "Type the result", el("input", { id: "typed", type: "text", autocomplete: "off", autocapitalize: "off" })));
}

/** What is typed stays in its box, and out of the log, until it has been read as a result. */
function entry(label, control) {
  const onsubmit = (event) => {
    event.preventDefault();
    errand(control.id, "position", query({ entered: control.value }), (at) => enter(...at.words));
  };
  control.required = true;
  return el("form", { onsubmit, "data-field": control.id },
    el("label.help", { htmlFor: control.id }, label), el("div.entry", {}, control, el("button", {}, "Enter")), el("div.faults"));
}

const restOfAdvice = (report) => report.paragraphs.filter((p) => p.part === "finding" && p.role !== "advice" && p.role !== "gain").map((p) => p.text);

function drawAdvice(report, at, now) {
  return [
    el("h3", {}, now.length > 0 ? told(report, "advice") : "With the advice: " + report.advised),
    now.length > 1 && button(".primary.wide.once", "Do as advised", () => enter(...at.words, ...now.map((step) => step.name)), { id: "follow" }),
    el("p.help", {}, [...told(report, "gain"), ...told(report, "aim"), get("play") === "best" ? "" : "The risk above is that of the default habit."].join(" ")),
  ];
}
