//! Random games of scores and of chance. The emitted code must agree with the interpreter to the last bit, and both
//! with a naive minimax or with exact fractions: on values, on refusals, and on what following `best_move` gives.

mod fractions;
pub mod games;
mod lines;
pub mod map;
mod minimax;

use super::seeds;
use foregone::{SolveError, SolveErrorKind, Solver};
use foregone_engine::model::failure::{Advice, Failure};
use foregone_engine::solve::Strategy;
use foregone_engine::value::Worth;
use foregone_rules::check::{Purpose, check};
use foregone_rules::game::{Constant, Game};
use foregone_rules::syntax;
use foregone_rules::vm::Program;
use foregone_workbench::analysis::{Analysis, Settings};
use games::*;
use map::{Ending, Map, Road};
use num_traits::ToPrimitive;

/// What a table says of one town.
#[derive(Debug, PartialEq)]
struct Entry {
    worth: Option<Worth>,
    /// The number of the best road.
    best: Option<usize>,
    rated: Vec<Option<Worth>>,
}

#[derive(Debug, PartialEq)]
struct Answer {
    entries: Vec<Entry>,
    error: f64,
}

#[derive(Clone, Copy)]
struct Way {
    strategy: Strategy,
    precision: f64,
}

type Emitted = fn(&Map, Way) -> Result<Answer, SolveError>;

/// Solves a map by the emitted code of `$game`.
macro_rules! emitted {
    ($game:ident, $params:ident, $moves:ident, $solve:ident, $get:ident, $worth:path, $error:expr) => {
        |map, way| {
            let [towns, roads] = map.params();
            let [towns, roads] =
                [&towns, &roads].map(|lists| Vec::from_iter(lists.iter().map(Vec::as_slice)));
            let params = $params { inside: map.inside as u8, towns: &towns, roads: &roads };
            let table =
                Solver::new().__strategy(way.strategy).precision(way.precision).$solve::<$game>(params)?;
            let entries = (0..map.towns.len() as u8).map(|town| $game { town }).map(|at| Entry {
                worth: table.$get(&at).map($worth),
                best: table.best_move(&at).map(|$moves::Go { road }| road as usize),
                rated: table.rated(&at).map(|(_, worth)| worth.map($worth)).collect(),
            });
            Ok(Answer { entries: entries.collect(), error: $error(&table) })
        }
    };
}

struct Subject {
    game: Game,
    program: Program,
    emitted: Emitted,
}

impl Subject {
    fn new(text: &str, emitted: Emitted) -> Self {
        let source = syntax::find_games(text.parse().unwrap()).remove(0);
        let description = source.parse().unwrap();
        let (game, _) = check(&description, Purpose::Macro).unwrap();
        Self { program: Program::compile(&game), game, emitted }
    }

    fn interpreted(&self, map: &Map, way: Way) -> Result<Answer, Failure> {
        let list = |items: Vec<i64>| Constant::List(items.into_iter().map(Constant::Scalar).collect());
        let [towns, roads] = map.params().map(|lists| Constant::List(lists.into_iter().map(list).collect()));
        let params = Constant::row(&[Constant::Scalar(map.inside as i64), towns, roads])?;
        let settings =
            Settings { strategy: way.strategy, precision: Some(way.precision), ..Settings::RUN_TIME };
        let mut analysis = Analysis::new(&self.game, &self.program, params, settings);
        let is_solvable = |worth: &Worth| *worth != Worth::Unsolvable;
        let error = analysis.main_table()?.error;
        let entries = (0..map.towns.len() as i64).map(|town| {
            let moves = analysis.rated_moves(&[town])?;
            Ok(Entry {
                worth: analysis.worth(self.game.schema.kind, &[town])?.filter(is_solvable),
                best: moves
                    .iter()
                    .find(|rated| rated.is_best)
                    .map(|best| best.results[0].binders[0] as usize),
                rated: moves.iter().map(|rated| Some(rated.worth).filter(is_solvable)).collect(),
            })
        });
        Ok(Answer { entries: entries.collect::<Result<_, Failure>>()?, error })
    }

