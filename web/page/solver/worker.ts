// The worker: answers requests about one game, in order.

import initialise, { Solver } from "#solver";
import type { FromWorker, Reply, ToWorker } from "./protocol";

const REPORT_EVERY_MS = 100;

let solver: Promise<Solver> | undefined;
let lastReport = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function reportProgress(done: number, total: number | undefined): void {
  if (performance.now() - lastReport < REPORT_EVERY_MS) return;
  lastReport = performance.now();
  send({ progress: { done, total } });
}

async function answer({ module, game, request }: ToWorker): Promise<Reply<unknown>> {
  try {
    solver ??= initialise({ module_or_path: module }).then(() => new Solver(game));
    const ready = await solver;
    const reply = JSON.parse(ready.ask(request)) as Reply<unknown>;
    const file = ready.take_file();
    return file.length > 0 ? { value: file } : reply;
  } catch (error) {
    // A trap is how Rust says that memory has run out. The browser's own stack overflows with another error.
    const isTooDeep = error instanceof Error && /stack|recursion/i.test(error.message);
    return { ending: isTooDeep ? "too deep" : "crashed" };
  }
}

Object.assign(globalThis, { reportProgress });
onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  send({ reply: await answer(data) });
};
