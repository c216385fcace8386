//! Questions to the engine's search, with the limits of the request.

use super::Session;
use crate::catalogue as say;
use crate::error::{Result, refusal};
use foregone_engine::model::failure::Failure;
use foregone_engine::search::{Clock, Inquiry, Limits};
use foregone_engine::space::Bounds;
use foregone_engine::value::{Cell, Worth};
use std::time::Duration;

/// Where there is no clock, a search is taken to visit so many positions in a millisecond.
const POSITIONS_A_MILLISECOND: u64 = 200;

type Answer<T> = std::result::Result<T, Failure>;

impl Session<'_> {
    /// Solves the game if that can be done within the limits, and says whether it was. It is only false if a search
    /// can take its place.
    pub fn fits_a_table(&mut self) -> Result<bool> {
        let kind = self.analysis.main_kind();
        match self.analysis.on_the_side(u64::MAX, |analysis| analysis.table(kind).map(drop)) {
            Ok(()) => Ok(true),
            Err(failure)
                if self.schema.can_be_searched()
                    && (failure.is_too_large() || self.has_outgrown(&failure)) =>
            {
                self.watcher.report(0, 0);
                Ok(false)
            }
            Err(failure) => Err(self.explain_unsolved(&failure)),
        }
    }

    /// Fails unless the game can be searched. From now on its ranges bound no position.
    pub fn begin_searching(&mut self) -> Result<()> {
        if !self.schema.kind.can_be_searched() {
            return refusal(say::chance_cannot_be_searched(&self.schema.name));
        }
        self.analysis.arbiter.bounds = Some(Bounds::none(self.schema));
        Ok(())
    }

    /// The answer to `question`, however long it takes.
    pub fn prove<T>(&mut self, question: impl FnOnce(&mut Inquiry<'_>) -> Answer<T>) -> Result<T> {
        let limits = Limits { max_positions: self.loaded.max_positions.unwrap_or(u64::MAX), ..self.limits() };
        let watcher = self.watcher;
        let report = &mut |done| {
            watcher.report_unbounded(done);
            true
        };
        let answer = self.ask(|analysis| analysis.search(limits, report, None, question));
        watcher.report(0, 0);
        answer
    }

    /// The answer to `question`, unless it takes more than `time`.
    pub fn ponder<T>(
        &mut self,
        time: Duration,
        question: impl FnOnce(&mut Inquiry<'_>) -> Answer<T>,
    ) -> Result<Option<T>> {
        let asked = self.watcher.now();
        let watcher = self.watcher;
        let elapsed = &|| watcher.now().unwrap_or_default().saturating_sub(asked.unwrap_or_default());
        let mut limits = self.limits();
        if asked.is_none() {
            limits.max_positions =
                u64::try_from(time.as_millis()).unwrap_or(u64::MAX).saturating_mul(POSITIONS_A_MILLISECOND);
        }
        let clock = asked.map(|_| Clock { elapsed, allowed: time });
        self.ask(|analysis| match analysis.search(limits, &mut |_| true, clock, question) {
            Err(failure) if failure.is_stop() => Ok(None),
            answer => answer.map(Some),
        })
    }

    /// The value in a `cell` that a search has given.
    pub fn worth_in(&self, cell: Cell) -> Worth {
        Worth::read(self.schema.kind, cell).expect("a search gives no marks")
    }

    fn limits(&self) -> Limits {
        let memory = self.loaded.memory.unwrap_or(Limits::DEFAULT.memory);
        Limits { memory, threads: self.analysis.settings.threads, ..Limits::DEFAULT }
    }
}
