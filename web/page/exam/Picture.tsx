// The coloured strip or grid. Each square has its sign and number, so colour is never the only cue.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Check } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { POSITION_CARD } from "../parts/PositionCard";
import { reveal } from "../parts/scrolling";
import { useJob, useSolver } from "../solver/hooks";
import type { Axis, Game, Picture, Square } from "../solver/protocol";
import { NO_MATCH } from "../state";
import { useStore } from "../store";

/** Longer wins and losses share the last shade. */
const SHADES = 3;

export function PictureCard({ game, at }: { game: Game; at: string }) {
  const { settled, set, words, say } = useStore();
  const hasTwoHeaps = game.start?.split(",").length === 2;
  const showsPairs = hasTwoHeaps && settled.pairs !== "";
  const solver = useSolver(showsPairs ? { ...game, start: "K,S", range: [] } : game);
  const job = useJob(solver, { kind: "picture", near: at || null });
  return (
    <section class="card stack picture">
      <div class="row spread">
        <h2>{words.picture}</h2>
        {hasTwoHeaps && (showsPairs || !job.value?.rows) && (
          <Check
            label={words.pairs}
            isOn={showsPairs}
            onChange={(isOn) => set({ pairs: isOn ? "yes" : "" })}
          />
        )}
      </div>
      <Outcome job={job}>
        {(picture) => (
          <>
            <small class="on-screen">{words.pictureHint}</small>
            <Squares picture={picture} />
            {picture.rows && <Pager axis={picture.rows} />}
            <Pager axis={picture.columns} />
            <ul class="legend">
              {picture.legend.map((key) => (
                <li key={key.kind}>
                  <span class={`square ${key.kind} shade-1`}>{key.label}</span> {say(key.meaning)}
                </li>
              ))}
            </ul>
          </>
        )}
      </Outcome>
    </section>
  );
}

function Squares({ picture }: { picture: Picture }) {
  const { set, words } = useStore();
  const { rows, columns, squares, picked } = picture;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.current) bringIntoView(frame.current);
  }, [picked, rows === null]);
  const all = squares.flat();
  // One square takes the Tab key, and the arrows go on from it.
  const entry = all.find((square) => square.at === picked) ?? all[0];
  const button = (square: Square) => (
    <button
      class={`square ${square.kind} shade-${Math.min(square.moves, SHADES)}`}
      aria-label={`${square.at}: ${square.label}`}
      aria-pressed={square.at === picked}
      tabIndex={square === entry ? 0 : -1}
      onClick={({ detail }) => {
        set({ at: square.at, ...NO_MATCH });
        // The keyboard stays among the squares, to go on to the next.
        if (detail > 0) reveal(POSITION_CARD);
      }}
    >
      {square.label}
    </button>
  );
  if (!rows) {
    const widest = Math.max(...columns.labels.map((label) => label.length));
    return (
      <div class="strip" style={{ "--digits": widest }} onKeyDown={moveFocus}>
        {all.map((square, place) => (
          <div key={place}>
            <span aria-hidden="true">{columns.labels[place]}</span>
            {button(square)}
          </div>
        ))}
      </div>
    );
  }
  return (
    <>
      <small>
        ↓ {words.heap(rows.heap)}, → {words.heap(columns.heap)}
      </small>
      <div class="grid" ref={frame} style={{ "--columns": columns.labels.length + 1 }} onKeyDown={moveFocus}>
        <table>
          <thead>
            <tr>
              <td />
              {columns.labels.map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {squares.map((row, number) => (
              <tr key={number}>
                <th scope="row">{rows.labels[number]}</th>
                {row.map((square, place) => (
                  <td key={place}>{button(square)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

/** Scrolls the frame, and not the page, to the picked square if that is out of sight. */
function bringIntoView(frame: HTMLElement): void {
  const square = frame.querySelector('[aria-pressed="true"]')?.getBoundingClientRect();
  if (!square) return;
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  if (square.left < left || square.right > right) frame.scrollLeft += square.left - (left + right) / 2;
  if (square.top < top || square.bottom > bottom) frame.scrollTop += square.top - (top + bottom) / 2;
}

function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const tops = buttons.map((button) => button.getBoundingClientRect().top);
  const perRow = tops.filter((top) => top === tops[0]).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perRow, ArrowDown: perRow }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
}

function Pager({ axis: { heap, labels, earlier, later } }: { axis: Axis }) {
  const { set, words } = useStore();
  if (earlier === null && later === null) return null;
  const turnTo = (at: string | null, label: string) => (
    <button
      aria-disabled={at === null}
      onClick={() => {
        if (at !== null) set({ at, ...NO_MATCH });
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="row on-screen">
      {turnTo(earlier, `← ${words.earlier}`)}
      {turnTo(later, `${words.later} →`)}
      <small>
        {words.heap(heap)}: {labels[0]}…{labels.at(-1)}
      </small>
    </div>
  );
}
