// Draws the whole page from the state and the answers so far: at the start, and after each change to either.

import { drawBackup } from "./backup.js";
import { drawCharacters } from "./characters.js";
import { drawDesigner } from "./designer.js";
import { $, clearPanels } from "./dom.js";
import { closeDownload, drawDownload } from "./download.js";
import { drawEditor, playProgram } from "./editor.js";
import { drawFaults } from "./faults.js";
import { drawForm } from "./form.js";
import { drawGM } from "./gm.js";
import { drawHome } from "./home.js";
import { narrow } from "./report.js";
import { drawWith, dropErrands, need, redraw } from "./requests.js";
import { designing, get, go, query, set, state, watch } from "./state.js";
import { loading } from "./workers.js";

const doubleTap = 450; // milliseconds

const shown = { subject: null, question: null };
let form = null; // the latest that came for the subject, which stays so that a fault can be mended

function draw() {
  const focused = document.activeElement;
  const region = focused.closest("[tabindex='-1']");
  const working = state.has("m") || state.has("editor");
  playProgram();
  clearOld();
  document.body.dataset.view = designing() ? "design" : "gm";
  $("view-gm").ariaPressed = !designing();
  $("view-design").ariaPressed = designing();
  $("home").hidden = working;
  if (working) drawWork();
  else drawHome();
  $("views").hidden = $("work").classList.toggle("unplayed", !form);
  $("work").hidden = !form && !state.has("editor");
  drawCharacters();
  drawEditor(form);
  drawBackup();
  drawFaults();
  if (focused !== document.body && !focused.checkVisibility()) moveFocus(region);
}

function drawWork() {
  const request = need("form", query());
  form = request.answer ?? form ?? request.early;
  if (form) drawForm(form);
  drawDownload(designing() ? drawDesigner(form) : drawGM());
}

/** Takes away all that belongs to another mechanic, or to another question. */
function clearOld() {
  const subject = get("m") + " " + get("s");
  const question = [subject, get("view"), get("tab")].join(" ");
  if (shown.question !== question) [$("answers"), $("glance")].forEach(clearPanels);
  if (shown.subject !== subject) {
    form = null;
    $("find").value = $("title").textContent = $("game").textContent = $("about").textContent = "";
    for (const fold of $("work").querySelectorAll("details")) fold.open = false;
  }
  Object.assign(shown, { subject, question });
}

/** Keeps the keyboard's place when the control that had it has gone. */
function moveFocus(region) {
  [region, $("title"), $("welcome"), $("top")].find((node) => node?.checkVisibility()).focus({ preventScroll: true });
}

$("view-gm").onclick = () => set({ view: null });
$("view-design").onclick = () => set({ view: "design" });
$("skip").onclick = (event) => {
  event.preventDefault();
  $("answers").focus();
};

// The page's own links change the state without loading it anew.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']:not(#skip)");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.hash.slice(1));
  scrollTo(0, 0);
});

// A button of an answer that is out of date does nothing. Nor does the second half of a double tap, where it would repeat
// the first or land on whatever had moved there.
addEventListener("click", (event) => {
  if (event.target.closest("[aria-busy='true'] button")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail > 0 && event.target.closest("button.once, .once button")) {
    document.body.classList.add("tapped");
    setTimeout(() => document.body.classList.remove("tapped"), doubleTap);
  }
}, { capture: true });

// Typing in a box that is no part of the state takes away the fault beside it.
addEventListener("input", (event) => {
  if (event.target.closest(".field")) return;
  dropErrands();
  redraw(true);
});

narrow.onchange = () => redraw();
drawWith(draw);
loading.addEventListener("progress", () => redraw());
watch((typing) => {
  closeDownload();
  dropErrands();
  redraw(typing);
});
redraw();
