// The state as the part of a link after `#`, which a browser sends to no server.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromBase64, toBase64 } from "./base64";
import { FORMS, INITIAL, type Key, PLACE_KEYS, type State } from "./state";

const KEYS = Object.keys(INITIAL) as Key[];
/** Long texts, which are compressed. */
const PACKED: Key[] = ["text", "code", "unread", "set-aside", "put-back"];
/** Written even if they are as the page begins, so that a link means the same to a page with other samples. */
const ESSENTIAL: Record<string, Key[]> = { task: ["text"], rules: ["moves", "end", "start"], rust: ["code"] };
const MAX_TEXT_BYTES = 4 << 20;

export function toLink(state: State): string {
  const keys = KEYS.filter((key) => state[key] !== INITIAL[key] || ESSENTIAL[state.view]?.includes(key));
  const written = (key: Key) =>
    PACKED.includes(key) ? toBase64(deflateSync(strToU8(state[key]))) : state[key];
  return `#${new URLSearchParams(keys.map((key) => [key, written(key)])).toString()}`;
}

/** A value that cannot be read is left as the page begins, and `isDamaged` says so. */
export function fromLink(hash: string): { state: State; isDamaged: boolean } {
  const params = new URLSearchParams(hash.slice(1));
  const state = { ...INITIAL };
  let isDamaged = false;
  for (const key of KEYS) {
    const written = params.get(key);
    if (written === null) continue;
    const value = PACKED.includes(key) ? unpack(written) : written;
    if (value === null || FORMS[key]?.test(value) === false) isDamaged = true;
    // The editor counts a line break as one character.
    else state[key] = value.replace(/\r\n?/g, "\n");
  }
  return { state, isDamaged };
}

/** The change that leaves one section for the other, as the user left that, or else at `view`. */
export function otherSection(state: State, view: string): Partial<State> {
  const parked = fromLink(`#${state.parked}`).state;
  const isOther = parked.view !== "" && (parked.view === "rust") === (view === "rust");
  const place = isOther ? parked : { ...INITIAL, view };
  const left = PLACE_KEYS.filter((key) => state[key] !== "").map((key) => [key, state[key]]);
  return {
    ...Object.fromEntries(PLACE_KEYS.map((key) => [key, place[key]])),
    parked: new URLSearchParams(left).toString(),
  };
}

function unpack(written: string): string | null {
  try {
    const bytes = inflateSync(fromBase64(written), { out: new Uint8Array(MAX_TEXT_BYTES + 1) });
    return bytes.length > MAX_TEXT_BYTES ? null : strFromU8(bytes);
  } catch {
    return null;
  }
}
