//! Positions and moves, with the names that the user reads.

use crate::text::{Language, Text};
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

    /// The same if it is `with_position`, and else its label alone.
    pub fn caption(&self, with_position: bool, language: Language) -> String {
        if with_position { self.show(language) } else { self.label.get(language).into() }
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
