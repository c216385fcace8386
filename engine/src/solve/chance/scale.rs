use crate::model::rules::{Stakes, ValueKind};
use crate::solve::parts::{Edge, Lead, Part, Sheet};
use crate::value::{Cell, Expectation, Likeness, Mean, Reached};
use core::ops::Range;

/// What the numbers of a game mean.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    is_scored: bool,
    pub solitaire: bool,
    /// The worth of a gain of 1.
    pub unit: f64,
    /// The value that is the same for both players.
    pub even: f64,
}

impl Scale {
    pub fn of(kind: ValueKind, solitaire: bool) -> Self {
        Self {
            is_scored: kind.is_scored(),
            solitaire,
            unit: if kind.is_scored() { 1.0 } else { 0.5 },
            even: if kind.is_scored() || solitaire { 0.0 } else { 0.5 },
        }
    }

    /// Whether a position may have no value, as a puzzle with scores has none unless it is sure to be solved.
    pub fn may_lack_value(self) -> bool {
        self.is_scored && self.solitaire
    }

    /// The value that is `above_even`, kept to what a value can be.
    pub fn value(self, above_even: f64) -> f64 {
        let value = above_even + self.even;
        if self.is_scored { value } else { value.clamp(0.0, 1.0) }
    }

    /// What a lookup makes of the move that has these `edges` in a solved part.
    pub fn mean(self, part: &Part<'_>, edges: Range<usize>, sheet: &Sheet) -> Mean {
        let mut mean = Mean::new(self.is_scored);
        for edge in edges {
            mean.add(self.reached(part, edge, sheet).0);
        }
        mean
    }

    /// The digest of that move's [`Likeness`].
    pub fn likeness(self, part: &Part<'_>, edges: Range<usize>, sheet: &Sheet) -> u64 {
        let mut likeness = Likeness::NONE;
        for edge in edges {
            let (reached, rank) = self.reached(part, edge, sheet);
            likeness.add(self.is_scored, reached, rank);
        }
        likeness.digest()
    }

    /// What an edge that leaves the part gives the mover, unless it leads to no value.
    #[inline(always)]
    pub fn exit(self, edge: &Edge, sheet: &Sheet) -> Option<f64> {
        match edge.lead {
            Lead::Place => {
                let value = f64::from_bits(sheet.get(edge.target as usize)? as u64);
                Some(edge.gain as f64 + if edge.keeps_turn { value } else { 2.0 * self.even - value })
            }
            Lead::End => Some(edge.gain as f64 * self.unit),
            Lead::Member | Lead::Failure => None,
        }
    }

    /// The numbered edge of a solved part as a lookup sees it, and the rank that it leads to.
    fn reached(self, part: &Part<'_>, edge: usize, sheet: &Sheet) -> (Reached, i64) {
        let edge = &part.edges[edge];
        let stakes = Stakes { weight: edge.weight, ..Stakes::NONE };
        let place = match edge.lead {
            Lead::Member => part.place(edge.target as usize),
            Lead::Place => edge.target as usize,
            Lead::End | Lead::Failure => {
                let cell = self.exit(edge, sheet).map_or(Cell::VOID, Expectation::cell);
                return (Reached { cell, keeps_turn: true, stakes }, 0);
            }
        };
        let stakes = Stakes { gain: edge.gain, ..stakes };
        let reached = Reached { cell: sheet.cell(place), keeps_turn: edge.keeps_turn, stakes };
        (reached, sheet.ranks.get(place).copied().unwrap_or(0))
    }
}
