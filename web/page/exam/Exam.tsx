// The exam: a task or its rules on one side, and the worked solution on the other.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Segments } from "../parts/controls";
import { Outcome } from "../parts/Outcome";
import { Play } from "../parts/Play";
import { PositionCard } from "../parts/PositionCard";
import { useLoneJob, useSolver } from "../solver/hooks";
import type { Game, Sheet } from "../solver/protocol";
import { digest, NO_POSITION, NO_RULES } from "../state";
import { useStore } from "../store";
import { ForClass } from "../teaching/ForClass";
import { Practice } from "../teaching/Practice";
import { Answers, INPUT_CARD, Refusal } from "./Answers";
import { formOf, gameOf, listOf } from "./form";
import { PictureCard } from "./Picture";
import { RulesForm } from "./RulesForm";
import { SAMPLES } from "./samples";
import { choicesOf, Sentences } from "./Sentences";
import { Strategy } from "./Strategy";
import { Unread } from "./Unread";

export function Exam() {
  const { state, open } = useStore();
  if (state.view !== "practice") return <Solving />;
  return (
    <Practice>
      <Views onChoose={(view) => open({ view, ...NO_POSITION })} />
    </Practice>
  );
}

function Views({ onChoose }: { onChoose: (view: string) => void }) {
  const { state, words } = useStore();
  const options = { task: words.task, rules: words.rules, practice: words.practice };
  return <Segments label={words.howToGive} options={options} chosen={state.view} onChoose={onChoose} />;
}

function Solving() {
  const { state, settled, open, words } = useStore();
  const isTask = state.view === "task";
  const isBlank = (isTask ? settled.text : settled.moves).trim() === "";
  const request = isTask
    ? ({ kind: "task", text: settled.text, choices: choicesOf(settled) } as const)
    : ({ kind: "rules", queries: listOf(settled.where) } as const);
  const game = isTask ? {} : gameOf(settled);
  const job = useLoneJob(game, isBlank ? null : request);
  const hasUnread = !isTask && state.unread !== "";
  const isWithheld = hasUnread && state.vouched === "";
  // The form follows a task that has changed, as soon as that is read.
  const [isFormAwaited, setFormAwaited] = useState(false);
  const isRead = !job.isBusy && state.text === settled.text;
  useLayoutEffect(() => {
    if (!isFormAwaited || !isRead) return;
    setFormAwaited(false);
    open(formOf(state.text, job.value));
  }, [isFormAwaited, isRead]);
  const show = (view: string) => {
    const isFormStale = state.text.trim() !== "" && state["rules-of"] !== digest(state.text);
    if (view === state.view) setFormAwaited(false);
    else if (isTask && view === "rules" && isFormStale) setFormAwaited(true);
    else open({ view, ...NO_POSITION });
  };
  return (
    <main class="exam">
      <section class="card stack input" id={INPUT_CARD} tabIndex={-1}>
        <h1>{words.examHeading}</h1>
        <Views onChoose={show} />
        {hasUnread && (
          <p class="problem narrow-only" lang="ru">
            {state.unread}
          </p>
        )}
        {isTask ? <TaskText /> : <RulesForm />}
        {isTask && !isBlank && <Sentences />}
        <Samples />
      </section>
      <div class="results">
        {isTask && <p class="on-paper statement">{settled.text}</p>}
        {hasUnread && <Unread game={gameOf(settled)} />}
        {isBlank && <p class="awaiting">{isTask ? words.awaitingTask : words.awaitingRules}</p>}
        <Outcome job={job}>
          {(sheet) =>
            sheet.unclear.length > 0 ? (
              <Refusal sheet={sheet} />
            ) : (
              !isWithheld && (
                <Solution sheet={sheet}>
                  <ForClass game={game} of={request} />
                </Solution>
              )
            )
          }
        </Outcome>
      </div>
    </main>
  );
}

function TaskText() {
  const { state, type, open, words } = useStore();
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <div class="field">
      <div class="label">
        <label for="text">{words.taskLabel}</label>
        <button
          class="link"
          onClick={() => {
            open({ text: "", ...NO_POSITION });
            field.current?.focus();
          }}
        >
          {words.clear}
        </button>
      </div>
      <textarea
        id="text"
        lang="ru"
        ref={field}
        spellcheck={false}
        value={state.text}
        onInput={(event) => type({ text: event.currentTarget.value, ...NO_POSITION })}
      />
    </div>
  );
}

function Samples() {
  const { open, words } = useStore();
  const openSample = (sample: (typeof SAMPLES)[keyof typeof SAMPLES]) =>
    open({ ...NO_RULES, ...NO_POSITION, ...sample, "rules-of": digest(sample.text), pairs: "" });
  return (
    <div class="samples" role="group" aria-label={words.ready}>
      <small>{words.ready}</small>
      {(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).map((name) => (
        <button key={name} onClick={() => openSample(SAMPLES[name])}>
          {words.samples[name]}
        </button>
      ))}
    </div>
  );
}

function Solution({ sheet, children }: { sheet: Sheet; children: ComponentChildren }) {
  const { settled, words } = useStore();
  const explained = sheet.questions.filter(({ solutions }) => solutions[0]?.at);
  // The last of the numbered questions looks furthest ahead, so its tree says most.
  const deepest = explained.findLast((question) => question.task !== null) ?? explained[0];
  const fallback = deepest?.solutions[0]?.at ?? "";
  const at = settled.at.trim() || fallback;
  const asker = explained.findLast(({ solutions }) => solutions[0]?.at === at);
  const game = asker?.game ?? sheet.game;
  return (
    <>
      <Answers sheet={sheet} />
      <PictureCard game={game} at={at} />
      <PositionCard fallback={fallback} explanation={words.tree}>
        {at === "" && <p class="faint">{words.pickFirst}</p>}
        {at !== "" &&
          (settled.play === "yes" ? (
            <HeapPlay game={game} at={at} />
          ) : (
            <Strategy key={at} game={game} at={at} />
          ))}
      </PositionCard>
      {children}
    </>
  );
}

function HeapPlay({ game, at }: { game: Game; at: string }) {
  return <Play solver={useSolver(game, at)} at={at} />;
}
