// Answers the page's requests in the browser itself, as transport.js asks them.

import { ownScript } from "./own.js";
import { served } from "./setup.js";
import { cores, loading, run } from "./workers.js";

const ready = async (name) => (await fetch(`ready/${name}.json`)).json();

export async function askEngine(view, query, { signal, progress, early }) {
  if (view === "library" || view === "starters") return { answer: await ready(view) };
  if (view === "form" && !served && !loading.done) {
    ready("forms").then((forms) => early(new Map(Object.entries(forms)).get(new URLSearchParams(query).get("m"))), () => {});
  }
  const task = { view, query: String(query) };
  const first = await run(task, signal, progress);
  return first.split ? shareSweep(task, first.split, signal, progress) : first;
}

/** Deals out the points that are left of a sweep, and then asks again with all that was played. */
async function shareSweep(task, { points, played }, signal, progress) {
  const parts = Array.from({ length: Math.min(cores, points.length) }, (_, i) => points.filter((_, n) => n % cores === i));
  const before = Object.keys(played).length / (Object.keys(played).length + points.length);
  const shares = parts.map(() => 0);
  let told = 0;
  const tell = ({ share }) => share > told && progress({ share: (told = Math.min(share, 0.99)) });
  const replies = await Promise.all(parts.map((part, i) => run({ ...task, split: { points: part } }, signal, ({ share }) => {
    shares[i] = share;
    tell({ share: shares.reduce((sum, one) => sum + one, before) });
  })));
  return replies.find((reply) => !reply.split) ?? run({ ...task, split: { played: Object.assign(played, ...replies.map((reply) => reply.split.played)) } }, signal, tell);
}

// The site is kept for use offline once the engine has come, so that it is not downloaded twice. When a new release takes
// over, the page loads again; all that is on it is in its address.
if (!served && navigator.serviceWorker) {
  let kept = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.oncontrollerchange = () => (kept ? location.reload() : (kept = true));
  loading.addEventListener("progress", () => loading.done && navigator.serviceWorker.register(ownScript("service-worker.js")).catch(() => {}));
}
