//! Moves, conditions and terms as the flags spell them.

use crate::catalogue::statement as say;
use crate::statement::facts::{Change, Condition, Measure, Move, Rounding, Target, Term, Test};
use foregone_workbench::Text;

const HEAPS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub fn heap_names(heaps: usize) -> &'static [&'static str] {
    if heaps == 1 { &["stones"] } else { &HEAPS[..heaps.min(HEAPS.len())] }
}

pub fn grows(change: Change) -> bool {
    match change {
        Change::Add { .. } | Change::AddOther => true,
        Change::Take { .. } => false,
        Change::Scale { times, over, .. } => times > over,
    }
}

/// `usual` is for a division that has no rounding of its own.
pub fn of_move(listed: &Move, heaps: usize, usual: Rounding) -> Result<String, Text> {
    let changes: Vec<String> = listed.0.iter().map(|part| of_change(part.change, usual)).collect();
    match (listed.0[0].target, &changes[..]) {
        (Target::Unsaid | Target::Any, [change]) => Ok(change.clone()),
        (Target::Heap(heap), [change]) if heaps > 1 && heap < heaps.min(3) => {
            Ok(format!("{change}@{}", HEAPS[heap]))
        }
        (Target::Larger, [change]) if heaps == 2 => Ok(format!("{change}@larger")),
        (Target::Smaller, [change]) if heaps == 2 => Ok(format!("{change}@smaller")),
        (Target::Each, [change]) if heaps > 1 => Ok(vec![change.as_str(); heaps].join("&")),
        (_, [_, _]) if heaps == 2 => Ok(changes.join("&")),
        _ => Err(say::which_heap()),
    }
}

/// A change with no word of its rounding.
pub fn spelled_change(change: Change) -> String {
    of_change(change, Rounding::Down)
}

fn of_change(change: Change, usual: Rounding) -> String {
    let amounts =
        |least: i64, most: i64| if least == most { least.to_string() } else { format!("{least}..{most}") };
    match change {
        Change::Add { least, most } => format!("+{}", amounts(least, most)),
        Change::Take { least, most } => format!("-{}", amounts(least, most)),
        Change::AddOther => "+other".into(),
        Change::Scale { times, over: 1, .. } => format!("*{times}"),
        Change::Scale { times, over, rounding, .. } => match (times, rounding.unwrap_or(usual)) {
            (1, Rounding::Down) => format!("/{over}"),
            (1, Rounding::Up) => format!("/{over}up"),
            (1, Rounding::Exact) => format!("/{over}exact"),
            (_, Rounding::Down) => format!("*{times}/{over}down"),
            (_, Rounding::Up) => format!("*{times}/{over}up"),
            (_, Rounding::Exact) => format!("*{times}/{over}"),
        },
    }
}

/// `None` where it is not clear which heaps are meant.
pub fn of_condition(condition: &Condition, heaps: usize) -> Option<String> {
    let names = heap_names(heaps);
    let of = |value: &str| {
        condition.tests.iter().map(|test| of_test(*test, value)).collect::<Vec<_>>().join(" && ")
    };
    let of_each = || names.iter().map(|name| of(name)).collect::<Vec<_>>();
    if condition.tests == [Test::Level] {
        return (heaps == 2).then(|| "first == second".into());
    }
    Some(match (condition.measure, heaps) {
        (Measure::Unsaid | Measure::Total, 1) => of(names[0]),
        (Measure::Total, _) => of(&format!("({})", names.join(" + "))),
        (Measure::Product, 2..) => of(&format!("({})", names.join(" * "))),
        (Measure::Any, 2..) => format!("({})", of_each().join(" || ")),
        (Measure::Each, 2..) => of_each().join(" && "),
        (Measure::Difference, 2) => of("first.abs_diff(second)"),
        (Measure::Larger, 2) => of("first.max(second)"),
        (Measure::Smaller, 2) => of("first.min(second)"),
        (Measure::Heap(heap), 2..) => of(names.get(heap)?),
        _ => return None,
    })
}

pub fn of_test(test: Test, value: &str) -> String {
    match test {
        Test::AtLeast(least) => format!("{value} >= {least}"),
        Test::AtMost(most) => format!("{value} <= {most}"),
        Test::Exactly(number) => format!("{value} == {number}"),
        Test::Not(number) => format!("{value} != {number}"),
        Test::Remainder { divisor, remainder, is_wanted } => {
            format!("{value} % {divisor} {} {remainder}", if is_wanted { "==" } else { "!=" })
        }
        Test::Prime => format!("{value} > 1 && (2..{value}).all(|d| {value} % d != 0)"),
        Test::Level => "first == second".into(),
    }
}

pub fn of_term(term: Term) -> String {
    let Some(letter) = term.letter else { return term.constant.to_string() };
    let factor = if term.factor == 1 { String::new() } else { format!("{}*", term.factor) };
    let constant = if term.constant == 0 { String::new() } else { format!("{:+}", term.constant) };
    format!("{factor}{letter}{constant}")
}
