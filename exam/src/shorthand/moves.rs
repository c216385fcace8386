//! Moves as they are typed, and as they fall on particular heaps.

use super::HEAP_NAMES;
use super::expression::Expression;
use super::step::Step;
use foregone_workbench::Result;
use std::fmt;

/// The heaps that a step may be made on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Any,
    Heap(usize),
    /// One that no other exceeds.
    Larger,
    /// One that every other exceeds.
    Smaller,
}

/// One entry of `--moves`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HeapMove {
    One(Step, Target),
    /// A step for each heap, all at once.
    Each(Vec<Step>),
    /// A move of the other kinds, where a condition holds before it. In that, `stones` is the heap that is changed.
    If(Box<HeapMove>, String),
}

/// A step on the heap with this number.
#[derive(Debug, Clone, Copy)]
pub struct HeapStep {
    pub heap: usize,
    pub step: Step,
}

/// One move of the description.
#[derive(Debug, Clone)]
pub struct Action {
    pub parts: Vec<HeapStep>,
    /// What its one heap must be among the others.
    pub target: Target,
    /// What `--no-repeat` remembers. It is `None` for adding `k`, which is remembered as `k`, and for taking
    /// `k`, which is `-k`, so that overlapping ranges agree.
    pub code: Option<i64>,
    /// What must hold before it, in terms of the heaps' own names.
    pub condition: Option<Expression>,
}

impl HeapMove {
    pub fn steps(&self) -> &[Step] {
        match self {
            Self::One(step, _) => std::slice::from_ref(step),
            Self::Each(steps) => steps,
            Self::If(inner, _) => inner.steps(),
        }
    }

    /// The move without its condition.
    pub fn bare(&self) -> &Self {
        if let Self::If(inner, _) = self { inner } else { self }
    }

    pub fn condition(&self) -> Option<&str> {
        if let Self::If(_, condition) = self { Some(condition) } else { None }
    }

    pub fn has_range_in_a_part(&self) -> bool {
        matches!(self.bare(), Self::Each(steps) if steps.iter().any(Step::has_range))
    }

    /// Whether the two do the same, on whatever heap.
    fn is_like(&self, other: &Self) -> bool {
        self.steps().len() == other.steps().len()
            && self.steps().iter().zip(other.steps()).all(|(own, other)| own.is_same(other))
    }

    /// Whether listing both would offer one move twice.
    pub fn repeats(&self, other: &Self) -> bool {
        let are_apart = self.condition().zip(other.condition()).is_some_and(|(own, other)| own != other);
        self.is_like(other)
            && !are_apart
            && match (self.bare(), other.bare()) {
                (Self::One(_, own), Self::One(_, other)) => {
                    own == other || [own, other].contains(&&Target::Any)
                }
                _ => true,
            }
    }
}

impl fmt::Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::If(inner, condition) = self {
            return write!(f, "{inner} if {condition}");
        }
        f.write_str(&self.steps().iter().map(|step| step.sign(None)).collect::<Vec<_>>().join("&"))?;
        match self {
            Self::One(_, Target::Heap(heap)) => write!(f, "@{}", HEAP_NAMES[*heap]),
            Self::One(_, Target::Larger) => f.write_str("@larger"),
            Self::One(_, Target::Smaller) => f.write_str("@smaller"),
            Self::One(_, Target::Any) | Self::Each(_) | Self::If(..) => Ok(()),
        }
    }
}

impl Action {
    /// Heap by heap, and then the moves on all heaps at once.
    pub fn all(moves: &[HeapMove], heaps: usize, has_goal: bool) -> Result<Vec<Self>> {
        let added = moves.iter().flat_map(HeapMove::steps).filter_map(|step| match step {
            Step::Add(_, most) => Some(*most),
            _ => None,
        });
        let first_free_code = added.max().unwrap_or(0) + 1;
        let code = |choice: &HeapMove| match choice.bare() {
            HeapMove::One(Step::Add(..) | Step::Take(..), _) => None,
            _ => moves.iter().position(|other| other.is_like(choice)).map(|at| first_free_code + at as i64),
        };
        let names = super::heap_names(heaps);
        let mut actions = Vec::new();
        let mut add = |choice: &HeapMove, parts: Vec<HeapStep>, target| -> Result<()> {
            let changed = if let [only] = parts[..] { names[only.heap] } else { "stones" };
            let read =
                |text: &str| Expression::read("--move", &text.replace("stones", changed), names, has_goal);
            let condition = choice.condition().map(read).transpose()?;
            actions.push(Self { parts, target, code: code(choice), condition });
            Ok(())
        };
        for heap in 0..heaps {
            for choice in moves {
                match *choice.bare() {
                    HeapMove::One(_, Target::Heap(only)) if only != heap => {}
                    HeapMove::One(step, target) => add(choice, vec![HeapStep { heap, step }], target)?,
                    _ => {}
                }
            }
        }
        for choice in moves.iter().filter(|choice| matches!(choice.bare(), HeapMove::Each(_))) {
            let parts = choice.steps().iter().enumerate().map(|(heap, &step)| HeapStep { heap, step });
            add(choice, parts.collect(), Target::Any)?;
        }
        Ok(actions)
    }

    /// What must hold of the `heaps` before it, in the rule language, beside what its steps need.
    pub fn guards(&self, heaps: &[&str]) -> Vec<String> {
        let heap = heaps[self.parts[0].heap];
        let relation = match self.target {
            Target::Larger => Some(">="),
            Target::Smaller => Some("<"),
            Target::Any | Target::Heap(_) => None,
        };
        let others = heaps.iter().filter(|other| **other != heap);
        let ranks = others.filter_map(|other| Some(format!("{heap} {} {other}", relation?)));
        ranks.chain(self.condition.iter().map(|condition| format!("({})", condition.text))).collect()
    }

    /// The action in shorthand, with the amounts that were chosen from its ranges.
    pub fn sign(&self, chosen: &[i64]) -> String {
        let mut chosen = chosen.iter().copied();
        let signs = self
            .parts
            .iter()
            .map(|HeapStep { step, .. }| step.sign(if step.has_range() { chosen.next() } else { None }));
        signs.collect::<Vec<_>>().join("&")
    }
}
