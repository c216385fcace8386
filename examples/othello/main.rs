//! An Othello endgame, proved to the disc: problem 1 of FForum, the magazine of the Fédération Française d'Othello.
//!
//! ```text
//! cargo run --release --example othello
//! ```

mod game;

use foregone::{Referee, Search, SolveError};
use game::Othello;

const PROBLEM: Othello = Othello { mover: 0x000e_d4ee_d4b0_307c, waiter: 0x3e70_2811_2a4e_8e00 };

fn main() -> Result<(), SolveError> {
    println!("{}", Referee::new(())?.show(&PROBLEM)?);
    let mut search = Search::new(())?;
    for (choice, margin) in search.rated(&PROBLEM)? {
        println!("{choice} ends at {:+}", margin.unwrap_or(0));
    }
    let line: Vec<String> = search.line(&PROBLEM)?.iter().map(|(choice, _)| choice.to_string()).collect();
    println!("Perfect play: {}", line.join(" "));
    Ok(())
}

#[test]
fn has_the_published_margin() {
    assert_eq!(Search::new(()).unwrap().score(&PROBLEM), Ok(Some(18)));
}
