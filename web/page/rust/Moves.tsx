// A position's value, its moves and perfect play from it.

import { useState } from "preact/hooks";
import { Star } from "../parts/Choices";
import { VERBATIM } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { reveal } from "../parts/scrolling";
import type { Solver } from "../solver/client";
import { useJob } from "../solver/hooks";
import type { Outline, Position, RatedMove } from "../solver/protocol";
import { NO_MATCH, NO_POSITION } from "../state";
import { useStore } from "../store";

export const ARENA = "arena";

interface Props {
  solver: Solver;
  outline: Outline;
  /** A search may take long, and so waits to be asked for. */
  isSearched: boolean;
  /** Where the match stands. */
  at: string;
}

export function Analysis({ solver, outline, isSearched, at }: Props) {
  const { state, set, type, words, say } = useStore();
  const [askedAt, setAskedAt] = useState<string>();
  const isAsked = !isSearched || askedAt === at;
  const job = useJob(solver, isAsked ? { kind: "position", at } : null);
  return (
    <section class="card stack" id="position">
      <div class="row spread">
        <h2>{words.valueAndMoves}</h2>
        {state.at !== "" && (
          <button class="link" onClick={() => set(NO_POSITION)}>
            {words.toTheStart}
          </button>
        )}
      </div>
      <div class="field">
        <div class="label">
          <label for="at">{words.position}</label> <small class="position">{outline.fields.join(", ")}</small>
        </div>
        <input
          {...VERBATIM}
          id="at"
          name="at"
          value={state.choices === "" && state.at !== "" ? state.at.trimStart() : at}
          // A blank keeps the start out of a field that the user has just emptied.
          onInput={(event) => type({ at: event.currentTarget.value || " ", ...NO_MATCH })}
        />
      </div>
      {!isAsked && (
        <button class="start" onClick={() => setAskedAt(at)}>
          {words.prove}
        </button>
      )}
      <Outcome job={job}>
        {(position) => (
          <>
            <p class="verdict">
              <span class={`pill ${position.tone}`}>{say(position.value)}</span>{" "}
              {!outline.solitaire && <span class="faint">{words.forTheMover}</span>}
            </p>
            {position.moves.length > 0 ? <Table position={position} /> : <p>{words.playIsOver}</p>}
            {position.line.length > 0 && <Line position={position} />}
          </>
        )}
      </Outcome>
    </section>
  );
}

function Table({ position: { moves, unlisted } }: { position: Position }) {
  const { words, say } = useStore();
  return (
    <div class="moves">
      <table>
        <thead>
          <tr>
            <th>{words.move}</th>
            <th>{words.leadsTo}</th>
            <th>{words.gives}</th>
          </tr>
        </thead>
        <tbody>
          {moves.map((move, number) => (
            <tr key={number}>
              <th scope="row">
                <span class="position">{say(move.label)}</span>
                {move.is_best && <Star />}
              </th>
              <td>
                <Targets move={move} />
              </td>
              <td>
                <span class={`pill ${move.tone}`}>{say(move.value)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {unlisted > 0 && <p>{words.andMore(unlisted)}</p>}
    </div>
  );
}

function Targets({ move }: { move: RatedMove }) {
  const { language } = useStore();
  const percent = (share: number) =>
    share.toLocaleString(language, { style: "percent", maximumSignificantDigits: 3 });
  return move.to.map(({ position, probability }, number) => (
    <div key={number}>
      <GoTo at={position} label={position} /> {probability < 1 && <small>{percent(probability)}</small>}
    </div>
  ));
}

function Line({ position: { line, is_line_cut } }: { position: Position }) {
  const { words, say } = useStore();
  return (
    <div>
      <h3>{words.perfectPlay}</h3>
      <ol class="line">
        {line.map((step, number) => (
          <li key={number}>
            <GoTo at={step.position.text} label={say(step.label)} />
          </li>
        ))}
        {is_line_cut && <li>…</li>}
      </ol>
    </div>
  );
}

function GoTo({ at, label }: { at: string; label: string }) {
  const { set } = useStore();
  const go = () => {
    set({ at, second: "", ...NO_MATCH });
    reveal(ARENA);
  };
  return (
    <button class="link position" title={at} onClick={go}>
      {label}
    </button>
  );
}
