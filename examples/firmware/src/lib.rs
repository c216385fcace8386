//! A tic-tac-toe player that never loses, with neither `std` nor an allocator.

#![no_std]

use foregone::game;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Empty,
    X,
    O,
}

/// The table is solved by the compiler. It keeps one board of each 8 that look alike, in the small layout.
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

impl TicTacToe {
    pub const EMPTY: Self = Self { board: [[Mark::Empty; 3]; 3], turn: Mark::X };

    /// The board after the user takes `cell`, from 0 to 8, and the table replies. `None` if that is not allowed.
    pub fn answer(&self, cell: u8) -> Option<Self> {
        let played = self.play(TicTacToeMove::Put { cell })?;
        Some(played.best_move().and_then(|reply| played.play(reply)).unwrap_or(played))
    }
}

#[cfg(test)]
mod tests {
    use super::{Mark, TicTacToe};

    fn assert_user_cannot_win(game: TicTacToe) {
        for next in (0..9).filter_map(|cell| game.answer(cell)) {
            let is_for_user =
                if next.turn == Mark::X { next.outcome().is_win() } else { next.outcome().is_loss() };
            assert!(!is_for_user, "{next:?}");
            assert_user_cannot_win(next);
        }
    }

    #[test]
    fn it_never_loses() {
        assert!(TicTacToe::EMPTY.answer(4).is_some());
        assert_user_cannot_win(TicTacToe::EMPTY);
    }
}
