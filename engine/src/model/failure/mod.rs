//! What went wrong while solving, with its witness, and the sentence that says so.

mod asymmetry;
mod error;
mod search;
mod totals;

pub use asymmetry::Asymmetry;
pub(crate) use asymmetry::Difference;
pub use error::{SolveError, SolveErrorKind};
pub use search::{SearchProblem, Stop};
pub use totals::ValueProblem;

use crate::model::arithmetic::{Fault, Operator};
use crate::model::interval::Interval;
use crate::model::layout::{Layout, Style};
use crate::model::schema::{Schema, name_or_number};
use crate::support::lists::mapped;
use crate::support::memory::OutOfMemory;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use error::SolveErrorKind as Kind;

/// A problem and where it arose. Boxed, so that hot loops return it in a register.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure(pub Box<Witness>);

/// The contents of a [`Failure`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Witness {
    pub problem: Problem,
    /// The position that was being judged or moved from.
    pub from: Option<Vec<i64>>,
    /// The move that was being made, with its binders if they were all bound.
    pub choice: Option<(usize, Vec<i64>)>,
    /// That move as it displays, if it is `native` and so has no binders in slots.
    pub displayed: Option<String>,
    /// The values that the move's `chance` binders had drawn.
    pub drawn: Vec<i64>,
    /// The entry of the `start` clause that was being made.
    pub start: Option<usize>,
    /// The result of that move or entry.
    pub reached: Option<Vec<i64>>,
}

/// What can go wrong while solving.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    Fault(Fault),
    /// A value of the position reached does not fit its field's type.
    Misfit,
    /// This slot of the unfinished position reached lies outside its range.
    OutOfRange(usize, Interval),
    IllegalStart,
    /// A referee was given an illegal position.
    IllegalPosition,
    /// The range of this field has no value.
    EmptyRange(usize, Interval),
    /// The range of this field goes beyond its type.
    RangeBeyondType(usize, Interval),
    EmptyTable,
    /// The ranges multiply to `count`, which is `None` if even a `u128` cannot hold it.
    TooManyCombinations {
        count: Option<u128>,
        limit: u64,
        widest: usize,
    },
    TooManyReached {
        limit: u64,
    },
    /// Retrograde analysis numbers positions with 31 bits.
    TooManyForCycles,
    /// A distance exceeds `u32::MAX`.
    TooLong,
    OutOfMemory,
    /// A fast path stopped on purpose. It never reaches a user.
    GaveUp(GiveUp),
    /// These positions lead each to the next, and the last to the first.
    Cycle(Vec<Vec<i64>>),
    Asymmetry(Box<Asymmetry>),
    /// The game has no table of the kind asked for, for this reason.
    Unsupported(&'static str),
    Value(ValueProblem),
    Search(SearchProblem),
}

/// Why a fast path leaves a game to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GiveUp {
    /// The game is not of the kind that the path is for.
    OtherKind,
    /// The path would take more time or memory than it saves.
    TooCostly,
    /// The rules have a mistake or pass a limit, which the plain order will find and word.
    Mistake,
}

/// How to raise each limit, which depends on who is solving.
#[derive(Debug, Clone, Copy)]
pub struct Advice {
    pub positions: &'static str,
    pub steps: &'static str,
    /// How to ask about one position of a game that is too large.
    pub search: &'static str,
    /// The same where there can be no search.
    pub solve_from: &'static str,
}

impl Advice {
    /// For emitted code, which counts no steps.
    pub const RUN_TIME: Self = Self {
        positions: "raise the limit with `Solver::max_positions`",
        steps: "",
        search: "search it with `Search`, or solve what it reaches with `Solver::solve_from`",
        solve_from: "solve what it reaches with `Solver::solve_from` or its kin",
    };

    /// The end of a sentence about a game that is too large, which says what can be done for one position.
    pub fn for_one_position(self, schema: &Schema) -> String {
        let way = if schema.can_be_searched() { self.search } else { self.solve_from };
        if way.is_empty() { String::new() } else { format!("; for one position, {way}") }
    }
}

