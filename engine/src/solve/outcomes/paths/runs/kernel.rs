//! Fills a run with outcomes.
//!
//! A cell is a narrow [`Standing`], so the best move is an unsigned minimum. The run is taken in blocks: moves
//! that leave the block are folded in for all of it at once, and only those within it one cell at a time.
//! The loops index slices and make no calls, which keeps them quick in an unoptimised macro too.

use super::trace::{Content, Move};
use crate::solve::outcomes::standing::Standing;
use crate::value::Cell;
use alloc::vec::Vec;
use core::ops::Range;

/// The most places in a block.
const BLOCK: usize = 512;

/// A traced run without a knot.
pub(super) struct Run<'a> {
    pub steps: Range<usize>,
    pub descends: bool,
    /// One for each lane.
    pub contents: &'a [Content],
    /// Begins with the moves of its lanes, in order.
    pub moves: &'a [Move],
}

/// A width of cell.
pub(super) trait Width: Copy + Default + Send {
    fn of(standing: Standing) -> Self;
    fn standing(self) -> Standing;

    /// Solves the places of `run`, and gives the longest distance there. If that is too long for this
    /// width, the cells are spoilt.
    fn solve(cells: &mut [Self], run: Run<'_>) -> i64;
}

/// A lane with moves, in one block.
struct Strand {
    lane: usize,
    /// Its moves that stay in the block, among those of all strands.
    near: Range<usize>,
}

impl Move {
    #[inline(always)]
    fn target_of(&self, step: usize) -> usize {
        (self.target + self.stride * (step as i64 - self.source)) as usize
    }

    /// Whether some step of `block` may lead to a place of it.
    fn stays_in(&self, block: &Range<usize>, lanes: usize) -> bool {
        let first = self.target_of(block.start);
        let last = self.target_of(block.end - 1);
        first.min(last) < block.end * lanes && first.max(last) >= block.start * lanes
    }
}

impl Run<'_> {
    pub fn move_count(&self) -> usize {
        let mut moves = 0;
        for content in self.contents {
            if let Content::Moves { count, .. } = content {
                moves += count;
            }
        }
        moves
    }

    /// Takes off the next steps: as many as may be, but fewer if that takes a far move out of the block.
    fn next_block(&mut self, move_count: usize) -> Range<usize> {
        const SHORTEST: usize = 16;
        let Range { start, end } = self.steps;
        let lanes = self.contents.len();
        let of = |len: usize| if self.descends { end - len..end } else { start..start + len };
        let mut len = (end - start).min(BLOCK / lanes);
        for choice in &self.moves[..move_count] {
            if len > SHORTEST && !choice.stays_in(&of(SHORTEST), lanes) {
                while len > SHORTEST && choice.stays_in(&of(len), lanes) {
                    len = (len / 2).max(SHORTEST);
                }
            }
        }
        let block = of(len);
        self.steps = if self.descends { start..block.start } else { block.end..end };
        block
    }
}

/// Repeats the first `period` cells. By doubling, so that even unoptimised it runs at the speed of `memcpy`.
fn repeat<T: Copy>(cells: &mut [T], period: usize) {
    let mut filled = period;
    while filled < cells.len() {
        let more = filled.min(cells.len() - filled);
        cells.copy_within(..more, filled);
        filled += more;
    }
}

/// Sets the zeroed cells of a run to what its lanes hold. The unsolved ones become open: writing now has this
/// thread, rather than the one that folds, wait for the pages.
pub(super) fn fill<T: Width>(cells: &mut [T], contents: &[Content]) {
    if contents.iter().all(|content| matches!(content, Content::Same(Standing::LOST))) {
        return;
    }
    for (lane, content) in contents.iter().enumerate() {
        cells[lane] = T::of(if let Content::Same(standing) = content { *standing } else { Standing::OPEN });
    }
    repeat(cells, contents.len());
}

