// One game with its params: a match on its board, the value of the match's position, and its counts.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { lookOf } from "../board/look";
import { useMatch } from "../parts/match";
import { Outcome } from "../parts/Outcome";
import { useJob, useSolver } from "../solver/hooks";
import type { Game, Outline, Problem } from "../solver/protocol";
import { useStore } from "../store";
import type { About } from "./about";
import { Download, Figures } from "./Counts";
import { Analysis, ARENA } from "./Moves";
import { Stage } from "./Stage";

interface Props {
  game: Game;
  outline: Outline;
  about: About | undefined;
  locate: (offset: number) => void;
  /** Hears of the mistakes that only solving finds. */
  onFaults: (faults: Problem[]) => void;
}

export function Solved({ game, outline, about, locate, onFaults }: Props) {
  const { settled, words } = useStore();
  const solver = useSolver(game);
  const opening = useJob(solver, { kind: "opening", at: (!game.set?.length && about?.start) || null });
  const solving = useJob(
    solver,
    opening.value ? { kind: "counts", is_large: about?.isLarge ?? false } : null,
  );
  const counts = solving.isBusy ? undefined : solving.value;
  const at = counts && opening.value ? settled.at.trim() || opening.value.at : null;
  const isSearched = counts?.is_searched ?? false;
  const playing = useMatch(solver, at, outline.solitaire);
  const look = useMemo(
    () => ({ ...lookOf(opening.value?.plays ?? []), picksUp: about?.picksUp ?? false }),
    [opening.value],
  );

  const faults = [opening, solving, playing.job].flatMap(({ problems }) => problems);
  useLayoutEffect(() => {
    onFaults(faults);
    return () => onFaults([]);
  }, [JSON.stringify(faults)]);

  const first = opening.value?.plays[0]?.[0];
  const match = playing.job.value;
  const isLeft = playing.job.isBusy && settled.choices === "";
  return (
    <>
      <section class="card stack arena" id={ARENA}>
        <Outcome<unknown> job={opening.value ? solving : opening} onLocate={locate}>
          {() => null}
        </Outcome>
        {first && <Stage {...{ outline, about, look, playing, isSearched }} opening={first} />}
      </section>
      {at !== null && (
        <Analysis
          {...{ solver, outline, isSearched }}
          at={match && match.history.length > 0 && !isLeft ? match.position : at}
        />
      )}
      {counts && (
        <section class="card stack">
          <h2>{words.allPositions}</h2>
          {isSearched ? (
            <p>{words.searched}</p>
          ) : (
            <>
              <Figures counts={counts} />
              <Download solver={solver} name={outline.name} />
            </>
          )}
        </section>
      )}
    </>
  );
}
