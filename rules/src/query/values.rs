//! Scores and expectations, as the command and queries ask for them.

use super::{Analysis, Successor};
use crate::ir::Question;
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::value::{Cell, Chooser, Expectation, Mean, Reached, Score, makes_progress};

/// What `score()` gives for a position without one: less than any score, but still safe to negate.
const NO_SCORE: i64 = -i64::MAX;

/// What a position or a move is worth to the player to move.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Worth {
    Score(i64),
    Expected(f64),
}

/// An available move in a game of scores or chance.
#[derive(Debug, Clone)]
pub struct RatedMove {
    /// What can come of it: one thing, unless it draws.
    pub results: Vec<Successor>,
    /// Its own gain is counted.
    pub worth: Option<Worth>,
    /// True for the one move that `best_move` gives.
    pub is_best: bool,
}

impl Analysis<'_> {
    fn goal(&self) -> ValueKind {
        self.game.schema.kind
    }

    fn value_cell(&mut self, position: &[i64]) -> Result<Cell, Failure> {
        match self.goal() {
            ValueKind::Score => self.cell::<Score>(ValueKind::Score, position),
            kind => self.cell::<Expectation>(kind, position),
        }
    }

    fn rank(&mut self, position: &[i64]) -> Result<i64, Failure> {
        let key = self.key(position)?;
        let table = self.main_table()?;
        Ok(key.map_or(0, |key| table.rank(&key)))
    }

    /// Whether `position` is in the table or finished, whether or not it has a value.
    pub fn is_known(&mut self, position: &[i64]) -> Result<bool, Failure> {
        Ok(!self.value_cell(position)?.is_mark())
    }

    /// The score or the expectation of `position`, as the tables give it.
    pub fn worth(&mut self, position: &[i64]) -> Result<Option<Worth>, Failure> {
        let cell = self.value_cell(position)?;
        Ok(match self.goal() {
            ValueKind::Score => Score::of(cell).map(Worth::Score),
            _ => Expectation::of(cell).map(Worth::Expected),
        })
    }

    /// The available moves of a position that [`is_known`](Self::is_known), in declaration order.
    pub fn rated_moves(&mut self, position: &[i64]) -> Result<Vec<RatedMove>, Failure> {
        let kind = self.game.schema.kind;
        let cell = self.value_cell(position)?;
        let rank = self.rank(position)?;
        let mut chooser = Chooser::new(kind.is_scored(), self.main_table()?.error, rank);
        let mut first_realising = None;
        let mut moves = Vec::new();
        for results in self.successors(position)?.chunk_by(|_, next| !next.stakes.is_first) {
            let mut mean = Mean::new(kind.is_scored());
            let mut worth = None;
            for result in results {
                let after = self.value_cell(&result.position)?;
                let reached = Reached { cell: after, keeps_turn: result.keeps_turn, stakes: result.stakes };
                let rank_after = self.rank(&result.position)?;
                if kind.has_chance() {
                    chooser.note(moves.len(), reached, rank_after);
                    mean.add(reached);
                    worth = mean.value().map(Worth::Expected);
                } else {
                    worth = Score::by_move(reached).map(Worth::Score);
                    if Score::is_realised(cell, reached) && makes_progress(rank, rank_after) {
                        first_realising.get_or_insert(moves.len());
                    }
                }
            }
            moves.push(RatedMove { results: results.to_vec(), worth, is_best: false });
        }
        if let Some(best) = first_realising.or(chooser.finish()) {
            moves[best].is_best = true;
        }
        Ok(moves)
    }

    /// The answer to `score()`, or to one of its signs.
    pub(super) fn about_score(&mut self, question: Question, position: &[i64]) -> Result<i64, Failure> {
        let score = Score::of(self.value_cell(position)?);
        let sign = score.map(i64::signum);
        Ok(match question {
            Question::Wins => (sign == Some(1)).into(),
            Question::Loses => (sign == Some(-1)).into(),
            Question::Draws => (sign == Some(0)).into(),
            _ => score.unwrap_or(NO_SCORE),
        })
    }

    /// Whether the expectation is above `threshold` by more than the error that the precision permits.
    pub(super) fn is_expected_above(&mut self, threshold: f64, position: &[i64]) -> Result<bool, Failure> {
        let permitted = match self.permitted_error {
            Some(permitted) => permitted,
            None => {
                let precision = self
                    .precision
                    .or(self.game.schema.precision)
                    .unwrap_or(foregone_engine::model::rules::DEFAULT_PRECISION);
                let table = self.main_table()?;
                let mut scan = table.scan();
                let values = (0..table.cells.count()).filter_map(|place| Expectation::of(scan.cell(place)));
                let greatest = values.fold(1.0, |greatest, value| value.abs().max(greatest));
                *self.permitted_error.insert(precision * greatest)
            }
        };
        Ok(Expectation::of(self.value_cell(position)?).is_some_and(|value| value - threshold > permitted))
    }
}
