//! A session's table as a file, and a file as its table.

use super::Session;
use crate::catalogue as say;
use crate::error::{Error, Result, refusal, usage};
use crate::load::params;
use crate::load::saved::{Table, explain};
use foregone_engine::model::rules::ValueKind;

/// A table as a file.
#[derive(Debug, Clone)]
pub struct Saved {
    pub positions: usize,
    pub bytes: Vec<u8>,
}

impl Session<'_> {
    /// The game's table as a file, which the crate reads too. The game must have been loaded with `Needs::saves`.
    pub fn save(&mut self) -> Result<Saved> {
        // A game that claims Grundy values must have no cycle, or the macro would refuse it.
        if self.schema.grundy && self.loaded.table.is_none() {
            self.table(ValueKind::Grundy)?;
        }
        let kind = self.loaded.game.table_kinds()[0];
        let positions = self.table(kind)?.len;
        let identity = self.loaded.game.identity(kind);
        let bytes = self.ask(|analysis| Ok(analysis.table(kind)?.to_small(identity)?.0))?;
        Ok(Saved { positions, bytes })
    }

    /// Answers from the file of `--table` from now on, if there is one.
    pub(crate) fn adopt_table(&mut self) -> Result<()> {
        let Some(Table { name, opened }) = &self.loaded.table else { return Ok(()) };
        // Starts that are given later need not be those that the table was saved for.
        self.analysis
            .adopt(opened.clone(), !self.loaded.has_given_starts)
            .map(drop)
            .map_err(|error| explain(name, &error))
    }

    /// Fails if a param that the request sets has another value in `table`. The others are the table's.
    pub(crate) fn require_params_of(&self, table: &Table, value_of: &dyn Fn(char) -> i64) -> Result<()> {
        let loaded = self.loaded;
        for (at, setting) in loaded.settings.iter().enumerate() {
            let Some(setting) = setting else { continue };
            let param = &loaded.game.params[at].name;
            let value =
                setting.value.value(value_of).or_else(|problem| usage(say::for_param(param, problem)))?;
            if !params::has_value(&loaded.game, table.opened.table.params(), at, &value) {
                return refusal(say::table_has_other_param(&table.name, param));
            }
        }
        Ok(())
    }

    /// Fails if the file of `--table` has no value for the open position `start`.
    pub(crate) fn require_in_table(&mut self, start: &[i64]) -> Result<()> {
        let Some(Table { name, opened }) = &self.loaded.table else { return Ok(()) };
        if self.ask(|analysis| analysis.cell_inside(opened.kind, start))?.is_mark() {
            return refusal(say::start_is_not_in_the_table(self.show(start), name));
        }
        Ok(())
    }

    /// The error for a value that no table of the game can hold.
    pub(crate) fn damaged_table(&self) -> Error {
        Error::Refusal(say::table_is_damaged(self.loaded.table.as_ref().map_or("", |table| &table.name)))
    }
}
