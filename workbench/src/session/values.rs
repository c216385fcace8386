//! Scores and expectations, as the user reads them.

use super::{Move, Position, Session};
use crate::catalogue as say;
use crate::error::Result;
use crate::text::Text;
use foregone_engine::model::rules::ValueKind;
use foregone_rules::query::{Successor, Worth};
use serde::Serialize;
use serde_json::Value as Json;

/// The most decimals that an expectation is written with.
const MAX_DECIMALS: usize = 12;

/// What a position or a move is worth to the player to move.
#[derive(Debug, Clone, Serialize)]
pub struct Value {
    /// The score or the expectation; `null` if there is none.
    pub number: Json,
    pub text: Text,
    #[serde(skip)]
    pub worth: Option<Worth>,
}

/// An available move.
#[derive(Debug, Clone, Serialize)]
pub struct ValuedMove {
    pub label: Text,
    /// Its own gain is counted.
    pub value: Value,
    pub is_best: bool,
    pub results: Vec<MoveResult>,
}

/// One thing that can come of a move.
#[derive(Debug, Clone, Serialize)]
pub struct MoveResult {
    pub probability: f64,
    #[serde(skip)]
    pub weight: i64,
    pub drawn: Vec<i64>,
    pub gain: i64,
    pub position: Position,
    pub keeps_turn: bool,
}

impl ValuedMove {
    /// The move before it is made. If it has several results, their number stands for the position.
    pub fn in_prospect(&self) -> Move {
        let first = &self.results[0];
        let mut position = first.position.clone();
        if self.results.len() > 1 {
            position.text = format!("? ({})", self.results.len());
        }
        Move { label: self.label.clone(), position, keeps_turn: first.keeps_turn }
    }

    /// The move once it has had `result`, with what was drawn and gained.
    pub fn with_result(&self, result: &MoveResult) -> Move {
        let mut label = self.label.clone();
        if !result.drawn.is_empty() {
            label = say::drawing(label, super::tuple(&result.drawn));
        }
        if result.gain != 0 {
            label = label.then(format!(" [{:+}]", result.gain));
        }
        Move { label, position: result.position.clone(), keeps_turn: result.keeps_turn }
    }
}

/// `worth` as a JSON number, or `null`.
pub fn json_number(worth: Option<Worth>) -> Json {
    match worth {
        Some(Worth::Score(score)) => score.into(),
        Some(Worth::Expected(expected)) => expected.into(),
        None => Json::Null,
    }
}

impl Session<'_> {
    /// Whether positions have scores or expectations in place of outcomes.
    pub fn has_values(&self) -> bool {
        !self.schema.kind.has_outcomes()
    }

    /// The kind of table that such a game has.
    pub(crate) fn goal(&self) -> ValueKind {
        self.schema.kind
    }

    /// The bound on the error of the table, once it is solved.
    pub(crate) fn error(&self) -> f64 {
        self.analysis.solved(self.goal()).map_or(0.0, |table| table.error)
    }

    /// A score, or an expectation with only the decimals that the table's error leaves.
    pub fn number(&self, worth: Worth) -> String {
        let expected = match worth {
            Worth::Score(score) => return score.to_string(),
            Worth::Expected(expected) => expected,
        };
        let doubt = self.error().max(expected.abs() * 1e-14);
        let decimals =
            (0..=MAX_DECIMALS).rfind(|&decimals| doubt * 10_f64.powi(decimals as i32) <= 0.5).unwrap_or(0);
        let text = format!("{expected:.decimals$}");
        let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
        match text {
            // A tiny chance is not none.
            "0" | "-0" if expected.abs() > 1e3 * doubt => format!("{expected:.2e}"),
            "-0" => "0".into(),
            _ => text.into(),
        }
    }

    /// `worth` with its words.
    pub fn value_of(&self, worth: Option<Worth>) -> Value {
        let kind = self.schema.kind;
        let text = match worth.map(|worth| self.number(worth)) {
            None if kind.has_chance() => say::cannot_surely_be_solved(),
            None => say::cannot_be_solved(),
            Some(number) if !kind.has_chance() => say::a_score(number),
            Some(number) if kind.is_scored() => say::an_expected_score(number),
            Some(number) if self.schema.solitaire => say::a_chance_of_solving(number),
            Some(number) => say::a_chance_of_winning(number),
        };
        Value { number: json_number(worth), text, worth }
    }

    /// The value of a legal position, from the table.
    pub fn value(&mut self, position: &[i64]) -> Result<Value> {
        self.table(self.goal())?;
        if !self.ask(|analysis| analysis.is_known(position))? {
            return Err(self.not_in_the_table(position));
        }
        let worth = self.ask(|analysis| analysis.worth(position))?;
        Ok(self.value_of(worth))
    }

    /// The moves of a position of the table, in declaration order.
    pub fn valued_moves(&mut self, position: &[i64]) -> Result<Vec<ValuedMove>> {
        let moves = self.ask(|analysis| analysis.rated_moves(position))?.into_iter().map(|rated| {
            let total: i64 = rated.results.iter().map(|result| result.stakes.weight).sum();
            let result = |result: Successor| MoveResult {
                probability: result.stakes.weight as f64 / total as f64,
                weight: result.stakes.weight,
                drawn: result.drawn,
                gain: result.stakes.gain,
                position: self.position(result.position),
                keeps_turn: result.keeps_turn,
            };
            ValuedMove {
                label: self.label(&rated.results[0]),
                value: self.value_of(rated.worth),
                is_best: rated.is_best,
                results: rated.results.into_iter().map(result).collect(),
            }
        });
        Ok(moves.collect())
    }
}
