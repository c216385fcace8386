//! Quixo: a game with cycles, explored from its start and folded by the symmetries of the square.
//!
//! ```text
//! cargo run --release --example quixo          # 3 by 3
//! cargo run --release --example quixo -- 4     # 4 by 4: ten million classes
//! ```

mod game;

use foregone::{Game, SolveError, Table};
use game::{Mark, Quixo, SmallQuixo};

const SMALL_START: SmallQuixo = SmallQuixo { board: [[Mark::Blank; 3]; 3], turn: Mark::X };
const START: Quixo = Quixo { board: [[Mark::Blank; 4]; 4], turn: Mark::X };

fn main() -> Result<(), SolveError> {
    match std::env::args().nth(1).as_deref() {
        None | Some("3") => show(&SmallQuixo::solve()?, &SMALL_START),
        Some("4") => show(&Quixo::solve()?, &START),
        Some(_) => {
            eprintln!("usage: quixo [3|4]");
            std::process::exit(2);
        }
    }
    Ok(())
}

fn show<G: Game>(table: &Table<G>, start: &G) {
    let outcome = table.outcome(start).expect("the start is in the table");
    println!("{} classes of positions, and a {outcome} for the first player:", table.len());
    for (choice, _) in table.line(start) {
        println!("  {choice}");
    }
}

/// The result of Tanaka, Bonnet, Tixeuil and Tamura, who solved Quixo.
#[test]
fn has_the_published_result() {
    let table = SmallQuixo::solve().unwrap();
    assert_eq!(table.outcome(&SMALL_START), Some(foregone::Outcome::Win { plies: 7 }));
}
