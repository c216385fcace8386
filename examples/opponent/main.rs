//! An opponent with levels of difficulty, for rules that exist already in plain Rust and are too large for a table.
//!
//! ```text
//! cargo run --release --example opponent -- medium
//! ```
//!
//! You have Black. Type a move such as `b6b5`. When the input ends, the opponent plays both sides.

mod pawns;

use foregone::{Search, SolveError};
use pawns::{Board, BoardMove, Colour, Step};
use std::process::ExitCode;
use std::time::Duration;

/// Each level, with how many positions it may look at. It then misses a threat only while that is distant, as people do.
const LEVELS: [(&str, u64); 3] = [("easy", 20), ("medium", 2_000), ("hard", u64::MAX)];
/// No level keeps you waiting for longer.
const THINKING_TIME: Duration = Duration::from_millis(500);

/// The next legal move that is typed, or `None` at the end of the input.
fn ask(board: &Board) -> Option<Step> {
    let steps = board.legal_steps();
    loop {
        println!("{board}\nYour move? {steps:?}");
        let line = std::io::stdin().lines().next()?.ok()?;
        if let Some(&step) = steps.iter().find(|step| format!("{step:?}") == line.trim()) {
            return Some(step);
        }
    }
}

fn main() -> Result<ExitCode, SolveError> {
    let level = std::env::args().nth(1).unwrap_or("medium".into());
    let Some((_, positions)) = LEVELS.into_iter().find(|(name, _)| *name == level) else {
        eprintln!("usage: opponent [easy | medium | hard]");
        return Ok(ExitCode::from(2));
    };
    let mut search = Search::new(())?.max_positions(positions);
    let mut board = Board::new();
    while !board.is_over() {
        if board.turn == Colour::Black
            && let Some(step) = ask(&board)
        {
            board.apply(step);
        } else if let Some(advice) = search.advise(&board, THINKING_TIME)? {
            let BoardMove::Play { step } = advice.choice;
            println!(
                "{:?} plays {step:?}{}.",
                board.turn,
                if advice.is_proved { ", which is proved best" } else { "" }
            );
            board.apply(step);
        }
    }
    println!("{board}\n{:?} wins.", board.turn.opponent());
    Ok(ExitCode::SUCCESS)
}

#[test]
fn medium_beats_easy_with_either_colour() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut wins = 0;
    for medium in [Colour::White, Colour::Black].repeat(3) {
        let mut players = [0, 1].map(|level| Search::new(()).unwrap().max_positions(LEVELS[level].1));
        let mut board = Board::new();
        for _ in 0..2 {
            board.apply(rng.choice(board.legal_steps()).unwrap());
        }
        // The limit on positions ends each search, so the games are the same on any machine.
        while let Some(advice) =
            players[usize::from(board.turn == medium)].advise(&board, Duration::MAX).unwrap()
        {
            let BoardMove::Play { step } = advice.choice;
            board.apply(step);
        }
        wins += usize::from(board.turn != medium);
    }
    assert!(wins >= 5, "{wins} of 6");
}
