//! The moves of a position, with the outcomes that they lead to.

use super::cells::Cells;
use super::standing::Standing;
use crate::model::failure::Failure;
use crate::model::rules::DynRules;
use crate::space::build::{Space, Target, stuck};
use alloc::vec;
use core::ops::Range;

/// One end of a move: the number of a node shifted left, with the lowest bit set if the move keeps the turn.
pub(super) type Edge = u32;

/// For each cell of one byte, the rank of a move to it that passes the turn and of one that keeps it, narrowed likewise.
static BYTE_RANKS: [[u8; 2]; 256] = {
    let mut ranks = [[u8::MAX; 2]; 256];
    let mut byte = 0;
    while byte < 256 {
        let reached = Standing::widened(byte as i8 as i64, i8::MAX as i64);
        if !reached.is_mark() {
            ranks[byte][0] = Cells::byte(Standing(reached.rank(false) as i64)) as u8;
            ranks[byte][1] = Cells::byte(Standing(reached.rank(true) as i64)) as u8;
        }
        byte += 1;
    }
    ranks
};

/// The best of some moves whose outcomes are known.
#[derive(Clone, Copy)]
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

    /// Takes in the moves `edges[read]`, and moves those whose cells are yet to be solved down to `kept`. Gives where
    /// they end.
    #[inline(always)]
    pub fn sift(&mut self, cells: &Cells, edges: &mut [Edge], read: Range<usize>, mut kept: usize) -> usize {
        let mut next = read.start;
        let Cells::One(bytes) = cells else {
            while next < read.end {
                let edge = edges[next];
                edges[kept] = edge;
                kept += self.include(cells.get(edge as usize >> 1), edge & 1 == 1) as usize;
                next += 1;
            }
            return kept;
        };
        // Without a branch, since none could be foreseen, and each wrong guess would wait for a cell out of cache.
        let bytes = bytes.as_slice();
        let mut least = u8::MAX;
        while next < read.end {
            let edge = edges[next];
            let cell = bytes[edge as usize >> 1];
            let rank = BYTE_RANKS[cell as u8 as usize][edge as usize & 1];
            least = if rank < least { rank } else { least };
            self.has_move |= cell != const { Cells::byte(Standing::ABSENT) };
            edges[kept] = edge;
            kept += (cell == const { Cells::byte(Standing::OPEN) }) as usize;
            next += 1;
        }
        let rank = Standing::widened(least as i8 as i64, i8::MAX as i64).0 as u64;
        self.rank = if rank < self.rank { rank } else { self.rank };
        kept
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
