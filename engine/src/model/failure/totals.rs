//! What can go wrong only with scores and chance, and the sentences that say so.

use crate::SolveErrorKind as Kind;
use crate::model::failure::{Witness, cycle_text};
use crate::model::schema::Schema;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A cycle is positions that lead each to the next, and the last to the first. The witness names its first move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueProblem {
    /// What the move gives the mover is more than a table can hold.
    Overflow,
    /// A result of a move with `chance` binders fails `legal`.
    IllegalResult,
    /// Without chance, the move gains this much and lies on a cycle.
    GainOnCycle { cycle: Vec<Vec<i64>>, gain: i64 },
    /// With chance, a lone player can go on making the move for ever, and it can gain this much.
    EndlessGain { cycle: Vec<Vec<i64>>, gain: i64 },
    /// With chance, two players can go on making the move for ever.
    EndlessPlay { cycle: Vec<Vec<i64>> },
    /// The precision, given by its bits, cannot be proved among this many positions that lead to each other.
    Unproved { positions: usize, precision: u64 },
    /// These bits are not those of a number above 0.
    BadPrecision(u64),
    /// These solvers number places with 32 bits.
    TooManyPlaces,
}

impl ValueProblem {
    pub(crate) fn explain(&self, witness: &Witness, schema: &Schema) -> (Kind, String) {
        let choice = witness.move_text(schema).unwrap_or_default();
        let show = |position: &Option<Vec<i64>>| schema.position(position.as_deref().unwrap_or_default());
        match self {
            Self::Overflow => (
                Kind::TotalOverflow,
                witness.context(schema)
                    + "the total overflows: a score must lie in `-i64::MAX..=i64::MAX - 3`",
            ),
            Self::IllegalResult => {
                let text = format!(
                    "from `{}`, {choice} leads to `{}`, which fails `legal`; `legal` cannot take away what is drawn, \
                     so rule that value out with `weight(0)`, or the whole move with a guard",
                    show(&witness.from),
                    show(&witness.reached),
                );
                (Kind::IllegalResult, text)
            }
            Self::GainOnCycle { cycle, gain } => {
                let verb = if *gain > 0 { "gains" } else { "loses" };
                let text = format!(
                    "{choice} {verb} {} on the cycle {}, so it can be repeated and the totals have no limit; \
                     keep in a field what runs out, such as the moves that are left",
                    gain.unsigned_abs(),
                    cycle_text(cycle, schema),
                );
                (Kind::Cycle, text)
            }
            Self::EndlessGain { cycle, gain } => {
                let text = format!(
                    "{choice} gains {gain} on the cycle {}, and the player can repeat that for ever, whatever is drawn; \
                     keep in a field what runs out, such as the moves that are left",
                    cycle_text(cycle, schema),
                );
                (Kind::Cycle, text)
            }
            Self::EndlessPlay { cycle } => {
                let text = format!(
                    "the two players can together make play endless, whatever is drawn, as {choice} does on the cycle {}; \
                     a game of chance must be sure to end, so forbid a move of the cycle or count the moves in a field",
                    cycle_text(cycle, schema),
                );
                (Kind::Cycle, text)
            }
            Self::Unproved { positions, precision } => {
                let text = format!(
                    "the expectations cannot be proved to the precision {:e}: play is too slow to leave the {positions} \
                     positions that lead to each other, `{}` among them; allow a greater `precision`",
                    f64::from_bits(*precision),
                    show(&witness.from),
                );
                (Kind::Precision, text)
            }
            Self::BadPrecision(bits) => (
                Kind::Precision,
                format!("the precision must be a number above 0, not {}", f64::from_bits(*bits)),
            ),
            Self::TooManyPlaces => (
                Kind::PositionLimit,
                "a game of scores or chance must have fewer than 2^32 positions; narrow the ranges".into(),
            ),
        }
    }
}
