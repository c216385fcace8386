//! Connect Four on the full board of 7 by 6. It has 4.5 million million positions, so it is searched.

use foregone::game;

/// Drop discs into columns; four in a line wins.
///
/// Each column takes 7 bits. Its top one stays clear, so that no line wraps round.
#[game(
    runtime_only,
    start(Self { mover: 0, waiter: 0 }),
    helpers(
        const BOARD: u64 = 0x0408_1020_4081 * 63;
        // Adding a column's bottom bit carries up to its first free cell.
        fn landing(column: u8) -> u64 {
            ((mover | waiter) + (1 << (7 * (column - 1)))) & (63 << (7 * (column - 1)))
        }
        fn has_four(discs: u64) -> bool {
            [1, 6, 7, 8].iter().any(|&gap| {
                let pairs = discs & (discs >> gap);
                pairs & (pairs >> (2 * gap)) != 0
            })
        }
        fn mirrored(discs: u64) -> u64 {
            (0..7).map(|column| (discs >> (7 * column) & 63) << (7 * (6 - column))).sum()
        }
        /// How many free cells would complete a line of these discs.
        fn threats(discs: u64) -> i64 {
            let mut cells = (discs << 1) & (discs << 2) & (discs << 3);
            for gap in [6, 7, 8] {
                let after_two = (discs & (discs << gap)) << gap;
                let before_two = (discs & (discs >> gap)) >> gap;
                cells |= ((discs & after_two) << gap) | (after_two & (discs >> gap));
                cells |= ((discs & before_two) >> gap) | (before_two & (discs << gap));
            }
            (cells & BOARD & !(mover | waiter)).count_ones() as i64
        }
    ),
    moves(
        // Of moves that look alike, a search tries the first declared first.
        Drop(column: u8 in [4, 3, 5, 2, 6, 1, 7]) if landing(column) != 0 => {
            (mover, waiter) = (waiter, mover | landing(column));
        },
    ),
    ends(has_four(waiter) => LastMoverWins),
    stuck(_ => Draw),
    symmetry(assume Mirror => (mover, waiter) = (mirrored(mover), mirrored(waiter))),
    guess(threats(mover) - threats(waiter)),
    show(grid(6, 7, |row, column| {
        let cell = 7 * column + 5 - row;
        let crosses = if mover.count_ones() == waiter.count_ones() { mover } else { waiter };
        if (mover | waiter) >> cell & 1 == 0 { '.' } else if crosses >> cell & 1 == 1 { 'X' } else { 'O' }
    })),
)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FourInARow {
    /// The discs of the player to move.
    pub mover: u64,
    /// The discs of the other player.
    pub waiter: u64,
}
