// A game's name, its rules in a line, and its params.

import { VERBATIM } from "../parts/controls";
import type { Outline } from "../solver/protocol";
import { NO_POSITION, NO_SETTINGS } from "../state";
import { useStore } from "../store";
import type { About } from "./about";

/** The value that the lines `set` give the param `name`. */
function valueIn(set: string, name: string): string {
  const line = set.split("\n").find((line) => line.startsWith(`${name}=`));
  return line?.slice(name.length + 1) ?? "";
}

/** Those of the lines `set` that give one of the game's params a value. */
export function settingsOf({ params }: Outline, set: string): string[] {
  const given = params.filter(({ name }) => valueIn(set, name).trim() !== "");
  return given.map(({ name }) => `${name}=${valueIn(set, name).trim()}`);
}

export function Heading({ outline, about }: { outline: Outline; about: About | undefined }) {
  const { set, words, say } = useStore();
  return (
    <div class="heading">
      <div class="row spread">
        <h1>{about ? say(about.title) : outline.name}</h1>
        {outline.games.length > 1 && (
          <select
            aria-label={words.game}
            value={outline.name}
            onChange={(event) => set({ ...NO_SETTINGS, game: event.currentTarget.value })}
          >
            {outline.games.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        {outline.params.length > 0 && <Params outline={outline} />}
      </div>
      {about && <p class="faint">{say(about.rules)}</p>}
      {outline.notes.map((note) => (
        <p class="note" key={note.en}>
          {say(note)}
        </p>
      ))}
    </div>
  );
}

function Params({ outline: { params } }: { outline: Outline }) {
  const { state, set, type, words } = useStore();
  const change = (changed: string, value: string) => {
    const lines = params.map(({ name }) => `${name}=${name === changed ? value : valueIn(state.set, name)}`);
    type({ set: lines.filter((line) => /=./.test(line)).join("\n"), ...NO_POSITION });
  };
  return (
    <div class="params" role="group" aria-label={words.params}>
      {params.map(({ name, type, default: usual }) => (
        <label key={name} title={`${name}: ${type}`}>
          <span class="position">{name}</span>
          <input
            {...VERBATIM}
            name={`set ${name}`}
            value={valueIn(state.set, name)}
            placeholder={usual ?? type}
            style={{ "--letters": Math.max(valueIn(state.set, name).length, (usual ?? type).length) }}
            onInput={(event) => change(name, event.currentTarget.value)}
          />
        </label>
      ))}
      {state.set !== "" && (
        <button class="link" onClick={() => set(NO_SETTINGS)}>
          {words.defaults}
        </button>
      )}
    </div>
  );
}
