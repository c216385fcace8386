//! A random game as a map: towns, and roads that lead from one to others.

use fastrand::Rng;
use foregone_engine::model::schema::Schema;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Open,
    /// With `scored`, worth this to the player to move.
    Won(i64),
    Lost,
    Drawn,
    Illegal,
}

#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub to: usize,
    pub weight: i64,
    pub gain: i64,
    pub keeps_turn: bool,
}

/// A move: its possible results. Its number counts the roads of all towns.
#[derive(Debug, Clone)]
pub struct Road {
    pub number: usize,
    pub ways: Vec<Way>,
}

#[derive(Debug, Clone)]
pub struct Town {
    pub ending: Ending,
    pub roads: Vec<Road>,
}

#[derive(Debug, Clone)]
pub struct Map {
    pub kind: Clauses,
    pub towns: Vec<Town>,
    /// The towns from this one on are finished, and outside the range.
    pub inside: usize,
}

impl Map {
    pub fn new(kind: Clauses, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let open = if kind.has_chance { rng.usize(1..=5) } else { rng.usize(1..=12) };
        let count = open + 3;
        // Weights of many sizes make play slow to leave some towns.
        let most_bits = [2, 2, 12, 40][rng.usize(..4)];
        let free_share = [0.5, 0.9, 1.0][rng.usize(..3)];
        let mut number = 0;
        let mut road = |rng: &mut Rng, from: usize| {
            let count_of_ways = if kind.has_chance { rng.usize(1..=3) } else { 1 };
            let ways = (0..count_of_ways).map(|way| {
                let to = if rng.u8(..4) == 0 {
                    rng.usize(..count)
                } else {
                    rng.usize(..open + usize::from(way > 0))
                };
                let is_free = !kind.scored || to < open && rng.f64() < free_share;
                let most_gain = if to <= from && rng.u8(..8) > 0 { 0 } else { 5 };
                Way {
                    to,
                    weight: if way > 0 && rng.u8(..8) == 0 {
                        0
                    } else {
                        rng.i64(1..4) << rng.u32(..most_bits)
                    },
                    gain: if is_free { 0 } else { rng.i64(-5..=most_gain) },
                    keeps_turn: kind.solitaire || rng.u8(..3) == 0,
                }
            });
            number += 1;
            Road { number: number - 1, ways: ways.collect() }
        };
        let towns = (0..count).map(|town| {
            let ending = match rng.u8(..8) {
                _ if town < open => Ending::Open,
                0 if !kind.has_chance => Ending::Illegal,
                0..=3 => Ending::Won(if kind.scored { rng.i64(-9..=9) } else { 0 }),
                4 | 5 if kind.solitaire || !kind.scored => Ending::Lost,
                _ if kind.solitaire => Ending::Won(0),
                _ => Ending::Drawn,
            };
            let roads = if town < open && rng.u8(..12) > 0 { rng.usize(1..=3) } else { 0 };
            Town { ending, roads: (0..roads).map(|_| road(rng, town)).collect() }
        });
        let towns = towns.collect();
        Self { kind, towns, inside: rng.usize(open..=count) }
    }

    /// Rungs between a lost end and a won one. A step one way may be 2⁵⁵ times as likely as the other, so that values
    /// are level to hundreds of bits, and a careless player takes astronomically long. The opponent sees it upside down.
    pub fn ladder(kind: Clauses, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let rungs = rng.usize(3..=5);
        let prize = if kind.scored { rng.i64(1..=9) } else { 0 };
        let wage = if kind.scored { rng.i64(0..=1) } else { 0 };
        // From the bottom, with the ends after the rungs.
        let town_at = |height: usize| if height == 0 { rungs + 1 } else { height - 1 };
        let mut towns = Vec::new();
        for height in 1..=rungs {
            let first_is_good = rng.bool();
            let roads = [first_is_good, !first_is_good].into_iter().enumerate().map(|(road, is_good)| {
                let keeps_turn = kind.solitaire || rng.u8(..4) > 0;
                let ways = [(height + 1, wage, is_good), (height - 1, -wage, !is_good)].map(
                    |(to, gain, is_likely)| Way {
                        to: town_at(if keeps_turn { to } else { rungs + 1 - to }),
                        weight: rng.i64(1..4)
                            << if is_likely && rng.u8(..8) > 0 { rng.u32(20..=55) } else { 0 },
                        gain,
                        keeps_turn,
                    },
                );
                Road { number: 2 * (height - 1) + road, ways: ways.into() }
            });
            towns.push(Town { ending: Ending::Open, roads: roads.collect() });
        }
        let bottom = if kind.scored { Ending::Won(-prize) } else { Ending::Lost };
        towns.extend([Ending::Won(prize), bottom].map(|ending| Town { ending, roads: Vec::new() }));
        Self { kind, towns, inside: rungs + rng.usize(..=2) }
    }

