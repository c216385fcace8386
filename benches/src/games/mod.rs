//! The games that are measured.

#[path = "../../../examples/connect_four/game.rs"]
pub mod connect_four;
#[path = "../../../examples/fifteen_puzzle/game.rs"]
pub mod fifteen_puzzle;
#[path = "../../../examples/four_in_a_row/game.rs"]
pub mod four_in_a_row;
#[allow(dead_code, reason = "the whole table is measured, from no one start")]
#[path = "../../../examples/king_and_rook/game.rs"]
pub mod king_and_rook;
pub mod lines;
#[path = "../../../examples/othello/game.rs"]
pub mod othello;
pub mod puzzles;
#[allow(dead_code, reason = "only the larger board is measured")]
#[path = "../../../examples/quixo/game.rs"]
pub mod quixo;
pub mod tiles;
pub mod two_heaps;
pub mod values;

use foregone::game;

/// Has no runs, since a halving is not linear: the depth-first sweep solves it.
#[game(
    runtime_only,
    params(largest: u32),
    moves(Take if stones > 0 => stones -= 1, Halve if stones > 0 => stones /= 2),
)]
pub struct Halving {
    #[range(0..=largest)]
    stones: u32,
}

/// Has cycles, and moves that scatter: rounds solve it.
#[game(
    runtime_only,
    params(cells: u32),
    moves(Jump(by in [2, 3, 7]) => at = (at * 37 + by) % cells),
    ends(at % 61 == 0 => LastMoverWins),
)]
pub struct Scatter {
    #[range(0..cells)]
    at: u32,
}

/// Has cycles, and like moves everywhere: the bitwise rounds solve it.
#[game(
    runtime_only,
    params(cells: u32),
    moves(Step(by in [2, 3, 7]) => at = (at + by) % cells),
    ends(at % 64 == 0 => LastMoverWins),
)]
pub struct Ring {
    #[range(0..cells)]
    at: u32,
}

/// Has `start` but no layers: it is explored, found to be dense, and then swept.
#[game(
    runtime_only,
    params(goal: u32),
    start(Self { first: 1, second: 1 }),
    moves(AddFirst => first += 1, AddSecond => second += 1, DoubleFirst => first *= 2, DoubleSecond => second *= 2),
    ends(first + second >= goal => LastMoverWins),
)]
pub struct ExploredHeaps {
    first: u32,
    second: u32,
}

/// Kayles without mirror images, as one would write it by hand.
#[game(
    runtime_only,
    grundy,
    params(largest: u32),
    moves(
        Knock(count in 1..=pins.min(2), left in 0..=(pins - count) / 2)
            => split(Self { pins: left }, Self { pins: pins - count - left }),
    ),
)]
pub struct HalfKayles {
    #[range(0..=largest)]
    pins: u32,
}
