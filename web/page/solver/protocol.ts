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

/** With the inputs that could mend what it says. */
export type Advised = Text & { remedies?: string[] };

export interface Problem {
  text: Advised;
  help?: Advised | null;
  /** The field at fault, and its value. */
  input?: string;
  quote?: string;
  place?: { from: number; to: number; line: number };
}

export interface Step {
  label: Text;
  position: { text: string };
}

export interface Unclear {
  sentence: string | null;
  cause: Text;
}

/** What the user has said of some sentences of a task, each named by its text. */
export interface SentenceChoices {
  set_aside: string[];
  put_back: string[];
}

export interface Sentence {
  text: string;
  /** Why it is left out, if it is. */
  aside: Text | null;
  is_understood: boolean;
  /** A page's header or the like, which cannot be put back. */
  is_fixed: boolean;
}

/** A sentence at depth 0, and otherwise some moves. */
export interface Line {
  depth: number;
  text: Text;
}

/** One question, solved by hand. */
export interface Worked {
  heading: Text;
  lines: Line[];
  answer: Text;
  /** A start that the answer names. */
  at: string | null;
}

export interface Mark {
  is_right: boolean;
  lines: Line[];
}

export interface Question {
  task: string | null;
  wording: Text | null;
  query: string | null;
  answer: Text | null;
  /** Where the text reads in several ways, a line for each, in place of the answer. */
  readings: Text[];
  /** With this question's own start. */
  game: Game | null;
  /** Where another game begins with this question. */
  rules: Text[];
  details: Text[];
  unclear: Unclear | null;
  /** One for each reading. */
  solutions: Worked[];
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
  /** The arms of `ends`, as they are written. */
  ends: string[];
  /** What the value of a move counts. */
  unit: "moves" | "puzzle" | "sum" | "score" | "chance";
  solitaire: boolean;
  notes: Text[];
}

export interface Grid {
  name: string;
  /** From the top. A blank cell has no text. */
  rows: string[][];
  columns: number;
}

/** A position as the user sees it, whoever is to move. */
export type Board = Grid[];

export interface Opening {
  at: string;
  /** Some games of random play from there. */
  plays: Board[][];
}

export interface Counts {
  figures: { key: string; name: Text; value: string }[];
  /** Whether the game is too large for a table, and so has no figures. */
  is_searched: boolean;
}

export interface RatedMove {
  label: Text;
  to: { position: string; probability: number }[];
  value: Text;
  tone: Tone;
  is_best: boolean;
}

export interface Position {
  value: Text;
  tone: Tone;
  /** The best first. */
  moves: RatedMove[];
  unlisted: number;
  line: Step[];
  is_line_cut: boolean;
}

/** The hint on a move. */
export interface Rating {
  text: Text;
  /** The same in a few signs. */
  badge: string;
  tone: Tone;
  /** Higher for a better move, and equal for one that is as good. */
  merit: number;
  is_best: boolean;
}

export interface Choice {
  label: Text;
  position: string;
  /** The board after it, unless chance decides that. */
  board: Board | null;
  rating: Rating | null;
}

export interface Totals {
  user: string;
  computer: string;
}

export interface Frame {
  board: Board;
  totals: Totals | null;
}

export interface Match {
  /** The `thought` on a move says whether the search that has just chosen it proved it best. */
  history: { is_users: boolean; label: Text; position: string; thought: Text | null }[];
  /** How many of the user's choices were made. */
  made: number;
  /** The computer's choices, where a search made them, since it might not make them again. */
  replies: number[];
  position: string;
  /** Before the user's last move, or else at the start, and after each move since. A heap game has none. */
  frames: Frame[];
  /** The names of the user's side and the computer's, if the game has any. */
  players: string[] | null;
  moves: Choice[];
  unlisted: number;
  ending: {
    text: Text;
    tone: Tone;
    cause: "rule" | "user stuck" | "computer stuck" | "endless";
    totals: Totals | null;
    /** Which of the user's moves threw most away. */
    slip: Text | null;
  } | null;
}

/** Asks for the exam's questions. */
export type Posing =
  { kind: "task"; text: string; choices: SentenceChoices } | { kind: "rules"; queries: string[] };

export type Request =
  | Posing
  | { kind: "sentences"; text: string; choices: SentenceChoices }
  | { kind: "python"; of: Posing; language: Language }
  | { kind: "variants"; of: Posing; count: number; seed: number }
  | { kind: "marks"; text: string; typed: string[] }
  | { kind: "picture"; near: string | null }
  | { kind: "tree"; at: string; unfolded: number[][] }
  | { kind: "position"; at: string }
  | { kind: "opening"; at: string | null }
  | {
      kind: "play";
      start: { at: string; second: boolean; seed: number };
      choices: number[];
      replies: number[];
      hints: boolean;
    }
  | { kind: "counts"; is_large: boolean }
  | { kind: "emit" | "outline" | "table" };

/** The value that each kind of request gives. */
export interface Values {
  task: Sheet;
  sentences: { sentences: Sentence[]; mended: { written: string; read: string }[] };
  rules: Sheet;
  python: string;
  variants: { texts: string[]; html: string };
  marks: Mark[];
  emit: string;
  picture: Picture;
  tree: Tree;
  outline: Outline;
  opening: Opening;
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
