// Requests to the solver, as state that a component can show.

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Solver, toJson } from "./client";
import type { Ending, Game, Problem, Progress, Reply, Request, Values } from "./protocol";

export interface Job<Value> {
  /** While `isBusy`, that of the request before. */
  value: Value | undefined;
  problems: Problem[];
  ending: Ending | undefined;
  isBusy: boolean;
  progress: Progress | undefined;
  stop: () => void;
  retry: () => void;
}

/** A solver that lasts until `game` or `purpose` changes. Whatever it is doing then is stopped. */
export function useSolver(game: Game, purpose = ""): Solver {
  const solver = useMemo(() => new Solver(game), [toJson(game), purpose]);
  useEffect(() => () => solver.stop(), [solver]);
  return solver;
}

/** Asks `request` whenever it or the solver changes. With none, there is no value. */
export function useJob<R extends Request>(solver: Solver, request: R | null): Job<Values[R["kind"]]> {
  const [attempt, setAttempt] = useState(0);
  const asked = useMemo(() => request && { request }, [solver, toJson(request), attempt]);
  const [last, setLast] = useState<{ asked: object; reply: Reply<Values[R["kind"]]> }>();
  const [report, setReport] = useState<{ asked: object; progress: Progress }>();
  // Before the page is painted, so that the worker is busy meanwhile.
  useLayoutEffect(() => {
    if (!asked) return;
    let isWanted = true;
    const onProgress = (progress: Progress) => setReport({ asked, progress });
    void solver.ask(asked.request, onProgress).then((reply) => {
      if (isWanted) setLast({ asked, reply });
    });
    return () => {
      isWanted = false;
    };
  }, [asked]);

  const isBusy = asked !== null && last?.asked !== asked;
  const reply = asked ? last?.reply : undefined;
  return {
    value: reply && "value" in reply ? reply.value : undefined,
    problems: !isBusy && reply && "problems" in reply ? reply.problems : [],
    ending: !isBusy && reply && "ending" in reply ? reply.ending : undefined,
    isBusy,
    progress: report?.asked === asked ? report.progress : undefined,
    stop: () => solver.stop(),
    retry: () => setAttempt(attempt + 1),
  };
}

/** The same for one request that has a solver to itself, so that a newer one does not wait for it. */
export function useLoneJob<R extends Request>(game: Game, request: R | null): Job<Values[R["kind"]]> {
  return useJob(useSolver(game, toJson(request)), request);
}
