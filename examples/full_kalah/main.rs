//! Kalah with six holes a side: a table of the endgames, and a search that reads it.
//!
//! ```text
//! cargo run --release --example full_kalah         # four seeds a hole, which takes minutes
//! cargo run --release --example full_kalah -- 3    # three
//! ```

mod game;

use foregone::{Search, SolveError, Solver};
use game::FullKalah;
use std::error::Error;

/// The first player's margin with so many `seeds` in each hole.
fn margin(seeds: u8) -> Result<Option<i64>, SolveError> {
    let endgames = Solver::new().solve_scores_from((), &FullKalah::endgames(3 * seeds.min(4)))?;
    let mut search = Search::new(())?.with_table(&endgames);
    search.score(&FullKalah { mine: [seeds; 6], theirs: [seeds; 6] })
}

fn main() -> Result<(), Box<dyn Error>> {
    let seeds = std::env::args().nth(1).map_or(Ok(4), |seeds| seeds.parse())?;
    println!("The first player's margin is {:+}.", margin(seeds)?.unwrap_or(0));
    Ok(())
}

/// The figure is that of a separate alpha-beta search.
#[test]
fn has_the_known_margin() {
    assert_eq!(margin(1), Ok(Some(2)));
}
