//! Heap games in shorthand. They become ordinary descriptions, so there is one language and one engine.

mod bound;
mod emit;
mod end;
mod expression;
mod failures;
mod load;
mod moves;
mod outlook;
mod reading;
mod region;
mod request;
mod step;
mod words;

pub use emit::Domain;
pub use end::{End, Measure};
pub use moves::{Action, HeapMove, HeapStep, Target};
pub use outlook::Outlook;
pub use request::{Moves, ShorthandRequest, Whose, game_from_json};
pub use step::{Rounding, Scale, Spelling, Step};
pub(crate) use words::condition_in_words;

use crate::catalogue as say;
use expression::Expression;
use foregone_engine::model::failure::Witness;
use foregone_engine::model::layout::{Field, IntType, Layout};
use foregone_workbench::error::{Result, in_flag, usage};
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{self, Relation, Scanner, Term, Unknown};
use foregone_workbench::load::Vocabulary;
use foregone_workbench::{Loaded, Text};

/// The largest heap whose Grundy value is found, unless `--up-to` says otherwise.
pub const USUAL_UP_TO: u32 = 1000;
const HEAP_NAMES: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// The rules of a heap game.
#[derive(Debug, Clone)]
pub struct Shorthand {
    pub heaps: usize,
    /// As they are typed.
    pub(crate) moves: Vec<HeapMove>,
    /// The same on particular heaps: one for each move of the description.
    pub(crate) actions: Vec<Action>,
    pub end: Option<End>,
    pub(crate) end_if: Option<Expression>,
    pub(crate) lose_if: Option<Expression>,
    pub(crate) only_to: Option<Expression>,
    pub(crate) lose_above: Option<i64>,
    pub(crate) last_mover_loses: bool,
    pub(crate) no_repeat: Option<Whose>,
}

/// What expressions call so many heaps.
pub fn heap_names(heaps: usize) -> &'static [&'static str] {
    if heaps == 1 { &["stones"] } else { &HEAP_NAMES[..heaps] }
}

impl Vocabulary for Shorthand {
    fn title(&self) -> String {
        let ends = self.end.iter().map(End::to_string).chain(self.end_if.iter().map(|end| end.text.clone()));
        [Moves::Built(self.moves.clone()).to_string()].into_iter().chain(ends).collect::<Vec<_>>().join(", ")
    }

    fn in_words(&self) -> Vec<Text> {
        self.in_words()
    }

    fn shown_fields(&self) -> usize {
        self.heaps
    }

    fn label(&self, choice: usize, binders: &[i64]) -> Text {
        let action = &self.actions[choice];
        let sign = action.sign(binders);
        let sign = Text::new(&sign, sign.replace('*', "×"));
        match action.parts[..] {
            [only] if self.heaps > 1 => say::on_heap(sign, only.heap),
            _ => sign,
        }
    }

    fn is_normal_play(&self) -> bool {
        self.is_normal_play()
    }

    fn explain(&self, loaded: &Loaded, witness: &Witness) -> Option<Text> {
        failures::in_words(loaded, witness)
    }
}

impl Shorthand {
    /// The rules of a game that was loaded from shorthand.
    pub fn of(loaded: &Loaded) -> Option<&Self> {
        (loaded.vocabulary.as_deref()? as &dyn std::any::Any).downcast_ref()
    }

    /// Reads the rules of a game with so many `heaps`. `settings` may change its goal.
    pub fn read(request: &ShorthandRequest, heaps: usize, settings: &[String]) -> Result<Self> {
        if !(1..=HEAP_NAMES.len()).contains(&heaps) {
            return usage(say::heap_count(HEAP_NAMES.len()));
        }
        let moves = request.moves.read(heaps)?;
        let mut end =
            request.end.as_deref().map(|end| in_flag("--end", end, End::read(end, heaps))).transpose()?;
        for setting in settings {
            let goal = match (setting.split_once('='), &mut end) {
                (Some((name, value)), Some(end)) if name.trim() == "goal" => {
                    End::read_goal(&mut Scanner::new(value)).map(|goal| end.goal = goal)
                }
                _ => Err(say::only_param_is_goal()),
            };
            in_flag("--set", setting, goal)?;
        }
        let expression = |flag, text: &Option<String>| {
            text.as_deref()
                .map(|text| Expression::read(flag, text, heap_names(heaps), end.is_some()))
                .transpose()
        };
        let shorthand = Self {
            heaps,
            actions: Action::all(&moves, heaps, end.is_some())?,
            moves,
            end,
            end_if: expression("--end-if", &request.end_if)?,
            lose_if: expression("--lose-if", &request.lose_if)?,
            only_to: expression("--only-to", &request.only_to)?,
            lose_above: request.lose_above.map(i64::from),
            last_mover_loses: request.last_mover_loses,
            no_repeat: request.no_repeat,
        };
        shorthand.check_consistency()?;
        Ok(shorthand)
    }

