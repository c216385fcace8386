//! What the interpreter asks of a quicker way to run the rules. Only the command has one.

use crate::game::Game;
use std::sync::Arc;

/// Gives the machine code of a game.
pub type Compiler = fn(&Game) -> Arc<dyn MachineCode>;

/// A function of the rules that solvers run again and again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Routine {
    Judge,
    Stuck,
    Worth,
    Guess,
    AtLeast,
    /// Writes a [`Record`](super::Record) for each offer.
    Moves,
    /// Writes one record, whose position is the image under the numbered body.
    Symmetry(usize),
}

impl Routine {
    /// Counts the routines of a game from 0, in the order above.
    #[inline]
    pub fn number(self) -> usize {
        match self {
            Self::Judge => 0,
            Self::Stuck => 1,
            Self::Worth => 2,
            Self::Guess => 3,
            Self::AtLeast => 4,
            Self::Moves => 5,
            Self::Symmetry(body) => 6 + body,
        }
    }

    /// Whether it gives records, as opposed to one value.
    #[inline]
    pub fn writes_records(self) -> bool {
        matches!(self, Self::Moves | Self::Symmetry(_))
    }
}

/// The rules of one game, with one row of params. It may decline any run, which the interpreter then makes.
pub trait MachineCode: Send + Sync {
    /// The same game with these params.
    fn for_params(&self, params: &[i64]) -> Arc<dyn MachineCode>;

    /// Hears of a run that it declined, so that it can tell when compiling will pay.
    fn note_interpreted(&self, steps: i64);

    /// Gives the result of `routine`, or how many words of `records` it has written, and takes its steps.
    /// `None` wherever the rules would fault or run out of steps.
    fn run(
        &self,
        routine: Routine,
        position: &[i64],
        records: &mut Vec<i64>,
        steps_left: &mut i64,
    ) -> Option<i64>;
}
