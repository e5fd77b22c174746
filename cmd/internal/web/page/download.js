// Downloads: a chart, a table or an appendix through a dialog, and the state as a scenario.

import { $, clearPanels, el, panel } from "./dom.js";
import { bytesOf, save } from "./files.js";
import { errand, need, redraw, underWay } from "./requests.js";
import { query } from "./state.js";

const form = $("download").querySelector("form");

let offered = null; // what the dialog is open for: its view, its query and, for a chart, the chart

export function closeDownload() {
  offered = null;
  $("download").close();
}

$("download-close").onclick = $("download").oncancel = () => {
  closeDownload();
  redraw();
};

/** Opens the dialog. */
export function offer(view, asked, chart) {
  offered = { view, asked, chart };
  Object.assign(form.elements.heading, { value: "", placeholder: chart?.title ?? "" });
  $("download-title").textContent = "Download the " + view;
  $("download").dataset.kind = view;
  clearPanels($("download"));
  $("download").showModal();
  redraw();
}

/** The dialog's choices come first in the query, where they override the page's own. */
function chosen(more) {
  const { [offered.view]: format, theme, width, column, heading } = form.elements;
  const choices = { format: format.value, ...(offered.view !== "table" && { theme: theme.value, width: (offered.view === "chart" ? width : column).value }) };
  return new URLSearchParams({ ...choices, ...(heading.value && { title: heading.value }), ...more }) + "&" + offered.asked;
}

function download(field, view, asked) {
  if (!underWay(field)) errand(field, view, asked, save, true);
}

$("appendix").onclick = () => offer("appendix", query());
form.onsubmit = (event) => {
  event.preventDefault();
  download("download", offered.view, chosen());
};

/** Gives the state as a query, after an edit. */
function edited(edit = {}) {
  const keys = new URLSearchParams(query());
  for (const [key, values] of Object.entries(edit)) {
    keys.delete(key);
    for (const value of values ?? []) keys.append(key, value);
  }
  return keys.toString();
}

/** results is the request for what is on show. If that was refused or stopped, a scenario is saved without playing it. */
export function drawDownload(results) {
  const unplayed = results?.faults.length > 0 && !results.unreached;
  $("save").onclick = () => download("save", "scenario", edited(unplayed ? { unplayed: [1] } : results?.answer?.saved));
  $("appendix").hidden = Boolean(results?.answer?.stopped);
  $("save").ariaDisabled = underWay("save");
  $("download-go").ariaDisabled = underWay("download");
  if (!offered || offered.view === "appendix") return;
  const isTable = offered.view === "table";
  panel($("preview"), need(offered.view, chosen(isTable ? {} : { format: "svg" }), "download"), (file) =>
    (isTable ? el("pre", {}, new TextDecoder().decode(bytesOf(file))) : el("img", { src: "data:image/svg+xml;base64," + file.data, alt: offered.chart.alt })));
}
