// A board, on which a move is made by click, touch or keyboard.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Choices } from "../parts/Choices";
import type { Board as Grids, Choice, Rating, Totals } from "../solver/protocol";
import { useStore } from "../store";
import {
  beside,
  cellsOf,
  changes,
  coordinates,
  DOWN,
  LEFT,
  type Place,
  placeOf,
  RIGHT,
  type Step,
  UP,
} from "./cells";
import type { Look } from "./look";
import { Piece, Seeds } from "./Piece";
import { firstTargets, nextTargets, type Option, pieceAt, type Target, type Targets } from "./targets";

const ARROWS: Record<string, Step> = { ArrowUp: UP, ArrowDown: DOWN, ArrowLeft: LEFT, ArrowRight: RIGHT };
const SHORT_LIST = 8;
const NO_MOVES: Choice[] = [];

interface Props {
  board: Grids;
  look: Look;
  /** The cells that the last move changed, and those of a line that has won. */
  last: Place[];
  line: Place[];
  /** Drawn as the stores at the ends of two rows of pits. */
  totals: Totals | null;
  /** Those that can be made now. */
  moves: Choice[] | undefined;
  hasHints: boolean;
  onMove: (number: number, click: MouseEvent) => void;
}

/** What the clicks so far have picked, among these `moves`. */
interface Picked {
  moves: Choice[];
  places: Place[];
  options: Option[];
}

export function Board({ board, look, last, line, totals, moves = NO_MOVES, hasHints, onMove }: Props) {
  const { words, say } = useStore();
  const frame = useRef<HTMLDivElement>(null);
  const [lastPicked, setPicked] = useState<Picked>();
  const [pointed, setPointed] = useState<Place | number>();
  const [focused, setFocused] = useState<Place>();
  const picked = lastPicked?.moves === moves ? lastPicked : undefined;
  const cells = useMemo(() => cellsOf(board), [board]);
  const options = useMemo(
    () =>
      moves.flatMap((move, number) =>
        move.board ? { number, after: cellsOf(move.board), from: placeNamedBy(move) } : [],
      ),
    [moves],
  );
  const first = useMemo(() => firstTargets(cells, options, look), [cells, options, look]);
  const next = useMemo(() => picked && nextTargets(cells, picked.options, picked.places), [picked]);
  const shown = next ?? first;

  // All grids have cells of one size.
  const widest = Math.max(...board.map(({ columns }) => columns));
  const listed = picked && next ? unsettled(picked.options, next) : offBoard(moves, first, look);
  const areAllListed = !picked && listed.length === moves.length;
  const aimedAt =
    typeof pointed === "string"
      ? shown.get(pointed)?.options
      : options.filter(({ number }) => number === pointed);
  const preview = aimedAt?.length === 1 ? aimedAt[0]?.after : undefined;
  const affected = preview ? changes(cells, preview) : [];
  const entry =
    focused && cells.has(focused)
      ? focused
      : ([...shown].find(([, target]) => target.isHandle) ?? [...cells][0])?.[0];

  useLayoutEffect(() => {
    // Where no cell tells the picked moves apart, the keyboard goes on in their list.
    if (next?.size === 0) frame.current?.querySelector<HTMLElement>(".choices button")?.focus();
  }, [next]);

  const click = (place: Place, event: MouseEvent) => {
    if (event.detail > 1 && picked) return;
    const further = next?.get(place);
    const target = picked?.places.includes(place) ? undefined : (further ?? first.get(place));
    const [one, ...others] = target?.options ?? [];
    setPicked(undefined);
    if (!target || !one) return;
    if (others.every(({ number }) => isSameMove(moves[number], moves[one.number], !!totals)))
      onMove(one.number, event);
    else {
      const places = [...(further && picked ? picked.places : []), ...pieceAt(cells, place, look)];
      setPicked({ moves, places, options: target.options });
    }
  };
  const press = (event: KeyboardEvent, place: Place) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const nextGrid = placeOf(coordinates(place).grid + step[0] + step[1], 0, 0);
    const to = cells.has(beside(place, step)) ? beside(place, step) : nextGrid;
    frame.current?.querySelector<HTMLElement>(`[data-place="${to}"]`)?.focus();
  };

  const cell = (place: Place, text: string) => {
    const { grid, row, column } = coordinates(place);
    const surface = look.surfaces[grid] ?? "squares";
    const target = shown.get(place);
    const rating =
      hasHints && target?.isHandle && surface !== "figure" && !areAllListed
        ? bestOf(target, moves)
        : undefined;
    const coming = text === "" ? (preview?.get(place) ?? "") : "";
    const only = target?.options.length === 1 ? moves[target.options[0]?.number ?? 0] : undefined;
    const classes = {
      cell: true,
      odd: (row + column) % 2 === 1,
      handle: target?.isHandle,
      next: next?.get(place)?.isHandle,
      last: last.includes(place),
      won: line.includes(place),
      affected: affected.includes(place),
    };
    const name = surface === "figure" ? board[grid]?.name : words.cell(row + 1, column + 1);
    const about = [
      text || words.emptyCell,
      classes.last && words.lastMove,
      only && say(only.label),
      rating && say(rating.text),
    ];
    return (
      <button
        key={place}
        class={Object.entries(classes)
          .flatMap(([name, isOn]) => (isOn ? name : []))
          .join(" ")}
        data-place={place}
        data-text={text}
        aria-label={`${name ?? ""}: ${about.filter(Boolean).join(", ")}`}
        aria-disabled={!target && !first.has(place)}
        aria-pressed={picked?.places.includes(place) ? true : undefined}
        title={rating && say(rating.text)}
        tabIndex={place === entry ? 0 : -1}
        onClick={(event) => click(place, event)}
        onKeyDown={(event) => press(event, place)}
        onFocus={({ currentTarget }) => {
          setFocused(place);
          if (currentTarget.matches(":focus-visible")) setPointed(place);
        }}
        onBlur={() => setPointed(undefined)}
        onPointerEnter={({ pointerType }) => setPointed(pointerType === "mouse" ? place : undefined)}
        onPointerLeave={() => setPointed(undefined)}
      >
        <span key={text} class={coming ? "holder coming" : "holder"} style={{ "--row": row + 1 }}>
          <Piece
            text={text || coming}
            look={look}
            surface={surface}
            among={{ cells: (coming && preview) || cells, place }}
          />
        </span>
        {rating && (
          <span class={`badge ${rating.tone}`}>
            {rating.is_best && "★"}
            {rating.badge}
          </span>
        )}
      </button>
    );
  };

  return (
    <div
      class="table stack"
      ref={frame}
      onKeyDown={({ key }) => {
        if (key !== "Escape" || !picked) return;
        setPicked(undefined);
        frame.current?.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus();
      }}
    >
      <div class={moves.length > 0 ? "board live" : "board"} role="group" aria-label={words.board}>
        {board.map(({ name, rows, columns }, grid) => {
          const surface = look.surfaces[grid] ?? "squares";
          const stores = surface === "pits" && rows.length === 2 ? totals : null;
          const size = {
            "--rows": rows.length,
            "--columns": columns,
            "--across": widest + (stores ? 2 : 0),
          };
          return (
            <figure key={grid} class={surface} style={size}>
              <div class="surface">
                {stores && <Store count={stores.computer} name={words.computer} />}
                <div class="cells">
                  {rows.map((texts, row) =>
                    texts.map((text, column) => cell(placeOf(grid, row, column), text)),
                  )}
                </div>
                {stores && <Store count={stores.user} name={words.you} />}
              </div>
              {name && <figcaption>{name}</figcaption>}
            </figure>
          );
        })}
      </div>
      {listed.length > 0 && (
        <Choices
          moves={moves}
          listed={listed}
          hasHints={hasHints}
          onMove={onMove}
          onPoint={setPointed}
          isBrief
        />
      )}
    </div>
  );
}

