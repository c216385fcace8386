//! Positions, moves, players and results as the user reads them.

use super::Session;
use crate::catalogue as say;
use crate::output;
use crate::text::{Language, Text};
use foregone_engine::Outcome;
use foregone_engine::model::layout::Style;
use foregone_rules::query::Successor;
use serde::Serialize;

/// A position, for the user and for the solver.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Position {
    /// As it is typed: `22` or `(7, 30)`.
    pub text: String,
    pub slots: Vec<i64>,
}

/// A move, and where it leads.
#[derive(Debug, Clone, Serialize)]
pub struct Move {
    /// As the user wrote it: `Take(3)`, or in shorthand `+1`.
    pub label: Text,
    pub position: Position,
    pub keeps_turn: bool,
}

/// A move, and who makes it.
#[derive(Debug, Clone, Serialize)]
pub struct Turn {
    pub player: Text,
    /// Whether that is the player who moves first.
    pub is_first_player: bool,
    #[serde(flatten)]
    pub step: Move,
}

impl Move {
    /// `+1 → 22`.
    pub fn show(&self, language: Language) -> String {
        format!("{} → {}", self.label.get(language), self.position.text)
    }
}

impl Turn {
    /// `Petya: +1 → 22`.
    pub fn show(&self, language: Language) -> String {
        format!("{}: {}", self.player.get(language), self.step.show(language))
    }
}

/// One value as it is, and several in parentheses: `22` or `(7, 30)`.
pub fn tuple(values: &[impl ToString]) -> String {
    let values: Vec<String> = values.iter().map(ToString::to_string).collect();
    if let [only] = &values[..] { only.clone() } else { format!("({})", values.join(", ")) }
}

impl Session<'_> {
    /// A position as it is typed.
    pub fn show(&self, position: &[i64]) -> String {
        tuple(&output::values(self.schema, position).take(self.fields().len()).collect::<Vec<_>>())
    }

    /// The position with these slots.
    pub fn position(&self, slots: Vec<i64>) -> Position {
        Position { text: self.show(&slots), slots }
    }

    /// A move as the user wrote it.
    pub fn label(&self, step: &Successor) -> Text {
        self.label_of(step.choice, &step.binders)
    }

    pub(super) fn label_of(&self, choice: usize, binders: &[i64]) -> Text {
        match &self.loaded.vocabulary {
            Some(rules) => rules.label(choice, binders),
            None => Text::of(self.schema.choice(choice, binders)),
        }
    }

    /// `step` with its names.
    pub fn named(&self, step: Successor) -> Move {
        Move { label: self.label(&step), keeps_turn: step.keeps_turn, position: self.position(step.position) }
    }

    /// The moves of a `line` of play from `start`, each with its player.
    pub fn turns(&self, start: &[i64], line: Vec<Successor>) -> Vec<Turn> {
        let mut turns: Vec<Turn> = Vec::new();
        for step in line {
            let from = turns.last().map_or(start, |last| &last.step.position.slots);
            let is_first_player =
                turns.last().is_none_or(|last| last.is_first_player == last.step.keeps_turn);
            turns.push(Turn {
                player: self.mover(from, is_first_player),
                is_first_player,
                step: self.named(step),
            });
        }
        turns
    }

    /// Who moves in `position`: the variant of the turn field, or else Petya or Vanya.
    pub fn mover(&self, position: &[i64], is_first: bool) -> Text {
        match self.loaded.game.turn {
            Some(slot) => Text::of(self.schema.leaf(slot).show(position[slot], Style::Bare)),
            None if self.loaded.game.solitaire => say::lone_player(),
            None => self.players()[usize::from(!is_first)].clone(),
        }
    }

    /// Who moves first, and who second, in a game with no turn field.
    pub fn players(&self) -> [Text; 2] {
        self.loaded.players.clone().map_or_else(|| [say::petya(), say::vanya()], |names| names.map(Text::of))
    }

    /// The other player.
    fn waiter(&self, position: &[i64], is_first: bool) -> Text {
        let mut flipped = position.to_vec();
        if let Some(slot) = self.loaded.game.turn {
            let (min, max) = self.schema.leaf(slot).layout.limits();
            flipped[slot] = min + max - position[slot];
        }
        self.mover(&flipped, !is_first)
    }

    /// Who wins: "Vanya wins".
    pub fn result(&self, position: &[i64], outcome: Outcome, is_first: bool) -> Text {
        match outcome {
            Outcome::Draw => say::a_draw(),
            Outcome::Win { .. } if self.loaded.game.solitaire => say::solved(),
            Outcome::Loss { .. } if self.loaded.game.solitaire => say::not_solved(),
            Outcome::Win { .. } => say::player_wins(self.mover(position, is_first)),
            Outcome::Loss { .. } => say::player_wins(self.waiter(position, is_first)),
        }
    }

    /// Who wins from a start, and how soon, as a sentence.
    pub fn verdict(&self, start: &[i64], outcome: Outcome) -> Text {
        let result = self.result(start, outcome, true);
        match (outcome.plies(), outcome.winner_moves()) {
            (Some(0), _) => say::already_over(result),
            (Some(plies), _) if !self.loaded.game.alternates() => say::in_all_moves(result, plies),
            (_, Some(0)) => say::by_the_first_reply(result),
            (_, Some(moves)) => say::by_move(result, moves),
            (_, None) => say::nobody_can_win(result),
        }
    }

    /// The rules of a notation in words. A file has none.
    pub fn rules_in_words(&self) -> Vec<Text> {
        self.loaded.vocabulary.as_ref().map(|terms| terms.in_words()).unwrap_or_default()
    }
}