impl From<Problem> for Failure {
    #[cold]
    fn from(problem: Problem) -> Self {
        Self(Box::new(Witness {
            problem,
            from: None,
            choice: None,
            displayed: None,
            drawn: Vec::new(),
            start: None,
            reached: None,
        }))
    }
}

impl From<GiveUp> for Failure {
    #[cold]
    fn from(reason: GiveUp) -> Self {
        Problem::GaveUp(reason).into()
    }
}

impl From<OutOfMemory> for Failure {
    #[cold]
    fn from(_: OutOfMemory) -> Self {
        Problem::OutOfMemory.into()
    }
}

impl From<Fault> for Failure {
    #[cold]
    fn from(fault: Fault) -> Self {
        Problem::Fault(fault).into()
    }
}

impl Failure {
    /// Notes the position that was being judged or moved from.
    #[cold]
    pub fn at(mut self, position: &[i64]) -> Self {
        self.0.from.get_or_insert_with(|| position.into());
        self
    }

    /// Notes the move that was being made.
    #[cold]
    pub fn during(mut self, choice: usize, binders: &[i64]) -> Self {
        self.0.choice.get_or_insert_with(|| (choice, binders.into()));
        self
    }

    /// Notes the values that the move had drawn.
    #[cold]
    pub fn drawing(mut self, values: &[i64]) -> Self {
        self.0.drawn = values.into();
        self
    }

    /// Notes the entry of `start` that was being made.
    #[cold]
    pub fn starting(mut self, entry: usize) -> Self {
        self.0.start = Some(entry);
        self
    }

    /// Notes the result of the move or start.
    #[cold]
    pub fn reaching(mut self, position: &[i64]) -> Self {
        self.0.reached = Some(position.into());
        self
    }

    /// Whether a fast path only left the game to the next.
    pub fn is_give_up(&self) -> bool {
        matches!(self.0.problem, Problem::GaveUp(_))
    }

    /// Whether the solver ran out of something, as opposed to meeting a mistake in the rules.
    pub fn is_exhaustion(&self) -> bool {
        matches!(
            self.0.problem,
            Problem::OutOfMemory | Problem::TooLong | Problem::Fault(Fault::StepLimit(_))
        )
    }

    /// Whether the game has only proved too large for a table.
    pub fn is_too_large(&self) -> bool {
        self.is_exhaustion()
            || matches!(
                self.0.problem,
                Problem::TooManyCombinations { .. }
                    | Problem::TooManyReached { .. }
                    | Problem::TooManyForCycles
            )
    }

    /// The error that users see.
    pub fn explain(&self, schema: &Schema, advice: Advice) -> SolveError {
        let (kind, message) = self.0.explain(schema, advice);
        SolveError { kind, message }
    }
}

