//! The rules and the start of a variant, in Russian. Whatever has no wording here is `None`.

use super::numbers::Numbers;
use crate::shorthand::{End, HeapMove, Measure, Rounding, Scale, Shorthand, Step, Target, Whose};
use foregone_workbench::estimate::{Span, literal};
use foregone_workbench::input::{Range, Relation, Term};
use foregone_workbench::{Loaded, Text};
use syn::{BinOp, Expr};

const HEAPS_LIE: [&str; 4] = ["лежит куча", "лежат две кучи", "лежат три кучи", "лежат четыре кучи"];
const IN_HEAP: [&str; 4] = ["в первой куче", "во второй куче", "в третьей куче", "в четвёртой куче"];
const INTO_HEAP: [&str; 4] = ["в первую кучу", "во вторую кучу", "в третью кучу", "в четвёртую кучу"];
const FROM_HEAP: [&str; 4] = ["из первой кучи", "из второй кучи", "из третьей кучи", "из четвёртой кучи"];

/// «1 камень», «2 камня», «5 камней».
fn stones(count: i64) -> String {
    Text::counted(count.unsigned_abs(), [""; 2], ["камень", "камня", "камней"]).ru
}

/// «от 1 до 5 камней», «от 1 до 21 камня».
fn amounts(least: i64, most: i64) -> String {
    if least == most {
        return stones(most);
    }
    format!("от {least} до {}", Text::counted(most.unsigned_abs(), [""; 2], ["камня", "камней", "камней"]).ru)
}

/// «в 2 раза», «в 5 раз», «в 1,5 раза».
fn times(larger: i64, smaller: i64) -> Option<String> {
    let count = Text::counted(larger.unsigned_abs(), [""; 2], ["раз", "раза", "раз"]).ru;
    let decimal = || format!("{} раза", larger as f64 / smaller as f64).replace('.', ",");
    (100 % smaller == 0).then(|| format!("в {}", if smaller == 1 { count } else { decimal() }))
}

/// «a, b или c», with «либо» if the items have commas or choices of their own.
fn either(items: &[String]) -> String {
    match items {
        [_, _, ..] if items.iter().any(|item| item.contains(", ")) => {
            format!("либо {}", items.join(", либо "))
        }
        _ if items.iter().any(|item| item.contains(" или ")) => Text::list(items, Text::of("либо")).ru,
        _ => Text::list(items, Text::of("или")).ru,
    }
}

/// Whether `next` only adds or takes another amount, so that the two may share their words.
fn differs_in_amount(choice: &HeapMove, next: &HeapMove) -> bool {
    let (HeapMove::One(step, target), HeapMove::One(other, same)) = (choice, next) else { return false };
    let is_fixed = |step: &Step| step.amounts().is_some() && !step.has_range();
    is_fixed(step) && is_fixed(other) && step.grows() == other.grows() && target == same
}

pub struct Teller<'a> {
    pub rules: &'a Shorthand,
    pub numbers: &'a Numbers,
}

