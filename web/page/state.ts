// All that the user has typed or chosen. Every value is text, so that it can stand in the link.

import { SAMPLES } from "./exam/samples";

/** Where in a game the user is. */
export const NO_MATCH = { choices: "", replies: "" };
export const NO_POSITION = { ...NO_MATCH, at: "" };

/** What is given to one game of the editor. */
export const NO_SETTINGS = {
  ...NO_POSITION,
  /** A line `name=value` for each param. */
  set: "",
  /** The game that those were given to, once its text has been edited. */
  "typed-for": "",
};

/** The rules of a heap game. Most are named after their flags. */
export const NO_RULES = {
  moves: "",
  end: "",
  start: "",
  range: "",
  where: "",
  "last-mover-loses": "",
  "no-repeat": "",
  "lose-above": "",
  "end-if": "",
  "lose-if": "",
  "only-to": "",
  /** Who begins and who follows, with a comma between, if not Petya and Vanya. */
  players: "",
  /** The sentences of the task that these rules were taken from, which were not understood. One to a line. */
  unread: "",
  /** Whether the user has said that the rules account for those sentences. */
  vouched: "",
};

/** Tells one text from another, in a few letters. */
export function digest(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash.toString(36);
}

export const INITIAL = {
  /** `task`, `rules`, `practice` or `rust`. */
  view: "",
  /** Empty for the browser's. */
  lang: "",
  ...NO_RULES,
  ...SAMPLES.growing,
  /** The digest of the task that the rules were last filled in from. */
  "rules-of": digest(SAMPLES.growing.text),
  /** The sentences that the user has set aside or put back, one to a line, and the digest of their task. */
  "set-aside": "",
  "put-back": "",
  "chosen-for": "",
  /** Whether a game of two heaps is drawn with both unknown. */
  pairs: "",
  /** The kind of task that is practised, and the seed of the present one. */
  kind: "",
  variant: "",
  code: EXAMPLES[0]?.code ?? "",
  game: "",
  "max-positions": "",
  "max-steps": "",
  ...NO_SETTINGS,
  /** Whether the position is played, or else explained. */
  play: "",
  second: "",
  seed: "",
  /** Where the user was in the section that is not shown, in the form of a link. */
  parked: "",
};

/** What each section has of its own. */
export const PLACE_KEYS = ["view", "at", "choices", "replies", "play", "second", "seed"] as const;

export type State = typeof INITIAL;
export type Key = keyof State;

/** What a value must look like, where it is not free text. */
export const FORMS: Partial<Record<Key, RegExp>> = {
  view: /^(task|rules|practice|rust)$/,
  lang: /^(en|ru|)$/,
  "no-repeat": /^(own|opponent|)$/,
  "lose-above": /^\d{0,9}$/,
  "max-positions": /^\d{0,15}$/,
  "max-steps": /^\d{0,15}$/,
  choices: /^(\d{1,9}(\.\d{1,9})*)?$/,
  replies: /^(\d{1,9}(\.\d{1,9})*)?$/,
  variant: /^\d{0,9}$/,
  seed: /^\d{0,9}$/,
};

export function numberOrNull(digits: string): number | null {
  return digits === "" ? null : Number(digits);
}

export function limitsOf(state: State) {
  return { max_positions: numberOrNull(state["max-positions"]), max_steps: numberOrNull(state["max-steps"]) };
}
