// The designer's view: one question at a time of the sweep and its variants.

import { $, actions, el, panel, paragraphs } from "./dom.js";
import { log } from "./position.js";
import { charts, chartWidth, everyTable, gallery, method, readings, tables, told, warnings } from "./report.js";
import { need } from "./requests.js";
import { get, query } from "./state.js";

const leadingCharts = 2; // any more follow the tables

/** Gives the request for the results, if they are on show. */
export function drawDesigner() {
  const q = get("tab") || "results";
  $("begun").hidden = !get("after");
  if (get("after")) panel($("begun-log"), need("position", query()), log);
  const request = need("report", query({ q, width: chartWidth() }));
  panel($("report"), request, (report, asked) => {
    const finding = [
      readings(report), paragraphs(told(report, "finding")), q === "trace" ? paragraphs(told(report, "setting"), "p.help") : [], warnings(report),
      report.takes ? actions(el("div.offers.once"), report.takes) : [],
    ].flat(2);
    const figures = charts(report, asked);
    return [
      finding.length > 0 && el("section.card.finding", { ariaLabel: "The finding" }, finding),
      gallery(figures.slice(0, leadingCharts)),
      el("section.card.stack", { ariaLabel: "Tables" }, tables(report, asked), q !== "trace" && everyTable(), method(report)),
      gallery(figures.slice(leadingCharts)),
    ];
  });
  return q === "results" ? request : null;
}
