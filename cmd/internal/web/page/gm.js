// The GM's view: the risk, what would help, and the charts.

import { $, button, el, panel, paragraphs } from "./dom.js";
import { drawPosition } from "./position.js";
import { charts, chartWidth, everyTable, gallery, method, readings, tables, told } from "./report.js";
import { need, redraw } from "./requests.js";
import { get, query, set, state } from "./state.js";

const oneColumn = matchMedia("(max-width: 899px)");
oneColumn.onchange = () => redraw();

let heldFor = null; // the subject and the log for which the glance keeps its height

/** Gives the request for the results. The risk has the cores to itself, and then come the slower answers. */
export function drawGM() {
  const first = need("report", query({ q: "risk" }));
  const later = (q, more) => (first.answer ? need("report", query({ q, ...more })) : first);
  const results = later("results", { width: chartWidth() });
  // The risk gives up on solving sooner than the results do. If they then solve it, so must it, or the two would differ.
  const simulated = first.answer && !first.answer.solved;
  const engine = simulated && results.answer?.solved ? { engine: "exact" } : {};
  const risk = later("risk", engine);
  panel($("chief"), risk, drawChief);
  panel($("bars"), risk, ({ bars = [] }) => bars.map(drawBar));
  panel($("rare"), risk, ({ rare = [] }) => rare.join(" "));
  panel($("risk"), risk, drawRisk);
  placeGlance(risk);
  drawPosition(later("advice"));
  panel($("helps"), simulated && results.pending ? results : later("helps", engine), drawHelps);
  panel($("gm-results"), results, (report, asked) => drawResults(report, asked, first.answer.works && Boolean(first.answer.bars ?? first.answer.costs)));
  return results;
}

/** In one column, the chief figure and the bars stay above the settings. They never shrink there, or a button would move under the finger. */
function placeGlance(risk) {
  const glance = $("glance");
  if (!risk.pending) glance.hidden = Boolean(risk.answer) && !risk.answer.chief && !risk.answer.bars && !risk.answer.rare;
  const above = oneColumn.matches && !state.has("editor");
  const next = above ? document.querySelector(".controls") : $("risk");
  if (glance.nextElementSibling !== next) next.before(glance);
  const subject = [get("m"), get("s"), get("after")].join(" ");
  if (!above || subject !== heldFor) glance.style.minHeight = "";
  if (!above || !risk.answer) return;
  heldFor = subject;
  glance.style.minHeight = glance.offsetHeight + "px";
}

const drawChief = ({ chief, solved }) => chief && [el("strong", {}, chief.text), " ", el("span", {}, chief.name), !solved && el("small", {}, " simulated")];

function filled(bar, side, share) {
  const node = el("i." + (bar.tone ?? "plain"));
  node.style[side] = 100 * share + "%";
  return el("span.track", { ariaHidden: true }, share > 0 && node);
}

const drawBar = (bar) => el(bar.within ? "li.within" : "li", {}, el("span", {}, bar.name), " ", el("b", {}, bar.text), filled(bar, "width", bar.chance));

function drawCost(bars) {
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  return el("ol.cost", { ariaLabel: "The chance of each cost" }, bars.map((bar) =>
    el("li", {}, el("b", {}, bar.name), " ", filled(bar, "height", bar.chance / tallest), el("span", {}, bar.text))));
}

function drawRisk(report, asked) {
  if (report.over) return [];
  const open = Boolean($("risk").querySelector("details")?.open);
  const grounds = [...(report.assumes ?? []), ...told(report, "engine")];
  return [
    report.findings && el("p", {}, report.findings.join(" ")),
    report.costs && el("figure", {}, el("figcaption", {}, report.costs.join(" ")), report.cost && drawCost(report.cost)),
    !state.has("step") && readings(report), paragraphs(told(report, "warning"), "p.warning"), tables(report, asked),
    report.assumes
      ? el("details.grounds", { open }, el("summary", {}, `What this assumes (${report.assumes.length})`), paragraphs(grounds, "p.help"))
      : paragraphs(grounds, "p.help"),
  ];
}

const drawHelps = (report) => (report.others || report.helps) && [
  el("h2", {}, "What would help most"),
  paragraphs(report.others),
  report.helps && el("div.choices.once", {}, report.helps.map((help) => button(".choice", [el("b", {}, help.text), el("small", {}, help.effects)], () => set(help.edit)))),
];

/** The charts are folded away if the risk has drawn the answer already. They are slow to load, so they wait until they are unfolded. */
function drawResults(report, asked, folded) {
  const open = Boolean($("gm-results").querySelector("details")?.open);
  const inside = el("div.stack", {}, tables(report, asked), everyTable(), method(report));
  const fold = el("details.card", { open }, el("summary", {}, folded ? "Charts and tables" : "The figures in tables"), inside);
  if (!folded) return [gallery(charts(report, asked)), fold];
  const addCharts = () => inside.prepend(gallery(charts(report, asked)) || "");
  if (open) addCharts();
  else fold.addEventListener("toggle", addCharts, { once: true });
  return fold;
}
