//! Random heap games, each as flags and as plain closures that share no code with the workbench.

use fastrand::Rng;
use foregone_exam::{ShorthandRequest, Whose};
use std::collections::HashMap;

/// What a step can make of a heap beside another, each result with the name that may not be repeated.
type Step = fn(i64, i64) -> Vec<(i64, i64)>;
type Test = fn(&[i64]) -> bool;

fn scaled(name: i64, heap: i64, result: i64) -> Vec<(i64, i64)> {
    Vec::from_iter((result != heap).then_some((name, result)))
}

fn summed(heap: i64, amounts: std::ops::RangeInclusive<i64>) -> Vec<(i64, i64)> {
    amounts.map(|amount| (amount, heap + amount)).filter(|&(_, result)| result >= 0).collect()
}

const SHRINKING: [(&str, Step); 9] = [
    ("-1", |heap, _| summed(heap, -1..=-1)),
    ("-7", |heap, _| summed(heap, -7..=-7)),
    ("/2", |heap, _| scaled(101, heap, heap / 2)),
    ("/3up", |heap, _| scaled(102, heap, (heap + 2) / 3)),
    ("/2exact", |heap, _| scaled(103, heap, if heap % 2 == 0 { heap / 2 } else { heap })),
    ("/1,5", |heap, _| scaled(104, heap, heap * 2 / 3)),
    ("*3/4", |heap, _| scaled(105, heap, if heap % 4 == 0 { heap / 4 * 3 } else { heap })),
    ("*0.9up", |heap, _| scaled(106, heap, (heap * 9 + 9) / 10)),
    ("-1..3", |heap, _| summed(heap, -3..=-1)),
];
const GROWING: [(&str, Step); 7] = [
    ("+1", |heap, _| summed(heap, 1..=1)),
    ("+2^2", |heap, _| summed(heap, 4..=4)),
    ("*2", |heap, _| scaled(111, heap, heap * 2)),
    ("*2.5", |heap, _| scaled(112, heap, if heap % 2 == 0 { heap / 2 * 5 } else { heap })),
    ("*4/3down", |heap, _| scaled(113, heap, heap * 4 / 3)),
    ("+1..2", |heap, _| summed(heap, 1..=2)),
    ("+other", |heap, other| scaled(114, heap, heap + other)),
];

/// `LAST` stands for the name of the last heap.
const CONDITIONS: [(&str, Test); 6] = [
    ("LAST % 2 == 1", |heaps| heaps[heaps.len() - 1] % 2 == 1),
    ("LAST <= 150", |heaps| heaps[heaps.len() - 1] <= 150),
    ("LAST == 17 || LAST / 10 == 9", |heaps| matches!(heaps[heaps.len() - 1], 17 | 90..=99)),
    ("!(3 * LAST - 5 < 400)", |heaps| heaps[heaps.len() - 1] >= 135),
    ("LAST ^ 3 != 8", |heaps| heaps[heaps.len() - 1] != 11),
    ("LAST != 40 && -LAST < 0", |heaps| !matches!(heaps[heaps.len() - 1], 0 | 40)),
];

