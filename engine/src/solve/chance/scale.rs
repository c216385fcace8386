use crate::model::rules::ValueKind;
use crate::solve::parts::{Edge, Lead, Sheet};

/// What the numbers of a game mean.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The worth of a gain of 1.
    pub unit: f64,
    /// The value that is the same for both players.
    pub even: f64,
}

impl Scale {
    pub fn of(kind: ValueKind, solitaire: bool) -> Self {
        Self {
            unit: if kind.is_scored() { 1.0 } else { 0.5 },
            even: if kind.is_scored() || solitaire { 0.0 } else { 0.5 },
        }
    }

    /// What an edge gives the mover, if it leads to a place that is worth `value`.
    #[inline(always)]
    pub fn through(self, edge: &Edge, value: f64) -> f64 {
        edge.gain as f64 + if edge.keeps_turn { value } else { 2.0 * self.even - value }
    }

    /// What an edge that leaves the part gives the mover, unless it leads to no value.
    #[inline(always)]
    pub fn exit(self, edge: &Edge, sheet: &Sheet) -> Option<f64> {
        match edge.lead {
            Lead::Place => Some(self.through(edge, f64::from_bits(sheet.get(edge.target as usize)? as u64))),
            Lead::End => Some(edge.gain as f64 * self.unit),
            Lead::Member | Lead::Failure => None,
        }
    }
}
