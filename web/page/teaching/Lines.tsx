// Reasoning: sentences, and below them the moves that prove them.

import type { Line } from "../solver/protocol";
import { useStore } from "../store";

/** Numbers and letters joined by signs, which no line should break. Long sets have commas, and may. */
const FORMULA = /([(\dA-Z]+\)?(?: [+−·:=≈≥≤<>] [(\dA-Z]+\)?)+)/;

export function Lines({ lines }: { lines: Line[] }) {
  const { say } = useStore();
  return (
    <div class="lines">
      {lines.map(({ depth, text }, number) => (
        <p key={number} data-depth={depth}>
          {say(text)
            .split(FORMULA)
            .map((piece, at) => (at % 2 === 1 ? <span key={at}>{piece}</span> : piece))}
        </p>
      ))}
    </div>
  );
}
