// The repository's games, each cut out of its file as a text that the editor can open.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

export interface Example {
  name: string;
  code: string;
  /** Where it was cut from. */
  file: string;
}

/** The programs in `examples/` that have no game of their own use those of the library. */
const FOLDERS = ["examples", "core/src/games"];
/** These come first, and the editor opens with the first of all. */
const FAVOURITES =
  "FourInARow FullKalah TicTacToe Othello Chomp RushHour EightPuzzle FifteenPuzzle KingAndRook Nim Pig SmallQuixo Quixo ConnectFour ConnectFourMirrored Kalah".split(
    " ",
  );
const GAME = /^\s*#\[(?:foregone::)?game\b/m;
/** The page has no compiler for such rules. */
const NATIVE = /^\s*(?:#\[game\()?native,/m;
/** A `macro_rules!` with one rule: its name, its parameters and its body. */
const TEMPLATE = /^macro_rules! (\w+) \{\n {4}\((.*)\) => \{\n([^]*?)\n {4}\};\n\}\n/m;

/** `text` with each call of its template written out, since a game in one is no description until then. */
function expanded(text: string): string {
  const [template, name, parameters = "", body = ""] = TEMPLATE.exec(text) ?? [];
  if (!template) return text;
  const call = new RegExp(`^${name ?? ""}!\\((.*)\\);$`, "gm");
  const names: string[] = parameters.match(/\$\w+/g) ?? [];
  const withoutTemplate = text.replace(template, "\0").replace(/(^\/\/\/.*\n)*\0/m, "");
  return withoutTemplate.replace(call, (_, given: string) =>
    body.replace(/^ {8}/gm, "").replace(/\$\w+/g, (name) => given.split(", ")[names.indexOf(name)] ?? name),
  );
}

/** The items at the top of a file that rustfmt has laid out, each with its comments and attributes. */
function itemsOf(text: string): string[] {
  const items = text.replace(/^\/\/!.*\n/gm, "").split(/(?<=^(?:\};?|[^\s/].*[;}])\n)/m);
  return items.map((item) => item.trim());
}

function examplesIn(file: string): Example[] {
  const text = expanded(readFileSync(file, "utf8").replaceAll("\r\n", "\n"));
  const items = itemsOf(text);
  const games = items.filter((item) => GAME.test(item) && !NATIVE.test(item));
  const about = /^\/\/!.+\n(?:\/\/! .+\n)*/.exec(text)?.[0];
  return games.map((game) => {
    const struct = /game\(\n[^]*?^\s*(?:pub )?struct (\w+)/m.exec(game)?.[1];
    if (!struct) throw new Error(`${file}: a game's struct was not found`);
    const isNamed = (item: string) => {
      const name = /^(?:pub )?enum (\w+)/m.exec(item)?.[1];
      return name !== undefined && new RegExp(`\\b${name}\\b`).test(game);
    };
    const pieces = [
      about && games.length === 1 && about.trim(),
      /^#\[game\b/m.test(game) && "use foregone::game;",
      ...items.filter(isNamed),
      game.replace(/^ {4}(?:crate = crate|non_exhaustive),\n/gm, ""),
      items.find((item) => item.includes(`const START: ${struct} =`)),
    ];
    // A variant of another example has a longer name as its file's.
    const stem = basename(file, ".rs").replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
    const name = stem.startsWith(struct) && games.length === 1 ? stem : struct;
    return { name, code: `${pieces.filter(Boolean).join("\n\n")}\n`, file };
  });
}

export function findExamples(root: string): Example[] {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".rs"))
      .map((name) => join(root, folder, name)),
  );
  const rank = ({ name }: Example) =>
    FAVOURITES.includes(name) ? String(FAVOURITES.indexOf(name)).padStart(2, "0") : name;
  const examples = files
    .flatMap(examplesIn)
    .sort((one, other) => rank(one).localeCompare(rank(other), "en") || one.file.length - other.file.length);
  // A crate among the examples may have its own copy of a game.
  return examples.filter(({ name }, at) => name !== examples[at - 1]?.name);
}