    /// Adds a road out of the last open town that costs 2 to the power `bits`.
    pub fn add_penalty(&mut self, bits: u64) {
        let end = self.towns.iter().position(|town| town.ending != Ending::Open).unwrap();
        let number = self.towns.iter().map(|town| town.roads.len()).sum();
        let way = Way { to: end, weight: 1, gain: -(1 << bits), keeps_turn: true };
        self.towns[end - 1].roads.push(Road { number, ways: vec![way] });
    }

    /// The available moves of a town, with only their possible results.
    pub fn roads(&self, town: usize) -> Vec<Road> {
        let mut roads = self.towns[town].roads.clone();
        roads.iter_mut().for_each(|road| road.ways.retain(|way| way.weight > 0));
        roads.retain(|road| self.towns[road.ways[0].to].ending != Ending::Illegal);
        roads
    }

    /// What a town without moves is worth, in halves unless the game is `scored`.
    pub fn worth(&self, town: usize) -> Option<i64> {
        match (self.towns[town].ending, self.kind.scored) {
            (Ending::Illegal, _) => None,
            (Ending::Won(worth), true) => Some(worth),
            (_, true) => (!self.kind.solitaire).then_some(0),
            (Ending::Won(_), false) => Some(2),
            (Ending::Drawn, false) => Some(1),
            (_, false) => Some(0),
        }
    }

    /// Whether following `roads` can lead from `from` to `to` in any number of moves, none included.
    pub fn leads(&self, roads: &dyn Fn(usize) -> Vec<Road>, from: usize, to: usize) -> bool {
        let mut reached = vec![from];
        let mut next = 0;
        while let Some(&town) = reached.get(next) {
            for way in roads(town).iter().flat_map(|road| &road.ways) {
                if !reached.contains(&way.to) {
                    reached.push(way.to);
                }
            }
            next += 1;
        }
        reached.contains(&to)
    }

    /// The params `towns`, as `[ending, worth, first road, roads]`, and `roads`, as four numbers for each way.
    pub fn params(&self) -> [Vec<Vec<i64>>; 2] {
        let towns = self.towns.iter().map(|town| {
            let [ending, worth] = match town.ending {
                Ending::Open => [0, 0],
                Ending::Won(worth) => [1, worth],
                Ending::Lost => [2, 0],
                Ending::Drawn => [3, 0],
                Ending::Illegal => [4, 0],
            };
            vec![
                ending,
                worth,
                town.roads.first().map_or(0, |road| road.number as i64),
                town.roads.len() as i64,
            ]
        });
        let roads = self.towns.iter().flat_map(|town| &town.roads).map(|road| {
            road.ways
                .iter()
                .flat_map(|way| [way.to as i64, way.weight, way.gain, way.keeps_turn.into()])
                .collect()
        });
        [towns.collect(), roads.collect()]
    }
}

/// What decides the kind of value of a map.
#[derive(Debug, Clone, Copy)]
pub struct Clauses {
    pub solitaire: bool,
    pub scored: bool,
    pub has_chance: bool,
}

impl Clauses {
    pub const OUTCOMES: Self = Self { solitaire: false, scored: false, has_chance: false };

    pub fn of(schema: &Schema) -> Self {
        Self {
            solitaire: schema.solitaire,
            scored: schema.kind.is_scored(),
            has_chance: schema.kind.has_chance(),
        }
    }
}
