use super::{Cell, Ending, Reached};
use crate::model::rules::Status;

/// Two means that differ by less than this share of their terms differ only by rounding.
pub(crate) const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// Two means that differ by more than this share of their terms are never taken for a tie, whatever the error
/// of the table. A loss as small as the error, taken at every move of a long game, would add up.
pub(crate) const TIE: f64 = 1.0 / (1u64 << 34) as f64;

/// What the player to move can expect: the score if the game is `scored`, and else the chance of winning.
/// A puzzle with scores has none where it cannot be solved for sure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Expectation(pub Option<f64>);

impl Expectation {
    /// The cell for a finite `value`. Adding 0 turns a negative zero, whose bits are `VOID`, into the plain one.
    #[inline(always)]
    pub const fn cell(value: f64) -> Cell {
        Cell((value + 0.0).to_bits() as i64)
    }

    /// The cell of a finished position. For any other it is absent.
    #[inline]
    pub const fn finished(ending: Ending) -> Cell {
        match ending.status {
            Status::Illegal | Status::Misfit | Status::Open => Cell::ABSENT,
            Status::Lost if ending.kind.is_scored() => Cell::VOID,
            _ if ending.kind.is_scored() => Self::cell(ending.worth as f64),
            Status::Lost => Self::cell(0.0),
            Status::Drawn => Self::cell(0.5),
            Status::Won => Self::cell(1.0),
        }
    }

    /// The expectation in `cell`. `VOID` and the marks have none.
    #[inline(always)]
    pub const fn of(cell: Cell) -> Option<f64> {
        if cell.is_mark() || cell.is(Cell::VOID) { None } else { Some(f64::from_bits(cell.0 as u64)) }
    }
}

/// What one move gives the mover, from the results so far.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    scored: bool,
    sum: f64,
    /// The same sum of the terms' magnitudes.
    magnitude: f64,
    weight: f64,
    has_value: bool,
}

impl Mean {
    /// Before the first result, in a game that is `scored` or not.
    pub const fn new(scored: bool) -> Self {
        Self { scored, sum: 0.0, magnitude: 0.0, weight: 0.0, has_value: true }
    }

    #[inline]
    pub const fn add(&mut self, reached: Reached) {
        let weight = reached.stakes.weight as f64;
        self.weight += weight;
        let Some(value) = Expectation::of(reached.cell) else {
            self.has_value = false;
            return;
        };
        let gain = reached.stakes.gain as f64;
        let for_mover = match (reached.keeps_turn, self.scored) {
            (true, _) => value,
            (false, true) => -value,
            (false, false) => 1.0 - value,
        };
        self.sum += weight * (gain + for_mover);
        self.magnitude += weight * (gain.abs() + value.abs().max(for_mover.abs()));
    }

    /// `None` if there is no result, or one without a value.
    #[inline]
    pub const fn value(&self) -> Option<f64> {
        if self.has_value && self.weight > 0.0 { Some(self.sum / self.weight + 0.0) } else { None }
    }

    /// How far from this a mean may be that is really the same, in a table with this `error`.
    const fn doubt(&self, error: f64) -> f64 {
        let magnitude = self.magnitude / self.weight;
        (2.0 * error).min(TIE * magnitude).max(ROUNDING * magnitude)
    }
}

/// Finds the best move of a position from the results of its moves: of those that make progress, the first that
/// no other beats.
#[derive(Debug, Clone, Copy)]
pub struct Chooser<Move> {
    error: f64,
    rank: i64,
    /// The move whose results are coming.
    current: Option<Move>,
    mean: Mean,
    makes_progress: bool,
    best: Option<Move>,
    /// What a later move must exceed to take its place.
    to_beat: f64,
}

impl<Move: Copy> Chooser<Move> {
    /// For a position of this `rank`, in a table with this `error`.
    pub const fn new(scored: bool, error: f64, rank: i64) -> Self {
        let mean = Mean::new(scored);
        Self {
            error,
            rank,
            current: None,
            mean,
            makes_progress: false,
            best: None,
            to_beat: f64::NEG_INFINITY,
        }
    }

    /// Takes the next result, which `choice` has, and which leads to a position of this `rank`.
    #[inline]
    pub const fn note(&mut self, choice: Move, reached: Reached, rank: i64) {
        if reached.stakes.is_first {
            self.weigh();
            self.current = Some(choice);
        }
        self.mean.add(reached);
        self.makes_progress |= super::makes_progress(self.rank, rank);
    }

    const fn weigh(&mut self) {
        if let Some(value) = self.mean.value()
            && self.makes_progress
            && value > self.to_beat
        {
            self.best = self.current;
            self.to_beat = value + self.mean.doubt(self.error);
        }
        self.mean = Mean::new(self.mean.scored);
        self.makes_progress = false;
    }

    /// The best move, unless none has a value.
    pub const fn finish(mut self) -> Option<Move> {
        self.weigh();
        self.best
    }
}

impl Mean {
    /// Whether `stored` is this mean, as nearly as a table with this `error` allows.
    pub(super) fn is_near(&self, stored: f64, error: f64) -> bool {
        let rounding = TIE * (1.0 + self.magnitude / self.weight);
        self.value().is_some_and(|mean| (stored - mean).abs() <= 2.0 * error + rounding)
    }
}
