//! Fills a run with scores.
//!
//! A cell is a narrow [`Score`], so the best move is an unsigned minimum. The run is taken in blocks: moves
//! that leave the block are folded in for all of it at once, and only those within it one cell at a time.
//! The loops index slices and make no calls, which keeps them quick in an unoptimised macro too.

use super::trace::Move;
use crate::score::Score;
use alloc::vec::Vec;
use core::ops::Range;

const BLOCK: usize = 512;

/// A width of cell.
pub(super) trait Lane: Copy + Default + Send {
    /// Sets zeroed cells to `score`.
    fn fill(cells: &mut [Self], score: Score);

    /// Solves the places of `run`, and gives the longest distance there. If that is too long for this
    /// width, the cells are spoilt.
    fn solve(
        cells: &mut [Self],
        run: Range<usize>,
        descending: bool,
        best_finish: u64,
        moves: &[Move],
    ) -> i64;
}

impl Move {
    #[inline(always)]
    fn target_of(&self, place: usize) -> usize {
        (self.target + self.stride * (place as i64 - self.source)) as usize
    }

    /// Whether some place of `block` may lead to another of it.
    fn stays_in(&self, block: &Range<usize>) -> bool {
        let (a, b) = (self.target_of(block.start), self.target_of(block.end - 1));
        a.min(b) < block.end && a.max(b) >= block.start
    }
}

/// The next places of `run`: as many as may be, but fewer if that takes a far move out of the block.
fn next_block(run: &Range<usize>, descending: bool, moves: &[Move]) -> Range<usize> {
    const SHORTEST: usize = 16;
    let of = |len: usize| if descending { run.end - len..run.end } else { run.start..run.start + len };
    let mut len = run.len().min(BLOCK);
    for choice in moves {
        if len > SHORTEST && !choice.stays_in(&of(SHORTEST)) {
            while len > SHORTEST && choice.stays_in(&of(len)) {
                len = (len / 2).max(SHORTEST);
            }
        }
    }
    of(len)
}

/// By doubling, so that even unoptimised it runs at the speed of `memcpy`.
fn fill<T: Copy>(cells: &mut [T], value: T) {
    cells[0] = value;
    let mut filled = 1;
    while filled < cells.len() {
        let more = filled.min(cells.len() - filled);
        cells.copy_within(..more, filled);
        filled += more;
    }
}

macro_rules! lane {
    ($module:ident, $cell:ty, $rank:ty) => {
        mod $module {
            use super::*;

            const DRAW: $cell = <$cell>::MIN;

            fn cell(score: Score) -> $cell {
                crate::table::narrow(score, <$cell>::MAX.into()) as $cell
            }

            /// `Score::by_best_move`. It cannot overflow: the extremes count as draws.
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
                let (flip, mut at) = (if choice.keeps_turn { !0 } else { 0 }, 0);
                macro_rules! each {
                    ($cell_at:expr) => {
                        while at < best.len() {
                            let (rank, old) = ($cell_at as $rank ^ flip, best[at]);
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
            fn chain(block: &mut [$cell], best: &[$rank], mut neighbour: $cell, descending: bool) {
                let (len, mut done) = (block.len(), 0);
                while done < len {
                    let at = if descending { len - 1 - done } else { done };
                    neighbour = by_best_move(if (neighbour as $rank) < best[at] {
                        neighbour as $rank
                    } else {
                        best[at]
                    });
                    block[at] = neighbour;
                    done += 1;
                }
            }

            fn one_by_one(
                cells: &mut [$cell],
                best: &[$rank],
                first: usize,
                near: &[Move],
                descending: bool,
            ) {
                let mut done = 0;
                while done < best.len() {
                    let at = if descending { best.len() - 1 - done } else { done };
                    let (mut least, mut choice) = (best[at], 0);
                    while choice < near.len() {
                        let rank = cells[near[choice].target_of(first + at)] as $rank
                            ^ if near[choice].keeps_turn { !0 } else { 0 };
                        least = if rank < least { rank } else { least };
                        choice += 1;
                    }
                    cells[first + at] = by_best_move(least);
                    done += 1;
                }
            }

            fn longest(block: &[$cell]) -> $cell {
                let (mut longest, mut at) = (0, 0);
                while at < block.len() {
                    let plies =
                        if block[at] == DRAW { 0 } else { block[at] ^ (block[at] >> (<$cell>::BITS - 1)) };
                    longest = if plies > longest { plies } else { longest };
                    at += 1;
                }
                longest
            }

            impl Lane for $cell {
                fn fill(cells: &mut [Self], score: Score) {
                    if !score.is(Score::LOST) {
                        fill(cells, cell(score));
                    }
                }

                fn solve(
                    cells: &mut [Self],
                    mut run: Range<usize>,
                    descending: bool,
                    best_finish: u64,
                    moves: &[Move],
                ) -> i64 {
                    let (mut ranks, mut near, mut most) = ([0; BLOCK], Vec::new(), 0);
                    while !run.is_empty() {
                        let block = next_block(&run, descending, moves);
                        let len = block.len();
                        run = if descending { run.start..block.start } else { block.end..run.end };
                        let best = &mut ranks[..len];
                        fill(best, cell(Score(best_finish as i64)) as $rank);
                        near.clear();
                        for choice in moves {
                            if choice.stays_in(&block) {
                                near.push(*choice)
                            } else {
                                fold(cells, best, block.start, choice)
                            }
                        }
                        match near[..] {
                            [Move { stride: 1, keeps_turn: false, source, target }]
                                if source.abs_diff(target) == 1 =>
                            {
                                if descending {
                                    let neighbour = cells[block.end];
                                    chain(&mut cells[block.clone()], best, neighbour, true);
                                } else {
                                    let neighbour = cells[block.start - 1];
                                    chain(&mut cells[block.clone()], best, neighbour, false);
                                }
                            }
                            _ => one_by_one(cells, best, block.start, &near, descending),
                        }
                        most = most.max(longest(&cells[block]));
                    }
                    most.into()
                }
            }
        }
    };
}

lane!(two, i16, u16);
lane!(four, i32, u32);
