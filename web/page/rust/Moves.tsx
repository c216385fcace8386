// A position's value, its moves and perfect play from it.

import { Outcome } from "../parts/Outcome";
import type { Solver } from "../solver/client";
import { useJob } from "../solver/hooks";
import type { Position, RatedMove } from "../solver/protocol";
import { NO_MATCH } from "../state";
import { useStore } from "../store";

export function Moves({ solver, at }: { solver: Solver; at: string }) {
  const { words, say } = useStore();
  return (
    <Outcome job={useJob(solver, at === "" ? null : { kind: "position", at })}>
      {(position) => (
        <>
          <p class="verdict">
            <span class={`pill ${position.tone}`}>{say(position.value)}</span>{" "}
            <span class="faint">{words.forTheMover}</span>
          </p>
          {position.moves.length > 0 ? <Table position={position} /> : <p>{words.playIsOver}</p>}
          {position.line.length > 0 && <Line position={position} />}
        </>
      )}
    </Outcome>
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
                {move.is_best && (
                  <span class="best" role="img" aria-label={words.best} title={words.best}>
                    ★
                  </span>
                )}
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
  return (
    <>
      {move.to.map(({ position, probability }, number) =>
        probability === null ? (
          <span key={number}>
            {number > 0 && " + "}
            <GoTo at={position} label={position} />
          </span>
        ) : (
          <div key={number}>
            <GoTo at={position} label={position} /> <small>{percent(probability)}</small>
          </div>
        ),
      )}
    </>
  );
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
  return (
    <button class="link position" title={at} onClick={() => set({ at, ...NO_MATCH })}>
      {label}
    </button>
  );
}
