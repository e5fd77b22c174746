// Puts each fault of the page's requests beside its cause. The bar at the foot of the screen has those that are out of sight
// or have no field, and the progress of long work.

import { $, actions, el, keep, write } from "./dom.js";
import { cancel, requests } from "./requests.js";
import { loading } from "./workers.js";

let faults = [];

$("cancel").onclick = cancel;
addEventListener("scroll", drawNotice, { capture: true, passive: true });

export function drawFaults() {
  const all = requests().flatMap((request) => request.faults.map((fault) => ({ ...fault, field: request.field ?? fault.field })));
  faults = [...new Map(all.map((fault) => [keyOf(fault), fault])).values()];
  for (const holder of document.querySelectorAll("[data-field]")) {
    const own = faults.filter((fault) => fault.field === holder.dataset.field);
    keep(holder.querySelector(".faults"), own, keyOf, line);
    for (const control of holder.querySelectorAll("input, select, textarea")) control.ariaInvalid = own.length > 0;
    if (own.length > 0 && !holder.querySelector(".fault").announced) holder.closest("details")?.setAttribute("open", "");
  }
  const lines = faults.map(lineOf).filter(Boolean);
  const fresh = lines.find((node) => !node.announced);
  for (const node of lines) node.announced = true;
  const typingElsewhere = document.activeElement.matches("input, textarea, [contenteditable]") && !fresh?.closest("[data-field]").contains(document.activeElement);
  if (!typingElsewhere) fresh?.scrollIntoView({ block: "nearest" });
  drawNotice();
  drawProgress();
}

const keyOf = (fault) => JSON.stringify([fault.field ?? "", fault.message]);

function line(fault) {
  const fixes = el("div.fixes");
  return Object.assign(el("div.fault", { role: "alert" }, el("p", {}, fault.message), fixes), { sync: (latest) => actions(fixes, latest.fixes) });
}

const lineOf = (fault) => [...document.querySelectorAll("[data-field] .fault")].find((node) => node.keptAs === keyOf(fault) && node.checkVisibility());

/** Reports whether nothing cuts off or covers an element's first line. */
function inSight(node) {
  const { left, top } = node.getBoundingClientRect();
  return document.elementsFromPoint(left + 2, top + 10).includes(node) && top + 10 < innerHeight - $("progress").offsetHeight;
}

function drawNotice() {
  const unseen = faults.map((fault) => [fault, lineOf(fault)]).filter(([, node]) => !node || !inSight(node)).map(([fault, node]) =>
    (node ? { ...fault, fixes: [{ text: "Show me", press: () => reveal(node) }] } : fault));
  keep($("notice"), unseen, keyOf, line);
  const host = $("download").open ? $("download") : document.body; // an open dialog covers all else
  if ($("status").parentNode !== host) host.append($("status"));
}

function reveal(node) {
  node.scrollIntoView({ block: "center" });
  node.closest("[data-field]").querySelector("input, select, textarea, button")?.focus({ preventScroll: true });
}

/** The bar is that of the request which has furthest to go. It has no value until one has told of any progress. */
function drawProgress() {
  const pending = requests().filter((request) => request.pending);
  const fetching = loading.share > 0 && !loading.done;
  const shares = fetching ? [loading.share] : pending.map((request) => request.progress).filter(Boolean);
  write($("bar").labels[0], fetching ? "Loading Portent" : "Working");
  write($("so-far"), pending.find((request) => request.note)?.note);
  $("progress").hidden = pending.length === 0;
  if (shares.length > 0) $("bar").value = Math.min(...shares);
  else $("bar").removeAttribute("value");
}
