//! The only code of the engine that touches files. It is `#[inline]`, so that only its callers compile it.

use super::LoadError;
use super::error::Cause;
use super::open::{PREAMBLE_SIZE, stated_size};
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

#[inline]
fn unreadable(error: io::Error) -> Cause {
    match error.kind() {
        ErrorKind::OutOfMemory => Cause::OutOfMemory,
        _ => Cause::Io(error.to_string()),
    }
}

/// The bytes of the saved table at `path`.
#[inline]
pub fn read_file(path: &Path) -> Result<Vec<u8>, LoadError> {
    read_table(&File::open(path).map_err(unreadable)?)
}

/// The bytes of a saved table. A file that is something else is not read beyond its beginning.
#[inline]
pub fn read_table(file: &File) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    file.take(PREAMBLE_SIZE as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let size = stated_size(&bytes)?;
    let on_disk = file.metadata().map_or(0, |metadata| metadata.len());
    let room = usize::try_from(size.min(on_disk)).map_err(|_| Cause::OutOfMemory)?;
    bytes.try_reserve_exact(room).map_err(|_| Cause::OutOfMemory)?;
    // This asks for a little more than there should be, so that a file which has grown is noticed.
    file.take(size).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// Writes `bytes` beside `path` and renames them to it, so that it is replaced whole or not at all.
/// A missing folder is made.
#[inline]
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // A pipe or a device is written to, not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A link stays, and what it leads to is written. A circle of links has failed above.
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target.pop();
        target.push(link);
    }
    let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let (draft, mut file) = create_beside(&target)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    // This makes the new name outlast a power cut. Windows and some file systems cannot do it, and the table is saved.
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}

#[inline]
fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    loop {
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft = target.with_file_name(format!(".fgt-{}-{number}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((draft, created?)),
        }
    }
}
