// The GM's view: the risk, what would help, and the charts.

import { $, button, el, panel, paragraphs } from "./dom.js";
import { drawPosition } from "./position.js";
import { charts, chartWidth, everyTable, gallery, method, readings, tables, told, warnings } from "./report.js";
import { need } from "./requests.js";
import { query, set } from "./state.js";

// While the chief figure is out of sight, it stays at the foot of the screen.
new IntersectionObserver((entries) => ($("peek").hidden = entries.at(-1).intersectionRatio > 0.5), { threshold: 0.5 }).observe($("chief"));

/** Gives the request for the results. The risk has the cores to itself, and then come the slower answers. */
export function drawGM() {
  const first = need("report", query({ q: "risk" }));
  const later = (q, more) => (first.answer ? need("report", query({ q, ...more })) : first);
  const results = later("results", { width: chartWidth() });
  // The risk gives up on solving sooner than the results do. If they then solve it, so must it, or the two would differ.
  const simulated = first.answer && !first.answer.solved;
  const engine = simulated && results.answer?.solved ? { engine: "exact" } : {};
  const risk = later("risk", engine);
  for (const id of ["chief", "peek"]) panel($(id), risk, ({ chief }) => chief && [el("strong", {}, chief.text), " ", el("span", {}, chief.name)]);
  panel($("risk"), risk, drawRisk);
  drawPosition(later("advice"));
  panel($("helps"), simulated && results.pending ? results : later("helps", engine), drawHelps);
  panel($("gm-results"), results, drawResults);
  return results;
}

function drawRisk(report, asked) {
  const shares = report.shares ?? [];
  return [
    shares.length > 1 && [shareBar(shares), el("ul.legend", {}, shares.map(shareKey))],
    readings(report), paragraphs(told(report, "finding")), warnings(report), tables(report, asked), el("p.help", {}, told(report, "engine")),
  ];
}

/** Outcomes of one tone are told apart by their shade. */
function shaded(name, share, shares) {
  const node = el(`${name}.${share.tone}`);
  const kin = shares.filter((other) => other.tone === share.tone);
  node.style.opacity = 1 - (0.55 * kin.indexOf(share)) / Math.max(1, kin.length - 1);
  return node;
}

function shareBar(shares) {
  return el("div.shares", { ariaHidden: true }, shares.map((share) => {
    const part = shaded("span", share, shares);
    part.style.flexGrow = 1000 * share.chance;
    return part;
  }));
}

const shareKey = (share, _, shares) => el("li", {}, shaded("i", share, shares), share.name + " ", el("b", {}, share.text));

const drawHelps = (report) => [
  paragraphs(report.others),
  report.helps && [
    el("h2", {}, "What would help most"),
    el("div.choices.once", {}, report.helps.map((help) => button(".choice", [el("b", {}, help.text), el("small", {}, help.effects)], () => set(help.edit)))),
  ],
];

function drawResults(report, asked) {
  const open = Boolean($("gm-results").querySelector("details")?.open);
  return [
    gallery(charts(report, asked)),
    el("details.card", { open }, el("summary", {}, "The figures in tables"), el("div.stack", {}, tables(report, asked), everyTable(), method(report))),
  ];
}
