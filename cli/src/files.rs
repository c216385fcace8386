//! Reads the files that the arguments name.

use foregone_workbench::error::{refusal, usage};
use foregone_workbench::{Result, Text, catalogue as say, statement};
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

/// UTF-8, or UTF-16 with its mark, as Windows saves "Unicode". Other bytes become U+FFFD.
pub fn text(source: impl Read, name: &str, max_mebibytes: u64) -> Result<String> {
    let limit = max_mebibytes << 20;
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .or_else(|error| usage(say::cannot_read(name, reason(&error))))?;
    if bytes.len() as u64 > limit {
        return refusal(say::file_too_large(name, max_mebibytes));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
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
