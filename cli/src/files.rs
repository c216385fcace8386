//! Reads the files that the arguments name.

use crate::catalogue as say;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use foregone_exam::statement;
use foregone_workbench::error::{in_flag, refusal, usage};
use foregone_workbench::{Result, Text, input};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const MAX_DESCRIPTION_MEBIBYTES: u64 = 4;
const MAX_LIST_MEBIBYTES: u64 = 64;

/// The text of a file with a `#[game]` in it.
pub fn description(path: &Path) -> Result<String> {
    read(path, MAX_DESCRIPTION_MEBIBYTES)
}

/// The text of a file with a param's value in it.
pub fn value(name: &str) -> Result<String> {
    read(Path::new(name), MAX_LIST_MEBIBYTES)
}

/// The value of `--at`, which for `@FILE` is in that file.
pub fn position(typed: String) -> Result<String> {
    let Some(name) = input::file_name(&typed) else { return Ok(typed) };
    in_flag("--at", &typed, input::value_in_file(name, &value(name)?).map(String::from))
}

/// The same for an `--at` that may repeat.
pub fn positions(typed: Vec<String>) -> Result<Vec<String>> {
    typed.into_iter().map(position).collect()
}

/// The text of an exam task, from a file or for `-` from standard input.
pub fn task(path: &Path) -> Result<String> {
    let read = if path == Path::new("-") { text(io::stdin().lock(), "-", 1) } else { read(path, 1) };
    read.or_else(|error| if error.is_usage() { Err(error) } else { refusal(statement::too_long()) })
}

fn read(path: &Path, max_mebibytes: u64) -> Result<String> {
    let file =
        std::fs::File::open(path).or_else(|error| usage(say::cannot_read(path.display(), reason(&error))))?;
    text(file, &path.display().to_string(), max_mebibytes)
}

/// The text in whichever encoding it was saved, with plain line ends.
fn text(source: impl Read, name: &str, max_mebibytes: u64) -> Result<String> {
    let limit = max_mebibytes << 20;
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .or_else(|error| usage(say::cannot_read(name, reason(&error))))?;
    if bytes.len() as u64 > limit {
        return refusal(say::file_too_large(name, max_mebibytes));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, ..) = detector.guess(Some(b"ru"), Utf8Detection::Allow).decode(&bytes);
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn reason(error: &io::Error) -> Text {
    match error.kind() {
        ErrorKind::NotFound => say::no_such_file(),
        ErrorKind::IsADirectory => say::is_a_folder(),
        ErrorKind::PermissionDenied => say::no_permission(),
        _ => Text::of(error),
    }
}
