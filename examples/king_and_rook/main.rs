//! The chess endgame of king and rook against king: a game with cycles, and its longest mate.

mod game;

use foregone::{SolveError, Table};
use game::{KingAndRook, KingAndRookMove, START, Side};

fn longest_mate(table: &Table<KingAndRook>) -> Option<(KingAndRook, u32)> {
    let wins = table.iter().filter(|(position, _)| position.side == Side::White);
    wins.filter_map(|(position, outcome)| Some((position, outcome.winner_moves()?)))
        .max_by_key(|&(_, moves)| moves)
}

fn square(number: u8) -> String {
    format!("{}{}", char::from(b'a' + number % 8), number / 8 + 1)
}

fn main() -> Result<(), SolveError> {
    let table = KingAndRook::solve()?;
    let (start, moves) = longest_mate(&table).expect("White can win");
    let [king, rook, enemy] = [start.white_king, start.rook, start.black_king].map(square);
    println!(
        "{} positions. The longest mate takes {moves} moves, from K{king} R{rook} against K{enemy}:",
        table.len()
    );
    for (ply, (choice, after)) in table.line(&start).enumerate() {
        match choice {
            KingAndRookMove::WhiteKing { .. } => print!("{:>3}. K{}", ply / 2 + 1, square(after.white_king)),
            KingAndRookMove::Rook { .. } => print!("{:>3}. R{}", ply / 2 + 1, square(after.rook)),
            KingAndRookMove::BlackKing { .. } => println!(" K{}", square(after.black_king)),
        }
    }
    println!("#");
    let from_home = table.outcome(&START).expect("the position is legal");
    println!("From the home squares it is a {from_home}.");
    Ok(())
}

/// The figures are those of the Syzygy tablebase, unfolded by the board's symmetries.
#[test]
fn has_the_published_counts() {
    let table = KingAndRook::solve().unwrap();
    assert_eq!(longest_mate(&table).unwrap().1, 16);
    let lasting = |plies| table.iter().filter(|(_, outcome)| outcome.plies() == plies).count();
    assert_eq!(
        [table.len(), lasting(None), lasting(Some(0)), lasting(Some(31)), lasting(Some(32))],
        [399_112, 22_244, 216, 916, 3056]
    );
}
