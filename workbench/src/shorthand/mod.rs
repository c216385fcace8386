//! Heap games in shorthand. They become ordinary descriptions, so there is one language and one engine.

mod bound;
mod emit;
mod end;
mod moves;
mod words;

pub use emit::Domain;
pub use end::{End, Measure};
pub use moves::Step;

use crate::args::{GameArgs, Whose};
use crate::error::{Result, in_flag, usage};
use crate::input::{self, Relation, Term, Unknown};
use foregone_engine::layout::{Field, IntType, Layout};

const HEAP_NAMES: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

#[derive(Debug, Clone)]
pub struct Shorthand {
    pub steps: Vec<Step>,
    pub end: Option<End>,
    pub lose_above: Option<i64>,
    pub last_mover_loses: bool,
    pub no_repeat: Option<Whose>,
    pub heaps: usize,
}

impl Shorthand {
    /// Reads the flags. `position` is a flag and its value that show how many heaps there are.
    pub fn read(moves: &str, args: &GameArgs, position: Option<(&str, &str)>) -> Result<Self> {
        let steps = in_flag("--moves", moves, Step::read_all(moves))?;
        let heaps = position.map_or(Ok(1), |(flag, text)| in_flag(flag, text, input::count_values(text)))?;
        if !(1..=HEAP_NAMES.len()).contains(&heaps) {
            return usage(format!("shorthand has from 1 to {} heaps, as in --start 7,S", HEAP_NAMES.len()));
        }
        let mut end =
            args.end.as_deref().map(|end| in_flag("--end", end, End::read(end, heaps))).transpose()?;
        for setting in &args.set {
            let goal = match (setting.split_once('='), &mut end) {
                (Some((name, value)), Some(end)) if name.trim() == "goal" => {
                    End::read_goal(&mut input::Scanner::new(value)).map(|goal| end.goal = goal)
                }
                _ => Err("the only param of shorthand is `goal`, the number in --end".into()),
            };
            in_flag("--set", setting, goal)?;
        }
        if end.is_none() && (args.lose_above.is_some() || steps.iter().any(Step::grows)) {
            return usage(
                "say when play ends, as in --end \">=46\" (with the quotes, or the shell takes > for redirection)",
            );
        }
        let (lose_above, last_mover_loses, no_repeat) =
            (args.lose_above.map(i64::from), args.last_mover_loses, args.no_repeat);
        Ok(Self { steps, end, lose_above, last_mover_loses, no_repeat, heaps })
    }

    pub fn heap_names(&self) -> &'static [&'static str] {
        if self.heaps == 1 { &["stones"] } else { &HEAP_NAMES[..self.heaps] }
    }

    /// Reads heaps as the user types them, before there is a description.
    pub fn position(&self, flag: &str, text: &str) -> Result<Vec<Term>> {
        let fields: Vec<Field> =
            self.heap_names().iter().map(|name| Field::new(name, Layout::Int(IntType::U64))).collect();
        let heaps = input::position(text, &fields).and_then(|heaps| {
            match heaps.iter().find(|heap| heap.unknown.is_none() && heap.constant < 0) {
                Some(heap) => Err(format!("a heap cannot hold {heap} stones")),
                None => Ok(heaps),
            }
        });
        in_flag(flag, text, heaps)
    }

    pub fn grows(&self) -> bool {
        self.steps.iter().any(Step::grows)
    }

    fn shrinks(&self) -> bool {
        !self.steps.iter().all(Step::grows)
    }

    /// Whether the end caps every heap, given that none starts below `least`.
    fn is_capped(&self, least: i64) -> bool {
        // A product stays small while one heap is empty, however the others grow.
        let may_stay_zero =
            |end: &End| end.measure == Measure::Product && self.heaps > 1 && (least < 1 || self.shrinks());
        self.end.is_some_and(|end| {
            matches!(end.relation, Relation::AtLeast | Relation::Above) && !may_stay_zero(&end)
        })
    }

    /// Whether only finitely many positions can be reached, given that no heap starts below `least`.
    pub fn is_finite(&self, least: i64) -> bool {
        !self.grows() || self.is_capped(least)
    }

    /// Whether the ranges given for whole heaps leave out much that one range for every heap would hold.
    pub fn is_narrowed_by(&self, unknowns: &[Unknown]) -> bool {
        let goal = self.end.map_or(0, |end| end.goal.constant);
        unknowns.iter().any(|unknown| match self.grows() {
            true => unknown.least() > 1 || unknown.max.is_some_and(|max| max < goal - 1),
            false => unknown.max != unknowns[0].max,
        })
    }

    /// For a subtraction game on one heap: the largest amount taken, and the largest heap that `--end` finishes.
    pub fn as_subtraction(&self) -> Option<(usize, Option<usize>)> {
        let amounts = self
            .steps
            .iter()
            .map(|step| if let Step::Take(_, most) = step { Some(*most as usize) } else { None });
        let largest = amounts.collect::<Option<Vec<_>>>()?.into_iter().max()?;
        let is_plain = self.heaps == 1 && self.no_repeat.is_none() && !self.is_capped(0);
        is_plain.then(|| (largest, self.end.map(|end| end.goal.constant as usize)))
    }
}

/// The moves and the end, as they are typed.
impl std::fmt::Display for Shorthand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.steps.iter().map(|step| step.sign(None)).collect::<Vec<_>>().join(" "))?;
        let Some(end) = self.end else { return Ok(()) };
        let measure = match end.measure {
            Measure::Total => "",
            Measure::Any => "any ",
            Measure::Product => "product ",
        };
        write!(f, ", {measure}{} {}", end.relation.operator(), end.goal)
    }
}
