//! Writes the description that shorthand stands for.

use super::moves::Rounding;
use super::{Measure, Shorthand, Step};
use crate::args::Whose;
use crate::input::{Ranges, Relation, Term};

/// More positions than this would make a slow `const` table, or one over the limit.
const CONST_POSITIONS: f64 = 3e6;

/// Which positions a description is to hold.
pub struct Domain<'a> {
    pub starts: &'a [Vec<Term>],
    pub ranges: &'a Ranges,
    /// Whether ranges on the fields may stand in for the starts.
    pub may_use_ranges: bool,
    /// The least heap that such ranges must cover, beyond the starts.
    pub from_zero: bool,
    pub grundy: bool,
    /// Names and queries for `answers`, which are asked of the starts.
    pub answers: &'a [(String, String)],
}

impl Domain<'_> {
    /// The least and the greatest heap of any start.
    pub fn extent(&self) -> (i64, i64) {
        let terms = self.starts.iter().flatten();
        let ends = terms.flat_map(|term| {
            [term.value(|name| self.ranges.of(name).0), term.value(|name| self.ranges.of(name).1)]
        });
        let (least, greatest) =
            ends.fold((i128::MAX, 0), |(least, greatest), end| (least.min(end), greatest.max(end)));
        (least.clamp(0, i64::MAX.into()) as i64, greatest.min(i64::MAX.into()) as i64)
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

impl Shorthand {
    /// The description. Without a `domain` it has neither ranges nor starts, and those are given apart.
    pub fn description(&self, domain: Option<&Domain<'_>>) -> String {
        let goal = self.end.map(|end| {
            end.goal
                .value(|name| domain.map_or(1, |domain| domain.ranges.of(name).0))
                .clamp(0, i64::MAX.into())
        });
        let largest = domain.and_then(|domain| self.largest_heap(domain));
        let step_up = |heap: i128| self.steps.iter().map(|step| step.furthest(heap)).fold(heap, i128::max);
        let fits_u32 =
            largest.is_some_and(|largest| step_up(largest).max(goal.unwrap_or(0)) <= u32::MAX.into());
        let (ty, range) =
            (if fits_u32 { "u32" } else { "u64" }, domain.and_then(|domain| self.field_range(domain)));

        let remark = self.end.and_then(|end| end.goal.unknown.map(|name| (name, end.goal))).map(|(name, goal)| {
            format!("// The goal is {goal}. This is for the least {name}; `with_goal` or `--set goal=…` tries others.\n    ")
        });
        let remark = remark.unwrap_or_default();
        let mut clauses = Vec::from_iter(goal.map(|goal| format!("{remark}params(goal: {ty} = {goal})")));
        if let Some(domain) = domain {
            let is_const = largest
                .is_some_and(|largest| self.estimated_positions(largest, range.is_some()) <= CONST_POSITIONS);
            clauses.extend((!is_const).then(|| "runtime_only".into()));
            clauses.extend(domain.grundy.then(|| "grundy".into()));
            clauses.extend(range.is_none().then(|| self.start_clause(domain)));
            let answers =
                domain.answers.iter().map(|(name, query)| format!("{name} = is_start() && {query}"));
            let has_answers = is_const
                && !domain.answers.is_empty()
                && self.end.is_none_or(|end| end.goal.unknown.is_none());
            clauses.extend(
                [list("moves", self.moves())]
                    .into_iter()
                    .chain(self.endings())
                    .chain(has_answers.then(|| list("answers", answers))),
            );
        } else {
            clauses.extend([list("moves", self.moves())].into_iter().chain(self.endings()));
        }

        let attribute = range.map_or(String::new(), |range| format!("    #[range({range})]\n"));
        let heaps: String =
            self.heap_names().iter().map(|heap| format!("{attribute}    pub {heap}: {ty},\n")).collect();
        let history = self.history().iter().map(|name| {
            let whose = if *name == "mine" { "the player to move" } else { "the other player" };
            format!("    /// The code of the last move of {whose}, or 0.\n    pub {name}: i64,\n")
        });
        let (name, summary) =
            (if self.heaps == 1 { "Heap" } else { "Heaps" }, self.in_words(crate::language::Language::En));
        format!(
            "use foregone::game;\n\n{}#[game(\n{})]\n#[derive(Debug, Clone, Copy, PartialEq, Eq)]\npub struct {name} {{\n{heaps}{}}}\n",
            summary.iter().map(|line| format!("/// {line}\n")).collect::<String>(),
            clauses.iter().map(|clause| format!("    {clause},\n")).collect::<String>(),
            history.collect::<String>(),
        )
    }

    /// The fields that remember the last moves.
    fn history(&self) -> &'static [&'static str] {
        match self.no_repeat {
            None => &[],
            Some(Whose::Opponent) => &["theirs"],
            Some(Whose::Own) => &["mine", "theirs"],
        }
    }

    /// No unfinished position has a larger heap. `None` if heaps can grow without end.
    fn largest_heap(&self, domain: &Domain<'_>) -> Option<i128> {
        let (least, greatest) = domain.extent();
        let goal = self.end.map_or(0, |end| end.goal.value(|name| domain.ranges.of(name).1));
        self.is_finite(least).then(|| if self.grows() { goal.max(greatest.into()) } else { greatest.into() })
    }

    fn estimated_positions(&self, largest: i128, is_ranged: bool) -> f64 {
        let share = match self.end {
            Some(end) if !is_ranged && self.grows() && end.measure != Measure::Any => {
                (1..=self.heaps).product::<usize>() as f64 / 2.0
            }
            _ => 1.0,
        };
        (largest as f64).powi(self.heaps as i32) / share
            * ((self.steps.len() + 1) as f64).powi(self.history().len() as i32)
    }

    /// A range for every heap that holds the starts and that no move leaves, if there is one.
    fn field_range(&self, domain: &Domain<'_>) -> Option<String> {
        let (least, greatest) = domain.extent();
        if !domain.may_use_ranges
            || self.no_repeat.is_some()
            || !self.is_finite(if domain.from_zero { 0 } else { least })
        {
            return None;
        }
        let from = i64::from(least > 0 && !domain.from_zero && !self.shrinks());
        Some(match self.end {
            Some(end) if self.grows() && end.relation == Relation::Above => format!("{from}..=goal"),
            Some(_) if self.grows() => format!("{from}..goal"),
            Some(end) if self.heaps == 1 && !domain.from_zero && greatest > end.goal.constant => {
                match end.relation {
                    Relation::AtMost => format!("goal + 1..={greatest}"),
                    Relation::Below => format!("goal..={greatest}"),
                    _ => format!("0..={greatest}"),
                }
            }
            _ => format!("0..={greatest}"),
        })
    }

    fn start_clause(&self, domain: &Domain<'_>) -> String {
        let starts = domain.starts.iter().map(|start| {
            let heaps = self
                .heap_names()
                .iter()
                .zip(start)
                .map(|(name, heap)| format!("{name}: {}", heap.to_string().to_lowercase()));
            let fields: Vec<String> =
                heaps.chain(self.history().iter().map(|name| format!("{name}: 0"))).collect();
            let used =
                domain.ranges.0.iter().filter(|range| start.iter().any(|heap| heap.unknown == Some(range.0)));
            let loops: String = used
                .map(|(name, min, max)| format!(" for {} in {min}..={max}", name.to_lowercase()))
                .collect();
            format!("Self {{ {} }}{loops}", fields.join(", "))
        });
        list("start", starts)
    }

    /// One move for each heap and step, heap by heap.
    fn moves(&self) -> Vec<String> {
        // Adding k has the code k and taking k the code -k, so that overlapping ranges agree.
        let first_free_code = self
            .steps
            .iter()
            .map(|step| if let Step::Add(_, most) = step { most + 1 } else { 1 })
            .max()
            .unwrap_or(1);
        let moves = self.heap_names().iter().flat_map(|heap| {
            self.steps.iter().zip(first_free_code..).map(move |(step, free_code)| {
                let Parts { name, binder, mut guard, change, code } = Parts::of(step, heap, free_code);
                let body = match self.no_repeat {
                    None => change,
                    Some(Whose::Opponent) => format!("{{ {change}; theirs = {code}; }}"),
                    Some(Whose::Own) => format!("{{ {change}; mine = theirs; theirs = {code}; }}"),
                };
                guard.extend(self.history().first().map(|last| format!("{last} != {code}")));
                let guard =
                    if guard.is_empty() { String::new() } else { format!(" if {}", guard.join(" && ")) };
                format!(
                    "{name}{}{binder}{guard} => {body}",
                    if self.heaps == 1 { String::new() } else { capitalised(heap) }
                )
            })
        });
        moves.collect()
    }

    fn endings(&self) -> Vec<String> {
        let (heaps, verdict) =
            (self.heap_names(), if self.last_mover_loses { "LastMoverLoses" } else { "LastMoverWins" });
        let ends = self.end.map(|end| {
            let sign = end.relation.operator();
            let condition = match end.measure {
                Measure::Total => format!("{} {sign} goal", heaps.join(" + ")),
                Measure::Product => format!("{} {sign} goal", heaps.join(" * ")),
                Measure::Any => {
                    heaps.iter().map(|heap| format!("{heap} {sign} goal")).collect::<Vec<_>>().join(" || ")
                }
            };
            let grouped = if condition.contains("||") { format!("({condition})") } else { condition.clone() };
            let overshoot = self
                .lose_above
                .map(|most| format!("{grouped} && {} > {most} => LastMoverLoses", heaps.join(" + ")));
            list("ends", overshoot.into_iter().chain([format!("{condition} => {verdict}")]))
        });
        ends.into_iter()
            .chain(
                (self.last_mover_loses && self.can_be_stuck()).then(|| "stuck(_ => LastMoverLoses)".into()),
            )
            .collect()
    }

    pub(super) fn can_be_stuck(&self) -> bool {
        let finished_below = self
            .end
            .filter(|end| end.goal.unknown.is_none() && (self.heaps == 1 || end.measure == Measure::Any));
        let least_unfinished = finished_below.map_or(0, |end| match end.relation {
            Relation::AtMost => end.goal.constant.saturating_add(1),
            Relation::Below => end.goal.constant,
            _ => 0,
        });
        self.never_stuck_from().is_none_or(|size| size > least_unfinished)
    }
}