    /// The answer on which both back ends agree.
    fn solve(&self, map: &Map, way: Way) -> Result<Answer, SolveError> {
        let interpreted = self
            .interpreted(map, way)
            .map_err(|failure| failure.explain(&self.game.schema, Advice::RUN_TIME));
        assert_eq!((self.emitted)(map, way), interpreted, "{map:?}");
        interpreted
    }
}

/// The best road of each town, or any for one without a value.
fn plan(map: &Map, answer: &Answer) -> Vec<Option<Road>> {
    let best = |town: usize| {
        map.roads(town)
            .into_iter()
            .find(|road| answer.entries[town].best.is_none_or(|best| best == road.number))
    };
    (0..map.towns.len()).map(best).collect()
}

/// Fails unless the plan gets `scores` against every reply, and leaves the first realising road only if that circles.
fn check_best_moves(map: &Map, answer: &Answer, scores: &[Option<i64>]) {
    let realising = |town: usize| -> Vec<Road> {
        let realises = |road: &Road| scores[town].is_some() && minimax::total(road, scores) == scores[town];
        map.roads(town).into_iter().filter(realises).collect()
    };
    let must_hurry = |town: usize| map.kind.solitaire || scores[town] > Some(0);
    let plan = plan(map, answer);
    let played = |town: usize| match scores[town] {
        Some(_) if must_hurry(town) => Vec::from_iter(plan[town].clone()),
        _ => realising(town),
    };
    let by_first =
        |town: usize| Vec::from_iter(realising(town).into_iter().take(if must_hurry(town) { 1 } else { 9 }));
    let circles = |roads: &dyn Fn(usize) -> Vec<Road>, town: usize| {
        roads(town).iter().any(|road| map.leads(roads, road.ways[0].to, town))
    };
    for (town, entry) in answer.entries.iter().enumerate() {
        let numbers: Vec<usize> = realising(town).iter().map(|road| road.number).collect();
        assert!(
            entry.best.map_or(numbers.is_empty(), |best| numbers.contains(&best)),
            "town {town} of {map:?}"
        );
        let may_circle = !map.kind.solitaire && scores[town] == Some(0);
        assert!(may_circle || !circles(&played, town), "town {town} of {map:?}");
        let first_circles =
            (0..scores.len()).any(|other| map.leads(&by_first, town, other) && circles(&by_first, other));
        if !first_circles || !must_hurry(town) {
            assert_eq!(entry.best, numbers.first().copied(), "town {town} of {map:?}");
        }
    }
}

#[test]
fn scores_agree_with_minimax() {
    let subjects = [
        Subject::new(
            Duel::TEXT,
            emitted!(Duel, DuelParams, DuelMove, solve_scores, score, Worth::Score, |_| 0.0),
        ),
        Subject::new(
            Puzzle::TEXT,
            emitted!(Puzzle, PuzzleParams, PuzzleMove, solve_scores, score, Worth::Score, |_| 0.0),
        ),
    ];
    for subject in subjects {
        let mut refused = 0;
        let seeds = seeds(0..400);
        for seed in seeds.clone() {
            let map = Map::new(map::Clauses::of(&subject.game.schema), seed);
            match (
                subject.solve(&map, Way { strategy: Strategy::Eager, precision: 1.0 }),
                minimax::scores(&map),
            ) {
                (Err(error), None) if error.kind() == SolveErrorKind::Cycle => refused += 1,
                (Ok(answer), Some(scores)) => {
                    for (town, entry) in answer.entries.iter().enumerate() {
                        assert_eq!(entry.worth, scores[town].map(Worth::Score), "town {town} of {map:?}");
                        let totals = map
                            .roads(town)
                            .into_iter()
                            .map(|road| minimax::total(&road, &scores).map(Worth::Score));
                        assert_eq!(entry.rated, Vec::from_iter(totals), "town {town} of {map:?}");
                    }
                    check_best_moves(&map, &answer, &scores);
                }
                (found, expected) => panic!("seed {seed}: {found:?}, but expected {expected:?} of {map:?}"),
            }
        }
        assert!((1..seeds.count() * 3 / 4).contains(&refused), "{refused} were refused");
    }
}

