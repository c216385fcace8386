//! Games of scores and chance.

#[path = "../../../examples/kalah/game.rs"]
pub mod kalah;
#[path = "../../../examples/pig/game.rs"]
pub mod pig;

use foregone::game;

/// Players take turns to keep the first or the last coin of a row.
#[game(
    scored,
    runtime_only,
    params(row: &[i64]),
    legal(from <= to),
    moves(
        First if from < to => { gain(row[from]); from += 1; },
        Last if from < to => { to -= 1; gain(row[to]); },
    ),
)]
pub struct Coins {
    #[range(0..=row.len())]
    pub from: u16,
    #[range(0..=row.len())]
    pub to: u16,
}

/// The Royal Game of Ur by Finkel's rules, as the mover sees it. A path has the squares 1 to 14, a bit for each,
/// and 5 to 12 are shared. `roll` is 0 before the dice are thrown.
#[game(
    runtime_only,
    params(pieces: u8),
    start(Self { mine: 0, theirs: 0, my_waiting: pieces, their_waiting: pieces, roll: 0 }),
    helpers(
        /// The squares from which a piece may go so far. Square 0 holds those that wait.
        fn movable(pips: i64) -> i64 {
            let blocked = mine | theirs & 1 << 8;
            (mine | my_waiting.min(1)) & (0xffff ^ blocked) >> pips
        }
    ),
    moves(
        Roll(chance pips in 0..=4) if roll == 0 => {
            weight([1, 4, 6, 4, 1][pips]);
            if pips > 0 && movable(pips) != 0 {
                roll = pips;
                play_again();
            } else {
                (mine, theirs, my_waiting, their_waiting) = (theirs, mine, their_waiting, my_waiting);
            }
        },
        Advance(from: u8 in 0..15) if roll > 0 && movable(roll) >> from & 1 == 1 => {
            let to = from + roll;
            roll = 0;
            if from == 0 { my_waiting -= 1; } else { mine ^= 1 << from; }
            if to < 15 {
                mine |= 1 << to;
            }
            if (5..=12).contains(&to) && theirs >> to & 1 == 1 {
                theirs ^= 1 << to;
                their_waiting += 1;
            }
            if matches!(to, 4 | 8 | 14) {
                play_again();
            } else {
                (mine, theirs, my_waiting, their_waiting) = (theirs, mine, their_waiting, my_waiting);
            }
        },
    ),
    ends(theirs == 0 && their_waiting == 0 => NextMoverLoses),
)]
pub struct Ur {
    pub mine: u16,
    pub theirs: u16,
    pub my_waiting: u8,
    pub their_waiting: u8,
    pub roll: u8,
}

/// Snakes and ladders on a long board. Every tenth square leads far away, so nearly all lie on one cycle.
#[game(
    scored,
    solitaire,
    runtime_only,
    params(last: i64),
    moves(Roll(chance die in 1..=6) => {
        gain(-1);
        at = (at + die).min(last);
        if at < last && at % 10 == 3 {
            at = at * 7919 % last;
        }
    }),
    ends(at == last => Solved),
)]
pub struct Snakes {
    #[range(0..=last)]
    pub at: i64,
}

/// A random walk on a square, which is won at one of its four sides.
#[game(
    solitaire,
    runtime_only,
    params(side: i32),
    moves(Step(chance (dx, dy) in [(0, 1), (0, -1), (1, 0), (-1, 0)]) => (x, y) = (x + dx, y + dy)),
    ends(x == side => Solved, x == 0 || y == 0 || y == side => Failed),
)]
pub struct Drunk {
    #[range(0..=side)]
    pub x: i32,
    #[range(0..=side)]
    pub y: i32,
}
