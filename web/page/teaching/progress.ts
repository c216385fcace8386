// How the pupil has done. It is kept in this browser, and in no link.

import { useState } from "preact/hooks";

const KEY = "foregone-progress";

/** For each task, named by its kind and its seed: whether the first try was right. */
type Tries = Record<string, unknown>;

function stored(): Tries {
  try {
    return { ...(JSON.parse(localStorage.getItem(KEY) ?? "{}") as Tries) };
  } catch {
    return {};
  }
}

export function useProgress() {
  const [tries, setTries] = useState(stored);
  const keep = (tries: Tries) => {
    setTries(tries);
    try {
      localStorage.setItem(KEY, JSON.stringify(tries));
    } catch {
      // Storage is denied or full, so progress lasts only until a reload.
    }
  };
  return {
    isEmpty: Object.keys(tries).length === 0,
    of: (kind: string) => {
      const results = Object.entries(tries).filter(([task]) => task.startsWith(`${kind} `));
      return { right: results.filter(([, result]) => result === true).length, tried: results.length };
    },
    /** Only the first try at a task counts. Another tab may have added some meanwhile. */
    record: (kind: string, seed: string, isRight: boolean) =>
      keep({ [`${kind} ${seed}`]: isRight, ...tries, ...stored() }),
    forget: () => keep({}),
  };
}
