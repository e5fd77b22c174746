// Loads the engine, and does tasks on a few workers. A busy worker hears nothing, so work is stopped by ending its worker.

import { ownScript } from "./own.js";
import { engineBytes } from "./setup.js";

export const cores = Math.min(4, navigator.hardwareConcurrency ?? 2);
const mostWorkers = Math.max(3, cores); // so that long work leaves room for quick answers
const grace = 250; // milliseconds, in which finishing unwanted work is cheaper than starting a new worker
const mostMinutes = 2;
const keptBytes = 150e6; // a worker never gives memory back, so a larger one is ended

const tooLong = { faults: [{ message: `This was stopped after ${mostMinutes} minutes; try fewer values or trials, or download it and play it with “portent run”.` }] };
const crashed = { faults: [{ message: "This takes more memory, or deeper recursion, than the browser allows; download it and play it with “portent run”." }] };

const workers = new Set();
const waiting = new Set();
let engine = null; // the promise of its module

/** The share of the engine that has arrived, until it can answer. "progress" is told of each change. */
export const loading = Object.assign(new EventTarget(), { share: 0, done: false });

const tell = (news) => Object.assign(loading, news).dispatchEvent(new Event("progress"));

async function load() {
  const response = await fetch("engine/engine.wasm.zlib");
  let bytes = 0;
  const counter = new TransformStream({
    transform(part, next) {
      const share = Math.floor((100 * (bytes += part.length)) / engineBytes) / 100;
      if (share !== loading.share) tell({ share });
      next.enqueue(part);
    },
  });
  const module = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compileStreaming(new Response(module, { headers: { "Content-Type": "application/wasm" } }));
}

/** A worker, which is starting, idle, or doing a job. */
class Engine {
  ready = false;
  job = null;
  #worker = new Worker(ownScript("worker.js"), { type: "module" });
  #timers = [];

  constructor() {
    this.#worker.onmessage = ({ data }) => (data.progress ? this.job.progress(data.progress) : this.#finish(data.reply, data.bytes > keptBytes));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      if (this.ready) this.#finish(crashed, true);
      else this.#fail(new Error("the engine did not start"));
    };
    (engine ??= load()).then((module) => this.#worker.postMessage(module), (error) => {
      engine = null;
      this.#fail(error);
    });
  }

  take(job) {
    this.job = job;
    job.drop = () => this.job === job && this.#stopIn(grace);
    this.#stopIn(mostMinutes * 60_000);
    this.#worker.postMessage(job.task);
  }

  #stopIn(time) {
    this.#timers.push(setTimeout(() => this.#finish(tooLong, true), time));
  }

  #finish(reply, spent) {
    this.#timers.splice(0).forEach(clearTimeout);
    this.job?.resolve(reply);
    [this.job, this.ready] = [null, true];
    if (spent) this.#end();
    if (!loading.done) tell({ done: true });
    assign();
  }

  #fail(error) {
    this.#end();
    if (workers.size > 0) return;
    for (const job of waiting) job.reject(error);
    waiting.clear();
  }

  #end() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    workers.delete(this);
  }
}

/** Gives waiting jobs to idle workers. It starts more one at a time, since the first may well do all. */
function assign() {
  for (const job of waiting) {
    const idle = [...workers].find((worker) => worker.ready && !worker.job);
    if (!idle) break;
    waiting.delete(job);
    idle.take(job);
  }
  if (waiting.size > 0 && workers.size < mostWorkers && [...workers].every((worker) => worker.ready)) workers.add(new Engine());
}

/** Gives the reply to a task, which worker.go describes. */
export function run(task, signal, progress) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const job = { task, resolve, reject, progress: (news) => signal.aborted || progress(news), drop: () => waiting.delete(job) };
    signal.addEventListener("abort", () => {
      job.drop();
      reject(signal.reason);
    });
    waiting.add(job);
    assign();
  });
}
