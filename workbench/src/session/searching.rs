//! Questions to the engine's search, with the limits of the request.

use super::Session;
use crate::catalogue as say;
use crate::error::{Result, refusal};
use crate::report::{Report, Thought};
use foregone_engine::model::failure::Failure;
use foregone_engine::search::{Clock, Inquiry, Limits};
use foregone_engine::space::Bounds;
use foregone_engine::value::Worth;
use foregone_rules::vm::Interpreter;
use std::time::Duration;

/// The engine's default limit on the positions that starts reach.
const USUAL_REACHED: u64 = 1 << 24;

type Answer<T> = std::result::Result<T, Failure>;

impl<'a> Session<'a> {
    /// Solves the game, or begins searching if it can be searched and is too large to solve. Play will begin at
    /// `opening`. `max_reached` replaces the limit on the positions that the starts reach.
    pub fn solve_or_search(&mut self, opening: Option<&[i64]>, max_reached: Option<u64>) -> Result<()> {
        let kind = self.analysis.main_kind();
        if self.is_searched || self.analysis.solved(kind).is_some() {
            return Ok(());
        }
        if !self.schema.can_be_searched() {
            return self.table(kind).map(drop);
        }
        if self.schema.has_start {
            let limit = &mut self.analysis.settings.max_positions;
            *limit = max_reached.or(*limit);
            let limit = limit.unwrap_or(USUAL_REACHED);
            let start = self.only_start()?;
            if start.as_deref().or(opening).is_some_and(|start| self.analysis.reaches_more_than(start, limit))
            {
                return self.begin_searching();
            }
        }
        match self.analysis.on_the_side(u64::MAX, |analysis| analysis.table(kind).map(drop)) {
            Err(failure) if failure.is_too_large() || self.has_outgrown(&failure) => {
                self.watcher.report(0, 0);
                self.begin_searching()
            }
            solved => solved.map_err(|failure| self.explain_unsolved(&failure)),
        }
    }

    /// Fails unless the game can be searched. From now on its ranges bound no position.
    pub fn begin_searching(&mut self) -> Result<()> {
        if !self.schema.kind.can_be_searched() {
            return refusal(say::chance_cannot_be_searched(&self.schema.name));
        }
        self.analysis.arbiter.bounds = Some(Bounds::none(self.schema));
        self.is_searched = true;
        Ok(())
    }

    /// The value and the line of a legal position, however long they take.
    pub(super) fn prove(&mut self, slots: Vec<i64>) -> Result<Report> {
        let limits = Limits { max_positions: self.loaded.max_positions.unwrap_or(u64::MAX), ..self.limits() };
        let watcher = self.watcher;
        let on_progress = &mut |done| {
            (watcher.on_progress)(done, None);
            true
        };
        let answer = self.ask(|analysis| {
            analysis.search(limits, on_progress, None, |inquiry| {
                Ok((inquiry.value(&slots)?, inquiry.line(&slots)?))
            })
        });
        watcher.report(0, 0);
        let (cell, turns) = answer?;
        let mut report = self.bare_report(slots.clone())?;
        report.worth = Worth::read(self.schema.kind, cell);
        if let Some(first) = turns.first() {
            report.choose(first.number);
        }
        let mut position = slots;
        for turn in turns {
            let step = self.ask(|analysis| analysis.successors(&position))?.swap_remove(turn.number);
            self.ask(|_| report.add_ply(&step))?;
            position = step.position;
        }
        Ok(report)
    }

    /// Marks the move that a search advises after at most `time`.
    pub(crate) fn advise(&mut self, report: &mut Report, time: Duration) -> Result<()> {
        if let Some(Some(counsel)) = self.ponder(time, |inquiry| inquiry.advise(&report.position.slots))? {
            report.worth = counsel.value.and_then(|cell| Worth::read(self.schema.kind, cell));
            report.thought = Some(Thought { is_proved: counsel.is_proved, plies: counsel.plies });
            report.choose(counsel.turn.number);
        }
        Ok(())
    }

    /// Gives their worth to the moves that a search can prove in their share of `time`.
    pub(crate) fn rate(&mut self, report: &mut Report, time: Duration) -> Result<()> {
        let share = time / report.moves.len().max(1) as u32;
        for (number, rated) in report.moves.iter_mut().enumerate() {
            let cell = self.ponder(share, |inquiry| inquiry.rate(&report.position.slots, number))?;
            rated.worth = cell.and_then(|cell| Worth::read(self.schema.kind, cell)).or(rated.worth);
        }
        Ok(())
    }

    /// The answer to `question`, unless it takes more than `time`.
    fn ponder<T>(
        &mut self,
        time: Duration,
        question: impl FnOnce(&mut Inquiry<'_, Interpreter<'a>>) -> Answer<T>,
    ) -> Result<Option<T>> {
        let now = &self.watcher.clock;
        let asked = now();
        let clock = Some(Clock { elapsed: &|| now().saturating_sub(asked), allowed: time });
        let limits = self.limits();
        self.ask(|analysis| match analysis.search(limits, &mut |_| true, clock, question) {
            Err(failure) if failure.is_stop() => Ok(None),
            answer => answer.map(Some),
        })
    }

    fn limits(&self) -> Limits {
        let memory = self.loaded.request.memory.unwrap_or(Limits::DEFAULT.memory);
        Limits { memory, threads: self.analysis.settings.threads, ..Limits::DEFAULT }
    }
}

impl Report {
    /// Makes the move with this `number` the only best one.
    fn choose(&mut self, number: usize) {
        self.moves.iter_mut().for_each(|rated| rated.is_best = false);
        self.moves[number].is_best = true;
        self.moves[number].worth = self.worth;
    }
}
