//! The moves of a position, with the outcomes that they lead to.

use super::cells::Cells;
use super::standing::Standing;
use crate::model::failure::Failure;
use crate::model::rules::DynRules;
use crate::space::build::{Space, Target, stuck};
use alloc::vec;

/// The best of some moves whose outcomes are known.
#[derive(Debug, Clone, Copy)]
pub(super) struct Best {
    rank: u64,
    /// Whether the position has any move, its outcome known or not.
    pub has_move: bool,
}

impl Best {
    pub const NONE: Self = Self { rank: u64::MAX, has_move: false };

    /// Takes in a move to a cell that holds `reached`. True if that cell is yet to be solved.
    #[inline(always)]
    pub fn include(&mut self, reached: Standing, keeps_turn: bool) -> bool {
        if reached.is_mark() {
            let is_legal = !reached.is(Standing::ABSENT);
            self.has_move |= is_legal;
            return is_legal;
        }
        let rank = reached.rank(keeps_turn);
        self.rank = if rank < self.rank { rank } else { self.rank };
        self.has_move = true;
        false
    }

    /// How good the best is: the lower the better.
    pub fn rank(self) -> u64 {
        self.rank
    }

    /// Whether it wins in one ply, which no other move can beat.
    pub fn wins_at_once(self) -> bool {
        self.rank == Standing::LOST.rank(false)
    }

    /// The outcome by those moves. With none it is the worst that a move can give.
    #[inline(always)]
    pub fn standing(self) -> Standing {
        Standing::by_best_move(self.rank)
    }

    /// The same for the position at `place`, or the verdict of `stuck` if it has no move.
    #[inline(always)]
    pub fn or_stuck(
        self,
        rules: &mut dyn DynRules,
        space: &dyn Space,
        place: usize,
    ) -> Result<Standing, Failure> {
        if self.has_move { Ok(self.standing()) } else { stuck_at(rules, space, place) }
    }
}

#[inline(never)]
fn stuck_at(rules: &mut dyn DynRules, space: &dyn Space, place: usize) -> Result<Standing, Failure> {
    let mut position = vec![0; rules.width()];
    space.position(place, &mut position);
    Ok(Standing::of(stuck(rules, &position)?))
}

/// The place of `target` and what its cell holds. The place means something only if the cell is open.
#[inline(always)]
pub(super) fn cell_of(cells: &Cells, target: Target) -> (usize, Standing) {
    match target {
        Target::Place(place) => (place, cells.get(place)),
        Target::Outside(status) => (0, Standing::of(status)),
    }
}
