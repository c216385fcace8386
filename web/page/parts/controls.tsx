// Fields and switches. Those with a `name` are tied to that key of the state.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { FORMS, type Key, type State } from "../state";
import { useStore } from "../store";

interface SegmentsProps {
  label: string;
  options: Record<string, string>;
  chosen: string;
  onChoose: (value: string) => void;
}

export function Segments({ label, options, chosen, onChoose }: SegmentsProps) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {Object.entries(options).map(([value, text]) => (
        <button key={value} aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** For what is typed as code. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

export function Label({ id, text }: { id: string; text: string }) {
  return (
    <div class="label">
      <label for={id}>{text}</label>
    </div>
  );
}

interface FieldProps {
  name: Key;
  label: string;
  hint?: string;
  placeholder?: string;
  /** What a change here makes void. */
  resets?: Partial<State>;
}

export function Field({ name, label, hint, placeholder, resets }: FieldProps) {
  const { state, type } = useStore();
  const id = useId();
  const digits = FORMS[name];
  return (
    <div class="field">
      <Label id={id} text={label} />
      <input
        {...VERBATIM}
        id={id}
        name={name}
        value={state[name]}
        placeholder={placeholder}
        inputMode={digits && "numeric"}
        aria-describedby={hint && `${id}-hint`}
        onInput={({ currentTarget: { value } }) =>
          type({ ...resets, [name]: digits?.test(value) === false ? state[name] : value })
        }
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Fields that are seldom needed. They open by themselves when one of `names` is set, so that no rule is hidden. */
export function More(props: { label: string; names: Key[]; children: ComponentChildren }) {
  const { state } = useStore();
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class="more"
      open={isOpen || props.names.some((name) => state[name] !== "")}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{props.label}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}

export function Limits() {
  const { words } = useStore();
  return (
    <More label={words.limits} names={["max-positions", "max-steps"]}>
      <Field name="max-positions" label={words.maxPositions} hint={words.maxPositionsHint} />
      <Field name="max-steps" label={words.maxSteps} hint={words.maxStepsHint} />
    </More>
  );
}
