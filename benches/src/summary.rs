//! A table of outcomes as a few numbers, by which contestants are held to agree.

use crate::measure::{Sample, report};
use foregone::{Game, Outcome, Solver, Table};

/// Wins, losses, draws, the sum of the distances and the longest.
pub fn summary(outcomes: impl Iterator<Item = Outcome>) -> String {
    let mut totals = [0u64; 5];
    for outcome in outcomes {
        let plies = outcome.plies().map_or(0, u64::from);
        totals[if outcome.is_draw() { 2 } else { usize::from(outcome.is_loss()) }] += 1;
        totals[3] += plies;
        totals[4] = totals[4].max(plies);
    }
    totals.map(|total| total.to_string()).join(" ")
}

/// The wins, losses and draws that a summary begins with.
pub fn positions(sample: &Sample) -> f64 {
    sample.answer.split(' ').take(3).filter_map(|count| count.parse::<f64>().ok()).sum()
}

/// Where the last mover wins, the parity of the distance gives the result.
pub fn by_parity(plies: u32) -> Outcome {
    if plies % 2 == 1 { Outcome::Win { plies } } else { Outcome::Loss { plies } }
}

pub fn outcomes<G: Game>(table: &Table<G>) -> impl Iterator<Item = Outcome> {
    table.iter().map(|(_, outcome)| outcome)
}

/// Times solving a game, and answers with its summary. 0 threads is one for each core.
pub fn solve<G: Game>(params: G::Params<'_>, threads: usize) {
    report(
        || Solver::new().threads(threads).max_positions(1 << 32).solve::<G>(params).unwrap(),
        |table| summary(outcomes(&table)),
    );
}
