// Games in Rust: a board to play on, all that solving gives, and the description that both come from.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Limits } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { toJson } from "../solver/client";
import { useLoneJob } from "../solver/hooks";
import type { Game, Outline, Problem } from "../solver/protocol";
import { limitsOf, NO_SETTINGS } from "../state";
import { useStore } from "../store";
import { ABOUT } from "./about";
import type { Editor } from "./editor";
import { Examples, Template } from "./Examples";
import { Heading, settingsOf } from "./Heading";
import { Solved } from "./Solved";
import { Source } from "./Source";

function described(text: string, game: string): Game {
  return { source: { file: { name: "#[game]", text, game: game || null } } };
}

/** Tells a game from any other that its positions and params cannot be meant for. */
function signatureOf(outline: Outline | undefined): string {
  return outline ? `${outline.name}(${outline.fields.join()})` : "";
}

export function Rust() {
  const { state, settled, set } = useStore();
  const editor = useRef<Editor>(null);
  const [faults, setFaults] = useState<Problem[]>([]);
  const locate = (offset: number) => editor.current?.goTo(offset);

  const isBlank = settled.code.trim() === "";
  const checking = useLoneJob(described(settled.code, settled.game), isBlank ? null : { kind: "outline" });
  const signature = signatureOf(checking.value);
  const owner = settled["typed-for"];
  const isAnother = !checking.isBusy && signature !== "" && owner !== "" && owner !== signature;
  useLayoutEffect(() => {
    if (isAnother) set(NO_SETTINGS);
  }, [isAnother]);

  const about = ABOUT[EXAMPLES.find(({ code }) => code === settled.code)?.name ?? ""];
  const solved = (outline: Outline) => {
    if (checking.isBusy || isAnother) return <div class="card arena" />;
    const game = {
      ...described(settled.code, outline.name),
      set: settingsOf(outline, settled.set),
      ...limitsOf(settled),
    };
    // With another key nothing is left of the game before.
    return <Solved key={toJson(game)} {...{ game, outline, about, locate }} onFaults={setFaults} />;
  };
  const hasSettings = state.set !== "" || state.at !== "";
  return (
    <main class="rust">
      <Examples />
      <div class="results stack">
        {isBlank && <Template />}
        <Outcome job={checking} onLocate={locate}>
          {(outline) => (
            <>
              <Heading outline={outline} about={checking.isBusy ? undefined : about} />
              {solved(outline)}
              <Limits />
            </>
          )}
        </Outcome>
      </div>
      <Source
        editor={editor}
        problems={[...checking.problems, ...faults]}
        owner={hasSettings ? state["typed-for"] || signature : ""}
      />
    </main>
  );
}
