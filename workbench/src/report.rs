//! Positions, moves and values with the names that the user reads. Text, JSON, CSV, play and the page all read these.

use crate::catalogue as say;
use crate::output::{self, width};
use crate::text::{Language, Text};
use foregone_engine::model::rules::Stakes;
use foregone_engine::model::schema::Schema;
use foregone_engine::value::Worth;
use serde::Serialize;
use serde_json::{Value, json};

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
#[derive(Debug, Clone)]
pub struct Turn {
    pub player: Text,
    /// Whether that is the player who moves first.
    pub is_first_player: bool,
    pub step: Move,
}

/// All about one position, in one shape for every kind of value, from a table or from a search.
#[derive(Debug, Clone)]
pub struct Report {
    pub position: Position,
    /// A search may not have proved it.
    pub worth: Option<Worth>,
    /// In declaration order.
    pub moves: Vec<RatedMove>,
    /// If a search has advised the best move in a given time.
    pub thought: Option<Thought>,
    /// Perfect play, which may be millions of plies long. Each is the number of its move, whether that keeps the turn,
    /// how many slots its binders have, those, and the position after it.
    pub(crate) plies: Vec<i64>,
}

/// An available move.
#[derive(Debug, Clone)]
pub struct RatedMove {
    pub label: Text,
    /// The number of the part of a sum in which it is made.
    pub part: usize,
    /// What it gives the mover, the move itself counted. A search may not have proved it.
    pub worth: Option<Worth>,
    /// Of several outcomes or Grundy values that are equally good, all are the best.
    pub is_best: bool,
    /// What can come of it: one thing, unless it draws.
    pub results: Vec<Landing>,
}

/// One thing that can come of a move.
#[derive(Debug, Clone)]
pub struct Landing {
    pub probability: f64,
    pub stakes: Stakes,
    pub drawn: Vec<i64>,
    /// The slots of a sum are those of every part.
    pub position: Position,
    pub keeps_turn: bool,
}

/// How sure a search is of its move.
#[derive(Debug, Clone, Copy)]
pub struct Thought {
    /// Whether it is proved to be the best.
    pub is_proved: bool,
    /// How far it has looked ahead.
    pub plies: u32,
}

impl Report {
    /// The move that perfect play makes.
    pub fn best(&self) -> Option<&RatedMove> {
        self.moves.iter().find(|rated| rated.is_best)
    }

    /// The first `count` moves before they are made, padded to one width. If they are `with_positions`, each says where
    /// it leads.
    pub fn captions(&self, count: usize, with_positions: bool, language: Language) -> Vec<String> {
        let moves = || self.moves.iter().take(count);
        let label_width = width(moves().map(|rated| rated.label.get(language)));
        let target_width = width(moves().map(RatedMove::target));
        let caption = |rated: &RatedMove| {
            let label = format!("{:<label_width$}", rated.label.get(language));
            if with_positions { format!("{label}  → {:<target_width$}", rated.target()) } else { label }
        };
        moves().map(caption).collect()
    }
}

impl RatedMove {
    /// The position that it leads to, or else the number of its results.
    pub fn target(&self) -> String {
        match &self.results[..] {
            [only] => only.position.text.clone(),
            several => format!("? ({})", several.len()),
        }
    }

    /// The move once it has had `result`, with what was drawn and gained.
    pub fn with_result(&self, result: &Landing) -> Move {
        let mut label = self.label.clone();
        if !result.drawn.is_empty() {
            label = say::drawing(label, tuple(&result.drawn));
        }
        if result.stakes.gain != 0 {
            label = label.then(format!(" [{:+}]", result.stakes.gain));
        }
        Move { label, position: result.position.clone(), keeps_turn: result.keeps_turn }
    }
}

impl Thought {
    /// "proved best".
    pub fn text(self) -> Text {
        if self.is_proved { say::proved_best() } else { say::unproved_move(say::plies(self.plies.into())) }
    }
}

impl Move {
    /// `{"move": …, "position": …}`.
    pub fn json(&self, schema: &Schema) -> Value {
        json!({ "move": self.label.en, "position": output::json::position(schema, &self.position.slots) })
    }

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
