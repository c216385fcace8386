//! What can go wrong only in a search, and the sentences that say so.

use super::{Advice, Failure, Kind, Problem, Witness};
use crate::model::schema::Schema;
use alloc::format;
use alloc::string::String;

/// Why a search has no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SearchProblem {
    /// It has stopped short of a proof. `known` says what it has proved.
    Stopped { cause: Stop, known: String },
    /// `at_least` has `claimed` more than a move's `cost` and what is `left` after it.
    FalseBound { claimed: i64, cost: i64, left: i64 },
}

/// Why a search stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// It has visited this many positions.
    Positions(u64),
    /// Its time is up, or its report has told it to.
    Asked,
    /// What it cannot forget does not fit its memory.
    Memory,
    /// The same for a puzzle that must be searched whole, since its moves may gain.
    MayGain,
}

impl SearchProblem {
    pub(super) fn explain(&self, witness: &Witness, schema: &Schema, advice: Advice) -> (Kind, String) {
        let from = schema.position(witness.from.as_deref().unwrap_or_default());
        match self {
            Self::Stopped { cause, known } => {
                let text = match cause {
                    Stop::Positions(limit) => {
                        format!("has visited {limit} positions; {known}; {}", advice.positions)
                    }
                    Stop::Asked => format!("was stopped; {known}"),
                    Stop::Memory => format!(
                        "has followed a line too long for its memory; {known}; \
                         if play should not get that far, check `ends` and the guards, or else allow more memory"
                    ),
                    Stop::MayGain => {
                        "has no memory for all that the puzzle reaches, where any move might gain; \
                         bound the cost with `at_least`, which may be `at_least(0)` if nothing gains"
                            .into()
                    }
                };
                (Kind::PositionLimit, format!("`{from}` is not proved, since the search {text}"))
            }
            Self::FalseBound { claimed, cost, left } => {
                let contradiction = match witness.move_text(schema) {
                    Some(choice) => {
                        let to = schema.position(witness.reached.as_deref().unwrap_or_default());
                        format!("{choice} costs {cost} and leads to `{to}`, which leaves {left}")
                    }
                    None => format!("it has no move, and is solved for {left}"),
                };
                let text = format!(
                    "`at_least` is {claimed} at `{from}`, but {contradiction}; a bound may fall by no more than a move costs, so lower it"
                );
                (Kind::FalseBound, text)
            }
        }
    }
}

impl From<Stop> for Failure {
    #[cold]
    fn from(cause: Stop) -> Self {
        Problem::Search(SearchProblem::Stopped { cause, known: String::new() }).into()
    }
}

impl Failure {
    /// Whether a search has only stopped at a limit.
    pub fn is_stop(&self) -> bool {
        matches!(self.0.problem, Problem::Search(SearchProblem::Stopped { .. }))
    }

    /// Whether that limit is its memory.
    pub fn is_cramped(&self) -> bool {
        matches!(self.0.problem, Problem::Search(SearchProblem::Stopped { cause: Stop::Memory, .. }))
    }
}
