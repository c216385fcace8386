//! Scores by looking a fixed number of moves ahead, so far that looking further changes nothing.

use super::map::{Map, Road};

/// What a road gives the mover, where the towns have these scores.
pub fn total(road: &Road, scores: &[Option<i64>]) -> Option<i64> {
    let way = road.ways[0];
    scores[way.to].map(|score| way.gain + if way.keeps_turn { score } else { -score })
}

/// `None` if a gain on a cycle makes the game an error.
pub fn scores(map: &Map) -> Option<Vec<Option<i64>>> {
    let towns = 0..map.towns.len();
    for town in towns.clone() {
        for way in map.roads(town).iter().flat_map(|road| &road.ways) {
            let is_forbidden = way.gain > 0 || way.gain < 0 && !map.kind.solitaire;
            if is_forbidden && map.leads(&|town| map.roads(town), way.to, town) {
                return None;
            }
        }
    }
    if map.kind.solitaire {
        return Some(ahead(map, vec![None; towns.len()], towns.len()));
    }
    // Play that is cut off adds nothing. That is right only if the cut comes on an idle cycle, and not while a
    // player who has stalled is part-way through a line that gains and then loses. So the towns from which no
    // gain can follow are solved first, then those that lead only to them and each other, and so on.
    let reach = |town| towns.clone().filter(|&to| map.leads(&|town| map.roads(town), town, to)).count();
    let reaches: Vec<usize> = towns.clone().map(reach).collect();
    let mut scores = vec![Some(0); towns.len()];
    for size in 1..=towns.len() {
        for _ in 0..=towns.len() {
            let next = ahead(map, scores.clone(), 0);
            towns.clone().filter(|&town| reaches[town] == size).for_each(|town| scores[town] = next[town]);
        }
    }
    Some(scores)
}

/// The scores from looking `more` than one move further than `scores` did.
fn ahead(map: &Map, scores: Vec<Option<i64>>, more: usize) -> Vec<Option<i64>> {
    let best =
        |town| map.roads(town).iter().map(|road| total(road, &scores)).max().unwrap_or(map.worth(town));
    let next = (0..map.towns.len()).map(best).collect();
    if more == 0 { next } else { ahead(map, next, more - 1) }
}
