//! Writes the description that shorthand stands for.

mod moves;

use super::{Measure, Shorthand};
use crate::Whose;
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{Condition, Range, Ranges, Relation, Term};

/// More positions than this would make a slow `const` table, or one over the limit.
const CONST_POSITIONS: f64 = 3e6;

/// Which positions a description is to hold.
pub struct Domain<'a> {
    pub starts: &'a [Vec<Term>],
    pub ranges: &'a Ranges,
    /// Whether ranges on the fields may stand in for the starts.
    pub may_use_ranges: bool,
    /// Whether it is for Grundy values, which begin with the empty heap.
    pub grundy: bool,
    /// The entries of `answers`.
    pub answers: &'a [String],
}

impl Domain<'_> {
    /// The least and the greatest heap of any start.
    pub fn extent(&self) -> Span {
        let heaps = self.starts.iter().flatten().map(|term| term.span(|name| self.ranges.span(name)));
        heaps.reduce(Span::hull).unwrap_or(Span::only(0))
    }

    /// The least heap of any start.
    pub fn least(&self) -> i64 {
        self.extent().min.clamp(0, i64::MAX.into()) as i64
    }
}

impl Shorthand {
    /// The description. Without a `domain` it has neither ranges nor starts, and those are given apart.
    pub fn description(&self, domain: Option<&Domain<'_>>) -> String {
        let least_goal = self.end.map(|end| {
            end.goal
                .value(|name| domain.map_or(1, |domain| domain.ranges.of(name).min))
                .clamp(0, i64::MAX.into())
        });
        let largest = domain.and_then(|domain| self.largest_heap(domain));
        let fits_u32 = largest.is_some_and(|largest| {
            self.after_a_move(largest).max(least_goal.unwrap_or(0)) <= u32::MAX.into()
        });
        let ty = if fits_u32 { "u32" } else { "u64" };
        let range = domain.and_then(|domain| self.field_range(domain));
        let is_const = largest
            .is_some_and(|largest| self.estimated_positions(largest, range.is_some()) <= CONST_POSITIONS);

        let mut clauses =
            Vec::from_iter(least_goal.map(|goal| format!("{}params(goal: {ty} = {goal})", self.remark())));
        if let Some(domain) = domain {
            clauses.extend((!is_const).then(|| "runtime_only".into()));
            clauses.extend(domain.grundy.then(|| "grundy".into()));
            clauses.extend(range.is_none().then(|| self.start_clause(domain)));
        }
        clauses.extend(self.helpers());
        clauses.push(list("moves", self.move_entries()));
        clauses.extend(self.ends());
        clauses.extend(self.stuck());
        let has_known_goal = self.end.is_none_or(|end| end.goal.unknown.is_none());
        if let Some(domain) = domain.filter(|domain| is_const && has_known_goal && !domain.answers.is_empty())
        {
            clauses.push(list("answers", domain.answers.iter().cloned()));
        }

        let attribute = range.map_or(String::new(), |range| format!("    #[range({range})]\n"));
        let heaps = self.heap_names().iter().map(|heap| format!("{attribute}    pub {heap}: {ty},\n"));
        let history = self.history().iter().map(|name| {
            let whose = if *name == "mine" { "the player to move" } else { "the other player" };
            format!("    /// The code of the last move of {whose}, or 0.\n    pub {name}: i64,\n")
        });
        format!(
            "use foregone::game;\n\n{}#[game(\n{})]\n#[derive(Debug, Clone, Copy, PartialEq, Eq)]\npub struct {} {{\n{}}}\n",
            self.in_words().iter().map(|line| format!("/// {}\n", line.en)).collect::<String>(),
            clauses.iter().map(|clause| format!("    {clause},\n")).collect::<String>(),
            if self.heaps == 1 { "Heap" } else { "Heaps" },
            heaps.chain(history).collect::<String>(),
        )
    }