/// Fails unless each value is as near to `exact` as its own size asks, and so is what following the best moves gets.
fn check_expectations(map: &Map, answer: &Answer, exact: &fractions::Values, precision: f64) {
    let nearest =
        |values: &fractions::Values| Vec::from_iter(values.iter().map(|value| value.as_ref()?.to_f64()));
    let exact = nearest(exact);
    let followed = nearest(&fractions::guaranteed(map, &plan(map, answer)));
    for (town, entry) in answer.entries.iter().enumerate() {
        let context = || {
            format!("town {town}: {answer:?}, but expected {exact:?}; the plan gives {followed:?} in {map:?}")
        };
        match (entry.worth, exact[town]) {
            (Some(Worth::Expected(found)), Some(exact)) => {
                let size = exact.abs().max(1.0);
                let permitted = answer.error.min(precision * size) + 1e-13 * size;
                assert!((found - exact).abs() <= permitted, "{}", context());
                let followed = followed[town].unwrap_or_else(|| panic!("{}", context()));
                assert!((followed - found).abs() <= permitted, "{}", context());
                assert_eq!(
                    entry.best.is_some(),
                    map.towns[town].ending == Ending::Open && !map.roads(town).is_empty()
                );
            }
            (found, exact) => {
                assert!(found.is_none() && exact.is_none() && entry.best.is_none(), "{}", context())
            }
        }
    }
}

#[test]
fn expectations_agree_with_exact_fractions() {
    macro_rules! subject {
        ($game:ident, $params:ident, $moves:ident) => {
            Subject::new(
                $game::TEXT,
                emitted!(
                    $game,
                    $params,
                    $moves,
                    solve_chances,
                    expected,
                    Worth::Expected,
                    foregone::ChanceTable::error
                ),
            )
        };
    }
    let subjects = [
        subject!(Race, RaceParams, RaceMove),
        subject!(Patience, PatienceParams, PatienceMove),
        subject!(Wager, WagerParams, WagerMove),
        subject!(Errand, ErrandParams, ErrandMove),
    ];
    let ways = [
        Way { strategy: Strategy::Auto, precision: 1e-9 },
        Way { strategy: Strategy::Eager, precision: 1e-2 },
        // Without iteration, so that the equations are solved however quickly play leaves.
        Way { strategy: Strategy::Plain, precision: 1e-12 },
    ];
    for subject in subjects {
        let kind = map::Clauses::of(&subject.game.schema);
        let mut solved = 0;
        let mut unproved = 0;
        let seeds = seeds(0..130);
        for seed in seeds.clone() {
            let is_ladder = seed % 4 == 0;
            let mut map = if is_ladder { Map::ladder(kind, seed) } else { Map::new(kind, seed) };
            if kind.scored && seed % 3 == 0 {
                map.add_penalty(20 + seed % 41);
            }
            let exact = fractions::expectations(&map);
            for way in ways {
                match (subject.solve(&map, way), &exact) {
                    (Err(error), None) if error.kind() == SolveErrorKind::Cycle => {}
                    // Two ways out that are both astronomically unlikely may be too close to tell apart.
                    (Err(error), Some(_)) if is_ladder && error.kind() == SolveErrorKind::Precision => {
                        unproved += 1
                    }
                    (Ok(answer), Some(exact)) => check_expectations(&map, &answer, exact, way.precision),
                    (found, _) => panic!("seed {seed}: {found:?}, but expected {exact:?} of {map:?}"),
                }
            }
            solved += usize::from(exact.is_some());
        }
        assert!(solved > seeds.clone().count() / 4, "only {solved} were solved");
        assert!(unproved <= seeds.count() / 16, "{unproved} were not proved");
    }
}
