//! The pieces of work that are timed inside a child process.

use crate::baselines::{connect_four, heaps, impartial, king_and_rook};
use crate::games::connect_four::ConnectFour;
use crate::games::king_and_rook::KingAndRook;
use crate::games::two_heaps::{TwoHeaps, TwoHeapsParams};
use crate::games::{
    ExploredHeaps, ExploredHeapsParams, HalfKayles, HalfKaylesParams, Halving, HalvingParams, Ring,
    RingParams, Scatter, ScatterParams,
};
use crate::measure::report;
use foregone::games::Kayles;
use foregone::{Game, GrundyTable, Outcome, Solver, Table};
use std::hint::black_box;

pub const LOOKUPS: usize = 1 << 24;

/// Wins, losses, draws, the sum of the distances and the longest.
pub fn summary(outcomes: impl Iterator<Item = Outcome>) -> String {
    let mut totals = [0u64; 5];
    for outcome in outcomes {
        let plies = outcome.plies().map_or(0, u64::from);
        totals[if outcome.is_draw() { 2 } else { usize::from(outcome.is_loss()) }] += 1;
        (totals[3], totals[4]) = (totals[3] + plies, totals[4].max(plies));
    }
    totals.map(|total| total.to_string()).join(" ")
}

/// In these games the last mover wins, so the parity of the distance gives the result.
pub fn by_parity(plies: u32) -> Outcome {
    if plies % 2 == 1 { Outcome::Win { plies } } else { Outcome::Loss { plies } }
}

fn outcomes<G: Game>(table: &Table<G>) -> impl Iterator<Item = Outcome> {
    table.iter().map(|(_, outcome)| outcome)
}

fn unfinished(outcomes: impl Iterator<Item = Outcome>) -> String {
    summary(outcomes.filter(|outcome| outcome.plies() != Some(0)))
}

fn checksum(values: impl Iterator<Item = u32>) -> String {
    values.fold(0u64, |sum, value| sum.wrapping_mul(31).wrapping_add(value.into())).to_string()
}

fn grundy_checksum<G: Game>(table: GrundyTable<G>) -> String {
    checksum(table.iter().map(|(_, value)| value))
}

fn solve<G: Game>(params: G::Params<'_>, threads: usize) {
    report(
        || Solver::new().threads(threads).max_positions(1 << 32).solve::<G>(params).unwrap(),
        |table| summary(outcomes(&table)),
    );
}

/// Sums a number that depends on both the result and the distance, at random positions.
fn look_up(value: impl Fn(u32, u32) -> u32) {
    let mut rng = fastrand::Rng::with_seed(1);
    let positions: Vec<_> = (0..1 << 16).map(|_| (rng.u32(1..1400), rng.u32(1..1400))).collect();
    let round = |_| {
        black_box(&positions).iter().fold(0u64, |sum, &(first, second)| sum + u64::from(value(first, second)))
    };
    black_box(round(0));
    report(|| (0..LOOKUPS >> 16).map(round).sum::<u64>(), |sum| sum.to_string());
}

fn number(outcome: Outcome) -> u32 {
    2 * outcome.plies().unwrap_or(0) + u32::from(outcome.is_win())
}

/// For Connect Four, `size` is the width and the height as two digits.
pub fn run(name: &str, size: u32) {
    let (size, board) =
        (black_box(size), ConnectFour::PARAMS.with_width((size / 10) as u8).with_height((size % 10) as u8));
    let two_heaps = || TwoHeaps::solve(TwoHeapsParams { goal: size }).unwrap();
    match name {
        "heaps" => report(two_heaps, |table| unfinished(outcomes(&table))),
        "heaps-loop" => report(
            || heaps::array_loop(size as usize),
            |plies| unfinished(plies.into_iter().map(|plies| by_parity(plies.into()))),
        ),
        "heaps-wins" => {
            report(two_heaps, |table| outcomes(&table).filter(|outcome| outcome.is_win()).count().to_string())
        }
        "heaps-igs" => report(|| heaps::igs_wins(size), |wins| wins.to_string()),
        "lookup-const" => look_up(|first, second| number(TwoHeaps { first, second }.outcome())),
        "lookup-solved" => {
            let table = two_heaps();
            look_up(|first, second| number(table.outcome(&TwoHeaps { first, second }).unwrap()));
        }
        "lookup-array" => {
            let numbers: Vec<u16> =
                heaps::array_loop(1400).into_iter().map(|plies| 2 * plies + plies % 2).collect();
            let rows: &[[u16; 1400]; 1400] = numbers.as_chunks().0.try_into().unwrap();
            look_up(|first, second| rows[first as usize][second as usize].into());
        }
        "lookup-outcomes" => {
            let outcomes: Vec<Outcome> =
                heaps::array_loop(1400).into_iter().map(|plies| by_parity(plies.into())).collect();
            let rows: &[[Outcome; 1400]; 1400] = outcomes.as_chunks().0.try_into().unwrap();
            look_up(|first, second| number(rows[first as usize][second as usize]));
        }
        "connect-four" => solve::<ConnectFour>(board, 0),
        "connect-four-alone" => solve::<ConnectFour>(board, 1),
        "connect-four-memo" => report(
            || connect_four::solve(board.width.into(), board.height.into()),
            |memo| summary(memo.into_values().map(connect_four::outcome)),
        ),
        "chess" => solve::<KingAndRook>((), 0),
        "chess-retrograde" => report(king_and_rook::solve, |ending| summary(ending.outcomes())),
        "halving" => solve::<Halving>(HalvingParams { largest: size }, 0),
        "scatter" => solve::<Scatter>(ScatterParams { cells: size }, 0),
        "ring" => solve::<Ring>(RingParams { cells: size }, 0),
        "explored" => solve::<ExploredHeaps>(ExploredHeapsParams { goal: size }, 0),
        "kayles" => {
            report(|| Kayles::solve_grundy(Kayles::PARAMS.with_largest(size)).unwrap(), grundy_checksum)
        }
        "kayles-loop" => report(
            || impartial::kayles::<false>(size as usize),
            |values| checksum(values.into_iter().map(u32::from)),
        ),
        "half-kayles" => {
            report(|| HalfKayles::solve_grundy(HalfKaylesParams { largest: size }).unwrap(), grundy_checksum)
        }
        "half-kayles-loop" => report(
            || impartial::kayles::<true>(size as usize),
            |values| checksum(values.into_iter().map(u32::from)),
        ),
        "ogs-rc" => {
            report(|| impartial::octal_period::<ogs::RCSolver>(size as usize), |period| format!("{period:?}"))
        }
        "ogs-rc-static" => report(
            || impartial::octal_period::<ogs::RCSolver<false>>(size as usize),
            |period| format!("{period:?}"),
        ),
        "ogs-rc2" => report(
            || impartial::octal_period::<ogs::RC2Solver>(size as usize),
            |period| format!("{period:?}"),
        ),
        "ogs-rc2-static" => report(
            || impartial::octal_period::<ogs::RC2Solver<false>>(size as usize),
            |period| format!("{period:?}"),
        ),
        _ => panic!("there is no work called {name}"),
    }
}