    /// What stands above `params` if the goal is unknown.
    fn remark(&self) -> String {
        let Some(goal @ Term { unknown: Some(name), .. }) = self.end.map(|end| end.goal) else {
            return String::new();
        };
        format!(
            "// The goal is {goal}. This is for the least {name}; `with_goal` or `--set goal=…` tries others.\n    "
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
        let cap = match self.grows() {
            false => 0,
            true if self.is_capped(domain.least()) => self.goal(|name| domain.ranges.span(name)).max,
            true => self.cap_by_expressions()?.into(),
        };
        Some(cap.max(domain.extent().max))
    }

    /// The largest heap that a move can make of those up to `largest`.
    fn after_a_move(&self, largest: i128) -> i128 {
        let heap = Span { min: 0, max: largest };
        let results =
            self.steps().map(|step| step.change(heap, heap, step.amounts().unwrap_or(heap)).result.max);
        results.fold(largest, i128::max)
    }

    fn estimated_positions(&self, largest: i128, is_ranged: bool) -> f64 {
        let share = match self.end {
            Some(end) if !is_ranged && self.grows() && end.measure != Measure::Any => {
                (1..=self.heaps).product::<usize>() as f64 / 2.0
            }
            _ => 1.0,
        };
        (largest as f64).powi(self.heaps as i32) / share
            * ((self.moves.len() + 1) as f64).powi(self.history().len() as i32)
    }

    /// A range for every heap that holds the starts and that no move leaves, if there is one.
    pub fn field_range(&self, domain: &Domain<'_>) -> Option<String> {
        let least = if domain.grundy { 0 } else { domain.least() };
        if !domain.may_use_ranges || self.no_repeat.is_some() || !self.is_finite(least) {
            return None;
        }
        let largest = self.largest_heap(domain)?.min(i64::MAX.into());
        let from = i64::from(least > 0 && !self.shrinks());
        let is_capped = self.grows() && self.is_capped(least);
        let falls_to_the_end =
            |goal: i64| !self.grows() && self.heaps == 1 && !domain.grundy && largest > goal.into();
        Some(match self.end.map(|end| (end.relation, end.goal.constant)) {
            Some((Relation::Above, _)) if is_capped => format!("{from}..=goal"),
            Some(_) if is_capped => format!("{from}..goal"),
            Some((Relation::AtMost, goal)) if falls_to_the_end(goal) => format!("goal + 1..={largest}"),
            Some((Relation::Below, goal)) if falls_to_the_end(goal) => format!("goal..={largest}"),
            _ => format!("{from}..={largest}"),
        })
    }

    fn start_clause(&self, domain: &Domain<'_>) -> String {
        let starts = domain.starts.iter().map(|start| {
            let heaps = self.heap_names().iter().zip(start);
            let heaps = heaps.map(|(name, heap)| format!("{name}: {}", heap.to_string().to_lowercase()));
            let fields: Vec<String> =
                heaps.chain(self.history().iter().map(|name| format!("{name}: 0"))).collect();
            format!("Self {{ {} }}{}", fields.join(", "), loops(start, domain.ranges))
        });
        list("start", starts)
    }

    fn helpers(&self) -> Option<String> {
        let condition = &self.only_to.as_ref()?.text;
        let heaps: Vec<String> = self.heap_names().iter().map(|heap| format!("{heap}: i64")).collect();
        Some(format!("helpers(fn {}({}) -> bool {{ {condition} }})", moves::MAY_REACH, heaps.join(", ")))
    }

    fn ends(&self) -> Option<String> {
        let heaps = self.heap_names();
        let total = heaps.join(" + ");
        let mut ends = self.end.map_or(Vec::new(), |end| end.conditions(heaps));
        let is_simple = ends.len() == 1 && self.end_if.is_none();
        let group =
            |condition: &str| if self.end.is_some() { format!("({condition})") } else { condition.into() };
        ends.extend(self.end_if.as_ref().map(|condition| group(&condition.text)));
        let is_ended = (!ends.is_empty()).then(|| ends.join(" || "))?;
        let grouped = if is_simple { is_ended.clone() } else { format!("({is_ended})") };

        let above = self.lose_above.map(|most| format!("{total} > {most}"));
        let losing =
            above.into_iter().chain(self.lose_if.iter().map(|condition| format!("({})", condition.text)));
        let verdict = if self.last_mover_loses { "LastMoverLoses" } else { "LastMoverWins" };
        let arms = losing.map(|condition| format!("{grouped} && {condition} => LastMoverLoses"));
        Some(list("ends", arms.chain([format!("{is_ended} => {verdict}")])))
    }

    fn stuck(&self) -> Option<String> {
        let condition = self.lose_if.as_ref().map(|condition| condition.text.as_str());
        let condition = condition.or(self.last_mover_loses.then_some("_"))?;
        self.can_be_stuck().then(|| format!("stuck({condition} => LastMoverLoses)"))
    }
}

/// The `for`s of a start. The last one keeps only the combinations that meet the conditions.
fn loops(start: &[Term], ranges: &Ranges) -> String {
    let is_used = |range: &&Range| start.iter().any(|heap| heap.unknown == Some(range.name));
    let used: Vec<&Range> = ranges.each.iter().filter(is_used).collect();
    let conditions: Vec<String> = ranges.conditions.iter().map(Condition::code).collect();
    let loops = used.iter().zip(1..).map(|(Range { name, min, max }, number)| {
        let name = name.to_lowercase();
        if number == ranges.each.len() && !conditions.is_empty() {
            format!(" for {name} in ({min}..={max}).filter(|{name}| {})", conditions.join(" && "))
        } else {
            format!(" for {name} in {min}..={max}")
        }
    });
    loops.collect()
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
