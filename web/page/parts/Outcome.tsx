// What has come of a request: its progress, why it has no value, or its value.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../solver/hooks";
import type { Problem } from "../solver/protocol";
import { useStore } from "../store";
import type { Words } from "../words";

/** Quicker work shows no progress. */
const TICK_MS = 500;
const MAX_PROBLEMS = 20;

interface OutcomeProps<Value> {
  job: Job<Value>;
  /** Goes to a problem's place in the editor. */
  onLocate?: (offset: number) => void;
  /** How long it may take before progress is shown. */
  quietMs?: number;
  children: (value: Value) => ComponentChildren;
}

export function Outcome<Value>({ job, onLocate, quietMs = 0, children }: OutcomeProps<Value>) {
  const { words } = useStore();
  const frame = useRef<HTMLDivElement>(null);
  // Stop and Solve again each take themselves away, so the focus waits on the frame for the other.
  const keepingFocus = (act: () => void) => () => {
    frame.current?.focus({ preventScroll: true });
    act();
  };
  useLayoutEffect(() => {
    if (job.ending && document.activeElement === frame.current)
      frame.current?.querySelector("button")?.focus();
  }, [job.ending]);
  return (
    <div class="outcome stack" aria-busy={job.isBusy} ref={frame} tabIndex={-1}>
      {job.isBusy && <Working job={{ ...job, stop: keepingFocus(job.stop) }} quietMs={quietMs} />}
      {job.ending && (
        <div class={job.ending === "stopped" ? "working" : "working problem"} role="alert">
          <p>{words.endings[job.ending]}</p>
          <button onClick={keepingFocus(job.retry)}>{words.retry}</button>
        </div>
      )}
      <Problems problems={job.problems} onLocate={onLocate} />
      {job.value !== undefined && <div class="value stack">{children(job.value)}</div>}
    </div>
  );
}

function Working({ job: { progress, stop }, quietMs }: { job: Job<unknown>; quietMs: number }) {
  const { words, language } = useStore();
  const [elapsed, setElapsed] = useState(0);
  useEffect(() => {
    const began = performance.now();
    const timer = setInterval(() => setElapsed(performance.now() - began), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  if (elapsed <= quietMs) return null;
  const isExploring = progress && progress.total === undefined;
  return (
    <div class="working">
      <p>
        {isExploring ? words.exploring(progress.done.toLocaleString(language)) : words.solving}{" "}
        <span class="faint">{words.seconds(Math.round(elapsed / 1000))}</span>
      </p>
      <button onClick={stop}>{words.stop}</button>
      {progress?.total ? (
        <progress key="known" aria-label={words.solving} value={progress.done} max={progress.total} />
      ) : (
        <progress key="unknown" aria-label={words.solving} />
      )}
    </div>
  );
}

/** What the page calls the field that the solver knows as `input`. */
function labelOf(input: string, words: Words): string {
  const labels: Partial<Record<string, string>> = {
    at: words.position,
    set: words.params,
    moves: words.moves,
    move: words.moves,
    end: words.end,
    start: words.start,
    range: words.range,
    where: words.where,
    "end-if": words.endIf,
    "lose-if": words.loseIf,
    "lose-above": words.loseAbove,
    "only-to": words.onlyTo,
  };
  return labels[input] ?? input;
}

function Problems(props: { problems: Problem[]; onLocate: ((offset: number) => void) | undefined }) {
  const { words, say } = useStore();
  const { problems, onLocate } = props;
  if (problems.length === 0) return null;
  return (
    <div class="stack" role="alert">
      {problems.slice(0, MAX_PROBLEMS).map(({ text, help, input, quote, place }, number) => (
        <div class="problem" key={number}>
          {place && (
            <button class="link" onClick={() => onLocate?.(place.from)}>
              {words.line(place.line)}
            </button>
          )}
          {input && <b>{labelOf(input, words)}: </b>}
          {quote && <code>{quote}</code>}
          <p>
            <Prose text={say(text)} />
          </p>
          {help && (
            <p class="faint">
              <Prose text={say(help)} />
            </p>
          )}
          {[...(text.remedies ?? []), ...(help?.remedies ?? [])].map((remedy) => (
            <p class="faint" key={remedy}>
              {words.remedies[remedy]}
            </p>
          ))}
        </div>
      ))}
      {problems.length > MAX_PROBLEMS && <p>{words.andMore(problems.length - MAX_PROBLEMS)}</p>}
    </div>
  );
}

/** A message, in which what stands between backquotes is code. */
export function Prose({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece))}</>
  );
}
