// How a game's board is drawn. No clause says so: it is read from the boards of some random play.

import type { Board } from "../solver/protocol";
import {
  beside,
  type Cells,
  cellsOf,
  changes,
  DOWN,
  isFigure,
  isMark,
  isNumber,
  placesOf,
  RIGHT,
  runFrom,
} from "./cells";

/**
 * - `figure`: one value.
 * - `rack`: pieces fall to the bottom of a column.
 * - `tiles`: the same numbers change places.
 * - `pits`: one or two rows of small counts.
 * - `chequered`: it has chessmen.
 */
export type Surface = "figure" | "rack" | "tiles" | "pits" | "chequered" | "squares";

export interface Look {
  /** That of each grid. */
  surfaces: Surface[];
  /** In the order of their colours. */
  marks: string[];
  /** The marks whose cells are one long piece, such as a car. */
  blocks: string[];
  /** Whether a move begins at the cell whose row and column end its name. */
  picksUp?: boolean;
}

export const CHESSMAN = /^[♔-♟]$/;
const MOST_IN_A_PIT = 99;

export function lookOf(plays: Board[][]): Look {
  const boards = plays.flat().map(cellsOf);
  const marks = [...new Set(boards.flatMap((cells) => [...cells.values()].filter(isMark)))];
  const blocks = marks.filter(
    (mark) => /^\p{L}/u.test(mark) && boards.length > plays.length && isBlock(mark, boards),
  );
  const surfaces = (plays[0]?.[0] ?? []).map((grid, number) => {
    if (isFigure(grid)) return "figure";
    const playsOnGrid = plays.map((play) => play.map((board) => cellsOf(board.slice(number, number + 1))));
    return surfaceOf(playsOnGrid, grid.rows.length);
  });
  return { surfaces, marks: blocks.length > 0 ? marks.sort() : marks, blocks };
}

function isBlock(mark: string, boards: Cells[]): boolean {
  const length = placesOf(boards[0] ?? new Map<string, string>(), mark).length;
  return boards.every((cells) => {
    const [first, ...others] = placesOf(cells, mark);
    if (first === undefined || length < 2 || others.length + 1 !== length) return false;
    return [RIGHT, DOWN].some((way) => runFrom(cells, first, way).length === length);
  });
}

function surfaceOf(plays: Cells[][], height: number): Surface {
  const contents = plays.flat().map((cells) => [...cells.values()].filter((text) => text !== ""));
  const texts = contents.flat();
  if (texts.some((text) => CHESSMAN.test(text))) return "chequered";
  if (texts.length === 0) return "squares";
  if (!texts.every(isNumber)) return height > 2 && plays.every(piecesFall) ? "rack" : "squares";
  if (new Set(contents.map((numbers) => numbers.sort().join())).size === 1) return "tiles";
  const areCounts = texts.every((text) => Number(text) >= 0 && Number(text) <= MOST_IN_A_PIT);
  return areCounts && texts.some((text) => Number(text) > 1) && height <= 2 ? "pits" : "squares";
}

/** Whether each move fills one cell, which has no free one under it. */
function piecesFall(play: Cells[]): boolean {
  return play.every((after, ply) => {
    const before = play[ply - 1];
    if (!before) return true;
    const [place, ...others] = changes(before, after);
    if (place === undefined || others.length > 0) return false;
    return before.get(place) === "" && before.get(beside(place, DOWN)) !== "";
  });
}

/** The marks that the move from `before` to `after` puts on the board, beyond those that it only shifts. */
export function addedMarks(before: Cells, after: Cells, look: Look): string[] {
  return look.marks.filter((mark) => placesOf(after, mark).length > placesOf(before, mark).length);
}
