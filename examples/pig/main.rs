//! Pig: a game of chance, played from its table against the rule of thumb "hold at 20".

mod game;

use foregone::{ChanceTable, SolveError};
use game::{Pig, PigMove, START};

const GAMES: u32 = 20_000;

/// Makes `choice`, and rolls the die for it. Gives the next position, and whether the same player moves again.
fn play(table: &ChanceTable<Pig>, position: &Pig, choice: PigMove, dice: &mut fastrand::Rng) -> (Pig, bool) {
    let mut luck = dice.f64();
    let mut last = None;
    for result in table.results(position, choice) {
        luck -= result.probability;
        last = Some((result.position, result.kept_turn));
        if luck < 0.0 {
            break;
        }
    }
    last.expect("the move is available")
}

/// Whether the table, moving first, beats a player who holds at 20.
fn table_wins(table: &ChanceTable<Pig>, dice: &mut fastrand::Rng) -> bool {
    let mut position = START;
    let mut is_tables_turn = true;
    while let Some(best) = table.best_move(&position) {
        let by_rule = if position.at_stake < 20 { PigMove::Roll } else { PigMove::Hold };
        let (next, kept_turn) = play(table, &position, if is_tables_turn { best } else { by_rule }, dice);
        position = next;
        is_tables_turn = is_tables_turn == kept_turn;
    }
    is_tables_turn
}

fn main() -> Result<(), SolveError> {
    let table = Pig::solve(Pig::PARAMS)?;
    let chance = table.expected(&START).unwrap_or(0.0);
    println!("The first player wins with probability {chance:.9}, give or take {:.0e}.", table.error());

    for theirs in [0, 30, 60, 90] {
        let holds =
            |&at_stake: &u8| table.best_move(&Pig { mine: 0, theirs, at_stake }) != Some(PigMove::Roll);
        println!("  With 0 against {theirs}, hold at {}.", (1..100).find(holds).unwrap_or(100));
    }

    let mut dice = fastrand::Rng::with_seed(1);
    let wins = (0..GAMES).filter(|_| table_wins(&table, &mut dice)).count();
    println!("Against \"hold at 20\", the table won {wins} of {GAMES} games.");
    Ok(())
}

/// Neller and Presser, "Optimal Play of the Dice Game Pig" (2004), give 53.06%, and holding at 21 on the first turn.
#[test]
fn has_the_published_chance() {
    let table = Pig::solve(Pig::PARAMS).unwrap();
    assert!((table.expected(&START).unwrap() - 0.5306).abs() < 0.00005);
    assert!(table.error() <= 1e-9);
    assert_eq!(table.best_move(&Pig { at_stake: 20, ..START }), Some(PigMove::Roll));
    assert_eq!(table.best_move(&Pig { at_stake: 21, ..START }), Some(PigMove::Hold));
}
