// The sentences of a task that did not get into the form. They stay in view, since the answers may hang on them.

import { Check } from "../parts/controls";
import type { Game } from "../solver/protocol";
import { useStore } from "../store";
import { ToRust } from "./Answers";

export function Unread({ game }: { game: Game }) {
  const { state, set, words } = useStore();
  return (
    <section class="card stack unread">
      <h2>{words.unread}</h2>
      <div class="problem">
        {state.unread.split("\n").map((sentence) => (
          <blockquote lang="ru" key={sentence}>
            {sentence}
          </blockquote>
        ))}
      </div>
      <p>{state.vouched ? words.answersAreTheForms : words.answersWait}</p>
      <Check
        label={words.vouch}
        isOn={state.vouched !== ""}
        onChange={(isOn) => set({ vouched: isOn ? "yes" : "" })}
      />
      {!state.vouched && (
        <>
          <p class="faint">{words.formMayNotHoldIt}</p>
          <ToRust game={game} />
        </>
      )}
    </section>
  );
}
