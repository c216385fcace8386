// A task sentence by sentence. A click sets one aside, or puts it back.

import { useLoneJob } from "../solver/hooks";
import type { Sentence, SentenceChoices } from "../solver/protocol";
import { digest, NO_POSITION, type State } from "../state";
import { useStore } from "../store";

/** Choices lapse when the text changes, so that none bears on another task. */
export function choicesOf(state: State): SentenceChoices {
  const listed = (lines: string) =>
    state["chosen-for"] === digest(state.text) ? lines.split("\n").filter((line) => line !== "") : [];
  return { set_aside: listed(state["set-aside"]), put_back: listed(state["put-back"]) };
}

/** A second click undoes the first. */
function toggled({ set_aside, put_back }: SentenceChoices, { text, aside }: Sentence): SentenceChoices {
  if (set_aside.includes(text) || put_back.includes(text)) {
    const others = (texts: string[]) => texts.filter((other) => other !== text);
    return { set_aside: others(set_aside), put_back: others(put_back) };
  }
  return aside ? { set_aside, put_back: [...put_back, text] } : { set_aside: [...set_aside, text], put_back };
}

export function Sentences() {
  const { settled, set, words, say } = useStore();
  const choices = choicesOf(settled);
  const { value } = useLoneJob({}, { kind: "sentences", text: settled.text, choices });
  if (!value) return null;
  const { sentences, mended } = value;
  const toggle = (sentence: Sentence) => {
    const { set_aside, put_back } = toggled(choices, sentence);
    set({
      "set-aside": set_aside.join("\n"),
      "put-back": put_back.join("\n"),
      "chosen-for": digest(settled.text),
      "rules-of": "",
      ...NO_POSITION,
    });
  };
  const isPlain =
    mended.length === 0 && sentences.every(({ aside, is_understood }) => !aside && is_understood);
  return (
    <details class="sentences" open={!isPlain || settled["chosen-for"] === digest(settled.text)}>
      <summary>{words.sentences}</summary>
      <p class="faint">{words.clickASentence}</p>
      <ul lang="ru">
        {sentences.map((sentence, number) => (
          <li key={number}>
            <button
              class={sentence.aside || sentence.is_understood ? "" : "stumbling"}
              aria-pressed={sentence.aside !== null}
              disabled={sentence.is_fixed}
              onClick={() => toggle(sentence)}
            >
              <span>{sentence.text}</span> {sentence.aside && <small>{say(sentence.aside)}</small>}
            </button>
          </li>
        ))}
      </ul>
      {mended.length > 0 && (
        <p>
          {words.mended} {mended.map(({ written, read }) => `${written} → ${read}`).join(", ")}
        </p>
      )}
    </details>
  );
}
