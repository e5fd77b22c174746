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
  if (!at.due) return [log(at), el("h3", {}, "It is over"), el("dl.terms.ending", {}, terms(at.ending))];
  const { then } = at;
  return [
    at.events.length > 0 && log(at),
    at.events.length > 0 && at.facts && el("p.help", {}, `As this step began: ${at.facts}.`),
    at.due.choice ? [el("h3", { id: "due" }, at.due.name), choices(at)] : rolls(at),
    then && rolls(then, "Entering it now chooses: " + then.events.map((event) => event.text).join(" · ") + "."),
  ];
}

function choices({ due, words }) {
  return el("div.choices.once", { role: "group", "aria-labelledby": "due" }, due.results.map((option) =>
    button(".choice", [el("b", {}, option.text), el("small")], () => enter(...words, option.name), { value: option.name })));
}

function rolls({ due: { name, results, reads, totals, opposed }, words }, chooses) {
  const few = results.length > 0 && results.length <= mostButtons;
  const wordy = results.some((result) => result.text.length > 9);
  const buttons = few && el(totals ? "div.results.totals" : wordy ? "div.results.wordy" : "div.results", {},
    results.map((result) => button("", result.text, () => enter(...words, result.name), { value: result.name })));
  const menu = !few && !reads && results.length > 0 && el("select", { id: "picked" }, new Option(), results.map((result) => new Option(result.text, result.name)));
  const box = (reads || results.length === 0) && el("input", { id: "typed", type: "text", autocomplete: "off", autocapitalize: "off" });
  return el("div.stack.tight.once", { role: "group", "aria-labelledby": "roll" },
    el("h3", { id: "roll" }, name), chooses && el("p.help", {}, chooses), totals && el("p.help", {}, "Tap the total."),
    opposed ? bothTotals() : [buttons, menu && entry("Pick the result", menu), box && entry(reads ? (few ? "Or type " : "Type ") + reads : "Type the result", box)]);
}

function bothTotals() {
  const [own, other] = ["own-total", "other-total"].map((id) => el("input", { id, type: "number", required: true }));
  return entryForm("totals", () => `total ${own.value} vs ${other.value}`,
    el("div.entry.sides", {}, el("label.help", {}, "Your total", own), el("label.help", {}, "Their total", other), el("button", {}, "Enter")));
}

function entry(label, control) {
  control.required = true;
  return entryForm(control.id, () => control.value, el("label.help", { htmlFor: control.id }, label), el("div.entry", {}, control, el("button", {}, "Enter")));
}

/** What is typed stays in its box, and out of the log, until it has been read as a result. */
function entryForm(field, typed, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    errand(field, "position", query({ entered: typed() }), (at) => enter(...at.words));
  };
  return el("form", { onsubmit, "data-field": field }, children, el("div.faults"));
}

const restOfAdvice = (report) => report.paragraphs.filter((p) => p.part === "finding" && p.role !== "advice").map((p) => p.text);

function drawAdvice(report, at, now) {
  const lines = told(report, "advice"); // what to do now comes last
  return [
    // The advised choice is marked on its button, so only a screen reader needs it told.
    now.length > 0 ? [paragraphs(lines.slice(0, -1), "p.help"), el("p.unseen", {}, lines.at(-1))] : el("p", {}, "With the advice: " + report.advised),
    now.length > 1 && button(".primary.wide.once", "Do as advised: " + now.map((step) => step.text).join(", then "),
      () => enter(...at.words, ...now.map((step) => step.name)), { id: "follow" }),
    report.differs && get("play") !== "best" && el("p.help", {}, "The odds at the top are for the usual choices."),
  ];
}
