//! The games whose tables are in `fixtures/`. Their rules may never change, or the fixtures would prove nothing.

use foregone::game;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Empty,
    X,
    O,
}

/// Outcomes, from a start, with symmetry.
#[game(
    compact,
    symmetry(dihedral(board)),
    start(Self { board: [[Mark::Empty; 3]; 3], turn: Mark::X }),
    helpers(
        fn has_line(mark: Mark) -> bool {
            (0..3).any(|i| board[i] == [mark; 3] || board.iter().all(|row| row[i] == mark))
                || (0..3).all(|i| board[i][i] == mark)
                || (0..3).all(|i| board[i][2 - i] == mark)
        }
    ),
    moves(Put(cell: u8 in 0..9) if board[cell / 3][cell % 3] == Mark::Empty => board[cell / 3][cell % 3] = turn),
    ends(has_line(Mark::X) => Wins(Mark::X), has_line(Mark::O) => Wins(Mark::O)),
    stuck(_ => Draw),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TicTacToe {
    #[values(Empty, X, O)]
    pub board: [[Mark; 3]; 3],
    #[turn(X, O)]
    pub turn: Mark,
}

/// Outcomes over ranges, with a list among the params, and a binder that a param bounds.
#[game(
    params(top: u16 = 300, takes: &[u8] = &[2, 5, 7], adds: i64 = 0),
    moves(Take(k in takes) if k <= stones => stones -= k, Add(k in 1..=adds) if stones + k <= top => stones += k),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Heap {
    #[range(0..=top)]
    pub stones: u16,
}

/// Grundy values.
#[game(
    grundy,
    moves(Knock(k in 1..=2, at in 0..=pins - k) => split(Self { pins: at }, Self { pins: pins - k - at })),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kayles {
    #[range(0..=40)]
    pub pins: u8,
}

/// Scores, with free steps back and forth, so that positions have ranks. Only the last cell is a way out.
#[game(
    scored,
    solitaire,
    moves(
        Back if at % 4 != 0 => at -= 1,
        Forth => { if at % 4 == 3 { gain(-tolls[at / 4]); } at += 1; },
    ),
    params(tolls: &[u8] = &[3, 1, 4, 1, 5]),
    ends(at == 4 * tolls.len() => Solved),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Road {
    #[range(0..4 * tolls.len())]
    pub at: u8,
}

/// Expectations: a gambler stakes one coin at a time on a fair toss, until ruin or ten coins.
#[game(
    solitaire,
    moves(Toss(chance change in [-1, 1]) => coins += change),
    ends(coins == 10 => Solved, coins == 0 => Failed),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gambler {
    #[range(0..=10)]
    pub coins: u8,
}

/// A bitboard, whose slot is flipped from version 2.
#[game(
    runtime_only,
    start(Self { free: 0x7000_0000_0000_000f, last: 0 }),
    moves(Take(at in 0..63) if free >> at & 1 == 1 && at != last + 1 => { free &= !(1 << at); last = at; }),
)]
#[derive(Debug, Clone, Copy)]
pub struct Squares {
    pub free: u64,
    pub last: u8,
}

/// `native`, with keys of three words: Nim on two heaps, kept as bits that are shifted out.
#[game(
    native,
    start(Self { high: -1 << 52, low: -1 << 55, taken: 0 }),
    moves(
        High(k: u32 in 1..=self.high.count_ones()) => { self.high <<= k; self.taken = !(self.high ^ self.low); },
        Low(k: u32 in 1..=self.low.count_ones()) => { self.low <<= k; self.taken = !(self.high ^ self.low); },
    ),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    pub high: i64,
    pub low: i64,
    pub taken: i64,
}
