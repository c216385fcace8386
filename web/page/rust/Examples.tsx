// Ways to fill the editor: the examples, and a template.

import { useLayoutEffect, useRef } from "preact/hooks";
import { NO_SETTINGS } from "../state";
import { useStore } from "../store";
import { ABOUT } from "./about";
import template from "./template.txt";

export function Examples() {
  const { state, open, words, say } = useStore();
  const shelf = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const chosen = shelf.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (chosen) shelf.current?.scrollTo(chosen.offsetLeft - 2 * chosen.offsetHeight, 0);
  }, [state.code]);
  const button = (name: string, label: string, code: string) => (
    <button
      key={name}
      data-example={name}
      aria-pressed={code === state.code}
      onClick={() => open({ ...NO_SETTINGS, code, game: "", second: "" })}
    >
      {label}
    </button>
  );
  return (
    <div class="examples" role="group" aria-label={words.examples} ref={shelf}>
      {EXAMPLES.map(({ name, code }) => {
        const about = ABOUT[name];
        return button(name, about ? say(about.title) : name, code);
      })}
      {button("", words.newGame, template)}
    </div>
  );
}

export function Template() {
  const { open, words } = useStore();
  return (
    <div class="awaiting stack">
      <p>{words.awaitingGame}</p>
      <button onClick={() => open({ ...NO_SETTINGS, code: template, game: "" })}>{words.useTemplate}</button>
    </div>
  );
}
