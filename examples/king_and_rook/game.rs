//! The rules of king and rook against king.

use foregone::game;

/// Who moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// Has the rook.
    White,
    /// Has a bare king.
    Black,
}

/// Squares run from 0 (a1) to 63 (h8). A captured rook stands on 64.
#[game(
    runtime_only,
    helpers(
        // The rook's four directions come first.
        fn file_step(way: i64) -> i64 { [1, -1, 0, 0, 1, 1, -1, -1][way] }
        fn rank_step(way: i64) -> i64 { [0, 0, 1, -1, 1, -1, 1, -1][way] }
        fn offset(way: i64) -> i64 { file_step(way) + 8 * rank_step(way) }

        fn can_step(from: i64, way: i64) -> bool {
            (0..8).contains(&(from % 8 + file_step(way))) && (0..8).contains(&(from / 8 + rank_step(way)))
        }

        // How far the rook can slide. With White to move it never faces the black king.
        fn reach(way: i64) -> i64 {
            let mut free = 0;
            for steps in 0..7 {
                let square = rook + steps * offset(way);
                if !can_step(square, way) || square + offset(way) == white_king {
                    break;
                }
                free += 1;
            }
            free
        }

        fn is_check() -> bool {
            let files = black_king % 8 - rook % 8;
            let ranks = black_king / 8 - rook / 8;
            let step = files.signum() + 8 * ranks.signum();
            rook != 64
                && (files == 0 || ranks == 0)
                && (1..files.abs().max(ranks.abs())).all(|k| rook + k * step != white_king)
        }
    ),
    legal(
        rook != white_king
            && rook != black_king
            && (white_king % 8).abs_diff(black_king % 8).max((white_king / 8).abs_diff(black_king / 8)) > 1
            && (side == Side::Black || !is_check())
    ),
    moves(
        WhiteKing(way in 0..8) if side == Side::White && can_step(white_king, way) => white_king += offset(way),
        Rook(way in 0..4, steps in 1..=reach(way)) if side == Side::White => rook += steps * offset(way),
        BlackKing(way in 0..8) if side == Side::Black && can_step(black_king, way) => {
            black_king += offset(way);
            if black_king == rook {
                rook = 64;
            }
        },
    ),
    ends(rook == 64 => Draw),
    stuck(is_check() => Wins(Side::White), _ => Draw),
    show(grid(8, 8, |row, file| match 8 * (7 - row) + file {
        square if square == white_king => '♔',
        square if square == black_king => '♚',
        square if square == rook => '♖',
        _ => '.',
    })),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KingAndRook {
    /// The white king's square.
    #[range(0..64)]
    pub white_king: u8,
    /// The rook's square.
    #[range(0..64)]
    pub rook: u8,
    /// The black king's square.
    #[range(0..64)]
    pub black_king: u8,
    /// Who moves.
    #[turn(White, Black)]
    pub side: Side,
}

/// The pieces on their home squares: the kings on e1 and e8, and the rook on a1.
pub const START: KingAndRook = KingAndRook { white_king: 4, rook: 0, black_king: 60, side: Side::White };
