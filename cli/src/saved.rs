//! The files of `--save` and `--table`.

use crate::failure::note;
use crate::files::reason;
use foregone_engine::table::saved::{read_table, replace_file};
use foregone_workbench::error::{refusal, usage};
use foregone_workbench::saved::{self, TableFile};
use foregone_workbench::{Result, Session, catalogue as say};
use std::fs::File;
use std::path::Path;

pub fn read(path: &Path) -> Result<TableFile> {
    let name = path.display().to_string();
    if path.is_dir() {
        return usage(say::cannot_read(name, say::is_a_folder()));
    }
    let file = File::open(path).or_else(|error| usage(say::cannot_read(&name, reason(&error))))?;
    let bytes = read_table(&file).map_err(|error| saved::explain(&name, &error))?;
    Ok(TableFile { name, bytes })
}

/// Refuses a place where nothing can be saved, before the time is spent on solving.
pub fn check_destination(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() {
        usage(say::cannot_save(path.display(), say::is_a_folder()))
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        usage(say::cannot_save(path.display(), say::no_such_folder()))
    } else {
        Ok(())
    }
}

pub fn write(session: &mut Session<'_>, path: &Path) -> Result<()> {
    let saved = session.save()?;
    replace_file(path, &saved.bytes)
        .or_else(|error| refusal(say::cannot_save(path.display(), reason(&error))))?;
    note(&[say::saved_table(path.display(), saved.positions, saved.bytes.len())]);
    Ok(())
}
