// Between the fields of the form and a game.

import type { Game } from "../solver/protocol";
import { limitsOf, NO_RULES, numberOrNull, type State } from "../state";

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
  return { source: { shorthand }, start: given(state.start), range: listOf(state.range), ...limitsOf(state) };
}

export function fieldsOf({ source, start, range }: Game): typeof NO_RULES {
  if (!source || !("shorthand" in source)) return NO_RULES;
  const rules = source.shorthand;
  return {
    moves: rules.moves,
    end: rules.end ?? "",
    start: start ?? "",
    range: range?.join("; ") ?? "",
    where: "",
    "last-mover-loses": rules.last_mover_loses ? "yes" : "",
    "no-repeat": rules.no_repeat ?? "",
    "lose-above": rules.lose_above?.toString() ?? "",
    "end-if": rules.end_if ?? "",
    "lose-if": rules.lose_if ?? "",
    "only-to": rules.only_to ?? "",
  };
}
