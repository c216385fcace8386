// Which moves a click on a cell means. All that is known of a move is the cells that it changes.

import { type Cells, changes, coordinates, isNumber, type Place, placesOf } from "./cells";
import type { Look } from "./look";

/** A move's number, and the board after it. */
export interface Option {
  number: number;
  after: Cells;
  /** Where it begins, in a game whose pieces are picked up. */
  from: Place;
}

export interface Target {
  /** A click keeps these. If it is one, it is made. */
  options: Option[];
  /** Whether the cell stands for them, and so shows their value. Another cell only leads to them. */
  isHandle: boolean;
}

export type Targets = Map<Place, Target>;

/** The cells of the piece at `place`. */
export function pieceAt(cells: Cells, place: Place, look: Look): Place[] {
  const mark = cells.get(place) ?? "";
  return look.blocks.includes(mark) ? placesOf(cells, mark) : [place];
}

/** For a first click. A move is taken hold of where it empties a cell, or else where it fills one, or else lessens one. */
export function firstTargets(cells: Cells, options: Option[], look: Look): Targets {
  if (look.picksUp) {
    const origins = new Set(options.map(({ from }) => from));
    return new Map(
      [...origins].map((place) => [
        place,
        { options: options.filter(({ from }) => from === place), isHandle: true },
      ]),
    );
  }
  const handles = options.map(({ after }) => {
    const changed = changes(cells, after);
    const emptied = changed.filter((place) => isLessened(cells.get(place) ?? "", after.get(place) ?? ""));
    const left = emptied.filter((place) => ["", "0"].includes(after.get(place) ?? ""));
    const filled = changed.filter((place) => cells.get(place) === "");
    const taken = [left, filled, emptied, changed].find((places) => places.length > 0) ?? [];
    return [...new Set(taken.flatMap((place) => pieceAt(cells, place, look)))];
  });
  const targets = share(options, handles);
  for (const [place, target] of [...targets]) {
    if (look.surfaces[coordinates(place).grid] !== "rack") continue;
    for (const other of columnOf(cells, place)) {
      if (other !== place) targets.set(other, { ...target, isHandle: false });
    }
  }
  for (const [place, text] of cells) {
    // A count may change in passing, as one does that is sown into.
    if (isNumber(text) || targets.has(place)) continue;
    const changing = options.filter(({ after }) => (after.get(place) ?? "") !== text);
    if (changing.length > 0) targets.set(place, { options: changing, isHandle: false });
  }
  return targets;
}

/** For a further click, once those on `picked` have left several `options`: the cells that tell them apart. */
export function nextTargets(cells: Cells, options: Option[], picked: Place[]): Targets {
  const handles = options.map(({ after }) =>
    changes(cells, after).filter((place) => !picked.includes(place)),
  );
  const targets = [...share(options, handles)];
  return new Map(targets.filter(([, target]) => target.options.length < options.length));
}

function isLessened(before: string, after: string): boolean {
  return isNumber(before) && isNumber(after) ? BigInt(after) < BigInt(before) : before !== "";
}

function columnOf(cells: Cells, place: Place): Place[] {
  const { grid, column } = coordinates(place);
  return [...cells.keys()].filter((other) => {
    const at = coordinates(other);
    return at.grid === grid && at.column === column;
  });
}

/**
 * Gives each cell to the moves that have it among their `handles`. A move with a cell to itself needs no other, so it
 * gives those up, which may leave another move with one to itself. That is how a click on a square of Chomp means the
 * bite with its corner there, and one ahead of a car the slide that just reaches it.
 */
function share(options: Option[], handles: Place[][]): Targets {
  const targets: Targets = new Map();
  let waiting = options.map((option, at) => ({ option, places: handles[at] ?? [] }));
  for (;;) {
    const claims = new Map<Place, Option[]>();
    for (const { option, places } of waiting) {
      for (const place of places) claims.set(place, (claims.get(place) ?? []).concat(option));
    }
    const lone = [...claims].filter(([, claimants]) => claimants.length === 1);
    const settled = lone.length > 0 ? lone : [...claims];
    // Of the cells that mean the same moves the last stands for them, being the nearest to the user.
    const meaning = (claimants: Option[]) => claimants.map(({ number }) => number).join();
    const last = new Map(settled.map(([place, claimants]) => [meaning(claimants), place]));
    for (const [place, claimants] of settled) {
      targets.set(place, { options: claimants, isHandle: last.get(meaning(claimants)) === place });
    }
    if (lone.length === 0) return targets;
    waiting = waiting.filter(({ option }) => !last.has(meaning([option])));
  }
}
