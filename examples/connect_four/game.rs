//! The rules of Connect Four, on bitboards.

use foregone::game;

/// Drop discs into columns; four in a line wins.
///
/// Each column takes `height + 1` bits. Its top one stays clear, so that no line wraps round.
#[game(
    runtime_only,
    params(width: u8 = 4, height: u8 = 4),
    start(Self { mover: 0, waiter: 0 }),
    helpers(
        fn bottom(column: i64) -> u64 {
            1 << (column * (height + 1))
        }
        // Adding a column's bottom bit carries up to its first free cell.
        fn landing(column: i64) -> u64 {
            ((mover | waiter) + bottom(column)) & !(mover | waiter)
        }
        fn has_four(discs: u64) -> bool {
            [1, height, height + 1, height + 2].iter().any(|&gap| {
                let pairs = discs & (discs >> gap);
                pairs & (pairs >> (2 * gap)) != 0
            })
        }
    ),
    moves(
        Drop(column: u8 in 0..width) if landing(column) >> height < bottom(column) => {
            let played = mover | landing(column);
            mover = waiter;
            waiter = played;
        },
    ),
    ends(has_four(waiter) => LastMoverWins),
    stuck(_ => Draw),
    show(grid(height, width, |row, column| {
        let disc = bottom(column as i64) << (height - 1 - row);
        let (first, second) = if (mover | waiter).count_ones() % 2 == 0 { (mover, waiter) } else { (waiter, mover) };
        if first & disc != 0 { 'X' } else if second & disc != 0 { 'O' } else { '.' }
    })),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConnectFour {
    /// The discs of the player to move.
    pub mover: u64,
    /// The discs of the other player.
    pub waiter: u64,
}
