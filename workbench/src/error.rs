//! Why a command stopped, and the exit code that says so.

use crate::style::ERROR;
use std::process::ExitCode;
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The command line is wrong.
    Usage(String),
    /// A limit is reached, or the game does not allow what is asked.
    Refusal(String),
    /// Errors with their source lines, ready to print. They are wrong usage if they are in a flag's value.
    Rendered {
        text: String,
        is_usage: bool,
    },
    Output(io::Error),
}

pub fn usage<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Usage(message.into()))
}

pub fn refusal<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Refusal(message.into()))
}

/// Puts the flag and its value in front of a parser's complaint.
pub fn in_flag<T>(flag: &str, value: &str, parsed: std::result::Result<T, String>) -> Result<T> {
    parsed.or_else(|problem| usage(format!("in {flag} \"{}\": {problem}", value.trim())))
}

impl Error {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Usage(_) | Self::Rendered { is_usage: true, .. }) {
            2
        } else {
            1
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Refusal(message) => write!(f, "{ERROR}error{ERROR:#}: {message}"),
            Self::Rendered { text, .. } => f.write_str(text),
            Self::Output(error) => write!(f, "{ERROR}error{ERROR:#}: {error}"),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Output(error.into())
    }
}

impl From<csv::Error> for Error {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => Self::Output(error),
            other => Self::Output(io::Error::other(format!("{other:?}"))),
        }
    }
}
