//! Parses the arguments, and words help and wrong usage in the user's language.

use crate::args::{Command, Line};
use crate::catalogue as say;
use crate::failure;
use crate::language::{self, language};
use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use foregone_workbench::{Error, Language, Text};
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

/// A value for each flag that needs quotes.
const QUOTED: [(&str, &str); 10] = [
    ("--moves", "+1 +3 *2"),
    ("--end", ">= 46"),
    ("--end-if", "first == second"),
    ("--lose-if", "stones % 2 == 1"),
    ("--only-to", "stones <= 50"),
    ("--start", "7, S"),
    ("--at", "7, 30"),
    ("--after", "Drop(3) Drop(4)"),
    ("--range", "1 <= S <= 45"),
    ("--where", "wins_in(2) && stones > 9"),
];

/// Reads the process's arguments. Otherwise it prints help or an error, and gives the exit code.
pub fn parse() -> Result<Command, ExitCode> {
    let words: Vec<OsString> = std::env::args_os().map(restore_dashes).collect();
    language::choose(&words);
    let complain = |message| failure::report(Error::Usage(message));
    if let Some(flag) = flag_without_value(&words) {
        return Err(complain(say::flag_lacks_its_value(flag)));
    }
    Line::try_parse_from(&words).map(|line| line.command).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => show_help(&error),
        _ => {
            let problem = problem(&error);
            let message = match tip(&error, &words) {
                Some(tip) => problem.advise(tip),
                None => problem,
            };
            complain(message.then("\n\n").then(say::try_help()))
        }
    })
}

/// A word processor turns the `--` of a flag into one long dash.
fn restore_dashes(word: OsString) -> OsString {
    let flag = word
        .to_str()
        .and_then(|word| word.strip_prefix(['–', '—']))
        .map(|rest| rest.trim_start_matches(['-', '–', '—']));
    match flag {
        Some(name) if name.starts_with(|letter: char| letter.is_ascii_lowercase()) => {
            format!("--{name}").into()
        }
        _ => word,
    }
}

/// A value may begin with a minus, so the parser would take the next flag for one that was left out.
fn flag_without_value(words: &[OsString]) -> Option<&'static str> {
    let is_followed_by_a_flag = |flag: &&str| {
        let is_flag = |word: &OsString| matches!(word.as_encoded_bytes(), [b'-', b'-', b'a'..=b'z', ..]);
        words.windows(2).any(|pair| pair[0] == *flag && is_flag(&pair[1]))
    };
    // The parser finds this out for `--end`, whose values have no minus.
    QUOTED.into_iter().map(|(flag, _)| flag).filter(|flag| *flag != "--end").find(is_followed_by_a_flag)
}

fn show_help(help: &clap::Error) -> ExitCode {
    let mut text = help.render().ansi().to_string();
    if language() == Language::Ru {
        for (english, russian) in say::HELP_PHRASES {
            text = translated(&text, english, russian);
        }
    }
    // Help that cannot be written, as into a closed pipe, is no failure.
    if help.use_stderr() {
        let _ = write!(anstream::stderr(), "{text}");
        ExitCode::from(2)
    } else {
        let _ = write!(anstream::stdout(), "{text}");
        ExitCode::SUCCESS
    }
}

/// Replaces a phrase, even where a line has been broken inside it.
fn translated(text: &str, english: &str, russian: &str) -> String {
    let first_word = english.split(' ').next().unwrap_or(english);
    let mut result = String::new();
    let mut rest = text;
    while let Some(at) = rest.find(first_word) {
        result += &rest[..at];
        let after =
            english.split(' ').try_fold(&rest[at..], |rest, word| rest.trim_start().strip_prefix(word));
        result += if after.is_some() { russian } else { first_word };
        rest = after.unwrap_or(&rest[at + first_word.len()..]);
    }
    result + rest
}

fn context(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(only)) => vec![only.clone()],
        Some(ContextValue::Strings(several)) => several.clone(),
        _ => Vec::new(),
    }
}

fn problem(error: &clap::Error) -> Text {
    let flag = context(error, ContextKind::InvalidArg).join(", ");
    let value = context(error, ContextKind::InvalidValue).concat();
    let others = context(error, ContextKind::PriorArg);
    match error.kind() {
        ErrorKind::UnknownArgument => say::unknown_flag(flag),
        ErrorKind::InvalidSubcommand => {
            say::unknown_command(context(error, ContextKind::InvalidSubcommand).concat())
        }
        ErrorKind::MissingSubcommand => say::no_command(),
        ErrorKind::InvalidValue if value.is_empty() => say::flag_lacks_its_value(flag),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            say::invalid_value(value, flag)
        }
        ErrorKind::ArgumentConflict if others == [flag.as_str()] => say::flag_is_repeated(flag),
        ErrorKind::ArgumentConflict => {
            let quoted: Vec<String> = others.iter().map(|other| format!("'{other}'")).collect();
            say::flags_conflict(flag, Text::list(&quoted, say::or()))
        }
        ErrorKind::MissingRequiredArgument => say::flag_is_missing(flag),
        _ => say::faulty_command_line(),
    }
}

fn tip(error: &clap::Error, words: &[OsString]) -> Option<Text> {
    if error.kind() == ErrorKind::UnknownArgument && context(error, ContextKind::InvalidArg) == ["--at"] {
        return Some(say::position_comes_from_start());
    }
    let values = context(error, ContextKind::ValidValue);
    let similar =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].map(|kind| context(error, kind));
    quoting_tip(error, words)
        .or_else(|| similar.concat().last().map(say::did_you_mean))
        .or_else(|| (!values.is_empty()).then(|| say::possible_values(values.join(", "))))
        .or_else(|| std::error::Error::source(error).map(Text::of))
}

/// Says what the shell has done, if the error looks like that of a value without quotes.
fn quoting_tip(error: &clap::Error, words: &[OsString]) -> Option<Text> {
    let value_count = |flag: &str| {
        let after = &words[words.iter().position(|word| word == flag)? + 1..];
        Some(after.iter().take_while(|word| !word.as_encoded_bytes().starts_with(b"--")).count())
    };
    match error.kind() {
        ErrorKind::InvalidValue if value_count("--end") == Some(0) => Some(say::shell_redirects()),
        ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict => {
            let split = QUOTED.into_iter().find(|(flag, _)| value_count(flag) > Some(1));
            split.map(|(flag, example)| say::shell_splits(flag, example))
        }
        _ => None,
    }
}
