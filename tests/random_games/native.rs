//! Random games with `native` rules. Outcomes must agree with the naive solver's, and scores and expectations with
//! those of the same rules declared, which `values` holds to a minimax and to exact fractions.

use super::naive::{self, Node};
use super::seeds;
use super::values::games::{Duel, DuelParams, Errand, ErrandParams, Race, RaceParams};
use super::values::map::{Ending, Map};
use crate::values::map::Clauses;
use foregone::{Outcome, Referee, Solver, game};
use foregone_engine::solve::Strategy;
use std::collections::BTreeMap;

/// Declares a game on a map. The params are those of `values::games`.
macro_rules! on_a_map {
    ($name:ident, $towns:ident, $roads:ident, $($clauses:tt)*) => {
        #[game(
            native,
            params(inside: u8, $towns: &[&[i64]], $roads: &[&[i64]]),
            legal(self.ending($towns) != 4),
            $($clauses)*
        )]
        #[derive(Clone)]
        struct $name {
            #[range(0..inside)]
            town: u8,
        }

        impl $name {
            fn ending(&self, towns: &[&[i64]]) -> i64 {
                towns[usize::from(self.town)][0]
            }

            fn roads(&self, towns: &[&[i64]]) -> Vec<usize> {
                let &[_, _, first, count] = towns[usize::from(self.town)] else { unreachable!() };
                (first as usize..(first + count) as usize).collect()
            }
        }
    };
}

on_a_map! {
    Plain, towns, roads,
    moves(Go(road: usize in self.roads(towns)) => {
        self.town = roads[road][0] as u8;
        if roads[road][3] == 1 { play_again() }
    }),
    ends(self.ending(towns) > 0 => match self.ending(towns) { 1 => NextMoverWins, 2 => NextMoverLoses, _ => Draw }),
}

on_a_map! {
    NativeDuel, towns, roads,
    scored,
    moves(Go(road: usize in self.roads(towns)) => {
        self.town = roads[road][0] as u8;
        gain(roads[road][2]);
        if roads[road][3] == 1 { play_again() }
    }),
    ends(self.ending(towns) == 1 => Score(towns[usize::from(self.town)][1]), self.ending(towns) > 1 => Draw),
}

on_a_map! {
    NativeRace, towns, roads,
    moves(Go(road: usize in self.roads(towns), chance way: [i64; 4] in roads[road].as_chunks::<4>().0) => {
        self.town = way[0] as u8;
        weight(way[1]);
        if way[3] == 1 { play_again() }
    }),
    ends(self.ending(towns) > 0 => match self.ending(towns) { 1 => NextMoverWins, 2 => NextMoverLoses, _ => Draw }),
}

on_a_map! {
    NativeErrand, towns, roads,
    scored,
    solitaire,
    moves(Go(road: usize in self.roads(towns), chance way: [i64; 4] in roads[road].as_chunks::<4>().0) => {
        self.town = way[0] as u8;
        weight(way[1]);
        gain(way[2]);
    }),
    ends(self.ending(towns) == 1 => Score(towns[usize::from(self.town)][1]), self.ending(towns) == 2 => Failed),
}

fn slices(lists: &[Vec<i64>]) -> Vec<&[i64]> {
    lists.iter().map(Vec::as_slice).collect()
}

fn graph(map: &Map) -> BTreeMap<u8, Node<u8>> {
    let nodes = map.towns.iter().enumerate().filter_map(|(number, town)| {
        let ways = map.roads(number).into_iter().map(|road| road.ways[0]);
        let moves: Vec<_> = ways.map(|way| (way.to as u8, way.keeps_turn)).collect();
        let node = match town.ending {
            Ending::Illegal => return None,
            Ending::Open if !moves.is_empty() => Node::Open(moves),
            Ending::Open | Ending::Lost => Node::Over(Outcome::Loss { plies: 0 }),
            Ending::Won(_) => Node::Over(Outcome::Win { plies: 0 }),
            Ending::Drawn => Node::Over(Outcome::Draw),
        };
        Some((number as u8, node))
    });
    nodes.collect()
}

#[test]
fn outcomes_agree_with_the_naive_solver() {
    for seed in seeds(0..300) {
        let map = Map::new(Clauses::OUTCOMES, seed);
        let [towns, roads] = map.params();
        let params = PlainParams { inside: map.inside as u8, towns: &slices(&towns), roads: &slices(&roads) };
        let referee = Referee::<Plain>::new(params).unwrap();
        let expected = naive::solve(&graph(&map));
        for strategy in [Strategy::Plain, Strategy::Eager] {
            let table = Solver::new().__strategy(strategy).solve::<Plain>(params).unwrap();
            let saved = foregone::Table::<Plain>::from_vec(table.to_bytes()).unwrap();
            for (&town, &outcome) in &expected {
                let at = Plain { town };
                assert_eq!(
                    [&table, &saved].map(|table| table.outcome(&at)),
                    [Some(outcome); 2],
                    "seed {seed}"
                );
                let roads = Vec::from_iter(
                    map.roads(town.into()).iter().map(|road| PlainMove::Go { road: road.number }),
                );
                assert_eq!(Vec::from_iter(saved.moves(&at)), roads, "seed {seed}");
                assert_eq!(referee.moves(&at), Ok(roads), "seed {seed}");
            }
        }
    }
}

/// A test that two games on the same maps have the same values, best moves and rated moves, or fail alike.
macro_rules! twins {
    ($test:ident, $kind:expr, $value:ident, $($game:ident $params:ident),*) => {
        #[test]
        fn $test() {
            let mut solved = 0;
            for seed in seeds(0..150) {
                let map = Map::new($kind, seed);
                let [towns, roads] = map.params();
                let [native, declared] = [$({
                    let params = $params { inside: map.inside as u8, towns: &slices(&towns), roads: &slices(&roads) };
                    $game::solve(params).map_err(|error| error.kind()).map(|table| {
                        let entries = (0..map.towns.len() as u8).map(|town| $game { town }).map(|at| {
                            let rated = Vec::from_iter(table.rated(&at).map(|(choice, value)| (choice.to_string(), value)));
                            (table.$value(&at), table.best_move(&at).map(|choice| choice.to_string()), rated)
                        });
                        Vec::from_iter(entries)
                    })
                }),*];
                assert_eq!(native, declared, "seed {seed}");
                solved += usize::from(native.is_ok());
            }
            assert!(solved > 30, "only {solved} were solved");
        }
    };
}

const SCORED: Clauses = Clauses { scored: true, ..Clauses::OUTCOMES };
const CHANCE: Clauses = Clauses { has_chance: true, ..Clauses::OUTCOMES };
const ERRAND: Clauses = Clauses { scored: true, solitaire: true, ..CHANCE };

twins!(scores_agree_with_declared_rules, SCORED, score, NativeDuel NativeDuelParams, Duel DuelParams);
twins!(chances_agree_with_declared_rules, CHANCE, expected, NativeRace NativeRaceParams, Race RaceParams);
twins!(expected_scores_agree_with_declared_rules, ERRAND, expected, NativeErrand NativeErrandParams, Errand ErrandParams);
