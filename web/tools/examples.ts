// The repository's games, each cut out of its file as a text that the editor can open.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Example {
  name: string;
  code: string;
  /** Where it was cut from. */
  file: string;
}

/** The programs in `examples/` that have no game of their own use those of the library. */
const FOLDERS = ["examples", "core/src/games"];
/** The editor opens with this one. */
const FIRST = "Chomp";
const GAME = /^\s*#\[(?:foregone::)?game\b/m;
/** The command has no compiler for such rules. */
const NATIVE = /^\s*(?:#\[game\()?native,/m;
/** A game in a template is no description until rustc has expanded it. */
const TEMPLATE = /^macro_rules!/m;

/** The items at the top of a file that rustfmt has laid out, each with its comments and attributes. */
function itemsOf(text: string): string[] {
  const items = text.replace(/^\/\/!.*\n/gm, "").split(/(?<=^(?:\}|[^\s/].*[;}])\n)/m);
  return items.map((item) => item.trim());
}

function examplesIn(file: string): Example[] {
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const items = itemsOf(text);
  const games = items.filter((item) => GAME.test(item) && !NATIVE.test(item) && !TEMPLATE.test(item));
  const about = /^\/\/!.+\n(?:\/\/! .+\n)*/.exec(text)?.[0];
  return games.map((game) => {
    const isNamed = (item: string) => {
      const name = /^(?:pub )?enum (\w+)/m.exec(item)?.[1];
      return name !== undefined && new RegExp(`\\b${name}\\b`).test(game);
    };
    const pieces = [
      about && games.length === 1 && about.trim(),
      /^#\[game\b/m.test(game) && "use foregone::game;",
      ...items.filter(isNamed),
      game.replace(/^ {4}(?:crate = crate|non_exhaustive),\n/gm, ""),
    ];
    const name = /#\[game\([^]*?^\s*(?:pub )?struct (\w+)/m.exec(game)?.[1];
    if (!name) throw new Error(`${file}: a game's struct was not found`);
    return { name, code: `${pieces.filter(Boolean).join("\n\n")}\n`, file };
  });
}

export function findExamples(root: string): Example[] {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".rs"))
      .map((name) => join(root, folder, name)),
  );
  const rank = ({ name }: Example) => (name === FIRST ? "" : name);
  const examples = files.flatMap(examplesIn).sort((one, other) => rank(one).localeCompare(rank(other), "en"));
  return examples.filter(({ name }, at) => name !== examples[at - 1]?.name);
}
