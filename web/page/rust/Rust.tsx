// For programmers: a description on one side, and all that solving it gives on the other.

import { useRef } from "preact/hooks";
import { Limits, VERBATIM } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { Play } from "../parts/Play";
import { PositionCard } from "../parts/PositionCard";
import { useJob, useLoneJob, useSolver } from "../solver/hooks";
import type { Game, Outline } from "../solver/protocol";
import { limitsOf, NO_MATCH, NO_POSITION } from "../state";
import { useStore } from "../store";
import { Download, Figures } from "./Counts";
import type { Editor } from "./editor";
import { Moves } from "./Moves";
import { Source } from "./Source";

function described(text: string, game: string): Game {
  return { source: { file: { name: "game.rs", text, game: game || null } } };
}

/** The value that the lines `set` give the param `name`. */
function valueIn(set: string, name: string): string {
  const line = set.split("\n").find((line) => line.startsWith(`${name}=`));
  return line?.slice(name.length + 1) ?? "";
}

/** `name=value` for each of the game's params that has a value. */
function settings({ params }: Outline, valueOf: (name: string) => string): string[] {
  return params.filter(({ name }) => valueOf(name) !== "").map(({ name }) => `${name}=${valueOf(name)}`);
}

export function Rust() {
  const { settled, words } = useStore();
  const editor = useRef<Editor>(null);
  const locate = (offset: number) => editor.current?.goTo(offset);

  const checking = useLoneJob(described(settled.code, settled.game), { kind: "outline" });
  const outline = checking.value;
  const set = outline ? settings(outline, (name) => valueIn(settled.set, name).trim()) : [];
  const solver = useSolver({ ...described(settled.code, outline?.name ?? ""), set, ...limitsOf(settled) });
  const solving = useJob(solver, outline && !checking.isBusy ? { kind: "counts" } : null);
  const sample = solving.value?.sample ?? "";
  const at = settled.at.trim() || sample;
  return (
    <main class="rust">
      <Source editor={editor} problems={[...checking.problems, ...solving.problems]} />
      <div class="results stack">
        <Outcome job={checking} onLocate={locate}>
          {(outline) => (
            <section class="card stack">
              <Heading outline={outline} />
              <Params outline={outline} />
              <Outcome job={solving} onLocate={locate}>
                {(counts) => (
                  <>
                    <Figures counts={counts} />
                    <Download solver={solver} name={outline.name} />
                  </>
                )}
              </Outcome>
              <Limits />
            </section>
          )}
        </Outcome>
        {outline && solving.value && !solving.isBusy && (
          <PositionCard
            fallback={sample}
            hint={outline.fields.join(", ")}
            explanation={outline.splits ? null : words.valueAndMoves}
          >
            {settled.play && !outline.splits ? (
              <Play solver={solver} at={at} isAlone={outline.solitaire} />
            ) : (
              <Moves solver={solver} at={at} />
            )}
          </PositionCard>
        )}
      </div>
    </main>
  );
}

function Heading({ outline }: { outline: Outline }) {
  const { set, words, say } = useStore();
  return (
    <>
      <div class="row spread">
        <h2 class="position">{outline.name}</h2>
        {outline.games.length > 1 && (
          <select
            aria-label={words.game}
            value={outline.name}
            onChange={(event) => set({ game: event.currentTarget.value, set: "", ...NO_POSITION })}
          >
            {outline.games.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      {outline.notes.map((note) => (
        <p class="note" key={note.en}>
          {say(note)}
        </p>
      ))}
    </>
  );
}

function Params({ outline }: { outline: Outline }) {
  const { state, type, words } = useStore();
  if (outline.params.length === 0) return null;
  const change = (changed: string, value: string) => {
    const lines = settings(outline, (name) => (name === changed ? value : valueIn(state.set, name)));
    type({ set: lines.join("\n"), ...NO_MATCH });
  };
  return (
    <div class="params" role="group" aria-label={words.params}>
      {outline.params.map((param) => (
        <label class="field" key={param.name}>
          <span class="position">
            {param.name}
            <span class="faint">: {param.type}</span>
          </span>
          <input
            {...VERBATIM}
            name={`set ${param.name}`}
            value={valueIn(state.set, param.name)}
            placeholder={param.default ?? ""}
            onInput={(event) => change(param.name, event.currentTarget.value)}
          />
        </label>
      ))}
    </div>
  );
}
