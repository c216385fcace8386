// A match against the computer.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Solver } from "../solver/client";
import { useJob } from "../solver/hooks";
import type { Match } from "../solver/protocol";
import { NO_MATCH } from "../state";
import { useStore } from "../store";
import { Check, Segments } from "./controls";
import { Outcome } from "./Outcome";

/** A match with other dice. */
export function newMatch() {
  return { ...NO_MATCH, seed: String(Math.floor(Math.random() * 1e6)) };
}

export function Play({ solver, at, isAlone }: { solver: Solver; at: string; isAlone: boolean }) {
  const { settled, set, words } = useStore();
  const [hasHints, setHints] = useState(false);
  const choices = settled.choices === "" ? [] : settled.choices.split(".").map(Number);
  const second = settled.second !== "" && !isAlone;
  const job = useJob(solver, { kind: "play", start: { at, second, seed: Number(settled.seed) }, choices });
  const made = choices.slice(0, job.value?.made);
  const choose = (next: number[]) => {
    if (!job.isBusy) set({ choices: next.join(".") });
  };
  return (
    <div class="play stack">
      <div class="row">
        {!isAlone && (
          <Segments
            label={words.whoBegins}
            options={{ "": words.userBegins, yes: words.computerBegins }}
            chosen={second ? "yes" : ""}
            onChoose={(second) => set({ second, ...newMatch() })}
          />
        )}
        <Check label={words.hints} isOn={hasHints} onChange={setHints} />
      </div>
      <Outcome job={job}>
        {(match) => (
          <Board match={match} hasHints={hasHints} onChoose={(number) => choose([...made, number])} />
        )}
      </Outcome>
      <div class="row">
        <button aria-disabled={made.length === 0} onClick={() => choose(made.slice(0, -1))}>
          {words.undo}
        </button>
        <button onClick={() => set(newMatch())}>{words.restart}</button>
      </div>
    </div>
  );
}

function Board(props: { match: Match; hasHints: boolean; onChoose: (number: number) => void }) {
  const { words, say } = useStore();
  const { match, hasHints, onChoose } = props;
  const history = useRef<HTMLOListElement>(null);
  const status = useRef<HTMLParagraphElement>(null);
  const hasMoved = useRef(false);
  useLayoutEffect(() => {
    history.current?.scrollTo(0, history.current.scrollHeight);
    // The button that had the focus may be gone.
    if (hasMoved.current && document.activeElement === document.body) status.current?.focus();
    hasMoved.current = false;
  }, [match]);
  return (
    <>
      {match.history.length > 0 && (
        <ol class="history" ref={history} aria-label={words.movesSoFar} tabIndex={0}>
          {match.history.map((step, number) => (
            <li key={number} class={step.is_users ? "first" : "second"}>
              <b>{step.is_users ? words.you : words.computer}</b>
              <span>
                {say(step.label)} → <span class="position">{step.position}</span>
              </span>
            </li>
          ))}
        </ol>
      )}
      <p class={match.ending ? "status ending" : "status"} role="status" ref={status} tabIndex={-1}>
        {match.ending ? (
          say(match.ending)
        ) : (
          <>
            {words.yourMove} <b class="position">{match.position}</b>
          </>
        )}
        {match.totals && <span class="faint"> {say(match.totals)}</span>}
      </p>
      {!match.ending && (
        <div class="choices">
          {match.moves.map((move, number) => (
            <button
              key={number}
              class={hasHints ? move.tone : undefined}
              onClick={() => {
                hasMoved.current = true;
                onChoose(number);
              }}
            >
              <b>{say(move.label)}</b> <span class="position">→ {move.position}</span>
              {hasHints && <small>{say(move.hint)}</small>}
            </button>
          ))}
          {match.unlisted > 0 && <p>{words.andMore(match.unlisted)}</p>}
        </div>
      )}
    </>
  );
}
