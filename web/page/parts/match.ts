// A match against the computer, as state. All of it is in the link.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Solver } from "../solver/client";
import { type Job, useJob } from "../solver/hooks";
import type { Match } from "../solver/protocol";
import { NO_MATCH } from "../state";
import { useStore } from "../store";

/** The longest time between the clicks of a double click. */
const DOUBLE_CLICK_MS = 500;

export interface Playing {
  job: Job<Match>;
  isSecond: boolean;
  hasHints: boolean;
  setHints: (hasHints: boolean) => void;
  /** The number of the user's move to which the computer has yet to reply. */
  pending: number | undefined;
  move: (number: number, click: MouseEvent) => void;
  /** None before the user's first move. */
  undo: (() => void) | undefined;
}

/** A number to draw from, short enough for a link. */
export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

/** A match with other dice. */
export function newMatch() {
  return { ...NO_MATCH, seed: freshSeed() };
}

function numbersIn(list: string): number[] {
  return list === "" ? [] : list.split(".").map(Number);
}

/** With no position `at`, it waits. */
export function useMatch(solver: Solver, at: string | null, isAlone = false): Playing {
  const { settled, set } = useStore();
  const [hasHints, setHints] = useState(false);
  const lastMove = useRef(-Infinity);
  const choices = numbersIn(settled.choices);
  const isSecond = settled.second !== "" && !isAlone;
  const start = { at: at ?? "", second: isSecond, seed: Number(settled.seed) };
  // Noting the computer's latest reply in the link is no reason to ask again.
  const replies = useMemo(
    () => numbersIn(settled.replies),
    [settled.choices, JSON.stringify(start), hasHints],
  );
  const request = {
    kind: "play",
    start,
    choices,
    replies,
    hints: hasHints,
  } as const;
  const job = useJob(solver, at === null ? null : request);
  const made = choices.slice(0, job.value?.made);
  useLayoutEffect(() => {
    const latest = job.value?.replies.join(".") ?? settled.replies;
    if (latest !== settled.replies) set({ replies: latest });
  }, [job.value]);

  const move = (number: number, { detail, timeStamp }: MouseEvent) => {
    if (job.isBusy || (detail > 1 && timeStamp - lastMove.current < DOUBLE_CLICK_MS)) return;
    lastMove.current = timeStamp;
    set({ choices: [...made, number].join(".") });
  };
  const undo = () => set({ choices: made.slice(0, -1).join(".") });
  const pending = job.isBusy && job.value?.made === choices.length - 1 ? choices.at(-1) : undefined;
  return { job, isSecond, hasHints, setHints, pending, move, undo: made.length > 0 ? undo : undefined };
}