macro_rules! width {
    ($module:ident, $cell:ty, $rank:ty) => {
        mod $module {
            use super::*;

            const DRAW: $cell = <$cell>::MIN;
            const MARKS: $cell = Cell::MARKS as $cell;

            /// `Standing::by_best_move`. It cannot overflow: the extremes count as draws.
            #[inline(always)]
            fn by_best_move(rank: $rank) -> $cell {
                let reached = rank as $cell;
                if reached == DRAW || reached == <$cell>::MAX {
                    DRAW
                } else {
                    !reached - ((reached >> (<$cell>::BITS - 1)) | 1)
                }
            }

            /// Folds a move that leaves the block into `best`. A kept turn flips the bits, which leaves a draw
            /// one below itself: still between all losses and all wins.
            fn fold(cells: &[$cell], best: &mut [$rank], first: usize, choice: &Move) {
                let flip = if choice.keeps_turn { !0 } else { 0 };
                let mut at = 0;
                macro_rules! each {
                    ($cell_at:expr) => {
                        while at < best.len() {
                            let rank = $cell_at as $rank ^ flip;
                            let old = best[at];
                            best[at] = if rank < old { rank } else { old };
                            at += 1;
                        }
                    };
                }
                let target = choice.target_of(first);
                match choice.stride {
                    1 => {
                        let targets = &cells[target..][..best.len()];
                        each!(targets[at]);
                    }
                    stride => each!(cells[(target as i64 + stride * at as i64) as usize]),
                }
            }

            /// The usual case within a block: the only such move leads to the neighbour that was just solved.
            #[inline(always)]
            fn chain(block: &mut [$cell], best: &[$rank], mut neighbour: $cell, descends: bool) {
                let mut done = 0;
                while done < block.len() {
                    let at = if descends { block.len() - 1 - done } else { done };
                    let rank = neighbour as $rank;
                    neighbour = by_best_move(if rank < best[at] { rank } else { best[at] });
                    block[at] = neighbour;
                    done += 1;
                }
            }

            /// `ranks` has the block's steps for one strand after another.
            fn one_by_one(
                cells: &mut [$cell],
                ranks: &[$rank],
                block: &Range<usize>,
                strands: &[Strand],
                near: &[Move],
                run: &Run<'_>,
            ) {
                let len = block.end - block.start;
                let lanes = run.contents.len();
                let mut done = 0;
                while done < len {
                    let at = if run.descends { len - 1 - done } else { done };
                    let mut turn = 0;
                    while turn < strands.len() {
                        let number = if run.descends { strands.len() - 1 - turn } else { turn };
                        let strand = &strands[number];
                        let mut least = ranks[number * len + at];
                        let mut choice = strand.near.start;
                        while choice < strand.near.end {
                            let flip = if near[choice].keeps_turn { !0 } else { 0 };
                            let rank = cells[near[choice].target_of(block.start + at)] as $rank ^ flip;
                            least = if rank < least { rank } else { least };
                            choice += 1;
                        }
                        cells[(block.start + at) * lanes + strand.lane] = by_best_move(least);
                        turn += 1;
                    }
                    done += 1;
                }
            }

            /// The longest distance in `block`. Its illegal lanes do not count.
            fn longest(block: &[$cell]) -> $cell {
                let mut longest = 0;
                let mut at = 0;
                while at < block.len() {
                    let plies = block[at] ^ (block[at] >> (<$cell>::BITS - 1));
                    let plies = if plies == <$cell>::MAX { 0 } else { plies };
                    longest = if plies > longest { plies } else { longest };
                    at += 1;
                }
                longest
            }

            impl Width for $cell {
                fn of(standing: Standing) -> Self {
                    standing.narrowed(<$cell>::MAX.into()) as $cell
                }

                fn standing(self) -> Standing {
                    Standing::widened(self.into(), <$cell>::MAX.into())
                }

                fn solve(cells: &mut [Self], mut run: Run<'_>) -> i64 {
                    let lanes = run.contents.len();
                    let move_count = run.move_count();
                    let mut ranks = [0; BLOCK];
                    let mut strands = Vec::new();
                    let mut near = Vec::new();
                    let mut most = 0;
                    while !run.steps.is_empty() && most <= <$cell>::MAX - MARKS {
                        let block = run.next_block(move_count);
                        let len = block.len();
                        let mut moves = run.moves.iter();
                        strands.clear();
                        near.clear();
                        for (lane, content) in run.contents.iter().enumerate() {
                            let &Content::Moves { count, best_finish } = content else { continue };
                            let best = &mut ranks[strands.len() * len..][..len];
                            best[0] = Self::of(Standing(best_finish as i64)) as $rank;
                            repeat(best, 1);
                            let first = near.len();
                            for choice in moves.by_ref().take(count) {
                                if choice.stays_in(&block, lanes) {
                                    near.push(*choice);
                                } else {
                                    fold(cells, best, block.start, choice);
                                }
                            }
                            strands.push(Strand { lane, near: first..near.len() });
                        }
                        match near[..] {
                            [Move { stride: 1, keeps_turn: false, source, target }]
                                if lanes == 1 && source.abs_diff(target) == 1 =>
                            {
                                if run.descends {
                                    let neighbour = cells[block.end];
                                    chain(&mut cells[block.clone()], &ranks[..len], neighbour, true);
                                } else {
                                    let neighbour = cells[block.start - 1];
                                    chain(&mut cells[block.clone()], &ranks[..len], neighbour, false);
                                }
                            }
                            _ => one_by_one(cells, &ranks, &block, &strands, &near, &run),
                        }
                        most = most.max(longest(&cells[block.start * lanes..block.end * lanes]));
                    }
                    most.into()
                }
            }
        }
    };
}

width!(two, i16, u16);
width!(four, i32, u32);