enum Choice {
    /// On any heap for which the test, given its index, holds.
    One(Step, fn(&[i64], usize) -> bool),
    Each(Vec<Step>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub heaps: Vec<i64>,
    /// The names of the last move and of the one before it.
    last: [i64; 2],
}

type Threshold = Box<dyn Fn(&[i64]) -> bool>;

pub struct Game {
    pub flags: ShorthandRequest,
    moves: Vec<Choice>,
    end: Threshold,
    end_if: Test,
    lose_if: Test,
    only_to: Test,
    known: HashMap<(Position, u32), Option<bool>>,
}

impl Position {
    pub fn start(heaps: Vec<i64>) -> Self {
        Self { heaps, last: [0; 2] }
    }
}

impl Game {
    pub fn random(rng: &mut Rng, heaps: usize) -> Self {
        let grows = rng.bool();
        let mut steps =
            if grows { GROWING[..6 + usize::from(heaps == 2)].to_vec() } else { SHRINKING.to_vec() };
        steps.extend((rng.u8(..6) == 0).then_some(if grows { SHRINKING[0] } else { GROWING[0] }));
        rng.shuffle(&mut steps);
        let mut words = Vec::new();
        let mut moves = Vec::new();
        for &(word, step) in &steps[..rng.usize(2..=3)] {
            let (suffix, target): (_, fn(&[i64], usize) -> bool) = match rng.u8(..12) {
                9 => (" if stones % 2 == 0", |heaps, at| heaps[at] % 2 == 0),
                10 => (" if stones % 2 != 0", |heaps, at| heaps[at] % 2 != 0),
                11 => (" if stones % 3 != 1 && stones > 9", |heaps, at| heaps[at] % 3 != 1 && heaps[at] > 9),
                0 if heaps > 1 => ("@first", |_, at| at == 0),
                1 if heaps > 1 => ("@second", |_, at| at == 1),
                2 if heaps > 1 => ("@larger", |heaps, at| heaps.iter().all(|&other| other <= heaps[at])),
                3 if heaps > 1 => {
                    ("@smaller", |heaps, at| heaps.iter().filter(|&&other| other <= heaps[at]).count() == 1)
                }
                _ => ("", |_, _| true),
            };
            words.push(format!("{word}{suffix}"));
            moves.push(Choice::One(step, target));
        }
        let no_repeat = [Some(Whose::Own), Some(Whose::Opponent)].get(rng.usize(..8)).copied().flatten();
        if heaps > 1 && rng.u8(..3) == 0 {
            steps.retain(|(word, _)| no_repeat.is_none() || !word.contains(".."));
            let (signs, parts): (Vec<_>, _) = (0..heaps).map(|_| steps[rng.usize(..steps.len())]).unzip();
            words.push(signs.join("&"));
            moves.push(Choice::Each(parts));
        }

        let goal = if grows { rng.i64(20..300) } else { rng.i64(0..40) };
        let sign = if rng.u8(..8) == 0 {
            "="
        } else {
            [["<=", "<"], [">=", ">"]][usize::from(grows)][rng.usize(..2)]
        };
        let measure = ["", "", "any", "product"][rng.usize(..4)];
        let holds = move |value: i64| {
            (value == goal && sign.contains('='))
                || sign.starts_with(if value < goal { '<' } else { '>' }) && value != goal
        };
        let end = move |heaps: &[i64]| match measure {
            "any" => heaps.iter().copied().any(holds),
            "product" => holds(heaps.iter().product()),
            _ => holds(heaps.iter().sum()),
        };
        let mut flags = ShorthandRequest {
            moves: words.join("; ").into(),
            end: Some(format!("{measure}{sign}{goal}")),
            no_repeat,
            ..ShorthandRequest::default()
        };
        let mut condition = |flag: &mut Option<String>, otherwise: Test| match CONDITIONS.get(rng.usize(..30))
        {
            Some((text, test)) => {
                *flag = Some(text.replace("LAST", ["stones", "second", "third"][heaps - 1]));
                *test
            }
            None => otherwise,
        };
        let end_if = condition(&mut flags.end_if, |_| false);
        let lose_if = condition(&mut flags.lose_if, |_| false);
        let only_to = condition(&mut flags.only_to, |_| true);
        flags.last_mover_loses = flags.lose_if.is_none() && rng.u8(..8) == 0;
        flags.lose_above = (!flags.last_mover_loses && rng.u8(..8) == 0).then_some(goal as u32 * 3 / 2);
        Self { flags, moves, end: Box::new(end), end_if, lose_if, only_to, known: HashMap::new() }
    }

    fn is_ended(&self, heaps: &[i64]) -> bool {
        (self.end)(heaps) || (self.end_if)(heaps)
    }

    pub fn moves(&self, Position { heaps, last }: &Position) -> Vec<Position> {
        let results = |step: &Step, at: usize| step(heaps[at], heaps[heaps.len() - 1 - at]);
        let with = |heaps: &[i64], at: usize, size| [&heaps[..at], &[size], &heaps[at + 1..]].concat();
        let mut found = Vec::new();
        for choice in self.moves.iter().filter(|_| !self.is_ended(heaps)) {
            match choice {
                Choice::One(step, target) => {
                    for at in (0..heaps.len()).filter(|&at| target(heaps, at)) {
                        found.extend(
                            results(step, at).into_iter().map(|(name, size)| (name, with(heaps, at, size))),
                        );
                    }
                }
                Choice::Each(steps) => {
                    let ways = steps.iter().enumerate().fold(vec![heaps.clone()], |ways, (at, step)| {
                        let sizes = results(step, at);
                        ways.iter()
                            .flat_map(|way| sizes.iter().map(|&(_, size)| with(way, at, size)))
                            .collect()
                    });
                    found.extend(ways.into_iter().map(|way| (200, way)));
                }
            }
        }
        let allowed = found.into_iter().filter(|(name, heaps)| {
            let is_repeat =
                self.flags.no_repeat.is_some_and(|whose| *name == last[usize::from(whose == Whose::Own)]);
            !is_repeat && (self.only_to)(heaps)
        });
        let remembered = |name| if self.flags.no_repeat.is_some() { [name, last[0]] } else { [0; 2] };
        allowed.map(|(name, heaps)| Position { heaps, last: remembered(name) }).collect()
    }

    /// Whether the player to move wins, if that is decided within `plies`.
    pub fn decided(&mut self, position: &Position, plies: u32) -> Option<bool> {
        if let Some(&known) = self.known.get(&(position.clone(), plies)) {
            return known;
        }
        let heaps = &position.heaps;
        let moves = self.moves(position);
        let result = if moves.is_empty() {
            let exceeds = self.flags.lose_above.is_some_and(|most| heaps.iter().sum::<i64>() > most.into());
            Some(self.flags.last_mover_loses || (self.lose_if)(heaps) || exceeds && self.is_ended(heaps))
        } else if plies == 0 {
            None
        } else {
            let mut after = moves.iter().map(|next| self.decided(next, plies - 1));
            let mut is_decided = true;
            let wins = after.any(|outcome| {
                is_decided &= outcome.is_some();
                outcome == Some(false)
            });
            (wins || is_decided).then_some(wins)
        };
        self.known.insert((position.clone(), plies), result);
        result
    }
}
