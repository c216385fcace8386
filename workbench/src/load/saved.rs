//! `--save` and `--table`. Here a file is only its bytes.

use super::request::GameRequest;
use super::{Loaded, Scope, params};
use crate::catalogue as say;
use crate::error::{Error, Result, refusal, usage};
use crate::text::shortened;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::{LoadError, LoadErrorKind};
use foregone_rules::query::Opened;
use std::sync::Arc;

/// The file of `--table`.
#[derive(Debug, Clone)]
pub struct TableFile {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
}

/// The same, once it is known to be whole and for the game.
pub struct Table {
    pub(crate) name: String,
    pub(crate) opened: Opened,
}

/// Says why the file called `name` was not loaded.
pub fn explain(name: &str, error: &LoadError) -> Error {
    let remade = |problem: crate::Text| problem.advise(say::make_the_table_again());
    Error::Refusal(match error.kind() {
        LoadErrorKind::NotATable => say::not_a_table(name),
        LoadErrorKind::CutOff => remade(say::table_is_cut_off(name)),
        LoadErrorKind::Newer => say::table_is_newer(name),
        LoadErrorKind::OtherKind => say::table_has_other_kind(name),
        LoadErrorKind::OtherRules => remade(say::table_has_other_rules(name)),
        LoadErrorKind::OutOfMemory => say::table_is_too_large(name),
        LoadErrorKind::Io => say::cannot_read(name, error.to_string()),
        _ => remade(say::table_is_damaged(name)),
    })
}

impl Loaded {
    /// Whether the table is saved and nothing else is asked, so that any kind of value will do.
    pub(crate) fn may_only_save(&self) -> bool {
        self.needs.saves && self.needs.at.is_empty() && self.needs.queries.is_empty()
    }

    /// Checks `--save`, and opens the file of `--table`.
    pub(crate) fn prepare_saving(&mut self, request: &GameRequest) -> Result<()> {
        let replaces_starts = self.vocabulary.is_none() && request.start.is_some();
        if self.needs.saves && replaces_starts {
            return usage(say::save_with_start());
        }
        let Some(TableFile { name, bytes }) = &request.table else { return Ok(()) };
        if replaces_starts && matches!(self.needs.scope, Scope::Table | Scope::Listing) {
            return usage(say::table_with_start());
        }
        let opened = self.game.open_table(bytes.to_vec()).map_err(|error| match error.kind() {
            LoadErrorKind::OtherRules if self.vocabulary.is_some() => {
                Error::Refusal(say::table_has_other_rules(name).advise(say::table_needs_the_same_flags()))
            }
            _ => explain(name, &error),
        })?;
        let wanted = if self.needs.grundy { ValueKind::Grundy } else { self.game.table_kinds()[0] };
        if opened.kind != wanted {
            return refusal(say::table_has_other_kind(name));
        }
        if request.check_symmetry {
            return usage(say::table_with_check_symmetry());
        }
        if self.precision.is_some_and(|precision| opened.table.error > precision) {
            return refusal(say::table_is_less_precise(name, format!("{:.1e}", opened.table.error)));
        }
        if self.vocabulary.is_none() && !self.game.params.is_empty() {
            self.notes.push(say::table_has_params(name, self.params_in(&opened)));
        }
        self.table = Some(Table { name: name.clone(), opened });
        self.over_ranges = None;
        Ok(())
    }

    /// The params of a table, as `--set` takes them. A long value is cut short.
    fn params_in(&self, opened: &Opened) -> String {
        const MAX_CHARACTERS: usize = 60;
        let settings = self.game.params.iter().enumerate().map(|(at, param)| {
            let value = params::show(&self.game, opened.table.params(), at);
            format!("{}={}", param.name, shortened(&value, MAX_CHARACTERS))
        });
        settings.collect::<Vec<_>>().join(", ")
    }
}
