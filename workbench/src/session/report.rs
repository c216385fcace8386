//! All about one position, in one shape for every kind of value. Text, JSON, CSV, play and the page read it.

use super::{Move, Position, Session};
use crate::analysis::Successor;
use crate::catalogue as say;
use crate::error::{Error, Result};
use crate::text::Text;
use foregone_engine::model::rules::{Stakes, ValueKind};
use foregone_engine::support::memory;
use foregone_engine::value::Worth;

/// A position's value, its moves, and perfect play from it.
#[derive(Debug, Clone)]
pub struct Report {
    pub position: Position,
    pub worth: Worth,
    /// In declaration order.
    pub moves: Vec<RatedMove>,
    /// Perfect play, which may be millions of plies long. Each is the number of its move, whether that keeps the turn,
    /// how many slots its binders have, those, and the position after it.
    plies: Vec<i64>,
}

/// An available move. Where a search may not have proved its worth, `W` is an `Option`.
#[derive(Debug, Clone)]
pub struct RatedMove<W = Worth> {
    pub label: Text,
    /// What it gives the mover, the move itself counted.
    pub worth: W,
    /// Of several outcomes or Grundy values that are equally good, all are the best.
    pub is_best: bool,
    /// What can come of it: one thing, unless it draws.
    pub results: Vec<Landing>,
}

/// One thing that can come of a move.
#[derive(Debug, Clone)]
pub struct Landing {
    pub probability: f64,
    pub stakes: Stakes,
    pub drawn: Vec<i64>,
    /// After a `split` its slots are those of every part.
    pub position: Position,
    pub keeps_turn: bool,
}

impl Report {
    /// The move that perfect play makes.
    pub fn best(&self) -> Option<&RatedMove> {
        self.moves.iter().find(|rated| rated.is_best)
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

impl RatedMove<Option<Worth>> {
    /// The same, if its worth is known.
    pub fn proved(&self) -> Option<RatedMove> {
        Some(self.clone().with_worth(self.worth?))
    }
}

impl<W> RatedMove<W> {
    pub(crate) fn with_worth<V>(self, worth: V) -> RatedMove<V> {
        RatedMove { label: self.label, worth, is_best: self.is_best, results: self.results }
    }

    /// The move before it is made. If it has several results, their number stands for the position.
    pub fn in_prospect(&self) -> Move {
        let first = &self.results[0];
        let mut position = first.position.clone();
        if self.results.len() > 1 {
            position.text = format!("? ({})", self.results.len());
        }
        Move { label: self.label.clone(), position, keeps_turn: first.keeps_turn }
    }

    /// The move once it has had `result`, with what was drawn and gained.
    pub fn with_result(&self, result: &Landing) -> Move {
        let mut label = self.label.clone();
        if !result.drawn.is_empty() {
            label = say::drawing(label, super::tuple(&result.drawn));
        }
        if result.stakes.gain != 0 {
            label = label.then(format!(" [{:+}]", result.stakes.gain));
        }
        Move { label, position: result.position.clone(), keeps_turn: result.keeps_turn }
    }
}

impl Session<'_> {
    /// The value of a legal position in the table of this kind, which is solved if that has not been done.
    pub fn worth(&mut self, kind: ValueKind, position: &[i64]) -> Result<Worth> {
        self.table(kind)?;
        self.ask(|analysis| analysis.worth(kind, position))?.ok_or_else(|| self.not_in_the_table(position))
    }

    pub fn not_in_the_table(&self, position: &[i64]) -> Error {
        let position = self.show(position);
        Error::Usage(if self.schema.has_start {
            say::not_reached(position)
        } else {
            say::outside_the_ranges(position)
        })
    }

    /// Looks a legal position up, with at most `max_plies` of its line.
    pub fn report(&mut self, slots: Vec<i64>, max_plies: usize) -> Result<Report> {
        let kind = self.analysis.main_kind();
        let worth = self.worth(kind, &slots)?;
        let candidates = self.ask(|analysis| analysis.rated_moves(&slots))?;
        let marks_ties = self.wording().marks_ties();
        let best = candidates.iter().find(|candidate| candidate.is_best).map(|best| best.worth);
        let moves = candidates.into_iter().map(|candidate| RatedMove {
            label: self.label(&candidate.results[0]),
            worth: candidate.worth,
            is_best: candidate.is_best || marks_ties && Some(candidate.worth) == best,
            results: self.landings(candidate.results),
        });
        let moves = moves.collect();
        let mut plies = Vec::new();
        if max_plies > 0 && self.wording().has_lines() {
            self.ask(|analysis| {
                analysis.for_each_ply(&slots, max_plies, |ply| {
                    let head = [ply.choice as i64, ply.keeps_turn.into(), ply.binders.len() as i64];
                    Ok(memory::extend(&mut plies, &[&head[..], &ply.binders, &ply.position].concat())?)
                })
            })?;
        }
        Ok(Report { position: self.position(slots), worth, moves, plies })
    }

    /// The available moves of a legal position in a game without chance, with nothing solved.
    pub(crate) fn unrated_moves(&mut self, position: &[i64]) -> Result<Vec<RatedMove<Option<Worth>>>> {
        let steps = self.ask(|analysis| analysis.successors(position))?;
        let unrated = |step| RatedMove {
            label: self.label(&step),
            worth: None,
            is_best: false,
            results: self.landings(vec![step]),
        };
        Ok(steps.into_iter().map(unrated).collect())
    }

    fn landings(&self, results: Vec<Successor>) -> Vec<Landing> {
        let total: i64 = results.iter().map(|result| result.stakes.weight).sum();
        let landings =
            results.into_iter().map(|Successor { position, keeps_turn, stakes, drawn, .. }| Landing {
                probability: stakes.weight as f64 / total as f64,
                stakes,
                drawn,
                position: self.position(position),
                keeps_turn,
            });
        landings.collect()
    }
}
