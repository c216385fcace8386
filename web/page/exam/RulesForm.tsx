// The rules of a heap game, as fields.

import { Check, Field, Label, Limits, More, VERBATIM } from "../parts/controls";
import { type Key, NO_POSITION } from "../state";
import { useStore } from "../store";
import { splitEnd } from "./form";

const RARE: Key[] = [
  "where",
  "last-mover-loses",
  "no-repeat",
  "lose-above",
  "end-if",
  "lose-if",
  "only-to",
  "players",
];

export function RulesForm() {
  const { state, set, words } = useStore();
  const resets = NO_POSITION;
  return (
    <>
      <Field name="moves" label={words.moves} hint={words.movesHint} resets={resets} />
      <End />
      <div class="pair">
        <Field name="start" label={words.start} hint={words.startHint} placeholder="S" resets={resets} />
        <Field name="range" label={words.range} hint={words.rangeHint} resets={resets} />
      </div>
      <More label={words.moreRules} names={RARE}>
        <Field name="where" label={words.where} hint={words.whereHint} />
        <Check
          label={words.lastMoverLoses}
          isOn={state["last-mover-loses"] !== ""}
          onChange={(isOn) => set({ "last-mover-loses": isOn ? "yes" : "", ...resets })}
        />
        <div class="field">
          <Label id="no-repeat" text={words.noRepeat} />
          <select
            id="no-repeat"
            value={state["no-repeat"]}
            onChange={(event) => set({ "no-repeat": event.currentTarget.value, ...resets })}
          >
            <Options texts={words.repeats} />
          </select>
        </div>
        <Field name="lose-above" label={words.loseAbove} resets={resets} />
        <Field name="end-if" label={words.endIf} hint={words.expressionHint} resets={resets} />
        <Field name="lose-if" label={words.loseIf} resets={resets} />
        <Field name="only-to" label={words.onlyTo} resets={resets} />
        <Field name="players" label={words.players} hint={words.playersHint} />
      </More>
      <Limits />
    </>
  );
}

function End() {
  const { state, set, type, words } = useStore();
  const { comparison, goal } = splitEnd(state.end);
  // A task or a link may bring a comparison that the list lacks.
  const comparisons = comparison in words.ends ? words.ends : { ...words.ends, [comparison]: comparison };
  return (
    <div class="field">
      <Label id="comparison" text={words.end} />
      <div class="end">
        <select
          id="comparison"
          value={comparison}
          onChange={(event) => set({ end: event.currentTarget.value + goal, ...NO_POSITION })}
        >
          <Options texts={comparisons} />
        </select>
        <input
          {...VERBATIM}
          name="goal"
          aria-label={words.endNumber}
          value={goal}
          onInput={(event) => type({ end: comparison + event.currentTarget.value, ...NO_POSITION })}
        />
      </div>
    </div>
  );
}

function Options({ texts }: { texts: Record<string, string> }) {
  return (
    <>
      {Object.entries(texts).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}
