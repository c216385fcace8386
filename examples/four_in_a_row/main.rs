//! Connect Four on the full board: play against a search, or have it prove a position.
//!
//! ```text
//! cargo run --release --example four_in_a_row              # you begin; type a column from 1 to 7
//! cargo run --release --example four_in_a_row -- 32164625  # who wins after these columns
//! cargo run --release --example four_in_a_row -- ""        # the empty board, which takes minutes
//! ```

mod game;

use foregone::{Outcome, Referee, Search};
use game::{FourInARow, FourInARowMove};
use std::error::Error;
use std::time::Duration;

const THINKING_TIME: Duration = Duration::from_secs(1);
/// Only a proof of an opening takes so much.
const MEMORY: usize = u32::MAX as usize;

/// The position after these `columns`, unless one of them cannot be played.
fn after(referee: &Referee<FourInARow>, position: FourInARow, columns: &str) -> Option<FourInARow> {
    columns.chars().try_fold(position, |position, digit| {
        referee.play(&position, FourInARowMove::Drop { column: digit.to_digit(10)? as u8 }).ok()?
    })
}

fn play(referee: &Referee<FourInARow>, search: &mut Search<FourInARow>) -> Result<(), Box<dyn Error>> {
    let mut position = FourInARow::default();
    let mut lines = std::io::stdin().lines();
    loop {
        println!("{}\n1 2 3 4 5 6 7", referee.show(&position)?);
        if let Some(outcome) = referee.outcome(&position)? {
            println!("{}", if outcome == Outcome::Draw { "A draw." } else { "I win." });
            return Ok(());
        }
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let Some(next) = after(referee, position, line.trim()).filter(|_| line.trim().len() == 1) else {
            println!("Type the number of a column that is not full.");
            continue;
        };
        let Some(advice) = search.advise(&next, THINKING_TIME)? else {
            println!("{}\nYou win.", referee.show(&next)?);
            return Ok(());
        };
        if advice.is_proved {
            println!("I play {}, and have proved a {}.", advice.choice, search.outcome(&next)?);
        } else {
            println!("I play {}, looking {} plies ahead.", advice.choice, advice.plies);
        }
        position = referee.play(&next, advice.choice)?.ok_or("the advice cannot be played")?;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let referee = Referee::new(())?;
    let mut search = Search::new(())?.memory(MEMORY);
    let Some(columns) = std::env::args().nth(1) else { return play(&referee, &mut search) };
    let position =
        after(&referee, FourInARow::default(), &columns).ok_or("these columns cannot be played")?;
    println!("{}", referee.show(&position)?);
    println!("A {} for the player to move.", search.outcome(&position)?);
    Ok(())
}

/// From Pascal Pons's test sets.
#[test]
fn has_the_published_distances() {
    let referee = Referee::new(()).unwrap();
    let mut search = Search::new(()).unwrap();
    for (columns, outcome) in [
        ("5554224333234511764415115", Outcome::Win { plies: 11 }),
        ("1233722555341451114725221333", Outcome::Loss { plies: 14 }),
        ("52677675164321472411331752454", Outcome::Draw),
        ("6146", Outcome::Win { plies: 3 }),
    ] {
        let position = after(&referee, FourInARow::default(), columns).unwrap();
        assert_eq!(search.outcome(&position), Ok(outcome), "{columns}");
    }
}
