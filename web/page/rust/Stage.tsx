// A match on the board: whose turn it is, each move as it is made, and at the end who has won and why.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { cellsOf, changes, longestRun, type Place } from "../board/cells";
import { addedMarks, type Look } from "../board/look";
import { Piece } from "../board/Piece";
import { newMatch, type Playing } from "../parts/match";
import { Outcome, Prose } from "../parts/Outcome";
import { Controls, History, Status } from "../parts/Play";
import { reveal } from "../parts/scrolling";
import type { Board as Grids, Match, Outline, Totals } from "../solver/protocol";
import { useStore } from "../store";
import type { About } from "./about";
import { ARENA } from "./Moves";

/** How long each move stays on the board before the computer's next. */
const MOVE_MS = 650;
/** A search for a move, with hints, is over by then. */
const THINKING_MS = 4000;
const LEAST_LINE = 3;

interface Props {
  outline: Outline;
  about: About | undefined;
  look: Look;
  /** The game's first board, which stands until the match is known. */
  opening: Grids;
  playing: Playing;
  isSearched: boolean;
}

/** The number of the frame to show. Just after a move by the user it steps through the computer's replies. */
function useFrame(match: Match | undefined): number {
  const last = (match?.frames.length ?? 1) - 1;
  const [shown, setShown] = useState({ match, frame: last });
  const isReply = match !== undefined && shown.match?.made === match.made - 1;
  const isStill = !isReply || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const frame = shown.match === match ? shown.frame : isStill ? last : Math.min(1, last);
  useEffect(() => {
    setShown({ match, frame });
    if (frame === last) return;
    const timer = setTimeout(() => setShown({ match, frame: frame + 1 }), MOVE_MS);
    return () => clearTimeout(timer);
  }, [match, frame]);
  return frame;
}

/** The line that the last move has made, if the board had none as long. */
function winningLine({ frames, ending }: Match, look: Look): Place[] {
  const [before, after] = frames.slice(-2).map(({ board }) => longestRun(cellsOf(board)));
  if (!before || !after || ending?.tone === "plain" || frames[0]?.totals || look.blocks.length > 0) return [];
  return after.length >= LEAST_LINE && after.length > before.length ? after : [];
}

/** The mark that the user's moves put on the board, and the other one, where there are two. */
function marksOfSides({ frames, moves, made }: Match, look: Look): (string | undefined)[] {
  const [before, after] =
    made > 0 ? [frames[0]?.board, frames[1]?.board] : [frames.at(-1)?.board, moves[0]?.board];
  const added =
    before && after && look.marks.length === 2 ? addedMarks(cellsOf(before), cellsOf(after), look) : [];
  return added.length === 1 ? [added[0], look.marks.find((mark) => mark !== added[0])] : [];
}

/** A game that is scored only at its end has no totals worth showing. */
function hasGains(totals: Totals | null | undefined): boolean {
  return !!totals && (totals.user !== "0" || totals.computer !== "0");
}

