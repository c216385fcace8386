//! Where moves lead.

use crate::model::rules::Status;

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// To the position at this place, or to another member of its class. In a grid it may be illegal.
    Place(usize),
    /// To a position that has no place, because it is illegal, or finished outside the ranges.
    Outside(Status),
}

/// A move as outcomes need it, in one word: its target, and whether it keeps the turn.
#[derive(Clone, Copy)]
pub(crate) struct Link(i64);

impl Link {
    #[inline(always)]
    pub fn new(target: Target, keeps_turn: bool) -> Self {
        let code = match target {
            Target::Place(place) => place as i64,
            Target::Outside(status) => !(status as i64),
        };
        Self(code << 1 | keeps_turn as i64)
    }

    #[inline(always)]
    pub fn target(self) -> Target {
        let code = self.0 >> 1;
        if code >= 0 { Target::Place(code as usize) } else { Target::Outside(Status::from_code(!code)) }
    }

    #[inline(always)]
    pub fn keeps_turn(self) -> bool {
        self.0 & 1 == 1
    }
}
