//! Kalah: a game of scores, with the margin of perfect play and what each opening is worth.

mod game;

use foregone::SolveError;
use game::Kalah;

fn main() -> Result<(), SolveError> {
    let table = Kalah::solve(Kalah::PARAMS)?;
    let opening = Kalah::opening(Kalah::PARAMS);
    println!("With 4 holes and 3 seeds there are {} positions. The first player's margin:", table.len());
    for (sowing, margin) in table.rated(&opening) {
        println!("  {sowing}  {:+}", margin.unwrap_or(0));
    }
    let line: Vec<String> = table.line(&opening).map(|(sowing, _)| sowing.to_string()).collect();
    println!("A perfect game: {}", line.join(" "));
    Ok(())
}

/// The figures are those of a separate memoised negamax.
#[test]
fn has_the_known_margins() {
    for (holes, seeds, margin, unfinished) in [(2, 4, -10, 101), (3, 3, 2, 7_448)] {
        let params = game::KalahParams { holes, seeds };
        let table = Kalah::solve(params).unwrap();
        assert_eq!(table.score(&Kalah::opening(params)), Some(margin));
        assert_eq!(table.iter().filter(|(board, _)| table.best_move(board).is_some()).count(), unfinished);
    }
}
