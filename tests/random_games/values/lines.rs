//! The lines of games with scores, from the emitted code.

use super::games::*;
use super::map::{Clauses, Map};
use super::minimax;
use crate::lines::Walked;
use crate::{compile, seeds};

/// Holds `count_lines` and `lines` of `$game` to a walk through each line that minimax allows.
macro_rules! check_lines {
    ($game:ident, $params:ident, $moves:ident) => {
        let kind = Clauses::of(&compile($game::TEXT).0.schema);
        let mut endless = 0;
        for seed in seeds(0..400) {
            let map = Map::new(kind, seed);
            let Some(scores) = minimax::scores(&map) else { continue };
            let [towns, roads] = map.params();
            let [towns, roads] =
                [&towns, &roads].map(|lists| Vec::from_iter(lists.iter().map(Vec::as_slice)));
            let table =
                $game::solve($params { inside: map.inside as u8, towns: &towns, roads: &roads }).unwrap();
            let perfect = |&town: &usize| {
                let roads =
                    map.roads(town).into_iter().filter(|road| minimax::total(road, &scores) == scores[town]);
                roads.map(|road| (road.number, road.ways[0].to)).collect()
            };
            for town in (0..map.inside).filter(|&town| map.towns[town].ending != super::Ending::Illegal) {
                let walked = if scores[town].is_some() {
                    Walked::from(town, &perfect)
                } else {
                    Some(Walked::default())
                };
                let Some(walked) = walked else { continue };
                let at = $game { town: town as u8 };
                assert_eq!(table.count_lines(&at), walked.count(), "town {town} of {map:?}");
                let roads = |line: Vec<_>| {
                    Vec::from_iter(line.into_iter().map(|($moves::Go { road }, _)| road as usize))
                };
                assert_eq!(
                    Vec::from_iter(table.lines(&at).map(roads)),
                    walked.lines,
                    "town {town} of {map:?}"
                );
                endless += usize::from(walked.count().is_none() && walked.lines.len() > 1);
            }
        }
        assert!(endless > 10, "only {endless} had both a cycle and several lines");
    };
}

#[test]
fn lines_of_scores_agree_with_a_walk_through_each() {
    check_lines!(Duel, DuelParams, DuelMove);
    check_lines!(Puzzle, PuzzleParams, PuzzleMove);
}
