//! The files of `--save` and `--table`.

use crate::catalogue as say;
use crate::failure::note;
use crate::files::reason;
use foregone_engine::LoadErrorKind;
use foregone_engine::table::saved::{read_table, replace_file};
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::saved::{self, TableFile};
use foregone_workbench::{Result, Session};
use std::fs::File;
use std::io;
use std::path::Path;

pub fn read(path: &Path) -> Result<TableFile> {
    let name = path.display().to_string();
    if path.is_dir() {
        return usage(say::cannot_read(name, say::is_a_folder()));
    }
    let file = File::open(path).or_else(|error| usage(say::cannot_read(&name, reason(&error))))?;
    let bytes = read_table(&file).map_err(|error| saved::explain(&name, &error))?;
    Ok(TableFile { name, bytes: bytes.into() })
}

/// Refuses a place where a table must not go, before the time is spent on solving.
pub fn check_destination(path: &Path) -> Result<()> {
    let names_a_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let objection = match holds_other_data(path) {
        _ if names_a_folder => say::is_a_folder(),
        Ok(false) => return Ok(()),
        Ok(true) => say::holds_other_data(),
        Err(error) => reason(&error),
    };
    usage(say::cannot_save(path.display(), objection))
}

/// Whether `path` is a file that holds something, and does not begin as a table does.
fn holds_other_data(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let is_other = |kind| matches!(kind, LoadErrorKind::NotATable | LoadErrorKind::Io);
    Ok(read_table(&File::open(path)?).is_err_and(|error| is_other(error.kind())))
}

pub fn write(session: &mut Session<'_>, path: &Path) -> Result<()> {
    let saved = session.save()?;
    // Solving may have taken hours.
    check_destination(path)?;
    replace_file(path, &saved.bytes)
        .or_else(|error| refusal(say::cannot_save(path.display(), reason(&error))))?;
    note(&[say::saved_table(path.display(), saved.positions, saved.bytes.len())]);
    Ok(())
}
