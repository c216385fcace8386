// The editor, and the examples that it can open.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../solver/protocol";
import { NO_MATCH, NO_POSITION } from "../state";
import { useStore } from "../store";
import { Editor } from "./editor";

export function Source({ editor, problems }: { editor: RefObject<Editor | null>; problems: Problem[] }) {
  const { state, settled, type, open, words, say, language } = useStore();
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    editor.current = new Editor(host.current, (code) => type({ code, ...NO_MATCH }));
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => editor.current?.setCode(state.code), [state.code]);
  useLayoutEffect(() => editor.current?.setLabel(words.editor), [language]);
  useLayoutEffect(() => {
    // The places are those of the text that was solved.
    if (state.code !== settled.code) return;
    const mistakes = problems.flatMap(({ place, text, help }) => {
      const message = help ? `${say(text)}; ${say(help)}` : say(text);
      return place ? [{ from: place.from, to: place.to, severity: "error" as const, message }] : [];
    });
    editor.current?.underline(mistakes);
  }, [JSON.stringify(problems), settled.code]);

  const shown = EXAMPLES.find((example) => example.code === state.code);
  return (
    <section class="card stack source">
      <div class="row spread">
        <h1>{words.rustHeading}</h1>
        <label class="row">
          {words.example}
          <select
            name="example"
            value={shown?.name ?? ""}
            onChange={(event) => {
              const example = EXAMPLES.find(({ name }) => name === event.currentTarget.value);
              if (example) open({ code: example.code, game: "", set: "", ...NO_POSITION });
            }}
          >
            {!shown && <option value="">{words.ownCode}</option>}
            {EXAMPLES.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div class="editor" ref={host} />
    </section>
  );
}