export function Stage({ outline, about, look, opening, playing, isSearched }: Props) {
  const { words, say } = useStore();
  const { job, pending, hasHints, move } = playing;
  const match = job.value;
  const number = useFrame(match);
  const frame = match?.frames[number];
  const awaited = (match?.frames.length ?? 1) - 1 - number;
  // While the computer thinks, the user's move is on the board already.
  const ahead = pending === undefined ? null : match?.moves[pending]?.board;
  const board = ahead ?? frame?.board ?? opening;
  const before = ahead ? frame?.board : match?.frames[number - 1]?.board;
  const last = useMemo(() => (before ? changes(cellsOf(board), cellsOf(before)) : []), [board, before]);
  const isSettled = match !== undefined && awaited === 0 && pending === undefined;
  const ending = isSettled ? match.ending : null;
  const line = match && ending ? winningLine(match, look) : [];
  const history = match?.history.slice(0, match.history.length - awaited) ?? [];
  const latest = history.at(-1);
  useEffect(() => {
    if (ending) reveal(ARENA);
  }, [ending === null]);
  return (
    <div class="stage stack" aria-busy={awaited > 0}>
      <Status match={match} class={ending ? `ending ${ending.tone}` : ""}>
        {match && ending ? (
          <Ending match={match} line={line} outline={outline} about={about} />
        ) : (
          match && (
            <>
              <b>{isSettled ? words.yourMove : words.computersMove}</b>
              <Sides match={match} totals={frame?.totals ?? null} look={look} isAlone={outline.solitaire} />
              <small class="latest">
                {latest && !ahead && `${latest.is_users ? words.you : words.computer}: ${say(latest.label)}`}
                {latest?.thought && !ahead && ` (${say(latest.thought)})`}
              </small>
            </>
          )
        )}
      </Status>
      <Board
        {...{ board, look, last, line, hasHints }}
        totals={outline.solitaire ? null : (frame?.totals ?? null)}
        moves={isSettled && !ending ? match.moves : undefined}
        onMove={move}
      />
      <Outcome job={job} quietMs={THINKING_MS}>
        {({ unlisted }) => unlisted > 0 && <p>{words.andMore(unlisted)}</p>}
      </Outcome>
      {hasHints && !ending && (
        <small class="key">
          {words.hintKeys[outline.unit]} {isSearched && words.searchKey}
        </small>
      )}
      <Controls playing={playing} isAlone={outline.solitaire} />
      <History steps={history} />
    </div>
  );
}

function Sides(props: { match: Match; totals: Totals | null; look: Look; isAlone: boolean }) {
  const { words } = useStore();
  const { match, totals, look, isAlone } = props;
  if (isAlone) return <p class="sides">{totals ? words.total(totals.user) : words.movesMade(match.made)}</p>;
  const marks = marksOfSides(match, look);
  const surface = look.surfaces.find((surface) => surface !== "figure") ?? "squares";
  const scores = hasGains(totals) ? [totals?.user, totals?.computer] : [];
  return (
    <p class="sides">
      {[words.you, words.computer].map((name, side) => {
        const mark = marks[side];
        const detail = scores[side] ?? (mark ? undefined : match.players?.[side]);
        if (!mark && !detail) return null;
        return (
          <span key={side}>
            {mark && (
              <span class="sample" role="img" aria-label={mark}>
                <Piece text={mark} look={look} surface={surface} />
              </span>
            )}
            {name} {detail && <b>{detail}</b>}
          </span>
        );
      })}
    </p>
  );
}

/** The arms of `ends`, but for those whose verdict names another result. */
function fittingRules(ends: string[], { ending, players }: Match): string[] {
  const winner = ending?.tone === "plain" ? "Draw" : players?.[ending?.tone === "win" ? 0 : 1];
  const names = ["Draw", ...(players ?? [])];
  const fitting = ends.filter((rule) => {
    const named = /(?:=> |Wins\((?:\w+::)*)(\w+)\)?$/.exec(rule)?.[1] ?? "";
    return named === winner || !names.includes(named);
  });
  return fitting.length > 0 ? fitting : ends;
}

function Ending(props: { match: Match; line: Place[]; outline: Outline; about: About | undefined }) {
  const { set, words, say } = useStore();
  const { match, line, outline, about } = props;
  const { ending } = match;
  if (!ending) return null;
  const rules = fittingRules(outline.ends, match);
  const byRule = about?.end ? say(about.end) : words.endedBy(rules.map((rule) => `\`${rule}\``));
  const causes = {
    rule: line.length > 0 ? words.inALine(line.length) : byRule,
    "user stuck": ending.tone === "plain" ? words.noMoveIsLeft : words.userIsStuck,
    "computer stuck": ending.tone === "plain" ? words.noMoveIsLeft : words.computerIsStuck,
    endless: words.endless,
  };
  const totals = !outline.solitaire && hasGains(match.frames.at(-1)?.totals) ? ending.totals : null;
  return (
    <>
      <p>
        <b>{say(ending.text)}</b> <Prose text={causes[ending.cause]} /> {totals && words.finalTotals(totals)}{" "}
        {ending.slip && ending.tone !== "win" && <span class="faint">{say(ending.slip)}</span>}
      </p>
      <button onClick={() => set(newMatch())}>{words.playAgain}</button>
    </>
  );
}
