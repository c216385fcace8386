//! An opponent with levels of difficulty, for rules that exist already in plain Rust.
//!
//! ```text
//! cargo run --example opponent -- medium
//! ```
//!
//! You have Black. Type a move such as `b4b3`. When the input ends, the opponent plays both sides.

mod pawns;

use foregone::{Outcome, SolveError, Table};
use pawns::{Board, BoardMove, Colour, Step};
use std::process::ExitCode;

/// Each level, with how many plies ahead it sees a win or a loss.
const LEVELS: [(&str, u32); 4] = [("easy", 1), ("medium", 4), ("hard", 7), ("perfect", u32::MAX)];

/// One of the moves that look best with this `foresight`. A result beyond it looks like a draw, so the mistakes are
/// those of a person: a threat is missed only while it is distant.
fn choose(table: &Table<Board>, board: &Board, foresight: u32, rng: &mut fastrand::Rng) -> Option<Step> {
    let as_seen = |outcome: Outcome| if outcome.plies() <= Some(foresight) { outcome } else { Outcome::Draw };
    let mut rated: Vec<_> = table.rated(board).collect();
    rng.shuffle(&mut rated);
    let (BoardMove::Play { step }, _) = rated.into_iter().max_by_key(|&(_, outcome)| as_seen(outcome))?;
    Some(step)
}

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
    let Some((_, foresight)) = LEVELS.into_iter().find(|(name, _)| *name == level) else {
        eprintln!("usage: opponent [easy | medium | hard | perfect]");
        return Ok(ExitCode::from(2));
    };
    let table = Board::solve()?;
    let mut rng = fastrand::Rng::new();
    let mut board = Board::new();
    while let Some(chosen) = choose(&table, &board, foresight, &mut rng) {
        let typed = if board.turn == Colour::Black { ask(&board) } else { None };
        let step = typed.unwrap_or(chosen);
        println!("{:?} plays {step:?}.", board.turn);
        board.apply(step);
    }
    println!("{board}\n{:?} wins.", board.turn.opponent());
    Ok(ExitCode::SUCCESS)
}

#[test]
fn the_table_agrees_with_a_plain_search() {
    fn wins(board: &Board) -> bool {
        !board.has_broken_through()
            && board.legal_steps().into_iter().any(|step| {
                let mut next = board.clone();
                next.apply(step);
                !wins(&next)
            })
    }
    for (board, outcome) in Board::solve().unwrap().iter().step_by(50) {
        assert_eq!(outcome.is_win(), wins(&board), "\n{board}");
    }
}

#[test]
fn each_level_does_better_than_the_one_before() {
    let table = Board::solve().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut white_wins = |foresight: u32| {
        let mut board = Board::new();
        while let Some(step) =
            choose(&table, &board, if board.turn == Colour::White { foresight } else { 4 }, &mut rng)
        {
            board.apply(step);
        }
        board.turn == Colour::Black
    };
    let wins = LEVELS.map(|(_, foresight)| (0..200).filter(|_| white_wins(foresight)).count());
    assert!(wins.is_sorted_by(|lower, higher| lower < higher) && wins[3] == 200, "{wins:?}");
}
