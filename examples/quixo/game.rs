//! The rules of Quixo, for a board of any size.

/// What a cube shows, and who moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Either player may take it.
    Blank,
    /// The first player.
    X,
    /// The second player.
    O,
}

/// `dihedral` turns whole arrays, so each size of board is a type of its own.
macro_rules! quixo {
    ($name:ident, $size:literal) => {
        /// Take a cube from the rim that is blank or yours, and push it back in from another side, showing your
        /// mark. A line of marks wins, but whoever completes a line of the opponent's loses.
        #[foregone::game(
            runtime_only,
            symmetry(dihedral(board)),
            start(Self { board: [[Mark::Blank; $size]; $size], turn: Mark::X }),
            helpers(
                fn last() -> i64 { $size - 1 }
                fn may_take(row: i64, column: i64) -> bool {
                    (row == 0 || row == last() || column == 0 || column == last())
                        && (board[row][column] == Mark::Blank || board[row][column] == turn)
                }
                fn has_line(mark: Mark) -> bool {
                    (0..$size).any(|i| board[i] == [mark; $size] || board.iter().all(|row| row[i] == mark))
                        || (0..$size).all(|i| board[i][i] == mark)
                        || (0..$size).all(|i| board[i][last() - i] == mark)
                }
            ),
            moves(
                FromLeft(row in 0..$size, column in 1..$size) if may_take(row, column) => {
                    for k in (0..column).rev() { board[row][k + 1] = board[row][k]; }
                    board[row][0] = turn;
                },
                FromRight(row in 0..$size, column in 0..last()) if may_take(row, column) => {
                    for k in column..last() { board[row][k] = board[row][k + 1]; }
                    board[row][last()] = turn;
                },
                FromTop(row in 1..$size, column in 0..$size) if may_take(row, column) => {
                    for k in (0..row).rev() { board[k + 1][column] = board[k][column]; }
                    board[0][column] = turn;
                },
                FromBottom(row in 0..last(), column in 0..$size) if may_take(row, column) => {
                    for k in row..last() { board[k][column] = board[k + 1][column]; }
                    board[last()][column] = turn;
                },
            ),
            ends(has_line(turn) => LastMoverLoses, has_line(Mark::X) || has_line(Mark::O) => LastMoverWins),
            show(grid($size, $size, |row, column| Some(board[row][column]).filter(|&mark| mark != Mark::Blank))),
        )]
        #[derive(Debug, Clone, Copy)]
        pub struct $name {
            /// The cubes, row by row.
            #[values(Blank, X, O)]
            pub board: [[Mark; $size]; $size],
            /// Who moves.
            #[turn(X, O)]
            pub turn: Mark,
        }
    };
}

quixo!(SmallQuixo, 3);
quixo!(Quixo, 4);
