// The editor, and the clauses that can be written in it.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Prose } from "../parts/Outcome";
import type { Problem } from "../solver/protocol";
import { NO_MATCH } from "../state";
import { useStore } from "../store";
import { Editor } from "./editor";

interface Props {
  editor: RefObject<Editor | null>;
  problems: Problem[];
  /** The game that the position and the params are for. An edit may make it another. */
  owner: string;
}

export function Source({ editor, problems, owner }: Props) {
  const { state, settled, type, words, say, language } = useStore();
  const host = useRef<HTMLDivElement>(null);
  const latestOwner = useRef(owner);
  latestOwner.current = owner;
  useLayoutEffect(() => {
    if (!host.current) return;
    editor.current = new Editor(host.current, (code) =>
      type({ code, "typed-for": latestOwner.current, ...NO_MATCH }),
    );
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

  return (
    <section class="card source">
      <div>
        <h2>{words.rustHeading}</h2>
        <small>{words.rustHint}</small>
      </div>
      <div class="editor" ref={host} />
      <details class="more">
        <summary>{words.clauses}</summary>
        <dl class="clauses" lang="en" tabIndex={0}>
          {CLAUSES.map(({ form, meaning }) => (
            <div key={form}>
              <dt>
                <Prose text={form} />
              </dt>
              <dd>
                <Prose text={meaning} />
              </dd>
            </div>
          ))}
        </dl>
      </details>
    </section>
  );
}