/** The moves that are listed before any click: those that no cell of a picture stands for. */
function offBoard(moves: Choice[], targets: Targets, { surfaces }: Look): number[] {
  // Among several grids, it is not plain which cell to click.
  if (surfaces.length > 1 && moves.length <= SHORT_LIST) return [...moves.keys()];
  const pictured = [...targets].filter(([place]) => surfaces[coordinates(place).grid] !== "figure");
  const onBoard = new Set(pictured.flatMap(([, target]) => target.options.map(({ number }) => number)));
  return [...moves.keys()].filter((number) => !onBoard.has(number));
}

/** The picked moves, unless a second click can settle on any of them. */
function unsettled(options: Option[], next: Targets): number[] {
  const settling = [...next.values()].filter((target) => target.options.length === 1);
  const isSettled = (option: Option) => settling.some((target) => target.options.includes(option));
  return options.every(isSettled) ? [] : options.map(({ number }) => number);
}

/** The cell whose row and column end the name of a move, as in `FromTop(2, 0)`. */
function placeNamedBy({ label }: Choice): Place {
  const [row = -1, column = -1] = label.en.match(/\d+/g)?.slice(-2).map(Number) ?? [];
  return placeOf(0, row, column);
}

function Store({ count, name }: { count: string; name: string }) {
  return (
    <div class="store">
      <small>{name}</small>
      <Seeds count={Number(count)} />
    </div>
  );
}

/** Moves that lead to the same position need not be told apart, unless they may gain different amounts. */
function isSameMove(one: Choice | undefined, other: Choice | undefined, isScored: boolean): boolean {
  const isWorthTheSame = one?.rating ? one.rating.merit === other?.rating?.merit : !isScored;
  return one?.position === other?.position && isWorthTheSame;
}

/** The value of a cell is that of the best move that it leads to. */
function bestOf({ options }: Target, moves: Choice[]): Rating | undefined {
  const ratings = options.flatMap(({ number }) => moves[number]?.rating ?? []);
  return ratings.sort(
    (one, other) => Number(other.is_best) - Number(one.is_best) || other.merit - one.merit,
  )[0];
}
