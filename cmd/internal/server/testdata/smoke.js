// Uses each part of the page once, and tells the test how that went.

async function report(verdict) {
  const reply = await fetch("/verdict?" + new URLSearchParams({ at: location.pathname, is: verdict }));
  const next = await reply.text();
  if (next) location = next;
}

const find = (selector) => document.querySelector(selector);
const says = (selector, text) => () => find(selector)?.innerText.includes(text);

async function until(condition) {
  for (const end = Date.now() + 120_000; !condition() || !find("#progress").hidden; await new Promise((go) => setTimeout(go, 20))) {
    if (Date.now() > end) throw new Error(`never came true: ${condition}\n${document.body.innerText}`);
  }
}

async function click(selector) {
  await until(() => find(selector));
  find(selector).click();
}

const type = (selector, value) => Object.assign(find(selector), { value }).dispatchEvent(new Event("input", { bubbles: true }));

async function paste(text) {
  await click(".brand");
  type("#pasted", text);
  find("#paste-box").requestSubmit();
}

async function useEditor() {
  await paste("def step(state, p):\n    return done(total = roll('1d4'))");
  await until(says("#chief", "2.50"));
  await until(() => find(".cm-content"));
  const { edit, files } = await import("./program.js");
  const shared = location.hash;
  edit([{ ...files[0], text: files[0].text.replace("1d4", "1d8") }]);
  await until(says("#chief", "4.50"));
  await until(() => location.hash !== shared);
  await click(".brand");
  await click(".draft");
  await until(says("#chief", "4.50"));
}

addEventListener("error", (event) => report("the page threw " + event.message));
addEventListener("unhandledrejection", (event) => report("the page threw " + event.reason));
try {
  await click('a[href="#m=mage.cast"]');
  await until(says("#chief", "%"));
  type('[id="field-p.arete"]', "11");
  await until(says('[data-field="p.arete"] .fault', "from 1 to 10"));
  type('[id="field-p.arete"]', "2");
  type('[id="field-p.difficulty"]', "6");
  await until(says("#chief", "65.0%"));
  await click('.choice[value="keep"]');
  await until(says(".log", "Keep"));
  history.back();
  await until(() => !find(".log"));
  await click("#view-design");
  await click("#sweep-form button");
  await until(says("#report", "50.0% to 94.8%"));
  await find("#report img").decode();
  await click(".get-table");
  await until(says("#preview", "65.0%"));
  await click("#download-close");
  await paste("| d6 | Sky |\n|---|---|\n| 1-2 | Rain |\n| 3-6 | Sun |");
  await until(says("#risk", "66.7%"));
  if (!(await (await fetch(find("#help").href)).text()).includes("House rules")) throw new Error("there is no help");
  if (location.pathname === "/files/") await useEditor();
  report("passed");
} catch (thrown) {
  report(String(thrown));
}
