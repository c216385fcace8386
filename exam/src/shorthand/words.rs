//! The rules in words. The Russian is that of the exam, so a variant is told in it and can be read back.

use super::moves::{HeapMove, Target};
use super::step::{Rounding, Scale, Spelling, Step};
use super::{End, Measure, Shorthand};
use crate::Whose;
use crate::catalogue as say;
use foregone_workbench::estimate::literal;
use foregone_workbench::input::{Relation, Term};
use foregone_workbench::text::Text;
use quote::ToTokens;
use syn::{BinOp, Expr, ExprBinary};

/// A heap in Russian: into it, out of it and in it.
fn places(target: Target, heaps: usize) -> [String; 3] {
    let inside = match target {
        _ if heaps == 1 => "в куче".into(),
        Target::Any => return ["в одну из куч", "из одной из куч", "в одной из куч"].map(String::from),
        Target::Heap(heap) => say::in_nth_heap(heap).ru,
        Target::Larger => "в большей куче".into(),
        Target::Smaller => "в меньшей куче".into(),
    };
    let into =
        inside.replace("ой ", "ую ").replace("ьей ", "ью ").replace("шей ", "шую ").replace("куче", "кучу");
    let from = inside.split_once(' ').map(|(_, heap)| format!("из {}", heap.replace("куче", "кучи")));
    [into, from.unwrap_or_default(), inside]
}

impl Scale {
    fn in_words(&self, [into, from, inside]: &[String; 3]) -> Text {
        let Self { times, over, .. } = self.reduced();
        if times == 0 {
            return Text::new(say::multiply_by("", 0).en, say::take(from, "все камни").ru);
        }
        let larger = times.max(over);
        let smaller = times.min(over);
        let ratio = match smaller {
            1 => Text::counted(larger.unsigned_abs(), [""; 2], ["раз", "раза", "раз"]).ru,
            _ if 100 % smaller == 0 => format!("{} раза", larger as f64 / smaller as f64).replace('.', ","),
            _ => format!("{larger}/{smaller} раза"),
        };
        let typed = if self.spelling == Spelling::Divisor { say::divide_by } else { say::multiply_by };
        let meant = if times < over { say::divide_by } else { say::multiply_by };
        let mut step = Text::new(typed(inside, self.number()).en, meant(inside, ratio).ru);
        if self.rounding == Rounding::Exact && larger - smaller == 1 && (2..=4).contains(&over) {
            let part = format!("{} имеющихся камней", ["половину", "треть", "четверть"][over as usize - 2]);
            step.ru = if times > over { say::add(into, part) } else { say::take(from, part) }.ru;
        }
        match self.rounding {
            _ if over == 1 => step,
            Rounding::Down => say::rounding_down(step),
            Rounding::Up => say::rounding_up(step),
            Rounding::Exact => say::only_if_whole(step, remainder(over.unsigned_abs(), 0, true)),
        }
    }
}

impl Shorthand {
    /// A sentence or two for each rule.
    pub(crate) fn rules_in_words(&self) -> Vec<Text> {
        let mut lines = vec![self.moves_in_words()];
        lines.extend(self.only_to.as_ref().map(|only_to| say::only_to(condition_in_words(&only_to.text))));
        lines.extend(self.no_repeat.map(|whose| match whose {
            Whose::Own => say::no_repeat_of_own(),
            Whose::Opponent => say::no_repeat_of_opponents(),
        }));
        let ends = self.end.iter().map(|end| self.end_in_words(end));
        let ends: Vec<Text> =
            ends.chain(self.end_if.iter().map(|end| condition_in_words(&end.text))).collect();
        lines.push(match ends[..] {
            [] => self.stuck_in_words(),
            _ => say::play_ends_when(Text::list(&ends, say::or_when()), self.last_movers_result()),
        });
        lines
    }

    /// The same, with what a task would leave unsaid.
    pub fn in_words(&self) -> Vec<Text> {
        let mut lines = self.rules_in_words();
        if self.actions.iter().any(|action| matches!(action.target, Target::Larger | Target::Smaller)) {
            lines.insert(1, say::of_equal_heaps());
        }
        if (self.end.is_some() || self.end_if.is_some()) && self.can_be_stuck() {
            lines.push(self.stuck_in_words());
        }
        lines
    }

