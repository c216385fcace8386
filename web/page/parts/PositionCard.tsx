// One position, which is either explained or played.

import type { ComponentChildren } from "preact";
import { NO_MATCH } from "../state";
import { useStore } from "../store";
import { Segments, VERBATIM } from "./controls";
import { newMatch } from "./match";

export const POSITION_CARD = "position";

interface Props {
  /** What stands for the position while none is typed. */
  fallback: string;
  /** The name of what is shown in place of play. */
  explanation: string;
  children: ComponentChildren;
}

export function PositionCard({ fallback, explanation, children }: Props) {
  const { state, set, type, words } = useStore();
  return (
    <section class="card stack" id={POSITION_CARD} tabIndex={-1} aria-label={words.position}>
      <div class="row spread">
        <h2>
          <label for="at">{words.position}</label>
          <span class="on-paper"> {state.at.trim() || fallback}</span>
        </h2>
        <input
          {...VERBATIM}
          id="at"
          name="at"
          value={(state.at || fallback).trimStart()}
          placeholder={fallback}
          // A blank keeps the fallback out of a field that the user has just emptied.
          onInput={(event) => type({ at: event.currentTarget.value || " ", ...NO_MATCH })}
        />
        <Segments
          label={words.whatToShow}
          options={{ "": explanation, yes: words.play }}
          chosen={state.play && "yes"}
          onChoose={(play) => set({ play, ...(state.choices === "" && newMatch()) })}
        />
      </div>
      {children}
    </section>
  );
}