impl Witness {
    fn explain(&self, schema: &Schema, advice: Advice) -> (Kind, String) {
        let name = |field: &usize| &schema.fields[*field].name;
        match &self.problem {
            Problem::Fault(fault) => {
                let kind = if *fault == Fault::PointerWidth { Kind::DoesNotFit } else { Kind::Evaluation };
                (kind, self.context(schema) + &fault_text(*fault, schema, advice))
            }
            Problem::Misfit => (Kind::DoesNotFit, self.misfit(schema)),
            Problem::OutOfRange(slot, range) => {
                let mend = if self.choice.is_some() {
                    "add a guard or end the game there"
                } else {
                    "or start inside it"
                };
                let subject = self.subject(schema, *slot);
                let text = format!(
                    "{subject}, outside its range {range}, and the game is not over; widen the range, {mend}"
                );
                (Kind::OutOfRange, text)
            }
            Problem::IllegalStart => {
                let start = schema.position(self.reached.as_deref().unwrap_or_default());
                (Kind::IllegalStart, format!("the start `{start}` fails `legal`; change one or the other"))
            }
            Problem::IllegalPosition => {
                let position = schema.position(self.from.as_deref().unwrap_or_default());
                (Kind::IllegalPosition, format!("`{position}` fails `legal`, so the rules say nothing of it"))
            }
            Problem::EmptyRange(field, range) => (
                Kind::Empty,
                format!(
                    "the range of `{}` is empty: it runs from {} to {}",
                    name(field),
                    range.min,
                    range.max
                ),
            ),
            Problem::RangeBeyondType(field, range) => {
                let name = name(field);
                let ty = schema.fields[*field].layout.shape().1;
                let text = format!(
                    "the range of `{name}`, {range}, does not fit `{ty}`; narrow the range or widen the type"
                );
                (Kind::DoesNotFit, text)
            }
            Problem::EmptyTable if schema.has_start => {
                (Kind::Empty, "the table is empty: `start` gives no legal position".into())
            }
            Problem::EmptyTable => {
                (Kind::Empty, "the table is empty: no position in the ranges is `legal`".into())
            }
            Problem::TooManyCombinations { count, limit, widest } => {
                let count = count.map_or("more than 2^128".into(), |count| count.to_string());
                let text = format!(
                    "the ranges give {count} positions, over the limit of {limit}; narrow the widest field, `{}`, \
                     add a `start` clause to keep only what is reachable, or {}{}",
                    name(widest),
                    advice.positions,
                    advice.for_one_position(schema),
                );
                (Kind::PositionLimit, text)
            }
            Problem::TooManyReached { limit } => {
                let last = schema.position(self.reached.as_deref().unwrap_or_default());
                let text = format!(
                    "more than {limit} positions are reachable, `{last}` among them; \
                     if play should not get that far, check `ends` and the guards, or else {}{}",
                    advice.positions,
                    advice.for_one_position(schema),
                );
                (Kind::PositionLimit, text)
            }
            Problem::TooManyForCycles => (
                Kind::PositionLimit,
                "a game with cycles can have at most 2^31 positions; narrow the ranges".into(),
            ),
            Problem::TooLong => (Kind::PositionLimit, format!("a game lasts more than {} plies", u32::MAX)),
            Problem::OutOfMemory => {
                (Kind::OutOfMemory, "out of memory: the game is too large to solve here".into())
            }
            Problem::GaveUp(reason) => (Kind::Unsupported, format!("a fast path gave up: {reason:?}")),
            Problem::Cycle(cycle) => {
                let text = format!(
                    "`grundy` needs a game that cannot repeat, but this one has the cycle {}",
                    cycle_text(cycle, schema)
                );
                (Kind::Cycle, text)
            }
            Problem::Asymmetry(asymmetry) => (Kind::Symmetry, asymmetry.explain(schema, advice)),
            Problem::Value(problem) => problem.explain(self, schema),
            Problem::Search(problem) => problem.explain(self, schema, advice),
            Problem::Unsupported(reason) => (Kind::Unsupported, format!("`{}` {reason}", schema.name)),
        }
    }

    /// The move that was being made, in backquotes, with what it had drawn.
    fn move_text(&self, schema: &Schema) -> Option<String> {
        let (choice, binders) = self.choice.as_ref()?;
        let name = self.displayed.clone().unwrap_or_else(|| schema.choice(*choice, binders));
        let drawn = mapped(&self.drawn, &i64::to_string);
        Some(if drawn.is_empty() {
            format!("`{name}`")
        } else {
            format!("`{name}` drawing {}", drawn.join(", "))
        })
    }

    /// Where an expression was being evaluated, as the opening of a sentence.
    fn context(&self, schema: &Schema) -> String {
        let show = |position: &Option<Vec<i64>>| position.as_ref().map(|position| schema.position(position));
        let choice = self.move_text(schema);
        match (show(&self.from), choice, show(&self.reached)) {
            (Some(from), Some(choice), Some(to)) => {
                format!("from `{from}`, {choice} leads to `{to}`, where ")
            }
            (Some(from), Some(choice), None) => format!("from `{from}`, in {choice}, "),
            (Some(at), None, _) | (None, _, Some(at)) => format!("at `{at}`, "),
            (None, _, None) if self.start.is_some() => "in `start`, ".into(),
            (None, _, None) => String::new(),
        }
    }