    fn moves_in_words(&self) -> Text {
        let is_mixed = self.heaps > 1
            && !self.moves.iter().all(|choice| matches!(choice.bare(), HeapMove::One(_, Target::Any)));
        let each: Vec<Text> = self.moves.iter().map(|choice| self.move_in_words(choice, is_mixed)).collect();
        let english = if is_mixed { Text::join(&each, "; ") } else { Text::list(&each, say::or()) };
        let moves = Text::new(english.en, self.moves_in_russian());
        match self.heaps {
            1 => say::one_heap_moves(moves),
            heaps if is_mixed => say::mixed_moves(say::so_many_heaps(heaps), moves),
            heaps => say::any_heap_moves(say::so_many_heaps(heaps), moves),
        }
    }

    /// «Добавить в кучу 1 или 3 камня либо увеличить…».
    fn moves_in_russian(&self) -> String {
        let amount = |choice: &HeapMove| match *choice {
            HeapMove::One(step @ (Step::Add(least, most) | Step::Take(least, most)), target)
                if least == most =>
            {
                Some((most, (step.grows(), target)))
            }
            _ => None,
        };
        let are_alike =
            |one: &HeapMove, next: &HeapMove| amount(one).zip(amount(next)).is_some_and(|(a, b)| a.1 == b.1);
        let told = self.moves.chunk_by(are_alike).map(|alike| {
            let amounts: Vec<i64> = alike.iter().filter_map(|choice| Some(amount(choice)?.0)).collect();
            let last = self.move_in_words(&alike[alike.len() - 1], false).ru;
            let all = Text::list(&amounts, say::or()).ru;
            amounts.last().map_or(last.clone(), |own| last.replace(&own.to_string(), &all))
        });
        let told: Vec<String> = told.collect();
        if told.iter().any(|it| it.contains(" одновременно ")) {
            return format!("либо {}", told.join(", либо "));
        }
        Text::list(&told, Text::of(if told.iter().any(|it| it.contains(" или ")) { "либо" } else { "или" }))
            .ru
    }

    /// With `names_any`, a move on any heap says so in English too.
    fn move_in_words(&self, choice: &HeapMove, names_any: bool) -> Text {
        let (step, target) = match choice {
            HeapMove::One(step, target) => (*step, *target),
            HeapMove::If(inner, condition) => {
                return say::only_if(self.move_in_words(inner, names_any), condition_in_words(condition));
            }
            HeapMove::Each(steps) => {
                let part = |(heap, &step)| self.move_in_words(&HeapMove::One(step, Target::Heap(heap)), true);
                let parts: Vec<Text> = steps.iter().enumerate().map(part).collect();
                return say::at_once(Text::list(&parts, say::and_at_once()));
            }
        };
        let place = match target {
            Target::Any if names_any => "in any one heap ".into(),
            Target::Any => String::new(),
            Target::Heap(heap) => say::in_nth_heap(heap).en + " ",
            Target::Larger => "in the larger heap ".into(),
            Target::Smaller => "in the smaller heap ".into(),
        };
        let amounts = |least, most: i64| {
            let genitive = Text::counted(most.unsigned_abs(), [""; 2], ["камня", "камней", "камней"]).ru;
            if least == most {
                say::stones(most)
            } else {
                say::from_to(least, Text::new(most.to_string(), genitive))
            }
        };
        let places = places(target, self.heaps);
        Text::new(place, "").then(match step {
            Step::Add(least, most) => say::add(&places[0], amounts(least, most)),
            Step::Take(least, most) => say::take(&places[1], amounts(least, most)),
            Step::AddOther => say::add(&places[0], say::as_in_the_other()),
            Step::Scale(scale) => scale.in_words(&places),
        })
    }

    fn measure_in_words(&self, measure: Measure) -> Text {
        let expression = match measure {
            _ if self.heaps == 1 => "stones",
            Measure::Total => "first+second",
            Measure::Any => "any",
            Measure::Product => "first*second",
        };
        say::measure(expression).unwrap_or_default()
    }

