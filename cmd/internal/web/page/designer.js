// The designer's view: one question at a time of the sweep and its variants.

import { drawBuilder } from "./builder.js";
import { $, actions, el, panel, paragraphs } from "./dom.js";
import { log } from "./position.js";
import { charts, chartWidth, everyTable, gallery, readings, tables, told, warnings } from "./report.js";
import { again, need } from "./requests.js";
import { get, query } from "./state.js";

const leadingCharts = 2; // any more follow the tables

/** Gives the request for the answer. */
export function drawDesigner(form) {
  const q = get("tab") || "results";
  drawBuilder(form?.builder);
  $("begun").hidden = !get("after");
  if (get("after")) panel($("begun-log"), need("position", query()), log);
  const request = need("report", query({ q, width: chartWidth() }));
  panel($("report"), request, (report, asked) => {
    const finding = [
      readings(report), report.spans ? el("dl.spans", {}, report.spans.map(span)) : [], paragraphs(told(report, "finding")),
      q === "trace" ? paragraphs(told(report, "setting"), "p.help") : [], warnings(report),
      report.takes ? actions(el("div.offers.once"), [...report.takes, ...(report.stopped ? [{ text: "Search again", press: again([request]) }] : [])]) : [],
    ].flat(2);
    const figures = charts(report, asked);
    const leading = figures.splice(0, report["rows-first"] ? 0 : leadingCharts);
    return [
      finding.length > 0 && el("section.card.finding", { ariaLabel: "The finding" }, finding),
      gallery(leading),
      el("section.card.stack", { ariaLabel: "Tables" }, tables(report, asked), q !== "trace" && !report.stopped && everyTable(), method(report, q)),
      gallery(figures),
    ];
  });
  return request;
}

/** A chance's bar is solid up to its least, and pale from there to its most. */
function span({ title, text, bar }) {
  const part = (share) => Object.assign(el("i"), { style: `width: ${100 * share}%` });
  return el("div", {}, el("dt", {}, title), el("dd", {}, text, bar && el("span.span-bar", { ariaHidden: true }, bar.toReversed().map(part))));
}

/** How the numbers were made stays in view, and what was played is a tap away. */
function method(report, q) {
  const played = [...(q === "trace" ? [] : told(report, "setting")), ...told(report, "reading")];
  const open = Boolean($("report").querySelector("details")?.open);
  return el("div.method", {}, paragraphs(told(report, "method")),
    played.length > 0 && el("details", { open }, el("summary", {}, "What was played"), paragraphs(played)));
}
