//! A new game from scratch: Chomp.
//!
//! A move eats a square of a chocolate bar with all the squares above it and to its right. The bottom left
//! square is poisoned. A strategy-stealing argument shows that the first player wins, but not how.

use foregone::game;

#[game(
    params(width: u8 = 7),
    start(Self { rows: [width; 4] }),
    moves(
        Bite(row: u8 in 0..4, column: u8 in 0..rows[row]) => {
            for above in row..4 {
                rows[above] = rows[above].min(column);
            }
        },
    ),
    ends(rows[0] == 0 => LastMoverLoses),
)]
struct Chomp {
    /// How many squares are left in each row, from the bottom up.
    rows: [u8; 4],
}

const BAR: Chomp = Chomp { rows: [Chomp::PARAMS.width; 4] };
const OPENING: ChompMove = BAR.best_move().expect("a whole bar has a move");

fn main() {
    println!(
        "A 4 by 7 bar has {} positions. The first player has a {}, with {OPENING}.",
        Chomp::POSITIONS,
        BAR.outcome()
    );
    for (choice, bar) in Chomp::TABLE.line(&BAR).take(4) {
        println!("\nAfter {choice}:");
        for squares in bar.rows.iter().rev().filter(|&&squares| squares > 0) {
            println!("  {}", "# ".repeat(usize::from(*squares)).trim_end());
        }
    }
}
