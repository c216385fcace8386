//! The [`Report`] on a position.

use super::Session;
use crate::analysis::Successor;
use crate::catalogue as say;
use crate::error::{Error, Result};
use crate::report::{Landing, Move, Position, RatedMove, Report};
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::support::memory;
use foregone_engine::value::Worth;

impl Session<'_> {
    /// The value of a legal position in the table of this kind, which is solved if that has not been done.
    pub fn worth(&mut self, kind: ValueKind, position: &[i64]) -> Result<Worth> {
        self.table(kind)?;
        self.ask(|analysis| analysis.worth(kind, position))?.ok_or_else(|| self.not_in_the_table(position))
    }

    /// The error for a legal position that has no value.
    pub fn not_in_the_table(&self, position: &[i64]) -> Error {
        let complain = if self.schema.has_start { say::not_reached } else { say::outside_the_ranges };
        Error::Usage(complain(self.show(position)))
    }

    /// Looks a legal position up, with at most `max_plies` of its line. A search proves its value and its line, and
    /// rates only the best move.
    pub fn report(&mut self, slots: Vec<i64>, max_plies: usize) -> Result<Report> {
        if self.is_searched {
            return self.prove(slots);
        }
        if self.schema.splits {
            return self.report_on_a_sum(slots);
        }
        let worth = Some(self.worth(self.analysis.main_kind(), &slots)?);
        let candidates = self.ask(|analysis| analysis.rated_moves(&slots))?;
        let wording = self.wording();
        let best = candidates.iter().find(|candidate| candidate.is_best).map(|best| best.worth);
        let moves = candidates.into_iter().map(|candidate| RatedMove {
            worth: Some(candidate.worth),
            is_best: candidate.is_best || wording.marks_ties() && Some(candidate.worth) == best,
            ..self.unrated(candidate.results)
        });
        let moves = moves.collect();
        let mut report =
            Report { position: self.position(slots.clone()), worth, moves, thought: None, plies: Vec::new() };
        if max_plies > 0 && wording.has_lines() {
            self.ask(|analysis| analysis.for_each_ply(&slots, max_plies, |ply| report.add_ply(&ply)))?;
        }
        Ok(report)
    }

    /// `parts` are positions side by side. A move is made in any one, and wins if it leaves the Grundy value 0.
    fn report_on_a_sum(&mut self, parts: Vec<i64>) -> Result<Report> {
        let width = self.schema.width();
        let total = self.grundy_of_a_sum(&parts)?;
        let mut moves = Vec::new();
        for (part, position) in parts.chunks(width).enumerate() {
            for mut step in self.ask(|analysis| analysis.successors(position))? {
                step.position =
                    [&parts[..part * width], &step.position, &parts[(part + 1) * width..]].concat();
                let value = self.grundy_of_a_sum(&step.position)?;
                let after = self.sum(step.position.clone())?;
                let mut rated = self.unrated(vec![step]);
                rated.results[0].position = after;
                if parts.len() > width {
                    rated.label = say::in_a_part(rated.label, self.show(position));
                }
                moves.push(RatedMove {
                    part,
                    worth: Some(Worth::Grundy(value)),
                    is_best: value == 0,
                    ..rated
                });
            }
        }
        let worth = Some(Worth::Grundy(total));
        Ok(Report { position: self.sum(parts)?, worth, moves, thought: None, plies: Vec::new() })
    }

    fn grundy_of_a_sum(&mut self, parts: &[i64]) -> Result<u32> {
        let mut parts = parts.chunks(self.schema.width());
        parts.try_fold(0, |sum, part| Ok(sum ^ self.worth(ValueKind::Grundy, part)?.grundy().unwrap_or(0)))
    }

    /// Its text names only the parts that are unfinished, while there are any.
    fn sum(&mut self, slots: Vec<i64>) -> Result<Position> {
        let mut names = Vec::new();
        for part in slots.chunks(self.schema.width()) {
            if !self.ask(|analysis| analysis.is_over(part))? {
                names.push(self.show(part));
            }
        }
        Ok(Position { text: if names.is_empty() { self.show(&slots) } else { names.join(" + ") }, slots })
    }

    /// The moves of a legal position in a game without chance, with no value known.
    pub(crate) fn bare_report(&mut self, slots: Vec<i64>) -> Result<Report> {
        let steps = self.ask(|analysis| analysis.successors(&slots))?;
        let moves = steps.into_iter().map(|step| self.unrated(vec![step])).collect();
        Ok(Report { position: self.position(slots), worth: None, moves, thought: None, plies: Vec::new() })
    }

    fn unrated(&self, results: Vec<Successor>) -> RatedMove {
        let label = self.label(&results[0]);
        let total: i64 = results.iter().map(|result| result.stakes.weight).sum();
        let landing = |Successor { position, keeps_turn, stakes, drawn, .. }| Landing {
            probability: stakes.weight as f64 / total as f64,
            stakes,
            drawn,
            position: self.position(position),
            keeps_turn,
        };
        RatedMove {
            label,
            part: 0,
            worth: None,
            is_best: false,
            results: results.into_iter().map(landing).collect(),
        }
    }
}

impl Report {
    pub(super) fn add_ply(&mut self, ply: &Successor) -> std::result::Result<(), Failure> {
        let head = [ply.choice as i64, ply.keeps_turn.into(), ply.binders.len() as i64];
        Ok(memory::extend(&mut self.plies, &[&head[..], &ply.binders, &ply.position].concat())?)
    }

    /// Perfect play. Chance and Grundy values have none.
    pub fn line(&self, session: &Session<'_>) -> impl Iterator<Item = Move> {
        let mut rest = self.plies.as_slice();
        std::iter::from_fn(move || {
            let &[choice, keeps_turn, binders] = rest.split_off(..3)? else { return None };
            let label = session.label_of(choice as usize, rest.split_off(..binders as usize)?);
            let position = session.position(rest.split_off(..self.position.slots.len())?.to_vec());
            Some(Move { label, position, keeps_turn: keeps_turn == 1 })
        })
    }
}