    fn end_in_words(&self, &End { measure, relation, goal }: &End) -> Text {
        let size = match relation {
            Relation::Equal if goal == Term::number(0) || self.only_to.is_some() => say::just(goal),
            Relation::Equal => say::exactly(goal),
            Relation::AtMost if goal == Term::number(0) => say::just(goal),
            Relation::AtLeast => say::at_least(goal),
            Relation::Above => say::more_than(goal),
            Relation::AtMost => say::at_most(goal),
            Relation::Below => say::less_than(goal),
        };
        say::becomes(self.measure_in_words(measure), size)
    }

    fn last_movers_result(&self) -> Text {
        let above =
            self.lose_above.map(|most| say::is(self.measure_in_words(Measure::Total), say::more_than(most)));
        let conditions: Vec<Text> =
            above.into_iter().chain(self.lose_if.iter().map(|it| condition_in_words(&it.text))).collect();
        match conditions[..] {
            _ if self.last_mover_loses => say::loses(),
            [] => say::wins(),
            _ => say::wins_but_loses_if(Text::list(&conditions, say::or())),
        }
    }

    fn stuck_in_words(&self) -> Text {
        match &self.lose_if {
            Some(condition) => say::stuck_loses_unless(condition_in_words(&condition.text)),
            None => say::stuck_player(if self.last_mover_loses { say::wins() } else { say::loses() }),
        }
    }
}

/// A condition in words, or as it is typed if it has none.
pub fn condition_in_words(typed: &str) -> Text {
    let clause = syn::parse_str(typed).ok().and_then(|condition| clause(&condition));
    clause.map_or_else(|| Text::of(typed), sentence)
}

/// What is measured, unless it is not one thing, and what is said of it.
type Clause = (Option<Text>, Text);

fn sentence((measure, test): Clause) -> Text {
    measure.map_or(test.clone(), |measure| say::is(measure, test))
}

fn clause(condition: &Expr) -> Option<Clause> {
    let Expr::Binary(ExprBinary { left, op, right, .. }) = bare(condition) else { return None };
    let spelled = |expr| bare(expr).to_token_stream().to_string().replace(' ', "");
    let measure = |expr| say::measure(&spelled(expr));
    if let BinOp::And(_) | BinOp::Or(_) = op {
        let one = clause(left)?;
        let value = spelled(left).strip_suffix(">1").map(String::from);
        if value.is_some_and(|value| spelled(right) == format!("(2..{value}).all(|d|{value}%d!=0)")) {
            return Some((one.0, say::prime()));
        }
        // Words have no brackets, so «и» and «или» are not mixed.
        let (joint, rival) = if let BinOp::And(_) = op { (say::and(), "||") } else { (say::or(), "&&") };
        let other = clause(right).filter(|_| !spelled(condition).contains(rival))?;
        return Some(match one.0.is_some() && one.0 == other.0 {
            true => (one.0, Text::list(&[one.1, other.1], joint)),
            false => (None, Text::list(&[sentence(one), sentence(other)], joint)),
        });
    }
    if spelled(condition) == "first==second" {
        return Some((None, say::heaps_are_level()));
    }
    let number = literal(right)?;
    let test = match (op, bare(left)) {
        (BinOp::Eq(_) | BinOp::Ne(_), Expr::Binary(ExprBinary { left, op: BinOp::Rem(_), right, .. })) => {
            return Some((
                Some(measure(left)?),
                remainder(literal(right)?, number, matches!(op, BinOp::Eq(_))),
            ));
        }
        (BinOp::Ge(_), _) => say::at_least(number),
        (BinOp::Gt(_), _) => say::more_than(number),
        (BinOp::Le(_), _) => say::at_most(number),
        (BinOp::Lt(_), _) => say::less_than(number),
        (BinOp::Eq(_), _) => say::equal_to(number),
        (BinOp::Ne(_), _) => say::not(say::equal_to(number)),
        _ => return None,
    };
    Some((Some(measure(left)?), test))
}

fn remainder(divisor: u64, remainder: u64, is_wanted: bool) -> Text {
    let test = match (divisor, remainder) {
        (2, 0 | 1) => return if is_wanted == (remainder == 0) { say::even() } else { say::odd() },
        (_, 0) => say::multiple_of(divisor),
        (10, _) => say::ends_in(remainder),
        _ => say::leaves(divisor, remainder),
    };
    if is_wanted { test } else { say::not(test) }
}

fn bare(expr: &Expr) -> &Expr {
    if let Expr::Paren(inner) = expr { bare(&inner.expr) } else { expr }
}
