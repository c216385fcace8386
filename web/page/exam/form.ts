// Between the fields of the form and a game.

import type { Game, Sheet } from "../solver/protocol";
import { digest, limitsOf, NO_POSITION, NO_RULES, numberOrNull, type State } from "../state";

/** `any>=21` as the comparison `any>=` and the goal `21`. */
export function splitEnd(end: string): { comparison: string; goal: string } {
  const [, comparison = "", goal = ""] = /^((?:any|product)? *(?:[<>]=?|=))?(.*)$/s.exec(end) ?? [];
  return { comparison: comparison.replaceAll(" ", "") || ">=", goal };
}

export function listOf(text: string): string[] {
  return text
    .split(";")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

function given(text: string): string | null {
  return text.trim() || null;
}

export function gameOf(state: State): Game {
  const { comparison, goal } = splitEnd(state.end);
  const shorthand = {
    moves: state.moves,
    end: given(goal) && comparison + goal,
    end_if: given(state["end-if"]),
    lose_if: given(state["lose-if"]),
    only_to: given(state["only-to"]),
    lose_above: numberOrNull(state["lose-above"]),
    last_mover_loses: state["last-mover-loses"] !== "",
    no_repeat: given(state["no-repeat"]),
  };
  const names = state.players.split(",").map((name) => name.trim());
  return {
    source: { shorthand },
    start: given(state.start),
    range: listOf(state.range),
    players: names.length === 2 && !names.includes("") ? names : null,
    ...limitsOf(state),
  };
}

/** The form with all that was read of the task `text`, and what was not. Without a `sheet` it is blank. */
export function formOf(text: string, sheet: Sheet | undefined): Partial<State> {
  const unread = new Set(sheet?.unclear.flatMap(({ sentence }) => sentence?.replace(/\s+/g, " ") ?? []));
  return {
    view: "rules",
    ...fieldsOf(sheet?.game ?? {}),
    unread: [...unread].join("\n"),
    "rules-of": digest(text),
    ...NO_POSITION,
  };
}

function fieldsOf({ source, start, range, players }: Game): typeof NO_RULES {
  if (!source || !("shorthand" in source)) return NO_RULES;
  const rules = source.shorthand;
  return {
    ...NO_RULES,
    players: players?.join(", ") ?? "",
    moves: rules.moves,
    end: rules.end ?? "",
    start: start ?? "",
    range: range?.join("; ") ?? "",
    "last-mover-loses": rules.last_mover_loses ? "yes" : "",
    "no-repeat": rules.no_repeat ?? "",
    "lose-above": rules.lose_above?.toString() ?? "",
    "end-if": rules.end_if ?? "",
    "lose-if": rules.lose_if ?? "",
    "only-to": rules.only_to ?? "",
  };
}