impl Teller<'_> {
    /// With `counts_losing_move`, a move that loses at once counts as one of the winner's.
    pub fn rules(&self, counts_losing_move: bool) -> Option<String> {
        let rules = self.rules;
        let moves: Vec<String> = rules
            .moves
            .chunk_by(differs_in_amount)
            .map(|alike| self.choices(alike))
            .collect::<Option<_>>()?;
        let mut sentences = vec![
            "Петя и Ваня играют в такую игру.".into(),
            format!("Перед ними {} камней.", HEAPS_LIE.get(rules.heaps - 1)?),
            "Игроки ходят по очереди, начинает Петя.".into(),
            format!("За один ход можно {}.", either(&moves)),
        ];
        sentences.extend(rules.no_repeat.map(|whose| match whose {
            Whose::Own => "Нельзя повторять свой предыдущий ход.".into(),
            Whose::Opponent => "Нельзя повторять ход, который только что сделал соперник.".into(),
        }));
        if let Some(only_to) = &rules.only_to {
            let condition = self.condition(&only_to.text)?;
            sentences.push(format!("Разрешается делать только такие ходы, после которых {condition}."));
        }
        sentences.push(format!("Игра заканчивается, когда {}.", self.ending()?));
        sentences.push(self.verdict(counts_losing_move)?);
        Some(sentences.join(" "))
    }

    /// «добавить в кучу 1, 2 или 5 камней».
    fn choices(&self, alike: &[HeapMove]) -> Option<String> {
        let (last, before) = alike.split_last()?;
        let amount = |choice: &HeapMove| Some(self.numbers.step(choice.steps()[0]).amounts()?.max);
        let words = self.choice(last)?;
        if before.is_empty() {
            return Some(words);
        }
        let amounts: Vec<i128> = alike.iter().map(amount).collect::<Option<_>>()?;
        Some(words.replace(&amount(last)?.to_string(), &Text::list(&amounts, Text::of("или")).ru))
    }

    fn choice(&self, choice: &HeapMove) -> Option<String> {
        match choice {
            HeapMove::One(step, target) => self.step(*step, *target),
            HeapMove::Each(steps) => {
                let parts = steps.iter().enumerate().map(|(heap, &step)| self.step(step, Target::Heap(heap)));
                Some(parts.collect::<Option<Vec<_>>>()?.join(" и одновременно "))
            }
            HeapMove::If(inner, condition) => {
                Some(format!("{}, если {}", self.choice(inner)?, self.condition(condition)?))
            }
        }
    }

    fn step(&self, step: Step, target: Target) -> Option<String> {
        let [into, from, inside] = match target {
            _ if self.rules.heaps == 1 => ["в кучу", "из кучи", "в куче"],
            Target::Any => ["в одну из куч", "из одной из куч", "в одной из куч"],
            Target::Heap(heap) => [*INTO_HEAP.get(heap)?, FROM_HEAP[heap], IN_HEAP[heap]],
            Target::Larger => ["в большую кучу", "из большей кучи", "в большей куче"],
            Target::Smaller => ["в меньшую кучу", "из меньшей кучи", "в меньшей куче"],
        };
        let scale = match self.numbers.step(step) {
            Step::Add(least, most) => return Some(format!("добавить {into} {}", amounts(least, most))),
            Step::Take(least, most) => return Some(format!("убрать {from} {}", amounts(least, most))),
            Step::AddOther => {
                return Some(format!("добавить {into} столько камней, сколько их в другой куче"));
            }
            Step::Scale(scale) => scale.reduced(),
        };
        let Scale { times: up, over, rounding, .. } = scale;
        if rounding == Rounding::Exact && up.abs_diff(over) == 1 && (2..=4).contains(&over) {
            let part = ["половину", "треть", "четверть"][over as usize - 2];
            let divides = if over == 2 { "чётно".into() } else { format!("кратно {over}") };
            let verb =
                if up > over { format!("добавить {into}") } else { format!("убрать {from}") };
            return Some(format!("{verb} {part} имеющихся камней, если их количество {divides}"));
        }
        let change = match up > over {
            true => format!("увеличить количество камней {inside} {}", times(up, over)?),
            false => format!("уменьшить количество камней {inside} {}", times(over, up)?),
        };
        Some(match rounding {
            _ if over == 1 => change,
            Rounding::Down => format!("{change} (с округлением вниз)"),
            Rounding::Up => format!("{change} (с округлением вверх)"),
            Rounding::Exact => format!("{change}, если их количество кратно {over}"),
        })
    }

    fn total(&self) -> &'static str {
        if self.rules.heaps == 1 {
            "количество камней в куче"
        } else {
            "суммарное количество камней в кучах"
        }
    }

    fn ending(&self) -> Option<String> {
        let End { measure, relation, goal } = match (self.rules.end, &self.rules.end_if) {
            (Some(end), None) => self.numbers.end(end),
            (None, Some(end_if)) => return self.condition(&end_if.text),
            (None, None) => return Some("очередной игрок не может сделать ход".into()),
            (Some(_), Some(_)) => return None,
        };
        let subject = match measure {
            Measure::Any if self.rules.heaps > 1 => "количество камней хотя бы в одной из куч",
            Measure::Product if self.rules.heaps > 1 => "произведение количеств камней в кучах",
            _ => self.total(),
        };
        let comparison = match relation {
            Relation::Equal => "равным",
            Relation::AtMost if goal == Term::number(0) => "равным",
            Relation::AtLeast => "не менее",
            Relation::Above => "больше",
            Relation::AtMost => "не более",
            Relation::Below => "меньше",
        };
        Some(format!("{subject} становится {comparison} {goal}"))
    }

    fn verdict(&self, counts_losing_move: bool) -> Option<String> {
        let loses_if = match (self.rules.lose_above, &self.rules.lose_if) {
            (None, None) if self.rules.last_mover_loses => {
                return Some("Проигрывает тот, кто сделал последний ход.".into());
            }
            (None, None) => return Some("Побеждает тот, кто сделал последний ход.".into()),
            (Some(most), None) => format!("{} больше {}", self.total(), self.numbers.size(most)),
            (None, Some(lose_if)) => self.condition(&lose_if.text)?,
            (Some(_), Some(_)) => return None,
        };
        let counting = if counts_losing_move {
            " При этом считается, что соперник сделал свой ход."
        } else {
            ""
        };
        Some(format!(
            "Побеждает тот, кто сделал последний ход. \
             Но если после этого хода {loses_if}, то побеждает его соперник.{counting}"
        ))
    }

    /// A clause, such as «количество камней в куче кратно 3».
    fn condition(&self, text: &str) -> Option<String> {
        let (subject, test) = self.clause(&syn::parse_str(text).ok()?)?;
        Some(format!("{subject} {test}"))
    }

    fn clause(&self, condition: &Expr) -> Option<(String, String)> {
        let Expr::Binary(syn::ExprBinary { left, op, right, .. }) = bare(condition) else { return None };
        if let BinOp::And(_) = op {
            let (subject, test) = self.clause(left)?;
            let (same, more) = self.clause(right)?;
            return (subject == same).then(|| (subject, format!("{test} и {more}")));
        }
        if let (BinOp::Eq(_), 2, Some(_), Some(_)) = (op, self.rules.heaps, self.heap(left), self.heap(right))
        {
            return Some(("камней в кучах".into(), "становится поровну".into()));
        }
        let number = literal(right)? as i64;
        if let Expr::Binary(syn::ExprBinary { left, op: BinOp::Rem(_), right, .. }) = bare(left) {
            let test = match (op, literal(right)?, number) {
                (BinOp::Eq(_), 2, 0) | (BinOp::Ne(_), 2, 1) => "чётно".into(),
                (BinOp::Eq(_), 2, 1) | (BinOp::Ne(_), 2, 0) => "нечётно".into(),
                (BinOp::Eq(_), divisor, 0) => format!("кратно {divisor}"),
                (BinOp::Ne(_), divisor, 0) => format!("не кратно {divisor}"),
                (BinOp::Eq(_), 10, digit) => format!("оканчивается на {digit}"),
                _ => return None,
            };
            return Some((self.subject(left)?, test));
        }
        let comparison = match op {
            BinOp::Ge(_) => "не меньше",
            BinOp::Gt(_) => "больше",
            BinOp::Le(_) => "не больше",
            BinOp::Lt(_) => "меньше",
            BinOp::Eq(_) => "равно",
            BinOp::Ne(_) => "не равно",
            _ => return None,
        };
        Some((self.subject(left)?, format!("{comparison} {}", self.numbers.size(number))))
    }

    fn heap(&self, name: &Expr) -> Option<usize> {
        let Expr::Path(name) = bare(name) else { return None };
        self.rules.heap_names().iter().position(|heap| name.path.is_ident(heap))
    }

    fn subject(&self, value: &Expr) -> Option<String> {
        match bare(value) {
            Expr::Path(name) if name.path.is_ident("stones") => Some("количество камней в куче".into()),
            Expr::Binary(syn::ExprBinary { left, op: BinOp::Add(_), right, .. }) => {
                (self.rules.heaps == 2 && self.heap(left)? != self.heap(right)?).then(|| self.total().into())
            }
            _ => Some(format!("количество камней {}", IN_HEAP.get(self.heap(value)?)?)),
        }
    }

    /// Where play begins in `game`. With `needs_a_limit`, an unknown gets an upper bound even if the goal sets none.
    pub fn start(&self, game: &Loaded, needs_a_limit: bool) -> Option<String> {
        let heaps = game.start.iter().flatten().take(self.rules.heaps);
        let heaps: Vec<Term> = heaps.map(|&heap| self.numbers.start(heap)).collect();
        let held = |heap: &Term| match heap.unknown {
            None => stones(heap.constant),
            Some(_) if heap.constant != 0 => format!("({}) камней", heap.to_string().replace(" * ", "")),
            Some(_) => format!("{} камней", heap.to_string().replace(" * ", "")),
        };
        let mut parts: Vec<String> = match &heaps[..] {
            [only] => vec![format!("в куче {}", held(only))],
            _ => heaps.iter().zip(IN_HEAP).map(|(heap, inside)| format!("{inside} {}", held(heap))).collect(),
        };
        let start = parts.join(", ");
        parts = match (&game.ranges.each[..], self.rules.end.map(|end| self.numbers.end(end))) {
            ([one, other], Some(end))
                if (end.measure, end.relation) == (Measure::Total, Relation::AtLeast) =>
            {
                let total = format!("{} + {} ≤ {}", one.name, other.name, end.goal.constant - 1);
                vec![format!("{} ≥ 1", one.name), format!("{} ≥ 1", other.name), total]
            }
            (ranges, end) => ranges
                .iter()
                .map(|range| self.bounds(range, &heaps, end, needs_a_limit))
                .collect::<Option<_>>()?,
        };
        Some(format!("В начале игры {start}; {}.", parts.join(", ")))
    }

    /// All values of an unknown with which the game is not over before it begins, if it is the only one.
    fn bounds(&self, range: &Range, heaps: &[Term], end: Option<End>, needs_a_limit: bool) -> Option<String> {
        let name = range.name;
        let is_over = |value: i64| {
            let span_of = |letter| if letter == name { Span::between(value, value) } else { Span::from(1) };
            let heaps: Vec<Span> = heaps.iter().map(|heap| heap.span(span_of)).collect();
            end.is_some_and(|end| end.holds(&heaps, end.goal.span(span_of)) == Span::YES)
        };
        // Over or not, the values above some point are all alike. This finds the first of them.
        let far = 1 << 40;
        let (mut low, mut high) = (1, far);
        while low < high {
            let middle = i64::midpoint(low, high);
            if is_over(middle) == is_over(far) { high = middle } else { low = middle + 1 }
        }
        let most = self.numbers.size(range.max);
        let lowest = heaps
            .iter()
            .filter(|heap| heap.unknown == Some(name))
            .map(|heap| 1 - heap.constant)
            .fold(1, i64::max);
        match is_over(far) {
            true => (lowest + 1 < low).then(|| format!("{lowest} ≤ {name} ≤ {}", low - 1)),
            false if needs_a_limit || self.rules.grows() => {
                (low.max(lowest) < most).then(|| format!("{} ≤ {name} ≤ {most}", low.max(lowest)))
            }
            false => Some(format!("{name} ≥ {}", low.max(lowest))),
        }
    }
}

fn bare(expr: &Expr) -> &Expr {
    if let Expr::Paren(inner) = expr { bare(&inner.expr) } else { expr }
}
