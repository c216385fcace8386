//! The clause `table = "path"`.

use super::compiled::{Compiled, Source};
use foregone_engine::LoadError;
use foregone_engine::table::Encoded;
use foregone_engine::table::saved::read_file;
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::query::Tables;
use foregone_rules::syntax::{self, Description, Module};
use std::path::PathBuf;
use syn::LitStr;

/// Checks the file at `path` against the rules and their default `params`, and has `tables` answer from it.
pub fn read(
    description: &Description,
    path: &LitStr,
    params: &[i64],
    tables: &mut Tables<'_>,
) -> Result<Compiled, Diagnostic> {
    let written = path.value();
    let refusal = |problem: &dyn std::fmt::Display| {
        let source = source_file().map_or("FILE".into(), |file| quoted(&file.to_string_lossy()));
        let command = format!(
            "foregone solve {source} --game {} --save {}",
            plain(&description.name),
            quoted(&written)
        );
        Diagnostic::at(
            path,
            format!("`{written}`: {problem}; to make it, run `{command}` in the crate's folder"),
        )
    };
    let bytes = read_file(&crate_folder().join(&written)).map_err(|error| refusal(&error))?;
    let file = Encoded(bytes.clone());
    let game = tables.game;
    let opened = game.open_table(bytes).map_err(|error| refusal(&error))?;
    if opened.table.params().to_vec() != params {
        return Err(refusal(&"the table was solved for other params than the defaults"));
    }
    let kind = opened.kind;
    if !tables.adopt(opened, true).map_err(|error| refusal(&error))? {
        let solved = tables.main_table().and_then(|table| Ok(table.to_small(game.identity(kind))?));
        let solved = solved.map_err(|_| refusal(&LoadError::NO_BEST_MOVES))?;
        return Ok(Compiled { kind, source: Source::Solved(solved) });
    }
    Ok(Compiled { kind, source: Source::File { path: written, head: file.head().to_vec() } })
}

fn crate_folder() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// The enums and the `impl` blocks of the file that holds the game.
pub fn declarations_in_source() -> Option<Module> {
    let text = std::fs::read_to_string(crate_folder().join(source_file()?)).ok()?;
    Some(syntax::declarations(text.parse().ok()?))
}

/// The file that holds the game, from the crate's folder.
fn source_file() -> Option<PathBuf> {
    let file = proc_macro::is_available().then(|| proc_macro::Span::call_site().local_file())??;
    let file = std::path::absolute(file).ok()?;
    Some(file.strip_prefix(crate_folder()).unwrap_or(&file).into())
}

/// `path` as one word of a command.
fn quoted(path: &str) -> String {
    if path.contains(char::is_whitespace) { format!("\"{path}\"") } else { path.into() }
}
