// What else can be made of a task: a program that solves it, and variants of it.

import { useState } from "preact/hooks";
import { Segments } from "../parts/controls";
import { download } from "../parts/download";
import { Outcome } from "../parts/Outcome";
import { useLoneJob } from "../solver/hooks";
import type { Game, Posing } from "../solver/protocol";
import { useStore } from "../store";
import { freshSeed } from "../parts/match";

const COUNTS = [2, 4, 6, 10, 15, 20, 25, 30, 40];

interface Subject {
  game: Game;
  of: Posing;
}

export function ForClass(subject: Subject) {
  const { words } = useStore();
  const [shown, setShown] = useState("");
  return (
    <section class="card stack on-screen" id="for-class">
      <div class="row spread">
        <h2>{words.forClass}</h2>
        <Segments
          label={words.forClass}
          options={{ python: words.python, variants: words.variants }}
          chosen={shown}
          onChoose={(chosen) => setShown(chosen === shown ? "" : chosen)}
        />
      </div>
      {shown === "python" && <Program {...subject} />}
      {shown === "variants" && <Variants {...subject} />}
    </section>
  );
}

function Program({ game, of }: Subject) {
  const { language, words } = useStore();
  const job = useLoneJob(game, { kind: "python", of, language });
  return (
    <Outcome job={job}>
      {(program) => (
        <>
          <pre tabIndex={0}>{program}</pre>
          <button class="link" onClick={() => download("game.py", program)}>
            {words.downloadProgram}
          </button>
        </>
      )}
    </Outcome>
  );
}

function Variants({ game, of }: Subject) {
  const { words } = useStore();
  const [count, setCount] = useState(10);
  const [seed, setSeed] = useState(freshSeed);
  const job = useLoneJob(game, { kind: "variants", of, count, seed: Number(seed) });
  return (
    <>
      <div class="row">
        <label for="count">{words.howManyVariants}</label>
        <select id="count" value={count} onChange={(event) => setCount(Number(event.currentTarget.value))}>
          {COUNTS.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
        <button onClick={() => setSeed(freshSeed())}>{words.otherNumbers}</button>
      </div>
      <Outcome job={job}>
        {({ texts, html }) => (
          <>
            <h3>{words.firstVariant}</h3>
            <p class="variant" lang="ru">
              {texts[0]}
            </p>
            <div class="row">
              <button disabled={job.isBusy} onClick={() => download("variants.html", html)}>
                {words.downloadSheet}
              </button>
              <small>{words.sheetHint}</small>
            </div>
          </>
        )}
      </Outcome>
    </>
  );
}
