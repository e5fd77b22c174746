// All of the page's traffic. It goes to the server if there is one, but a program goes only to the engine in the browser.

import { askEngine } from "./engine.js";
import { served } from "./setup.js";

/** What to say when ask throws. */
export const unreachable = served
  ? "Portent does not answer. Is “portent serve” still running? The page keeps trying."
  : "Portent could not be loaded. Its first visit needs the internet, and a recent browser. The page keeps trying.";

/**
 * Asks for one view of the state in a query, and gives progress each web.Progress.
 * It gives what web.Reply wrote: {answer} or {faults}. It throws if it is aborted, or if no reply comes.
 * While the engine loads, early may be given a stand-in for the answer.
 */
export async function ask(view, query, { signal, progress, early }) {
  if (!served || new URLSearchParams(query).has("source")) return askEngine(view, query, { signal, progress, early });
  const response = await fetch(`api/${view}?${query}`, { signal });
  if (!response.ok) return { faults: [{ message: await response.text() }] };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let last = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (last + part.value).split("\n"); // a line for each, and then the reply
    last = lines.pop();
    for (const line of lines) progress(JSON.parse(line));
  }
  return JSON.parse(last);
}
