//! Why a request was not answered.

use crate::text::{Text, shortened};
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// An answer, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// What was read from a flag's value, or what is wrong with it.
pub type Parsed<T> = std::result::Result<T, Text>;

/// Why a request was not answered.
#[derive(Debug, Clone)]
pub enum Error {
    /// The request is wrong.
    Usage(Text),
    /// A value of the request is wrong. It is known by its flag.
    Input { flag: String, value: String, problem: Text },
    /// The request lacks the upper bound of an unknown, and none can be worked out.
    Unbounded(Text),
    /// A limit is reached, or the game does not allow what is asked.
    Refusal(Text),
    /// Mistakes at known places in a description or an expression.
    Located(Vec<Mistake>),
    /// Whoever reads the output has had enough of it.
    Closed,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::Closed } else { Self::Refusal(Text::of(error)) }
    }
}

/// One mistake, and where it is.
#[derive(Debug, Clone)]
pub struct Mistake {
    pub problem: Text,
    /// How to mend it.
    pub help: Option<Text>,
    /// The name of the file, or the flag.
    pub origin: String,
    pub is_in_flag: bool,
    /// The text as it was given.
    pub source: Arc<str>,
    /// The place in that text, in bytes of UTF-8.
    pub bytes: Range<usize>,
}

impl Error {
    /// The same, with `more` after its last words.
    pub fn then(mut self, more: Text) -> Self {
        let last = match &mut self {
            Self::Usage(text)
            | Self::Unbounded(text)
            | Self::Refusal(text)
            | Self::Input { problem: text, .. } => Some(text),
            Self::Closed => None,
            Self::Located(mistakes) => {
                mistakes.last_mut().map(|last| last.help.as_mut().unwrap_or(&mut last.problem))
            }
        };
        if let Some(last) = last {
            *last = std::mem::take(last).then(more);
        }
        self
    }

    /// Whether the request is at fault, rather than the game or a limit.
    pub fn is_usage(&self) -> bool {
        match self {
            Self::Usage(_) | Self::Input { .. } | Self::Unbounded(_) => true,
            Self::Refusal(_) | Self::Closed => false,
            Self::Located(mistakes) => mistakes.iter().all(|mistake| mistake.is_in_flag),
        }
    }
}

/// The request is wrong.
pub fn usage<T>(message: Text) -> Result<T> {
    Err(Error::Usage(message))
}

/// The request is understood, but cannot be answered.
pub fn refusal<T>(message: Text) -> Result<T> {
    Err(Error::Refusal(message))
}

/// Says which value a parser's complaint is about.
pub fn in_flag<T>(flag: &str, value: &str, parsed: Parsed<T>) -> Result<T> {
    // A value that came from a file may fill the screen.
    parsed.map_err(|problem| Error::Input { flag: flag.into(), value: shortened(value.trim(), 200), problem })
}
