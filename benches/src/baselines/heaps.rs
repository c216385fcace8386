//! Two heaps: +1 or x2 on either, until the total reaches the goal.

use igs::game::{Game, SimpleGame};
use igs::moves::PreserveGeneratedOrder;
use igs::solver::dedicated::DefSolver;
use igs::solver::def::DefSimpleGameSolver;
use igs::solver::{Solver, SolverForSimpleGame, StatsCollector};
use std::collections::HashMap;

/// The distance of `(first, second)` at `first * goal + second`. Odd ones are wins. Finished cells stay untouched.
pub fn array_loop(goal: usize) -> Vec<u16> {
    let mut plies = vec![0u16; goal * goal];
    // The lowest rank is the best move: the nearest loss, or else the farthest win.
    let rank = |plies: u16| if plies & 1 == 0 { plies } else { !plies };
    for first in (1..goal).rev() {
        for second in (1..goal - first).rev() {
            plies[first * goal + second] = if first + second + first.max(second) >= goal {
                1
            } else {
                let reached =
                    [(first + 1, second), (first, second + 1), (2 * first, second), (first, 2 * second)];
                let best =
                    reached.into_iter().fold(u16::MAX, |best, (a, b)| best.min(rank(plies[a * goal + b])));
                best.min(!best) + 1
            };
        }
    }
    plies
}

struct Heaps {
    goal: u32,
}

impl Game for Heaps {
    type Position = (u32, u32);
    type NimberSet = u64;

    fn moves_count(&self, &(first, second): &(u32, u32)) -> u16 {
        if first + second >= self.goal { 0 } else { 4 }
    }

    fn try_solve_theoretically(&self, position: &(u32, u32)) -> Option<u8> {
        (self.moves_count(position) == 0).then_some(0)
    }

    fn initial_position(&self) -> (u32, u32) {
        (1, 1)
    }
}

type Successors = std::iter::Take<std::array::IntoIter<(u32, u32), 4>>;

impl SimpleGame for Heaps {
    type Successors<'s> = Successors;
    type HeuristicallyOrderedSuccessors<'s> = Successors;

    fn successors(&self, &(a, b): &(u32, u32)) -> Successors {
        [(2 * a, b), (a, 2 * b), (a + 1, b), (a, b + 1)].into_iter().take(self.moves_count(&(a, b)).into())
    }

    fn successors_in_heuristic_ordered(&self, position: &(u32, u32)) -> Successors {
        self.successors(position)
    }

    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        Box::new(DefSolver { solver: Solver::new(self, HashMap::new(), (), PreserveGeneratedOrder, stats) })
    }
}

/// How many positions igs finds to be won.
pub fn igs_wins(goal: u32) -> usize {
    let game = Heaps { goal };
    let mut solver =
        Solver::new(&game, HashMap::new(), game.theoretical_solutions(), PreserveGeneratedOrder, ());
    let positions =
        (1..goal).rev().flat_map(|first| (1..goal - first).rev().map(move |second| (first, second)));
    positions.filter(|&position| solver.nimber_def(position) != 0).count()
}
