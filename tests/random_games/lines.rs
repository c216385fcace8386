//! Counts and lists of the lines of perfect play, held to a walk through every one of them.

use crate::generate::RandomGame;
use crate::{analysis, compile, naive, seeds};
use foregone_engine::probe::count_lines;
use foregone_engine::solve::Strategy;
use std::collections::HashMap;

/// What a walk finds that tries every line, and shares nothing between them.
#[derive(Default)]
pub struct Walked<Choice> {
    /// Those that come to no position twice.
    pub lines: Vec<Vec<Choice>>,
    circles: bool,
    steps: usize,
}

impl<Choice: Clone + Default> Walked<Choice> {
    /// `None` if that takes too long.
    pub fn from<At: PartialEq>(start: At, perfect: &dyn Fn(&At) -> Vec<(Choice, At)>) -> Option<Self> {
        let mut walked = Self::default();
        walked.extend(&mut vec![start], &mut Vec::new(), perfect).map(|()| walked)
    }

    fn extend<At: PartialEq>(
        &mut self,
        path: &mut Vec<At>,
        line: &mut Vec<Choice>,
        perfect: &dyn Fn(&At) -> Vec<(Choice, At)>,
    ) -> Option<()> {
        self.steps = Some(self.steps + 1).filter(|&steps| steps < 500)?;
        let moves = perfect(path.last()?);
        self.lines.extend(moves.is_empty().then(|| line.clone()));
        for (choice, next) in moves {
            if path.contains(&next) {
                self.circles = true;
                continue;
            }
            path.push(next);
            line.push(choice);
            self.extend(path, line, perfect)?;
            path.pop();
            line.pop();
        }
        Some(())
    }

    pub fn count(&self) -> Option<u128> {
        (!self.circles).then_some(self.lines.len() as u128)
    }
}

#[test]
fn counts_of_lines_agree_with_the_naive_solver() {
    let mut endless = 0;
    let mut several = 0;
    for seed in seeds(0..150) {
        let game = RandomGame::new(seed);
        let Ok(solution) = game.solve() else { continue };
        let perfect = |position: &Vec<i64>| {
            let steps = solution.steps.get(position).into_iter().flatten();
            let steps = steps.filter(|(_, next, keeps_turn)| {
                naive::after(solution.outcomes[next], *keeps_turn) == solution.outcomes[position]
            });
            steps.map(|(_, next, _)| ((), next.clone())).collect()
        };
        let by_name: HashMap<_, _> = solution.positions.iter().map(|at| (game.show(at), at)).collect();
        let compiled = compile(&game.describe(""));
        let mut analysis = analysis(&compiled, Strategy::Plain);
        let mut position = vec![0; compiled.0.schema.width()];
        let mut next = 0;
        while let Some(place) = analysis.main_table().unwrap().seek(next, &mut position) {
            next = place + 1 + by_name.len() / 8;
            let start = by_name[&compiled.0.schema.position(&position)];
            let Some(walked) = Walked::from(start.clone(), &perfect) else { continue };
            let count = count_lines(position.clone(), |from| analysis.after_perfect_moves(from));
            assert_eq!(count, Ok(walked.count()), "seed {seed} at {position:?}");
            endless += usize::from(walked.count().is_none());
            several += usize::from(walked.count() > Some(1));
        }
    }
    assert!(endless > 10 && several > 10, "{endless} were endless, and {several} had several lines");
}
