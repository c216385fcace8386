// The page's side of a worker.

import { fromBase85 } from "./base85";
import type { Ending, FromWorker, Game, Progress, Reply, Request, ToWorker, Values } from "./protocol";

interface Waiting {
  settle: (reply: Reply<unknown>) => void;
  onProgress: ((progress: Progress) => void) | undefined;
}

async function compile(): Promise<WebAssembly.Module> {
  // The module is in an element of its own, since as a string in this script it would be hashed and parsed too.
  const packed = fromBase85(document.getElementById("solver")?.textContent ?? "");
  const bytes = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile();
const workerUrl = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** JSON that Rust can read, which half of a surrogate pair is not. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => (typeof item === "string" ? item.toWellFormed() : item));
}

/** One game. Its worker begins with the first request, and keeps what it has solved until it is stopped. */
export class Solver {
  readonly #game: string;
  #worker: Worker | undefined;
  #waiting: Waiting[] = [];

  constructor(game: Game) {
    this.#game = toJson(game);
  }

  ask<R extends Request>(request: R, onProgress?: Waiting["onProgress"]): Promise<Reply<Values[R["kind"]]>> {
    const worker = (this.#worker ??= this.#begin());
    compiled.then(
      (module) =>
        worker.postMessage({ module, game: this.#game, request: toJson(request) } satisfies ToWorker),
      () => this.stop("crashed"),
    );
    return new Promise((settle) => this.#waiting.push({ settle: settle as Waiting["settle"], onProgress }));
  }

  /** Ends the worker, which frees its memory, and all that waits for it. */
  stop(ending: Ending = "stopped"): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { settle } of this.#waiting.splice(0)) settle({ ending });
  }

  #begin(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.#waiting[0]?.onProgress?.(data.progress);
      else if ("ending" in data.reply) this.stop(data.reply.ending);
      else this.#waiting.shift()?.settle(data.reply);
    };
    worker.onerror = () => this.stop("crashed");
    return worker;
  }
}
