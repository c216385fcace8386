// Practice: a fresh task of a chosen kind, and a verdict on each answer.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { gameOf } from "../exam/form";
import { VERBATIM } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { useLoneJob } from "../solver/hooks";
import type { Mark } from "../solver/protocol";
import { INITIAL, NO_POSITION, NO_RULES } from "../state";
import { useStore } from "../store";
import { Lines } from "./Lines";
import { useProgress } from "./progress";
import { freshSeed } from "../parts/match";

/** The games that tasks are variants of. */
const KINDS = {
  growing: { moves: "+1 +3 *2", end: ">=46", start: "S" },
  shrinking: { moves: "-2 -5 /3", end: "<=19", start: "S" },
  twoGrowing: { moves: "+1 *2", end: ">=77", start: "7,S" },
  twoShrinking: { moves: "-1 /2", end: "<=32", start: "12,S" },
  noRepeat: { moves: "+1 +2 *2", end: ">=43", start: "S", "no-repeat": "opponent" },
  window: { moves: "+1 *2 *3", end: ">=43", start: "S", "lose-above": "72" },
};
type Kind = keyof typeof KINDS;

/** `children` choose between practice and the rest of the exam. */
export function Practice({ children }: { children: ComponentChildren }) {
  const { state, set, open, words } = useStore();
  const kind = Object.hasOwn(KINDS, state.kind) ? (state.kind as Kind) : "growing";
  const seed = state.variant;
  useLayoutEffect(() => {
    if (seed === "") set({ variant: freshSeed() });
  }, [seed]);
  const request = {
    kind: "variants",
    of: { kind: "rules", queries: [] as string[] },
    count: 1,
    seed: Number(seed),
  } as const;
  const job = useLoneJob(gameOf({ ...INITIAL, ...NO_RULES, ...KINDS[kind] }), seed === "" ? null : request);
  const progress = useProgress();
  return (
    <main class="exam">
      <section class="card stack input">
        <h1>{words.examHeading}</h1>
        {children}
        <div class="kinds" role="group" aria-label={words.kindOfTask}>
          {(Object.keys(KINDS) as Kind[]).map((name) => {
            const { right, tried } = progress.of(name);
            return (
              <button
                key={name}
                aria-pressed={name === kind}
                onClick={() => open({ kind: name, variant: freshSeed() })}
              >
                {words.kinds[name]} {tried > 0 && <span class="score">{words.score(right, tried)}</span>}
              </button>
            );
          })}
        </div>
        <small>{words.progressHint}</small>
        {!progress.isEmpty && (
          <button class="link" onClick={progress.forget}>
            {words.forgetProgress}
          </button>
        )}
      </section>
      <div class="results">
        <Outcome job={job}>
          {({ texts: [text = ""] }) => (
            <Task
              key={text}
              text={text}
              onTry={(isRight) => job.isBusy || progress.record(kind, seed, isRight)}
            />
          )}
        </Outcome>
      </div>
    </main>
  );
}

function Task({ text, onTry }: { text: string; onTry: (isRight: boolean) => void }) {
  const { open, words } = useStore();
  const [rules, ...questions] = text.split("\n");
  const [typed, setTyped] = useState(questions.map(() => ""));
  const [handedIn, setHandedIn] = useState<string[]>();
  const job = useLoneJob({}, handedIn ? { kind: "marks", text, typed: handedIn } : null);
  const marks = job.isBusy ? undefined : job.value;
  const isRight = marks?.every((mark) => mark.is_right);
  useLayoutEffect(() => {
    if (isRight !== undefined) onTry(isRight);
  }, [marks]);
  const showSolution = () => {
    onTry(false);
    open({ view: "task", text, ...NO_POSITION });
  };
  return (
    <form
      class="card stack practice"
      onSubmit={(event) => {
        event.preventDefault();
        setHandedIn(typed);
      }}
    >
      <p lang="ru">{rules}</p>
      {questions.map((question, at) => (
        <div class="field" key={at}>
          <label for={`answer-${at}`} lang="ru">
            {question}
          </label>
          <input
            {...VERBATIM}
            id={`answer-${at}`}
            required
            value={typed[at]}
            onInput={(event) => setTyped(typed.with(at, event.currentTarget.value))}
          />
          {typed[at] === handedIn?.[at] && <Verdict mark={marks?.[at]} />}
        </div>
      ))}
      <Outcome job={job}>{() => null}</Outcome>
      <p class="status" role="status">
        {isRight !== undefined && (isRight ? words.allRight : words.notAllRight)}
      </p>
      <div class="row">
        <button type="submit">{words.checkAnswers}</button>
        <button type="button" onClick={() => open({ variant: freshSeed() })}>
          {words.anotherTask}
        </button>
        <button type="button" class="link" onClick={showSolution}>
          {words.showSolution}
        </button>
      </div>
    </form>
  );
}

function Verdict({ mark }: { mark: Mark | undefined }) {
  const { words } = useStore();
  if (!mark) return null;
  return (
    <div class={mark.is_right ? "mark right" : "mark wrong"}>
      <b>{mark.is_right ? words.right : words.wrong}</b>
      <Lines lines={mark.lines} />
    </div>
  );
}
