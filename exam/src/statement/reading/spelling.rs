//! Conditions and terms as the flags spell them.

use crate::shorthand::heap_names;
use crate::statement::facts::{Condition, Measure, Test};
use foregone_workbench::input::Term;

/// `None` where it is not clear which heaps are meant.
pub fn of_condition(condition: &Condition, heaps: usize) -> Option<String> {
    if condition.tests.iter().any(|test| matches!(test, Test::Goal { .. })) {
        return None;
    }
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
        (Measure::SquaredDistance, 2) => of("(first * first + second * second)"),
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
        Test::Goal { letter, rises, is_strict } => {
            format!("{value}{}{}{letter}", if rises { '>' } else { '<' }, if is_strict { "" } else { "=" })
        }
        Test::Level => "first == second".into(),
    }
}

pub fn of_term(term: Term) -> String {
    term.to_string().replace(' ', "")
}
