// What stands in a cell. Pieces differ in shape or letter as well as in colour.

import { beside, type Cells, DOWN, isNumber, LEFT, type Place, RIGHT, UP } from "./cells";
import { CHESSMAN, type Look, type Surface } from "./look";

const COLOURS = 8;
const NAMED_COLOUR = /^(white|black|red|yellow)$/i;
const SHAPES: Record<string, string> = {
  X: "cross",
  O: "ring",
  o: "stone",
  "*": "stone",
  "●": "stone",
  "|": "pin",
  "#": "slab",
  "■": "slab",
  "█": "slab",
};
const SIDES = { up: UP, down: DOWN, left: LEFT, right: RIGHT };
/** More seeds than this are only counted. */
const MOST_SEEDS = 30;
const GOLDEN_ANGLE = 137.5;
/** The black chessmen follow the white ones in Unicode. Theirs are the solid shapes, which can be painted. */
const CHESS_KINDS = 6;
const AS_TEXT = "\ufe0e";

interface Props {
  text: string;
  look: Look;
  surface: Surface;
  /** Where it stands, so that a block can join its neighbours. */
  among?: { cells: Cells; place: Place };
}

export function Piece({ text, look, surface, among }: Props) {
  if (text === "") return null;
  if (surface === "figure") return <span class="number">{text}</span>;
  if (isNumber(text)) {
    if (surface === "pits") return <Seeds count={Number(text)} />;
    if (surface === "tiles") return text === "0" ? null : <span class="piece tile">{text}</span>;
    return <span class={text.length > 2 ? "number long" : "number"}>{text}</span>;
  }
  if (CHESSMAN.test(text)) {
    const isWhite = text < "♚";
    const solid = isWhite ? String.fromCharCode(text.charCodeAt(0) + CHESS_KINDS) : text;
    return <span class={isWhite ? "piece chessman white" : "piece chessman black"}>{solid + AS_TEXT}</span>;
  }
  const rank = look.marks.includes(text) ? look.marks.indexOf(text) : (text.codePointAt(0) ?? 0);
  // The first colour is the first mark's alone.
  const colour = NAMED_COLOUR.test(text)
    ? text.toLowerCase()
    : `colour-${rank && 1 + ((rank - 1) % (COLOURS - 1))}`;
  if (among && look.blocks.includes(text)) {
    const joins = Object.entries(SIDES).filter(
      ([, step]) => among.cells.get(beside(among.place, step)) === text,
    );
    const sides = joins.map(([side]) => side);
    const isHead = !sides.includes("up") && !sides.includes("left");
    return <span class={`piece block ${colour} ${sides.join(" ")}`}>{isHead && text}</span>;
  }
  const shape = surface === "rack" ? undefined : SHAPES[text];
  if (shape) return <span class={`piece ${shape} ${colour}`} />;
  if (!/^[\p{L}\p{N}]/u.test(text)) return <span class="piece glyph">{text}</span>;
  return <span class={`piece disc ${colour}`}>{shortName(text, look.marks)}</span>;
}

/** As few of its first letters as tell it from the other marks. */
function shortName(text: string, marks: string[]): string {
  const letters = Array.from(text);
  const starts = letters.map((_, last) => letters.slice(0, last + 1).join(""));
  return starts.find((start) => !marks.some((mark) => mark !== text && mark.startsWith(start))) ?? text;
}

/** A count, and that many seeds, set like those of a sunflower. */
export function Seeds({ count }: { count: number }) {
  const shown = count > MOST_SEEDS ? 0 : count;
  return (
    <>
      <span class="seeds" style={{ "--spread": 1 / Math.sqrt(Math.max(shown, 6)) }}>
        {Array.from({ length: shown }, (_, seed) => (
          <i key={seed} style={{ "--turn": `${seed * GOLDEN_ANGLE}deg`, "--out": Math.sqrt(seed + 0.4) }} />
        ))}
      </span>
      <span class="count">{count}</span>
    </>
  );
}
