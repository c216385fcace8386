use super::{Cell, Ending, Reached};
use crate::model::rules::Status;
use crate::support::checksum::mix;

/// Two means that differ by less than this share of their terms differ only by rounding.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// Terms that cancel count for no more than this many times their mean, so that they hide no better move.
const MAX_CANCELLING: f64 = 64.0;
/// A value that is further than this share of its terms from their mean is not off by rounding.
const TIE: f64 = 1.0 / (1u64 << 34) as f64;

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

/// What a position of this `value` is worth to the player who moved there.
#[inline(always)]
const fn for_mover(value: f64, keeps_turn: bool, scored: bool) -> f64 {
    match (keeps_turn, scored) {
        (true, _) => value,
        (false, true) => -value,
        (false, false) => 1.0 - value,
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
        let for_mover = for_mover(value, reached.keeps_turn, self.scored);
        self.sum += weight * (gain + for_mover);
        self.magnitude += weight * (gain.abs() + value.abs().max(for_mover.abs()));
    }

    /// `None` if there is no result, or one without a value.
    #[inline]
    pub const fn value(&self) -> Option<f64> {
        if self.has_value && self.weight > 0.0 { Some(self.sum / self.weight + 0.0) } else { None }
    }

    /// How far from this a mean may be that is really the same.
    const fn doubt(&self) -> f64 {
        ROUNDING * self.magnitude.min(MAX_CANCELLING * self.sum.abs().max(self.weight)) / self.weight
    }

    /// Whether a [`Chooser`] never prefers this to `other`, in whatever order their results come.
    pub fn is_clearly_below(&self, other: &Self) -> bool {
        let rounding = 2.0 * ROUNDING * (self.magnitude / self.weight + other.magnitude / other.weight);
        self.value().map(|value| value + rounding) < other.value()
    }
}

/// A move as its results show it, whatever their order and the scale of their weights. Unlike its number, that is the
/// same in every member of a class.
///
/// The rank of an expectation is 0, or a name for its position followed by a tag. The tag is 0, or has some bits of
/// the best move's likeness, followed by their place.
#[derive(Debug, Clone, Copy)]
pub struct Likeness {
    sum: u128,
    weight: u128,
}

impl Likeness {
    pub const NONE: Self = Self { sum: 0, weight: 0 };
    const TAG_BITS: u32 = 30;
    const SHIFT_BITS: u32 = 6;

    /// Takes a result that leads to a position of this `rank`.
    pub const fn add(&mut self, scored: bool, reached: Reached, rank: i64) {
        let Some(value) = Expectation::of(reached.cell) else { return };
        let worth = reached.stakes.gain as f64 + for_mover(value, reached.keeps_turn, scored);
        let mut hash = mix(1, Expectation::cell(worth).0 as u64);
        let name = (rank >> Self::TAG_BITS) as u64;
        if name != 0 {
            hash = mix(mix(hash, reached.stakes.gain as u64), name << 1 | reached.keeps_turn as u64);
        }
        self.sum = self.sum.wrapping_add(mix(hash, 0) as u128 * reached.stakes.weight as u128);
        self.weight += reached.stakes.weight as u128;
    }

    /// A hash of the mean of the results' hashes, taken to 64 places after the point.
    pub const fn digest(&self) -> u64 {
        let Some(whole) = self.sum.checked_div(self.weight) else { return 0 };
        let fraction = ((self.sum % self.weight) << 64) / self.weight;
        mix(mix(mix(1, whole as u64), fraction as u64), 0)
    }

    /// The rank that names the position at `place`, and has no tag.
    #[cfg(feature = "alloc")]
    pub const fn name(place: usize) -> i64 {
        (place as i64 + 1) << Self::TAG_BITS
    }

    const fn tag_at(digest: u64, shift: i64) -> i64 {
        (((digest >> shift) as i64) << Self::SHIFT_BITS | shift) & ((1 << Self::TAG_BITS) - 1)
    }

    /// A tag that tells `digest` from all the others among `digests`.
    #[cfg(feature = "alloc")]
    pub fn tag(digest: u64, digests: &[u64]) -> i64 {
        let tells = |&shift: &i64| {
            digests
                .iter()
                .all(|&other| other == digest || Self::tag_at(other, shift) != Self::tag_at(digest, shift))
        };
        Self::tag_at(digest, (1..40).find(tells).unwrap_or(40))
    }
}

/// Finds the best move of a position from the results of its moves: the first that has the position's tag, or else the
/// first that no other beats.
#[derive(Debug, Clone, Copy)]
pub struct Chooser<Move> {
    tag: i64,
    /// The move whose results are coming.
    current: Option<Move>,
    mean: Mean,
    likeness: Likeness,
    best: Option<Move>,
    /// What a later move must exceed to take its place.
    to_beat: f64,
}

impl<Move: Copy> Chooser<Move> {
    /// For a position of this `rank`.
    pub const fn new(scored: bool, rank: i64) -> Self {
        Self {
            tag: rank & ((1 << Likeness::TAG_BITS) - 1),
            current: None,
            mean: Mean::new(scored),
            likeness: Likeness::NONE,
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
        if self.tag != 0 {
            self.likeness.add(self.mean.scored, reached, rank);
        }
    }

    const fn weigh(&mut self) {
        if let Some(value) = self.mean.value() {
            let shift = self.tag & ((1 << Likeness::SHIFT_BITS) - 1);
            let has_tag = self.tag != 0 && Likeness::tag_at(self.likeness.digest(), shift) == self.tag;
            let value = if has_tag { f64::INFINITY } else { value };
            if value > self.to_beat {
                self.best = self.current;
                self.to_beat = value + self.mean.doubt();
            }
        }
        self.mean = Mean::new(self.mean.scored);
        self.likeness = Likeness::NONE;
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
