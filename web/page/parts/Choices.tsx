// Moves as a list of buttons.

import type { Choice } from "../solver/protocol";
import { useStore } from "../store";

interface Props {
  moves: Choice[];
  /** The numbers of those to show. */
  listed: number[];
  hasHints: boolean;
  /** Beside a board, which shows where each leads, and has a key to the hints. */
  isBrief?: boolean;
  onMove: (number: number, click: MouseEvent) => void;
  onPoint?: (number: number | undefined) => void;
}

export function Choices({ moves, listed, hasHints, isBrief, onMove, onPoint }: Props) {
  const { words, say } = useStore();
  return (
    <div class="choices" role="group" aria-label={words.moves}>
      {listed.map((number) => {
        const move = moves[number];
        if (!move) return null;
        const rating = hasHints ? move.rating : null;
        return (
          <button
            key={number}
            class={rating?.tone}
            title={isBrief && rating ? say(rating.text) : undefined}
            onClick={(click) => onMove(number, click)}
            onPointerEnter={() => onPoint?.(number)}
            onPointerLeave={() => onPoint?.(undefined)}
            onFocus={() => onPoint?.(number)}
            onBlur={() => onPoint?.(undefined)}
          >
            <b>{say(move.label)}</b> {!isBrief && <span class="position">→ {move.position}</span>}
            {rating && (
              <small>
                {rating.is_best && <Star />} {isBrief ? rating.badge : say(rating.text)}
              </small>
            )}
          </button>
        );
      })}
    </div>
  );
}

export function Star() {
  const { words } = useStore();
  return (
    <span class="best" role="img" aria-label={words.best} title={words.best}>
      ★
    </span>
  );
}
