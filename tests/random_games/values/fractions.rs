//! Expectations as exact fractions, by trying every way to choose one road in each town.

use super::map::{Map, Road};
use num_rational::BigRational as Fraction;
use num_traits::{One, Zero};

/// A road for each town that has any.
pub type Plan = Vec<Option<Road>>;
pub type Values = Vec<Option<Fraction>>;

fn whole(number: i64) -> Fraction {
    Fraction::from_integer(number.into())
}

fn plans(map: &Map) -> Vec<Plan> {
    (0..map.towns.len()).fold(vec![Vec::new()], |plans, town| {
        let roads = map.roads(town);
        let choices: Vec<_> =
            if roads.is_empty() { vec![None] } else { roads.into_iter().map(Some).collect() };
        let longer = |plan: &Plan| {
            choices
                .iter()
                .map(|choice| [&plan[..], std::slice::from_ref(choice)].concat())
                .collect::<Vec<_>>()
        };
        plans.iter().flat_map(longer).collect()
    })
}

/// For each town, the towns that `plan` can lead to from it.
fn reach(map: &Map, plan: &Plan) -> Vec<Vec<usize>> {
    let roads = |town: usize| plan[town].iter().cloned().collect();
    (0..plan.len()).map(|from| (0..plan.len()).filter(|&to| map.leads(&roads, from, to)).collect()).collect()
}

fn is_refused(map: &Map, plan: &Plan) -> bool {
    let reach = reach(map, plan);
    plan.iter().enumerate().any(|(town, road)| {
        let comes_back = reach[town].iter().all(|&other| reach[other].contains(&town));
        road.as_ref().is_some_and(|road| {
            comes_back && (!map.kind.solitaire || road.ways.iter().any(|way| way.gain > 0))
        })
    })
}

/// What a road gives the mover, where the towns have these values.
pub fn mean(map: &Map, road: &Road, values: &Values) -> Option<Fraction> {
    let mut sum = Fraction::zero();
    for way in &road.ways {
        let value = values[way.to].clone()?;
        let for_mover = if way.keeps_turn { value } else { whole((!map.kind.scored).into()) - value };
        sum += whole(way.weight) * (whole(way.gain) + for_mover);
    }
    Some(sum / whole(road.ways.iter().map(|way| way.weight).sum()))
}

/// What following `plan` gives, by Gaussian elimination.
pub fn follow(map: &Map, plan: &Plan) -> Values {
    let count = plan.len();
    let reach = reach(map, plan);
    let can_finish =
        |town: usize| reach[town].iter().any(|&end| plan[end].is_none() && map.worth(end).is_some());
    let mut rows = vec![vec![Fraction::zero(); count + 1]; count];
    for (town, row) in rows.iter_mut().enumerate() {
        row[town] = Fraction::one();
        match &plan[town] {
            None => {
                row[count] = whole(map.worth(town).unwrap_or(0)) / whole(if map.kind.scored { 1 } else { 2 })
            }
            Some(_) if !can_finish(town) => {}
            Some(road) => {
                row[town] = whole(road.ways.iter().map(|way| way.weight).sum());
                for way in &road.ways {
                    row[way.to] += whole(if way.keeps_turn { -way.weight } else { way.weight });
                    row[count] +=
                        whole(way.weight) * whole(way.gain + i64::from(!way.keeps_turn && !map.kind.scored));
                }
            }
        }
    }
    for pivot in 0..count {
        let own = rows[pivot].clone();
        for (_, row) in
            rows.iter_mut().enumerate().filter(|(town, row)| *town != pivot && !row[pivot].is_zero())
        {
            let factor = &row[pivot] / &own[pivot];
            for (entry, own) in row.iter_mut().zip(&own).filter(|(_, own)| !own.is_zero()) {
                *entry -= &factor * own;
            }
        }
    }
    let has_value = |town: usize| !map.kind.scored || reach[town].iter().all(|&other| can_finish(other));
    (0..count).map(|town| has_value(town).then(|| &rows[town][count] / &rows[town][town])).collect()
}

/// `None` if endless play makes the game an error.
pub fn expectations(map: &Map) -> Option<Values> {
    let plans = plans(map);
    if plans.iter().any(|plan| is_refused(map, plan)) {
        return None;
    }
    let mut outcomes = plans.iter().map(|plan| follow(map, plan));
    if map.kind.solitaire {
        return outcomes.reduce(|best, values| {
            best.into_iter().zip(values).map(|(best, value)| best.max(value)).collect()
        });
    }
    let is_stable = |values: &Values| {
        (0..values.len())
            .all(|town| map.roads(town).iter().all(|road| mean(map, road, values) <= values[town]))
    };
    Some(outcomes.find(is_stable).expect("a game that must end has a plan that neither player would leave"))
}

/// What the player to move gets by always following `plan`, if any opponent makes the best reply to that.
pub fn guaranteed(map: &Map, plan: &Plan) -> Values {
    if map.kind.solitaire {
        return follow(map, plan);
    }
    // Each town is there again with the opponent to move.
    let count = plan.len();
    let on_side = |road: &Road, side: usize| {
        let mut road = road.clone();
        road.ways.iter_mut().for_each(|way| way.to += count * (side ^ usize::from(!way.keeps_turn)));
        road
    };
    let both = Map { towns: [&map.towns[..], &map.towns[..]].concat(), ..map.clone() };
    let mut plan: Plan =
        (0..2 * count).map(|town| Some(on_side(plan[town % count].as_ref()?, town / count))).collect();
    loop {
        let values = follow(&both, &plan);
        let mut has_improved = false;
        for town in 0..count {
            let roads = map.roads(town).into_iter().map(|road| on_side(&road, 1));
            let best = roads.max_by_key(|road| mean(map, road, &values));
            if best.as_ref().is_some_and(|road| mean(map, road, &values) > values[count + town]) {
                plan[count + town] = best;
                has_improved = true;
            }
        }
        if !has_improved {
            return values[..count].to_vec();
        }
    }
}
