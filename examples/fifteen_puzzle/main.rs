//! The shortest solution of a 15-puzzle. Without tiles it takes number 79 of Richard Korf's hundred.
//!
//! ```text
//! cargo run --release --example fifteen_puzzle -- 14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15
//! ```

mod game;

use foregone::{Referee, Search};
use game::FifteenPuzzle;
use std::error::Error;

const KORF_79: [u8; 16] = [0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15];

fn main() -> Result<(), Box<dyn Error>> {
    let typed: Vec<u8> = std::env::args().skip(1).map(|tile| tile.parse()).collect::<Result<_, _>>()?;
    let tiles = if typed.is_empty() { KORF_79 } else { typed.try_into().or(Err("give 16 tiles"))? };
    let puzzle = FifteenPuzzle::solvable(tiles).ok_or("no moves put these tiles in the order 0 to 15")?;
    println!("{}", Referee::new(())?.show(&puzzle)?);
    let line = Search::new(())?.line(&puzzle)?;
    let moves: Vec<String> = line.iter().map(|(choice, _)| choice.to_string()).collect();
    println!("{} moves: {}", moves.len(), moves.join(" "));
    Ok(())
}

#[test]
fn has_the_published_length() {
    let puzzle = FifteenPuzzle::solvable(KORF_79).unwrap();
    assert_eq!(Search::new(()).unwrap().outcome(&puzzle), Ok(foregone::Outcome::Win { plies: 42 }));
}

#[test]
fn two_tiles_exchanged_cannot_be_solved() {
    let mut tiles = KORF_79;
    tiles.swap(1, 2);
    assert_eq!(FifteenPuzzle::solvable(tiles), None);
}
