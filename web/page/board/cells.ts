// A board as cells that can be compared from one position to the next.

import type { Board, Grid } from "../solver/protocol";

/** A cell's grid, row and column, as in `0.2.3`. It names the same place on boards of any size. */
export type Place = string;
/** What each cell holds. */
export type Cells = Map<Place, string>;
export type Step = [rows: number, columns: number];

export const UP: Step = [-1, 0];
export const DOWN: Step = [1, 0];
export const LEFT: Step = [0, -1];
export const RIGHT: Step = [0, 1];

export function placeOf(grid: number, row: number, column: number): Place {
  return [grid, row, column].join(".");
}

export function coordinates(place: Place): { grid: number; row: number; column: number } {
  const [grid = 0, row = 0, column = 0] = place.split(".").map(Number);
  return { grid, row, column };
}

export function beside(place: Place, [rows, columns]: Step): Place {
  const { grid, row, column } = coordinates(place);
  return placeOf(grid, row + rows, column + columns);
}

export function cellsOf(board: Board): Cells {
  return new Map(
    board.flatMap(({ rows }, grid) =>
      rows.flatMap((cells, row) => cells.map((text, column) => [placeOf(grid, row, column), text] as const)),
    ),
  );
}

/** Whether it is a lone value, such as a field that is no array. */
export function isFigure({ rows, columns }: Grid): boolean {
  return rows.length === 1 && columns === 1;
}

export function isNumber(text: string): boolean {
  return /^-?\d+$/.test(text);
}

/** Whether it is a piece, and neither a number nor nothing. */
export function isMark(text: string): boolean {
  return text !== "" && !isNumber(text);
}

/** The places of `before` that hold something else `after`. */
export function changes(before: Cells, after: Cells): Place[] {
  return [...before].filter(([place, text]) => text !== (after.get(place) ?? "")).map(([place]) => place);
}

export function placesOf(cells: Cells, mark: string): Place[] {
  return [...cells].filter(([, text]) => text === mark).map(([place]) => place);
}

/** The straight run of equal cells that begins at `place`. */
export function runFrom(cells: Cells, place: Place, step: Step): Place[] {
  const run = [];
  for (let next = place; cells.get(next) === cells.get(place); next = beside(next, step)) run.push(next);
  return run;
}

/** The longest run of one mark, in any of the four directions. */
export function longestRun(cells: Cells): Place[] {
  const ways: Step[] = [RIGHT, DOWN, [1, 1], [1, -1]];
  let longest: Place[] = [];
  for (const [place, text] of cells) {
    for (const way of isMark(text) ? ways : []) {
      const run = runFrom(cells, place, way);
      if (run.length > longest.length) longest = run;
    }
  }
  return longest;
}