/// A clause, on one line if it has one entry.
fn list(clause: &str, entries: impl IntoIterator<Item = String>) -> String {
    match &entries.into_iter().collect::<Vec<_>>()[..] {
        [only] => format!("{clause}({only})"),
        entries => format!(
            "{clause}(\n{}    )",
            entries.iter().map(|entry| format!("        {entry},\n")).collect::<String>()
        ),
    }
}

/// The pieces of one move.
struct Parts {
    name: String,
    binder: String,
    guard: Vec<String>,
    change: String,
    /// What `--no-repeat` remembers.
    code: String,
}

impl Parts {
    fn of(step: &Step, heap: &str, free_code: i64) -> Self {
        match *step {
            Step::Add(least, most) | Step::Take(least, most) => {
                let (verb, sign) = if step.grows() { ("Add", "+") } else { ("Take", "-") };
                let (name, binder, amount) = match least == most {
                    true => (format!("{verb}{least}"), String::new(), least.to_string()),
                    false => (
                        format!("{verb}{least}To{most}"),
                        format!("(amount in {least}..={most})"),
                        "amount".into(),
                    ),
                };
                let guard = Vec::from_iter((!step.grows()).then(|| format!("{heap} >= {amount}")));
                Self {
                    name,
                    binder,
                    guard,
                    change: format!("{heap} {sign}= {amount}"),
                    code: format!("{}{amount}", sign.replace('+', "")),
                }
            }
            Step::Scale { times, over, rounding } => {
                let product = if times == 1 { heap.to_owned() } else { format!("{heap} * {times}") };
                let result = match rounding {
                    _ if over == 1 => product.clone(),
                    Rounding::Up if times == 1 => format!("{heap}.div_ceil({over})"),
                    Rounding::Up => format!("({product}).div_ceil({over})"),
                    Rounding::Down | Rounding::Exact => format!("{product} / {over}"),
                };
                let guard = match (rounding, times) {
                    _ if over == 1 => vec![format!("{heap} > 0")],
                    (Rounding::Exact, _) => vec![format!("{heap} > 0"), format!("{product} % {over} == 0")],
                    (Rounding::Down, 1) => vec![format!("{heap} > 0")],
                    (Rounding::Up, 1) => vec![format!("{heap} > 1")],
                    _ => vec![format!("{result} != {heap}")],
                };
                let (name, change) = match (times, over) {
                    (_, 1) => (format!("Times{times}"), format!("{heap} *= {times}")),
                    (1, _) => (format!("DivideBy{over}{rounding:?}"), format!("{heap} = {result}")),
                    _ => (format!("Times{times}Over{over}{rounding:?}"), format!("{heap} = {result}")),
                };
                Self { name, binder: String::new(), guard, change, code: free_code.to_string() }
            }
        }
    }
}
