//! The rules as they were understood, in words.

use super::moves::{HeapMove, Target};
use super::step::{Rounding, Spelling, Step};
use super::{End, Measure, Shorthand};
use crate::Whose;
use crate::catalogue as say;
use foregone_workbench::input::{Relation, Term};
use foregone_workbench::text::Text;

impl Step {
    fn in_words(&self) -> Text {
        let amounts = |least, most| if least == most { Text::of(least) } else { say::from_to(least, most) };
        match *self {
            Self::Add(least, most) => say::add(amounts(least, most)),
            Self::Take(least, most) => say::take(amounts(least, most)),
            Self::AddOther => say::add_other(),
            Self::Scale(scale) => {
                let operation = match scale.spelling {
                    Spelling::Divisor => say::divide_by(scale.number()),
                    Spelling::Fraction | Spelling::DecimalFactor => say::multiply_by(scale.number()),
                };
                match scale.rounding {
                    _ if scale.over == 1 => operation,
                    Rounding::Down => say::rounding_down(operation),
                    Rounding::Up => say::rounding_up(operation),
                    Rounding::Exact => say::only_if_whole(operation),
                }
            }
        }
    }
}

impl HeapMove {
    /// With `names_any`, a move on any heap says so.
    fn in_words(&self, names_any: bool) -> Text {
        match self {
            Self::One(step, Target::Any) if names_any => say::in_any_heap(step.in_words()),
            Self::One(step, Target::Any) => step.in_words(),
            Self::One(step, Target::Heap(heap)) => say::in_heap(step.in_words(), say::in_nth_heap(*heap)),
            Self::One(step, Target::Larger) => say::in_the_larger_heap(step.in_words()),
            Self::One(step, Target::Smaller) => say::in_the_smaller_heap(step.in_words()),
            Self::If(inner, condition) => say::only_if(inner.in_words(names_any), in_plain_words(condition)),
            Self::Each(steps) => {
                let parts = steps
                    .iter()
                    .enumerate()
                    .map(|(heap, step)| say::in_heap(step.in_words(), say::in_nth_heap(heap)));
                say::at_once(Text::list(&parts.collect::<Vec<_>>(), say::and()))
            }
        }
    }
}

impl Shorthand {
    /// A sentence or two for each rule.
    pub fn in_words(&self) -> Vec<Text> {
        let mut lines = vec![self.moves_in_words()];
        let is_ranked =
            self.actions.iter().any(|action| matches!(action.target, Target::Larger | Target::Smaller));
        lines.extend(is_ranked.then(say::of_equal_heaps));
        lines.extend(self.only_to.as_ref().map(|condition| say::only_to(in_plain_words(&condition.text))));
        lines.extend(self.no_repeat.map(|whose| match whose {
            Whose::Own => say::no_repeat_of_own(),
            Whose::Opponent => say::no_repeat_of_opponents(),
        }));
        let ends = self.end.iter().map(|end| self.end_in_words(end));
        let ends: Vec<Text> = ends.chain(self.end_if.iter().map(|end| in_plain_words(&end.text))).collect();
        if !ends.is_empty() {
            lines.push(say::play_ends_when(Text::list(&ends, say::or_when()), self.last_movers_result()));
        }
        if self.can_be_stuck() {
            lines.push(match &self.lose_if {
                Some(condition) => say::stuck_loses_unless(in_plain_words(&condition.text)),
                None if self.last_mover_loses => say::stuck_player(say::wins()),
                None => say::stuck_player(say::loses()),
            });
        }
        lines
    }

    fn moves_in_words(&self) -> Text {
        let is_mixed = self.heaps > 1
            && !self.moves.iter().all(|choice| matches!(choice.bare(), HeapMove::One(_, Target::Any)));
        let moves: Vec<Text> = self.moves.iter().map(|choice| choice.in_words(is_mixed)).collect();
        match self.heaps {
            1 => say::one_heap_moves(Text::list(&moves, say::or())),
            heaps if is_mixed => say::mixed_moves(say::so_many_heaps(heaps), Text::join(&moves, "; ")),
            heaps => say::any_heap_moves(say::so_many_heaps(heaps), Text::list(&moves, say::or())),
        }
    }

    fn end_in_words(&self, &End { measure, relation, goal }: &End) -> Text {
        let comparison = match relation {
            Relation::AtLeast => say::at_least(goal),
            Relation::Above => say::more_than(goal),
            Relation::AtMost => say::at_most(goal),
            Relation::Below => say::less_than(goal),
            Relation::Equal if goal == Term::number(0) => Text::of(0),
            Relation::Equal => say::exactly(goal),
        };
        match measure {
            _ if self.heaps == 1 => say::the_heap_is(comparison),
            Measure::Total => say::the_total_is(comparison),
            Measure::Any => say::any_heap_is(comparison),
            Measure::Product => say::the_product_is(comparison),
        }
    }

    fn last_movers_result(&self) -> Text {
        let above = self.lose_above.map(if self.heaps == 1 { say::heap_above } else { say::total_above });
        let conditions: Vec<Text> =
            above.into_iter().chain(self.lose_if.iter().map(|it| in_plain_words(&it.text))).collect();
        match conditions[..] {
            _ if self.last_mover_loses => say::loses(),
            [] => say::wins(),
            _ => say::wins_but_loses_if(Text::list(&conditions, say::or())),
        }
    }

    /// The move with this number in the description: `+1`, with the heap's number if there are several.
    pub fn label(&self, choice: usize, binders: &[i64]) -> Text {
        let action = &self.actions[choice];
        let sign = action.sign(binders);
        let sign = Text::new(&sign, sign.replace('*', "×"));
        match action.parts[..] {
            [only] if self.heaps > 1 => say::on_heap(sign, only.heap),
            _ => sign,
        }
    }
}

/// A condition as it is typed. In Russian, which a pupil reads, comparisons of the heaps are put in words.
fn in_plain_words(condition: &str) -> Text {
    let parts: Option<Vec<String>> = condition.split(" && ").map(comparison_in_russian).collect();
    Text::new(condition, parts.map_or_else(|| condition.into(), |parts| parts.join(" и ")))
}

fn comparison_in_russian(comparison: &str) -> Option<String> {
    let (measure, test) = say::MEASURES_IN_RUSSIAN
        .iter()
        .find_map(|(name, words)| Some((words, comparison.strip_prefix(name)?.strip_prefix(' ')?)))?;
    let words: Vec<&str> = test.split(' ').collect();
    let number = |word: &str| word.parse::<u64>().ok();
    let test = match words[..] {
        ["%", "2", "==", "0"] | ["%", "2", "!=", "1"] => say::is_even(),
        ["%", "2", "!=", "0"] | ["%", "2", "==", "1"] => say::is_odd(),
        ["%", divisor, "==", "0"] => say::is_divisible_by(number(divisor)?),
        ["%", divisor, "!=", "0"] => say::is_not_divisible_by(number(divisor)?),
        [">=", least] => say::at_least(number(least)?),
        [">", bound] => say::more_than(number(bound)?),
        ["<=", most] => say::at_most(number(most)?),
        ["<", bound] => say::less_than(number(bound)?),
        _ => return None,
    };
    Some(format!("{measure} {}", test.ru))
}
