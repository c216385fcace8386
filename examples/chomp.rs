//! A new game from scratch: Chomp.
//!
//! A move eats a square of a chocolate bar with all the squares above it and to its right. The bottom left
//! square is poisoned. A strategy-stealing argument shows that the first player wins, but not how.

use foregone::{Referee, SolveError, game};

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
    show(grid(4, width, |row, column| match (3 - row, column) {
        (row, column) if column >= rows[row] => '.',
        (0, 0) => '☠',
        _ => '#',
    })),
)]
struct Chomp {
    /// How many squares are left in each row, from the bottom up.
    rows: [u8; 4],
}

const BAR: Chomp = Chomp { rows: [Chomp::PARAMS.width; 4] };
const OPENING: ChompMove = BAR.best_move().expect("a whole bar has a move");

fn main() -> Result<(), SolveError> {
    println!(
        "A 4 by 7 bar has {} positions. The first player has a {}, with {OPENING}.",
        Chomp::POSITIONS,
        BAR.outcome()
    );
    let referee = Referee::<Chomp>::new(Chomp::PARAMS)?;
    for (choice, bar) in Chomp::TABLE.line(&BAR).take(4) {
        println!("\nAfter {choice}:\n{}", referee.show(&bar)?);
    }
    Ok(())
}
