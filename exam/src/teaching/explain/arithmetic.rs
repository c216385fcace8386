//! Moves as a teacher writes them: `22 + 1 = 23`, `(7, S · 2)`, and the inequality that ends the game.

use crate::catalogue::teaching as say;
use crate::shorthand::{End, HeapStep, Measure, Scale, Shorthand, Step};
use foregone_workbench::Text;
use foregone_workbench::analysis::Successor;
use foregone_workbench::input::Relation;
use foregone_workbench::session::tuple;

fn signed(amount: i128) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" − {}", -amount),
    }
}

fn as_a_factor(heap: &str) -> String {
    if heap.contains(['+', '−']) { format!("({heap})") } else { heap.into() }
}

/// What `step` from the position `from` makes of `heaps`, with nothing worked out: `7` and `S · 2`.
pub fn after(rules: &Shorthand, heaps: &[String], from: &[i64], step: &Successor) -> Vec<String> {
    let mut written = heaps.to_vec();
    for &HeapStep { heap, step: change } in &rules.actions[step.choice].parts {
        written[heap] = match change {
            Step::Add(..) | Step::Take(..) => {
                heaps[heap].clone() + &signed((step.position[heap] - from[heap]).into())
            }
            Step::AddOther => format!("{} + {}", heaps[heap], heaps[1 - heap]),
            Step::Scale(scale) => match scale.reduced() {
                Scale { times, over: 1, .. } => format!("{} · {times}", as_a_factor(&heaps[heap])),
                Scale { times: 1, over, .. } => format!("{} : {over}", as_a_factor(&heaps[heap])),
                Scale { times, over, .. } => format!("{} · {times}/{over}", as_a_factor(&heaps[heap])),
            },
        };
    }
    written
}

/// The move and its result: `22 + 1 = 23`, or `61 : 3 ≈ 20` where that is rounded.
pub fn worked_out(rules: &Shorthand, from: &[i64], step: &Successor) -> String {
    let heaps: Vec<String> = from[..rules.heaps].iter().map(i64::to_string).collect();
    let is_rounded = rules.actions[step.choice]
        .parts
        .iter()
        .any(|part| matches!(part.step, Step::Scale(scale) if from[part.heap] % scale.reduced().over != 0));
    let sign = if is_rounded { '≈' } else { '=' };
    format!("{} {sign} {}", tuple(&after(rules, &heaps, from, step)), tuple(&step.position[..rules.heaps]))
}

/// What `end` compares with its goal, where the last move has changed the heap numbered `moved`.
pub fn measured(end: &End, heaps: &[i64], moved: usize) -> i128 {
    let sizes = heaps.iter().map(|&heap| i128::from(heap));
    match end.measure {
        Measure::Total => sizes.sum(),
        Measure::Product => sizes.product(),
        Measure::Any => heaps[moved].into(),
    }
}

/// The same of `heaps` as they are written.
pub fn measure(end: &End, heaps: &[String], moved: usize) -> String {
    match end.measure {
        Measure::Product if heaps.len() > 1 => {
            heaps.iter().map(|it| as_a_factor(it)).collect::<Vec<_>>().join(" · ")
        }
        Measure::Total | Measure::Product => heaps.join(" + "),
        Measure::Any => heaps[moved].clone(),
    }
}

/// `2 · S + 7`.
pub fn linear(factor: i128, unknown: char, constant: i128) -> String {
    format!(
        "{}{unknown}{}",
        if factor == 1 { String::new() } else { format!("{factor} · ") },
        signed(constant)
    )
}

/// `2 · S + 7 ≥ 77`.
pub fn compared(measure: &str, end: &End) -> Text {
    let sign = match end.relation {
        Relation::AtLeast => "≥",
        Relation::AtMost => "≤",
        other => other.operator(),
    };
    let condition = format!("{measure} {sign} {}", end.goal);
    if measure.contains([':', '/']) { say::once_rounded(condition) } else { Text::of(condition) }
}

/// The sum that finds where `factor · S + constant` equals `goal`: `(77 − 7) : 2 = 35`.
pub fn solved(factor: i128, constant: i128, goal: i64) -> Option<Text> {
    let left = i128::from(goal) - constant;
    let difference = format!("{goal}{}", signed(-constant));
    let sum = match (factor, constant) {
        _ if left < 0 => return None,
        (..=0, _) | (1, 0) => return None,
        (1, _) => difference,
        _ => format!("{} : {factor}", as_a_factor(&difference)),
    };
    let hundredths = (left * 200 / factor + 1) / 2;
    let sign = if left * 100 % factor == 0 { '=' } else { '≈' };
    let decimal = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    let sum = format!("{sum} {sign} {}", decimal.trim_end_matches('0').trim_end_matches('.'));
    Some(Text::new(&sum, sum.replace('.', ",")))
}