    fn check_consistency(&self) -> Result<()> {
        let has_end = self.end.is_some() || self.end_if.is_some();
        let always_grows = |choice: &HeapMove| {
            !matches!(choice, HeapMove::One(_, Target::Smaller) | HeapMove::If(..))
                && choice.steps().iter().all(Step::grows)
        };
        let is_endless = self.only_to.is_none() && self.moves.iter().any(always_grows);
        if !has_end && (is_endless || self.lose_above.is_some()) {
            return usage(say::say_when_play_ends());
        }
        if self.last_mover_loses && (self.lose_above.is_some() || self.lose_if.is_some()) {
            return usage(say::loses_anyway());
        }
        if self.no_repeat.is_some() && self.moves.iter().any(HeapMove::has_range_in_a_part) {
            return usage(say::repeat_of_ranged_parts().advise(say::extend_the_emitted()));
        }
        Ok(())
    }

    pub fn heap_names(&self) -> &'static [&'static str] {
        heap_names(self.heaps)
    }

    /// The names that an expression may use, in the order of a region's values.
    pub fn names(&self) -> Vec<&'static str> {
        [self.heap_names(), &["goal"]].concat()
    }

    /// Reads heaps as the user types them, before there is a description.
    pub fn position(&self, flag: &str, text: &str) -> Result<Vec<Term>> {
        let fields: Vec<Field> =
            self.heap_names().iter().map(|name| Field::new(name, Layout::Int(IntType::U64))).collect();
        let heaps = input::position(text, &fields).and_then(|heaps| {
            match heaps.iter().find(|heap| heap.unknown.is_none() && heap.constant < 0) {
                Some(heap) => Err(say::negative_heap(heap)),
                None => Ok(heaps),
            }
        });
        in_flag(flag, text, heaps)
    }

    /// Whether the last mover wins, however play ends.
    pub fn is_normal_play(&self) -> bool {
        !self.last_mover_loses && self.lose_above.is_none() && self.lose_if.is_none()
    }

    /// Whether only `--end` decides play, and a move that some heap allows is allowed by any larger one.
    pub(crate) fn is_monotone(&self) -> bool {
        let is_free = |action: &Action| {
            action.condition.is_none() && matches!(action.target, Target::Any | Target::Heap(_))
        };
        let needs_a_multiple = |step: &Step| matches!(step, Step::Scale(scale) if scale.rounding == Rounding::Exact && scale.reduced().over > 1);
        self.is_normal_play()
            && self.end_if.is_none()
            && self.only_to.is_none()
            && self.actions.iter().all(is_free)
            && !self.steps().any(needs_a_multiple)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.moves.iter().flat_map(HeapMove::steps)
    }

    pub fn grows(&self) -> bool {
        self.steps().any(Step::grows)
    }

    pub(crate) fn shrinks(&self) -> bool {
        !self.steps().all(Step::grows)
    }

    /// The values of the goal, or 0 if there is none.
    fn goal(&self, span_of: impl Fn(char) -> Span) -> Span {
        self.end.map_or(Span::only(0), |end| end.goal.span(span_of))
    }

    /// Whether `--end` caps every heap, given that none starts below `least`.
    pub fn is_capped(&self, least: i64) -> bool {
        // A product stays small while one heap is empty, however the others grow.
        let may_stay_zero =
            |end: &End| end.measure == Measure::Product && self.heaps > 1 && (least < 1 || self.shrinks());
        self.end.is_some_and(|end| {
            matches!(end.relation, Relation::AtLeast | Relation::Above) && !may_stay_zero(&end)
        })
    }

    /// Whether only finitely many positions are sure to be reached, given that no heap starts below `least`.
    pub fn is_finite(&self, least: i64) -> bool {
        !self.grows() || self.is_capped(least) || self.cap_by_expressions().is_some()
    }

    /// Whether the ranges given for whole heaps leave out much that one range for every heap would hold.
    pub fn is_narrowed_by(&self, unknowns: &[Unknown]) -> bool {
        let goal = self.end.map_or(0, |end| end.goal.constant);
        unknowns.iter().any(|unknown| match self.grows() {
            true => unknown.least() > 1 || unknown.max.is_some_and(|max| max < goal - 1),
            false => unknown.max != unknowns[0].max,
        })
    }
}