    /// Who gave `slot` its value, as the opening of a sentence.
    fn subject(&self, schema: &Schema, slot: usize) -> String {
        let reached = self.reached.as_deref().unwrap_or_default();
        let leaf = schema.leaf(slot);
        let name = &leaf.name;
        let value = leaf.show(reached[slot], Style::Rust);
        match (&self.from, self.move_text(schema)) {
            (Some(from), Some(choice)) => {
                format!("from `{}`, {choice} makes `{name}` {value}", schema.position(from))
            }
            _ => format!("in the start `{}`, `{name}` is {value}", schema.position(reached)),
        }
    }

    fn misfit(&self, schema: &Schema) -> String {
        let reached = self.reached.as_deref().unwrap_or_default();
        let Some(slot) = schema.misfit(reached) else {
            return self.context(schema)
                + "a value does not fit its field: it is a variant that the attribute does not list, or above `i64::MAX`";
        };
        let subject = self.subject(schema, slot);
        let ty = schema.leaf(slot).layout;
        match (!matches!(ty, Layout::Int(_)), self.choice.is_some(), reached[slot] < ty.limits().0) {
            (true, _, _) => format!("{subject}, which the field's attribute does not list"),
            (false, false, _) => format!("{subject}, which does not fit `{ty}`"),
            (false, true, true) => format!("{subject}, which does not fit `{ty}`; add a guard"),
            (false, true, false) => {
                format!("{subject}, which does not fit `{ty}`; widen the type or add a guard")
            }
        }
    }
}

/// Says what went wrong in an expression.
pub fn fault_text(fault: Fault, schema: &Schema, advice: Advice) -> String {
    match fault {
        Fault::Arithmetic(operator, left, right) => arithmetic_text(operator, left, right),
        Fault::Check(check, value, greatest) => {
            let check = &schema.checks[check as usize];
            let len = greatest.saturating_add(1).to_string();
            check.text.replace("{value}", &name_or_number(&check.names, value)).replace("{len}", &len)
        }
        Fault::PointerWidth => {
            "a field does not fit this target's `usize` or `isize`; declare it with 64 bits".into()
        }
        Fault::Stated(text) => text.into(),
        Fault::StepLimit(limit) => format!(
            "the rules take more than the limit of {limit} steps; look for a huge binder range or loop, or else {}",
            advice.steps,
        ),
    }
}

/// Says why `operator` has no result for these operands.
pub fn arithmetic_text(operator: Operator, left: i64, right: i64) -> String {
    use Operator::{Div, DivCeil, DivEuclid, Isqrt, Pow, Rem, RemEuclid, Shl, Shr};
    let is_unsigned = operator.signed() != operator;
    let read = |operand: i64| if is_unsigned { (operand as u64).into() } else { i128::from(operand) };
    let (left, right) = (read(left), read(right));
    let reason = match operator.signed() {
        Div | Rem | DivCeil | DivEuclid | RemEuclid if right == 0 => "divides by zero",
        Shl | Shr if !(0..64).contains(&right) => "shifts by an amount outside 0..64",
        Shl => {
            "loses bits or reaches the sign bit, in text that mixes widths; give its integers one type, as in `k as u64`"
        }
        Pow if right < 0 => "has a negative exponent",
        Operator::Ilog => "is the logarithm of a number below 1",
        Isqrt => "is the root of a negative number",
        Operator::Sub if is_unsigned => {
            "passes below zero in an integer that uses all 64 bits; add a guard, or work in `i64`, as in `x as i64 - 1`"
        }
        _ if is_unsigned => "overflows `u64`",
        _ => "overflows `i64`",
    };
    let shown_left = if left < 0 { format!("({left})") } else { left.to_string() };
    format!(
        "`{}` {reason}",
        operator.written().replace("{a}", &shown_left).replace("{b}", &right.to_string())
    )
}

fn cycle_text(cycle: &[Vec<i64>], schema: &Schema) -> String {
    const SHOWN: usize = 8;
    let show = |position: &Vec<i64>| format!("`{}`", schema.position(position));
    let mut steps = mapped(&cycle[..cycle.len().min(SHOWN)], &show);
    if cycle.len() > SHOWN {
        steps.push(format!("{} more", cycle.len() - SHOWN));
    }
    if let [first, ..] = cycle {
        steps.push(show(first));
    }
    steps.join(" -> ")
}
