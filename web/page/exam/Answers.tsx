// The rules as understood, and each question with its answer and reasons.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { otherSection } from "../link";
import { newMatch } from "../parts/match";
import { Outcome, Prose } from "../parts/Outcome";
import { POSITION_CARD } from "../parts/PositionCard";
import { reveal } from "../parts/scrolling";
import { useLoneJob } from "../solver/hooks";
import type { Game, Question, Sheet, Unclear, Worked } from "../solver/protocol";
import { NO_SETTINGS } from "../state";
import { useStore } from "../store";
import { Lines } from "../teaching/Lines";
import { formOf } from "./form";

/** A longer answer is set in ordinary type. */
const SHORT_ANSWER = 32;
export const INPUT_CARD = "input";

export function Answers({ sheet }: { sheet: Sheet }) {
  const { state, words, say } = useStore();
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => openForPrinting(() => card.current?.querySelectorAll("details") ?? []), []);
  return (
    <section class="card stack" ref={card}>
      <div class="row spread">
        <h2>{words.answers}</h2>
        <button onClick={() => print()}>{words.print}</button>
      </div>
      <div class="understood">
        <h3>{words.understood}</h3>
        <p>
          <Prose text={sheet.rules.map(say).join(" ")} />
        </p>
        {state.view === "task" ? (
          <ToForm sheet={sheet} label={words.editAsRules} />
        ) : (
          <ToRust game={sheet.game} />
        )}
      </div>
      {sheet.notes.map((note) => (
        <p class="note" key={note.en}>
          <Prose text={say(note)} />
        </p>
      ))}
      <ol class="questions">
        {sheet.questions.map((question, number) => (
          <li key={number}>
            <Answer question={question} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Opens the reasons while the page is printed. Gives the way to stop that. */
function openForPrinting(reasons: () => Iterable<HTMLDetailsElement>): () => void {
  const listening = new AbortController();
  let opened: HTMLDetailsElement[] = [];
  const open = () => {
    opened = [...reasons()].filter((details) => !details.open);
    for (const details of opened) details.open = true;
  };
  const close = () => {
    for (const details of opened) details.open = false;
  };
  addEventListener("beforeprint", open, listening);
  addEventListener("afterprint", close, listening);
  return () => listening.abort();
}

export function Refusal({ sheet }: { sheet: Sheet }) {
  const { words } = useStore();
  return (
    <section class="card stack" role="alert">
      <h2>{words.notUnderstood}</h2>
      {sheet.unclear.map((unclear, number) => (
        <Doubt key={number} unclear={unclear} />
      ))}
      <p>{words.mendTheTask}</p>
      <ToForm sheet={sheet} label={words.completeByHand} />
    </section>
  );
}

function ToForm({ sheet, label }: { sheet: Sheet; label: string }) {
  const { settled, open } = useStore();
  const edit = () => {
    open(formOf(settled.text, sheet));
    reveal(INPUT_CARD, { takesFocus: true });
  };
  return (
    <button class="link" onClick={edit}>
      {label}
    </button>
  );
}

export function ToRust({ game }: { game: Game }) {
  const { state, open, words } = useStore();
  const [isAsked, setAsked] = useState(false);
  const job = useLoneJob(game, isAsked ? { kind: "emit" } : null);
  useEffect(() => {
    if (!job.value) return;
    // What was not understood goes along, to be written as a rule.
    const unread = state.unread
      .split("\n")
      .flatMap((sentence) => (sentence ? `// ${words.unread}: ${sentence}\n` : []));
    const code = unread.join("") + job.value;
    open({ ...otherSection(state, "rust"), code, game: "", ...NO_SETTINGS });
    scrollTo(0, 0);
  }, [job.value]);
  return (
    <>
      <button class="link" onClick={() => setAsked(true)}>
        {words.openAsRust}
      </button>
      {isAsked && <Outcome job={job}>{() => null}</Outcome>}
    </>
  );
}

function Doubt({ unclear }: { unclear: Unclear }) {
  const { say } = useStore();
  return (
    <div class="problem">
      <p>
        <Prose text={say(unclear.cause)} />
      </p>
      {unclear.sentence && <blockquote lang="ru">{unclear.sentence}</blockquote>}
    </div>
  );
}

function Answer({ question }: { question: Question }) {
  const { words, say } = useStore();
  const { task, answer, readings, wording, query, rules, details, solutions, unclear } = question;
  const written = answer ? say(answer) : readings.map(say).join("\n") || words.notAnswered;
  const hasMore = details.length + solutions.length > 0;
  const heading = (
    <>
      <span class={task === null ? "task none" : "task"}>
        {task !== null && <span class="unseen">{words.taskNumber} </span>}
        {task}
      </span>
      <b class={answer && written.length <= SHORT_ANSWER ? "answer short" : "answer"}>{written}</b>
      <span class="wording">{wording ? say(wording) : <code>{query}</code>}</span>
    </>
  );
  return (
    <>
      {rules.length > 0 && (
        <div class="understood">
          <h3>{words.nextGame}</h3>
          <p>
            <Prose text={rules.map(say).join(" ")} />
          </p>
        </div>
      )}
      {hasMore ? (
        <details>
          <summary class="question">
            {heading}
            <span class="why">{words.why}</span>
          </summary>
          <div class="reasons stack">
            {solutions.map((worked, number) => (
              <Reason key={number} worked={worked} isOneOfSeveral={solutions.length > 1} />
            ))}
            {details.length > 0 && <p class="details">{details.map(say).join("\n")}</p>}
          </div>
        </details>
      ) : (
        <div class="question">{heading}</div>
      )}
      {unclear && <Doubt unclear={unclear} />}
    </>
  );
}

function Reason({ worked, isOneOfSeveral }: { worked: Worked; isOneOfSeveral: boolean }) {
  const { set, words, say } = useStore();
  const goTo = (at: string, play: string) => {
    set({ at, play, ...newMatch() });
    reveal(POSITION_CARD, { takesFocus: true });
  };
  const { at } = worked;
  return (
    <div class="reason">
      {isOneOfSeveral && <h3>{say(worked.heading)}</h3>}
      <Lines lines={worked.lines} />
      <p>
        <b>{say(worked.answer)}</b>
      </p>
      {at !== null && (
        <div class="row">
          <button class="link" onClick={() => goTo(at, "")}>
            {words.showTree}
          </button>
          <button class="link" onClick={() => goTo(at, "yes")}>
            {words.playIt}
          </button>
        </div>
      )}
    </div>
  );
}
