// The counts of a solved game, and its table as a file.

import { useEffect, useState } from "preact/hooks";
import { download } from "../parts/download";
import { Outcome } from "../parts/Outcome";
import type { Solver } from "../solver/client";
import { useJob } from "../solver/hooks";
import type { Counts } from "../solver/protocol";
import { useStore } from "../store";

const SHARES = ["wins", "losses", "draws"];

export function Figures({ counts: { figures } }: { counts: Counts }) {
  const { say, language } = useStore();
  const shares = figures.filter(({ key, value }) => SHARES.includes(key) && value !== "0");
  const grouped = (value: string) => (/^-?\d+$/.test(value) ? BigInt(value).toLocaleString(language) : value);
  return (
    <>
      <dl class="figures">
        {figures.map(({ key, name, value }) => (
          <div key={key} class={key}>
            <dt>{say(name)}</dt>
            <dd data-key={key}>{grouped(value)}</dd>
          </div>
        ))}
      </dl>
      {shares.length > 0 && (
        <div class="shares" aria-hidden="true">
          {shares.map(({ key, value }) => (
            <span key={key} class={key} style={{ flexGrow: value }} />
          ))}
        </div>
      )}
    </>
  );
}

export function Download({ solver, name }: { solver: Solver; name: string }) {
  const { words } = useStore();
  const [askedOf, setAskedOf] = useState<Solver>();
  const job = useJob(solver, askedOf === solver ? { kind: "table" } : null);
  useEffect(() => {
    if (job.isBusy || !job.value) return;
    download(`${name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase()}.fgt`, job.value);
    setAskedOf(undefined);
  }, [job.value, job.isBusy]);
  return (
    <>
      <div class="download">
        <button onClick={() => setAskedOf(solver)}>{words.download}</button>
        <small>{words.downloadHint}</small>
      </div>
      {askedOf === solver && <Outcome job={job}>{() => null}</Outcome>}
    </>
  );
}
