// Draws a report's sentences, charts and tables.

import { actions, button, el, paragraphs } from "./dom.js";
import { offer } from "./download.js";
import { get, set } from "./state.js";

export const narrow = matchMedia("(max-width: 560px)");

/** The width, in millimetres, to draw charts at so that their type is the right size on this screen. */
export const chartWidth = () => (narrow.matches ? "80" : "115");

/** The texts of a report's paragraphs that have a role, or are in a part. */
export const told = (report, role) => report.paragraphs.filter((p) => p.role === role || p.part === role).map((p) => p.text);

/** Settings that change nothing, flaws in a table, and what the figures rest on. */
export const warnings = (report) => [paragraphs(told(report, "warning"), "p.warning"), paragraphs(told(report, "assumption"), "p.help")];

export const gallery = (figures) => figures.length > 0 && el("div.charts", {}, figures);

export function charts(report, query) {
  return report.charts.map((chart, i) =>
    el("figure.card", {},
      chart.readings && actions(el("div.switch.readings", { role: "group", ariaLabel: "The chance to show" }), chart.readings),
      chart.source && el("img", { src: chart.source, alt: chart.alt, width: chart.width, height: chart.height }),
      el("figcaption", {},
        el("span.help", {}, chart.note),
        chart.source && !report.stopped && button(".quiet.get-chart", "Download", () => offer("chart", `item=${i}&${query}`, chart), { ariaLabel: "Download the chart " + chart.title }))));
}

export function tables(report, query) {
  return report.tables.map((table, i) => {
    const cell = (tag, text, column, more) => el(table.columns[column].numeric ? tag + ".number" : tag, more, text);
    const filled = [...table.columns.keys()].filter((c) => c === 0 || (table.rows ?? []).some((cells) => cells[c]));
    const row = (cells) => el("tr", {}, filled.map((c) => (c ? cell("td", cells[c], c) : cell("th", cells[c], c, { scope: "row" }))));
    return el("div.table", {},
      el("div.card-head", {},
        el("h3", {}, table.title),
        !report.stopped && button(".quiet.get-table", "Download", () => offer("table", `item=${i}&${query}`), { ariaLabel: "Download the table " + table.title })),
      el("div.scroll", { tabIndex: 0, role: "group", ariaLabel: table.title },
        el("table", {},
          el("thead", {}, el("tr", {}, filled.map((c) => cell(table.columns[c].title ? "th" : "td", table.columns[c].title, c, { scope: "col" })))),
          el("tbody", {}, (table.rows ?? []).map(row)))),
      paragraphs(table.notes, "p.help"));
  });
}

export const everyTable = () => button(".quiet.every", get("all") ? "Show less" : "Show every table", () => set({ all: get("all") ? null : "1" }));

/** What was played, and how the numbers were made. */
export const method = (report) => el("div.method", {}, paragraphs(["setting", "reading", "method"].flatMap((part) => told(report, part))));

/** How free text, such as dice notation, was understood. One reading belongs beside the answer; several are left to the method. */
export function readings(report) {
  const lines = told(report, "reading");
  return lines.length === 1 ? paragraphs(lines, "p.reading") : [];
}
