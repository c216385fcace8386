// A match against the computer by a list of moves, and the parts that a match on a board shares with it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Solver } from "../solver/client";
import type { Match } from "../solver/protocol";
import { useStore } from "../store";
import { Choices } from "./Choices";
import { Check, Segments } from "./controls";
import { newMatch, type Playing, useMatch } from "./match";
import { Outcome } from "./Outcome";

export function Play({ solver, at }: { solver: Solver; at: string }) {
  const { words, say } = useStore();
  const playing = useMatch(solver, at);
  const { job, hasHints, move } = playing;
  return (
    <div class="play stack">
      <Outcome job={job}>
        {(match) => (
          <>
            <History steps={match.history} hasPositions />
            <Status match={match} class={match.ending ? `ending ${match.ending.tone}` : ""}>
              {match.ending ? (
                say(match.ending.text)
              ) : (
                <>
                  {words.yourMoveFrom} <b class="position">{match.position}</b>
                </>
              )}
            </Status>
            {!match.ending && (
              <Choices
                moves={match.moves}
                listed={[...match.moves.keys()]}
                hasHints={hasHints}
                onMove={move}
              />
            )}
            {match.unlisted > 0 && <p>{words.andMore(match.unlisted)}</p>}
          </>
        )}
      </Outcome>
      <Controls playing={playing} />
    </div>
  );
}

export function Controls({ playing, isAlone = false }: { playing: Playing; isAlone?: boolean }) {
  const { set, words } = useStore();
  return (
    <div class="row controls">
      <button aria-disabled={!playing.undo} onClick={playing.undo}>
        {words.undo}
      </button>
      <button onClick={() => set(newMatch())}>{words.restart}</button>
      <Check label={words.hints} isOn={playing.hasHints} onChange={playing.setHints} />
      {!isAlone && (
        <Segments
          label={words.whoBegins}
          options={{ "": words.userBegins, yes: words.computerBegins }}
          chosen={playing.isSecond ? "yes" : ""}
          onChoose={(second) => set({ second, ...newMatch() })}
        />
      )}
    </div>
  );
}

export function History({
  steps,
  hasPositions = false,
}: {
  steps: Match["history"];
  hasPositions?: boolean;
}) {
  const { words, say } = useStore();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [steps.length]);
  if (steps.length === 0) return null;
  return (
    <ol class="history" ref={list} aria-label={words.movesSoFar} tabIndex={0}>
      {steps.map((step, number) => (
        <li key={number} class={step.is_users ? "first" : "second"}>
          <b>{step.is_users ? words.you : words.computer}</b>
          <span>
            {say(step.label)}
            {hasPositions && <span class="position"> → {step.position}</span>}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** Says how things stand. It takes the focus when a move has taken away the button that had it. */
export function Status(props: { match: Match | undefined; class: string; children: ComponentChildren }) {
  const status = useRef<HTMLDivElement>(null);
  const made = useRef(props.match?.made);
  useLayoutEffect(() => {
    const hasMoved = made.current !== undefined && props.match?.made === made.current + 1;
    if (hasMoved && document.activeElement === document.body) status.current?.focus({ preventScroll: true });
    made.current = props.match?.made;
  }, [props.match]);
  return (
    <div class={`status ${props.class}`} role="status" ref={status} tabIndex={-1}>
      {props.children}
    </div>
  );
}
