//! Reading a move as its `Display` writes it.

use core::fmt;
use core::str::FromStr;

/// A text is not a move. It is the error of a move enum with the clause `derive(FromStr)`.
///
/// It displays as a sentence that lists the forms of the game's moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseMoveError {
    forms: &'static str,
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a move: {}", self.forms)
    }
}

impl core::error::Error for ParseMoveError {}

/// What is left of a text. Blanks may stand between its parts.
#[derive(Debug)]
pub struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// The move that `read` finds in the whole of `text`. The moves have these `forms`.
    pub fn whole<M>(
        text: &'a str,
        forms: &'static str,
        read: impl FnOnce(&mut Self) -> Option<M>,
    ) -> Result<M, ParseMoveError> {
        let mut reader = Self(text);
        read(&mut reader).filter(|_| reader.0.trim_start().is_empty()).ok_or(ParseMoveError { forms })
    }

    /// Takes a name or a number, which may be empty.
    #[inline]
    pub fn word(&mut self) -> &'a str {
        let rest = self.0.trim_start();
        let end = rest.find(|letter: char| letter.is_whitespace() || "()[]{},:".contains(letter));
        let (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.0 = rest;
        word
    }

    /// Takes an integer or a `bool`.
    pub fn scalar<T: FromStr>(&mut self) -> Option<T> {
        self.word().parse().ok()
    }

    /// Takes `text`.
    #[inline]
    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.0 = self.0.trim_start().strip_prefix(text)?;
        Some(())
    }
}
