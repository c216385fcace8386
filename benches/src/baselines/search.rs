//! Searches of one position: by peers, and by hand.

use crate::games::fifteen_puzzle::FifteenPuzzle;
use crate::games::four_in_a_row::FourInARow;
use crate::games::othello::Othello;
use minimax::{Evaluation, IterativeOptions, IterativeSearch, Strategy, Winner};
use std::hash::BuildHasher;
use std::time::Duration;

/// For each list of columns, the plies to a win, or below 0 to a loss.
pub fn connect_four(games: &[&str]) -> Vec<i64> {
    let mut solver = connect_four_ai::Solver::empty();
    let plies = games.iter().map(|columns| {
        // The score counts the discs that the winner has left, the last one played included.
        let score = i64::from(solver.solve(&connect_four_ai::Position::from_moves(columns).unwrap()));
        let played = columns.len() as i64;
        match score {
            0 => 0,
            1.. => 2 * (22 - score - played / 2) - 1,
            _ => -2 * (22 + score - (played + 1) / 2),
        }
    });
    plies.collect()
}

/// Alpha-beta, with the moves that leave the fewest replies first.
pub fn othello(board: Othello, mut alpha: i64, beta: i64) -> i64 {
    let mut openings = board.openings();
    if openings == 0 {
        let passed = board.after(0);
        return if passed.openings() == 0 { board.margin() } else { -othello(passed, -beta, -alpha) };
    }
    let mut children = [(0, board); 33];
    let mut count = 0;
    while openings != 0 {
        let child = board.after(1 << openings.trailing_zeros());
        openings &= openings - 1;
        children[count] = (child.openings().count_ones(), child);
        count += 1;
    }
    children[..count].sort_unstable_by_key(|&(replies, _)| replies);
    for &(_, child) in &children[..count] {
        alpha = alpha.max(-othello(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The fewest moves, by A* with the same bound.
pub fn fifteen_puzzle(start: FifteenPuzzle) -> i64 {
    let steps = |from: u8, to: u8| (from % 4).abs_diff(to % 4) + (from / 4).abs_diff(to / 4);
    let slides = |&puzzle: &FifteenPuzzle| {
        let beside = [-4, -1, 1, 4].map(|by| puzzle.gap.wrapping_add_signed(by));
        beside.into_iter().filter(move |&gap| gap < 16 && steps(puzzle.gap, gap) == 1).map(move |gap| {
            let mut tiles = puzzle.tiles;
            tiles.swap(puzzle.gap.into(), gap.into());
            (FifteenPuzzle { tiles, gap }, 1)
        })
    };
    let bound = |puzzle: &FifteenPuzzle| -> u8 {
        (0..).zip(puzzle.tiles).map(|(at, tile)| if tile == 0 { 0 } else { steps(at, tile) }).sum()
    };
    let (_, moves) =
        pathfinding::prelude::astar(&start, slides, bound, |puzzle| puzzle.tiles.is_sorted()).unwrap();
    moves.into()
}

/// The iterative search of `minimax`, with the guess and the order of moves of `examples/four_in_a_row`.
pub struct Minimax(IterativeSearch<Rules>);

impl Minimax {
    pub fn new(time: Duration) -> Self {
        let mut search = IterativeSearch::new(Rules, IterativeOptions::new().with_table_byte_size(1 << 24));
        search.set_timeout(time);
        Self(search)
    }

    pub fn column(&mut self, position: FourInARow) -> u8 {
        // It has no move if it got no processor time at all.
        (0..100).find_map(|_| self.0.choose_move(&position)).expect("play is not over")
    }
}

struct Rules;

const BOARD: u64 = 0x0408_1020_4081 * 63;

fn landing(position: &FourInARow, column: u8) -> u64 {
    let bottom = 1 << (7 * (column - 1));
    ((position.mover | position.waiter) + bottom) & (63 * bottom)
}

/// The cells that would complete a line of these discs.
fn threats(discs: u64) -> u64 {
    [6, 7, 8].into_iter().fold((discs << 1) & (discs << 2) & (discs << 3), |cells, gap| {
        let after_two = (discs << gap) & (discs << (2 * gap));
        let before_two = (discs >> gap) & (discs >> (2 * gap));
        cells
            | after_two & (discs << (3 * gap) | discs >> gap)
            | before_two & (discs >> (3 * gap) | discs << gap)
    })
}

impl minimax::Game for Rules {
    type S = FourInARow;
    type M = u8;

    fn generate_moves(position: &FourInARow, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(position);
        if winner.is_none() {
            moves.extend([4, 3, 5, 2, 6, 1, 7].into_iter().filter(|&column| landing(position, column) != 0));
        }
        winner
    }

    fn apply(position: &mut FourInARow, column: u8) -> Option<FourInARow> {
        Some(FourInARow { mover: position.waiter, waiter: position.mover | landing(position, column) })
    }

    fn get_winner(position: &FourInARow) -> Option<Winner> {
        let has_four = [1, 6, 7, 8].into_iter().any(|gap| {
            let pairs = position.waiter & (position.waiter >> gap);
            pairs & (pairs >> (2 * gap)) != 0
        });
        if has_four {
            Some(Winner::PlayerJustMoved)
        } else {
            (position.mover | position.waiter == BOARD).then_some(Winner::Draw)
        }
    }

    fn zobrist_hash(position: &FourInARow) -> u64 {
        // Twice, since minimax takes a hash whose high half is zero for that of an empty entry.
        rustc_hash::FxBuildHasher.hash_one((rustc_hash::FxBuildHasher.hash_one(position), 1u64))
    }
}

impl minimax::Evaluator for Rules {
    type G = Self;

    fn evaluate(&self, position: &FourInARow) -> Evaluation {
        let free = BOARD & !(position.mover | position.waiter);
        let count = |discs| (threats(discs) & free).count_ones() as Evaluation;
        count(position.mover) - count(position.waiter)
    }
}
