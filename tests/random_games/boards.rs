//! Random `show` clauses, held to their terms. The emitted code is held to the interpreter in `emitted`.

use crate::generate::RandomGame;
use crate::terms::{Env, Term};
use crate::{analysis, compile, seeds};
use foregone_engine::solve::Strategy;

/// A clause for `game`, and the term that gives its cell in the column `v0`.
pub fn clause(game: &RandomGame, seed: u64) -> (String, Term) {
    let cell = game.cell(&mut fastrand::Rng::with_seed(seed));
    (format!("show(grid(1, 3, |_, v0: i64| 0 + ({}))),", cell.text), cell)
}

#[test]
fn cells_agree_with_their_terms() {
    let mut faults = 0;
    for seed in seeds(0..120) {
        let game = RandomGame::new(seed);
        let Ok(solution) = game.solve() else { continue };
        let (clause, cell) = clause(&game, seed);
        let compiled = compile(&game.describe(&clause));
        let mut analysis = analysis(&compiled, Strategy::Plain);
        let mut slots = vec![0; compiled.0.schema.width()];
        let mut next = 0;
        for position in solution.positions.iter().take(30) {
            next = analysis.main_table().unwrap().seek(next, &mut slots).unwrap() + 1;
            let mut env = Env { slots: position.clone(), locals: Vec::new(), plays_again: false };
            let expected: Option<Vec<_>> =
                (0..3).map(|column| Some(cell.eval_with(&mut env, column)?.to_string())).collect();
            faults += usize::from(expected.is_none());
            let drawn = analysis.grids(&slots).ok().map(|mut grids| grids.remove(0).rows.remove(0));
            assert_eq!(drawn, expected, "seed {seed} at {position:?}: {clause}");
        }
    }
    assert!(faults > 0);
}
