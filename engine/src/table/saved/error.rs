use crate::model::rules::ValueKind;
use core::fmt;

/// Why a saved table was not loaded.
///
/// ```
/// use foregone::{LoadErrorKind, Table, games::Train};
///
/// let error = Table::<Train>::from_bytes(b"not a table").unwrap_err();
/// assert_eq!(error.kind(), LoadErrorKind::NotATable);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoadError(pub(super) Cause);

/// The kinds of [`LoadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file could not be read.
    Io,
    /// The bytes do not begin as a saved table does.
    NotATable,
    /// The end is missing.
    CutOff,
    /// The bytes have changed since they were saved.
    Damaged,
    /// A later release saved it, in a format that this one does not know.
    Newer,
    /// It holds another kind of value, such as Grundy values in place of outcomes.
    OtherKind,
    /// It was solved for other rules.
    OtherRules,
    /// It does not fit in memory.
    OutOfMemory,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Cause {
    #[cfg(feature = "std")]
    Io(alloc::string::String),
    NotATable,
    CutOff {
        size: usize,
    },
    /// The reason.
    Damaged(&'static str),
    Newer,
    OtherKind {
        found: ValueKind,
        wanted: ValueKind,
    },
    OtherFingerprint,
    OtherValues,
    NoBestMoves,
    OutOfMemory,
}

#[doc(hidden)]
impl From<Cause> for LoadError {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl LoadError {
    /// That of a table whose values do not follow from the rules.
    #[doc(hidden)]
    pub const OTHER_VALUES: Self = Self(Cause::OtherValues);

    /// That of a table which lacks best moves, and cannot be solved again.
    #[doc(hidden)]
    pub const NO_BEST_MOVES: Self = Self(Cause::NoBestMoves);

    /// What kind of error this is.
    #[must_use]
    pub const fn kind(&self) -> LoadErrorKind {
        match self.0 {
            #[cfg(feature = "std")]
            Cause::Io(_) => LoadErrorKind::Io,
            Cause::NotATable => LoadErrorKind::NotATable,
            Cause::CutOff { .. } => LoadErrorKind::CutOff,
            Cause::Damaged(_) => LoadErrorKind::Damaged,
            Cause::Newer => LoadErrorKind::Newer,
            Cause::OtherKind { .. } => LoadErrorKind::OtherKind,
            Cause::OtherFingerprint | Cause::OtherValues | Cause::NoBestMoves => LoadErrorKind::OtherRules,
            Cause::OutOfMemory => LoadErrorKind::OutOfMemory,
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            #[cfg(feature = "std")]
            Cause::Io(message) => write!(f, "the table cannot be read: {message}"),
            Cause::NotATable => f.write_str("this is not a saved table"),
            Cause::CutOff { size } => write!(f, "the table is cut off after {size} bytes"),
            Cause::Damaged(reason) => write!(f, "the table is damaged: {reason}"),
            Cause::Newer => f.write_str("the table is in a newer format; update `foregone` to read it"),
            Cause::OtherKind { found, wanted } => {
                write!(f, "the table holds {}, not {}", found.plural(), wanted.plural())
            }
            Cause::OtherFingerprint => f.write_str("the table was solved for other rules"),
            Cause::OtherValues => {
                f.write_str("the table was solved for other rules: its values do not follow from these")
            }
            Cause::NoBestMoves => {
                f.write_str("the table is in format 1, which does not tell which of two close moves is best")
            }
            Cause::OutOfMemory => f.write_str("the table does not fit in memory"),
        }
    }
}

impl core::error::Error for LoadError {}
