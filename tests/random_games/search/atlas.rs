//! A random game as towns and roads, large enough to fill a tiny cache and to have cycles inside cycles.

use fastrand::Rng;

/// Which moves may gain.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gains {
    None,
    /// Only those that lie on no cycle.
    BetweenCycles,
    /// The same, but any may cost.
    WithCosts,
}

#[derive(Debug)]
pub struct Atlas {
    /// Its ending (open, won, lost, drawn or illegal), its worth, its first road, the end of its roads, and a hint.
    pub towns: Vec<[i64; 5]>,
    /// Where it leads, its gain, and whether it keeps the turn.
    pub roads: Vec<[i64; 3]>,
}

impl Atlas {
    /// Towns lie in districts, and no road leads to an earlier one. Hints are random, and so misleading.
    pub fn new(rng: &mut Rng, gains: Gains) -> Self {
        let count = rng.usize(2..[8, 24, 48][rng.clone().usize(..3)]);
        let district = [1, 3, 8, count][rng.usize(..4)];
        let reach = [3, count][rng.usize(..2)];
        let endings = rng.u8(3..10);
        let most = [1, 9, 1 << 40][rng.usize(..3)];
        let free_share = [0.3, 0.9][rng.usize(..2)];
        let mut atlas = Self { towns: Vec::new(), roads: Vec::new() };
        for town in 0..count {
            let first = atlas.roads.len() as i64;
            let exits = if rng.u8(..16) == 0 { 0 } else { rng.usize(1..=3) };
            for _ in 0..exits {
                let to = rng.usize(
                    (town / district * district).max(town.saturating_sub(reach))..count.min(town + reach + 1),
                );
                let gain = match gains {
                    _ if gains == Gains::None || rng.f64() < free_share => 0,
                    _ if to / district > town / district => rng.i64(-most..=most),
                    Gains::WithCosts => rng.i64(-most..0),
                    _ => 0,
                };
                atlas.roads.push([to as i64, gain, i64::from(rng.u8(..4) == 0)]);
            }
            let ending =
                if town > 0 && rng.u8(..endings) == 0 { [1, 1, 1, 2, 2, 3, 4][rng.usize(..7)] } else { 0 };
            atlas.towns.push([
                ending,
                rng.i64(-most..=most),
                first,
                atlas.roads.len() as i64,
                rng.i64(-3..=3),
            ]);
        }
        atlas
    }

    /// Makes the hints a bound that no road contradicts: the costs in a game where one may also leave any town for a price.
    pub fn bound(&mut self, rng: &mut Rng, is_scored: bool) {
        let slack = [2, 40][rng.usize(..2)];
        for town in &mut self.towns {
            town[4] = match town[0] {
                1 if is_scored => -town[1],
                1 => 0,
                _ => rng.i64(0..slack),
            };
        }
        for _ in 0..self.towns.len() {
            for at in 0..self.towns.len() {
                let [ending, _, first, end, _] = self.towns[at];
                let roads = &self.roads[first as usize..end as usize];
                let is_stuck = roads.iter().all(|road| self.towns[road[0] as usize][0] == 4);
                let by_road =
                    |road: &[i64; 3]| self.towns[road[0] as usize][4] + if is_scored { -road[1] } else { 1 };
                let least = if is_stuck { Some(0) } else { roads.iter().map(by_road).min() };
                if ending == 0 {
                    self.towns[at][4] = self.towns[at][4].min(least.unwrap_or(0));
                }
            }
        }
    }
}
