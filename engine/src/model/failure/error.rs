use alloc::string::String;
use core::fmt;

/// Why a game could not be solved.
///
/// It displays as a sentence that names the cause, with a position and a move that show it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SolveError {
    pub(crate) kind: SolveErrorKind,
    pub(crate) message: String,
}

/// The kinds of [`SolveError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveErrorKind {
    /// An expression has no value: an overflow, a division by zero, an index out of bounds and the like.
    Evaluation,
    /// A value does not fit the type of its field or param.
    DoesNotFit,
    /// An unfinished position lies outside the ranges.
    OutOfRange,
    /// A start that is written out fails `legal`.
    IllegalStart,
    /// A range is empty, or no position is legal.
    Empty,
    /// The game has more positions than the limit, or a search has stopped short of a proof.
    PositionLimit,
    /// Memory ran out.
    OutOfMemory,
    /// Play can repeat in a way that leaves no Grundy values, scores or expectations.
    Cycle,
    /// The game has no table of the kind asked for.
    Unsupported,
    /// A total of gains does not fit an `i64`.
    TotalOverflow,
    /// Something that a move can draw leads to a position that fails `legal`.
    IllegalResult,
    /// The expectations cannot be proved to the precision asked for.
    Precision,
    /// The rules tell two members of a class apart, or a class is too large.
    Symmetry,
    /// A [`Referee`](crate::Referee) or a [`Search`](crate::Search) was asked about a position that fails `legal`.
    IllegalPosition,
    /// A move that a [`Search`](crate::Search) made contradicts the clause `at_least`.
    FalseBound,
}

impl SolveError {
    /// What kind of fault this is.
    #[must_use]
    pub fn kind(&self) -> SolveErrorKind {
        self.kind
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for SolveError {}
