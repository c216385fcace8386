//! How each kind of value is shown: in words, in JSON and in CSV.

use super::Session;
use crate::catalogue as say;
use crate::output::{self, json};
use crate::text::Text;
use foregone_engine::Outcome;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::value::Worth;
use serde_json::Value;
use std::cmp::Ordering;

/// The most decimals that an expectation is written with.
const MAX_DECIMALS: usize = 12;

/// How the values of one table are shown.
#[derive(Debug, Clone, Copy)]
pub struct Wording {
    pub kind: ValueKind,
    pub solitaire: bool,
    /// In a game of chance, how far any value can be off.
    pub error: Option<f64>,
}

impl Session<'_> {
    /// That of the main table, once it is solved.
    pub fn wording(&self) -> Wording {
        let kind = self.analysis.main_kind();
        let error = self.analysis.solved(kind).map(|table| table.error).filter(|_| kind.has_chance());
        Wording { kind, solitaire: self.schema.solitaire, error }
    }
}

impl Wording {
    /// "win in 3 plies", "score 4".
    pub fn text(self, worth: Worth) -> Text {
        let number = || self.number(worth).unwrap_or_default();
        match worth {
            Worth::Outcome(outcome) => output::outcome(outcome),
            Worth::Grundy(value) => say::grundy_value(value),
            Worth::Score(score) => say::a_score(score),
            Worth::Expected(_) if self.kind.is_scored() => say::an_expected_score(number()),
            Worth::Expected(_) if self.solitaire => say::a_chance_of_solving(number()),
            Worth::Expected(_) => say::a_chance_of_winning(number()),
            Worth::Unsolvable if self.kind.has_chance() => say::cannot_surely_be_solved(),
            Worth::Unsolvable => say::cannot_be_solved(),
        }
    }

    /// The bare number, if it is one. An expectation has only the decimals that the table's error leaves.
    pub fn number(self, worth: Worth) -> Option<String> {
        let Worth::Expected(expected) = worth else {
            return Some(self.json(worth)).filter(Value::is_number).map(|number| number.to_string());
        };
        let doubt = self.error.unwrap_or(0.0).max(expected.abs() * 1e-14);
        let decimals =
            (0..=MAX_DECIMALS).rfind(|&decimals| doubt * 10_f64.powi(decimals as i32) <= 0.5).unwrap_or(0);
        let text = format!("{expected:.decimals$}");
        let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
        Some(match text {
            // A tiny chance is not none.
            "0" | "-0" if expected.abs() > 1e3 * doubt => format!("{expected:.2e}"),
            "-0" => "0".into(),
            _ => text.into(),
        })
    }

    /// The name of a value in JSON.
    pub fn key(self) -> &'static str {
        match self.kind {
            ValueKind::Outcome => "outcome",
            ValueKind::Grundy => "grundy",
            ValueKind::Score => "score",
            ValueKind::Probability | ValueKind::ExpectedScore => "expected",
        }
    }

    pub fn json(self, worth: Worth) -> Value {
        match worth {
            Worth::Outcome(outcome) => json::outcome(outcome),
            Worth::Grundy(value) => value.into(),
            Worth::Score(score) => score.into(),
            Worth::Expected(expected) => expected.into(),
            Worth::Unsolvable => Value::Null,
        }
    }

    /// The headings of a value in CSV.
    pub fn columns(self) -> Vec<&'static str> {
        if self.kind == ValueKind::Outcome { vec!["result", "plies"] } else { vec![self.key()] }
    }

    /// What stands under them.
    pub fn cells(self, worth: Worth) -> Vec<String> {
        match worth {
            Worth::Outcome(outcome) => {
                vec![
                    json::result(outcome).into(),
                    outcome.plies().map_or(String::new(), |plies| plies.to_string()),
                ]
            }
            Worth::Unsolvable => vec![String::new()],
            number => vec![self.json(number).to_string()],
        }
    }

    /// How what a move gives compares with an even game.
    pub fn tendency(self, worth: Worth) -> Ordering {
        match worth {
            Worth::Outcome(outcome) => outcome.cmp(&Outcome::Draw),
            Worth::Grundy(0) => Ordering::Greater,
            Worth::Grundy(_) | Worth::Unsolvable => Ordering::Less,
            Worth::Score(score) => score.cmp(&0),
            Worth::Expected(expected) => expected.total_cmp(if self.kind.is_scored() { &0.0 } else { &0.5 }),
        }
    }

    /// Whether best moves can go on for ever from a position of this value.
    pub fn may_circle(self, worth: Worth) -> bool {
        match worth {
            Worth::Outcome(outcome) => outcome.is_draw(),
            Worth::Grundy(_) => false,
            Worth::Score(score) => score == 0 && !self.solitaire,
            Worth::Expected(chance) => chance == 0.0 && self.solitaire && !self.kind.is_scored(),
            Worth::Unsolvable => true,
        }
    }
}
