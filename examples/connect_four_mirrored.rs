//! Connect Four on five columns, where a position and its mirror image share one entry.
//!
//! ```text
//! cargo run --release --example connect_four_mirrored -- 6     # a thousand million positions
//! ```

use foregone::{Solver, Table, game};
use std::error::Error;

/// Drop discs into columns; four in a line wins. Each column is a mask of discs, the lowest first.
#[game(
    runtime_only,
    params(height: u8 = 4),
    symmetry(mirror(mover, waiter)),
    start(Self { mover: [0; 5], waiter: [0; 5] }),
    helpers(
        // Each column takes eight bits. Its top one stays clear, so that no line wraps round.
        fn has_four(columns: [u8; 5]) -> bool {
            let discs = (0..5).map(|column| columns[column] << (8 * column)).sum();
            [1, 7, 8, 9].iter().any(|&gap| {
                let pairs = discs & (discs >> gap);
                pairs & (pairs >> (2 * gap)) != 0
            })
        }
        fn landing(column: i64) -> u8 {
            (mover[column] | waiter[column]) + 1
        }
    ),
    moves(
        Drop(column: u8 in 0..5) if landing(column) >> height.min(7) == 0 => {
            let mut played = mover;
            played[column] |= landing(column);
            mover = waiter;
            waiter = played;
        },
    ),
    ends(has_four(waiter) => LastMoverWins),
    stuck(_ => Draw),
    show(grid(height.min(7), 5, |row, column| {
        let disc = 1 << (height.min(7) - 1 - row);
        let discs: u32 = (0..5).map(|column| (mover[column] | waiter[column]).count_ones()).sum();
        let (first, second) = if discs % 2 == 0 { (mover, waiter) } else { (waiter, mover) };
        if first[column] & disc != 0 { 'X' } else if second[column] & disc != 0 { 'O' } else { '.' }
    })),
)]
struct ConnectFour {
    mover: [u8; 5],
    waiter: [u8; 5],
}

/// How many positions the classes of `table` stand for.
fn positions(table: &Table<ConnectFour>) -> u64 {
    let is_own_image = |columns: [u8; 5]| columns.iter().eq(columns.iter().rev());
    table
        .iter()
        .map(|(least, _)| if is_own_image(least.mover) && is_own_image(least.waiter) { 1 } else { 2 })
        .sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let height = std::env::args().nth(1).map_or(Ok(4), |height| height.parse());
    let height = height.ok().filter(|height| (1..=7).contains(height)).ok_or("the height is from 1 to 7")?;
    let table = Solver::new().max_positions(1 << 30).solve::<ConnectFour>(ConnectFourParams { height })?;
    let outcome =
        table.outcome(&ConnectFour { mover: [0; 5], waiter: [0; 5] }).expect("the start is in the table");
    let classes = table.len();
    println!("5 by {height}: {} positions in {classes} classes, and a {outcome}.", positions(&table));
    Ok(())
}

/// John Tromp's count of the positions.
#[test]
fn has_the_published_count() {
    assert_eq!(positions(&ConnectFour::solve(ConnectFourParams { height: 2 }).unwrap()), 4688);
}
