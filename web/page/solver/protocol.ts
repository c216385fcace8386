// What the page and its solver say to each other. `web/src` has the same shapes.

export type Language = "en" | "ru";
/** One thing said in both languages. */
export type Text = Record<Language, string>;
export type Tone = "win" | "loss" | "plain";

export interface Shorthand {
  moves: string;
  end: string | null;
  end_if: string | null;
  lose_if: string | null;
  only_to: string | null;
  lose_above: number | null;
  last_mover_loses: boolean;
  no_repeat: string | null;
}

export interface Game {
  source?: { shorthand: Shorthand } | { file: { name: string; text: string; game: string | null } };
  set?: string[];
  start?: string | null;
  range?: string[];
  players?: string[] | null;
  max_positions?: number | null;
  max_steps?: number | null;
}

export interface Problem {
  text: Text;
  help?: Text | null;
  /** The flag at fault, with its value. */
  quote?: string;
  place?: { from: number; to: number; line: number };
}

export interface Step {
  label: Text;
  position: { text: string };
}

export interface Turn extends Step {
  player: Text;
  is_first_player: boolean;
}

export interface Unclear {
  sentence: string | null;
  cause: Text;
}

export interface Reason {
  heading: Text;
  at: string;
  lines: { turns: Turn[]; result: Text | null }[];
  is_cut: boolean;
}

export interface Question {
  task: number | null;
  wording: Text | null;
  query: string | null;
  answer: Text | null;
  /** Where the text reads in several ways, a line for each, in place of the answer. */
  readings: Text[];
  /** With this question's own start. */
  game: Game | null;
  details: Text[];
  unclear: Unclear | null;
  reasons: Reason[];
}

export interface Sheet {
  game: Game;
  rules: Text[];
  notes: Text[];
  unclear: Unclear[];
  questions: Question[];
}

export type SquareKind = "win" | "loss" | "draw" | "over" | "absent";

export interface Square {
  at: string;
  kind: SquareKind;
  label: string;
  moves: number;
}

export interface Axis {
  heap: number;
  labels: string[];
  /** A position on each of the neighbouring pages. */
  earlier: string | null;
  later: string | null;
}

export interface Picture {
  rows: Axis | null;
  columns: Axis;
  squares: Square[][];
  legend: { kind: SquareKind; label: string; meaning: Text }[];
  picked: string | null;
  heaps: number;
}

export interface TreeNode {
  edge: { parent: number; player: Text; label: Text; is_winners_move: boolean } | null;
  depth: number;
  position: { text: string };
  ending: Text | null;
  /** Whether it has branches that are left out. */
  is_folded: boolean;
}

export interface Tree {
  title: Text;
  nodes: TreeNode[];
}

export interface Outline {
  games: string[];
  name: string;
  params: { name: string; type: string; default: string | null }[];
  fields: string[];
  splits: boolean;
  solitaire: boolean;
  notes: Text[];
}

export interface Counts {
  figures: { key: string; name: Text; value: string }[];
  sample: string | null;
}

export interface RatedMove {
  label: Text;
  to: { position: string; probability: number | null }[];
  value: Text;
  tone: Tone;
  is_best: boolean;
}

export interface Position {
  position: string;
  value: Text;
  tone: Tone;
  moves: RatedMove[];
  unlisted: number;
  line: Step[];
  is_line_cut: boolean;
}

export interface Match {
  history: { is_users: boolean; label: Text; position: string }[];
  /** How many of the user's choices were made. */
  made: number;
  position: string;
  moves: { label: Text; position: string; hint: Text; tone: Tone }[];
  unlisted: number;
  totals: Text | null;
  ending: Text | null;
}

export type Request =
  | { kind: "task"; text: string }
  | { kind: "rules"; queries: string[] }
  | { kind: "picture"; near: string | null }
  | { kind: "tree"; at: string; unfolded: number[][] }
  | { kind: "position"; at: string }
  | { kind: "play"; start: { at: string; second: boolean; seed: number }; choices: number[] }
  | { kind: "emit" | "outline" | "counts" | "table" };

/** The value that each kind of request gives. */
export interface Values {
  task: Sheet;
  rules: Sheet;
  emit: string;
  picture: Picture;
  tree: Tree;
  outline: Outline;
  counts: Counts;
  position: Position;
  play: Match;
  table: Uint8Array<ArrayBuffer>;
}

export interface Progress {
  done: number;
  /** None while positions are still being discovered. */
  total: number | undefined;
}

/** Why the worker ended without an answer. */
export type Ending = "stopped" | "crashed" | "too deep";

export type Reply<Value> = { value: Value } | { problems: Problem[] } | { ending: Ending };

export interface ToWorker {
  module: WebAssembly.Module;
  game: string;
  request: string;
}

export type FromWorker = { progress: Progress } | { reply: Reply<unknown> };
