//! Moves as they are typed, and as they fall on particular heaps.

use super::HEAP_NAMES;
use super::step::Step;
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
}

/// A step on the heap with this number.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub heap: usize,
    pub step: Step,
}

/// One move of the description.
#[derive(Debug, Clone)]
pub struct Action {
    pub parts: Vec<Part>,
    /// What its one heap must be among the others.
    pub target: Target,
    /// What `--no-repeat` remembers. It is `None` for adding `k`, which is remembered as `k`, and for taking
    /// `k`, which is `-k`, so that overlapping ranges agree.
    pub code: Option<i64>,
}

impl HeapMove {
    pub fn steps(&self) -> &[Step] {
        match self {
            Self::One(step, _) => std::slice::from_ref(step),
            Self::Each(steps) => steps,
        }
    }

    pub fn has_range_in_a_part(&self) -> bool {
        matches!(self, Self::Each(steps) if steps.iter().any(Step::has_range))
    }

    /// Whether the two do the same, on whatever heap.
    fn is_like(&self, other: &Self) -> bool {
        self.steps().len() == other.steps().len()
            && self.steps().iter().zip(other.steps()).all(|(own, other)| own.is_same(other))
    }

    /// Whether listing both would offer one move twice.
    pub fn repeats(&self, other: &Self) -> bool {
        self.is_like(other)
            && match (self, other) {
                (Self::One(_, own), Self::One(_, other)) => {
                    own == other || [own, other].contains(&&Target::Any)
                }
                _ => true,
            }
    }
}

impl fmt::Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps().iter().map(|step| step.sign(None)).collect::<Vec<_>>().join("&"))?;
        match self {
            Self::One(_, Target::Heap(heap)) => write!(f, "@{}", HEAP_NAMES[*heap]),
            Self::One(_, Target::Larger) => f.write_str("@larger"),
            Self::One(_, Target::Smaller) => f.write_str("@smaller"),
            Self::One(_, Target::Any) | Self::Each(_) => Ok(()),
        }
    }
}

impl Action {
    /// Heap by heap, and then the moves on all heaps at once.
    pub fn all(moves: &[HeapMove], heaps: usize) -> Vec<Self> {
        let added = moves.iter().flat_map(HeapMove::steps).filter_map(|step| match step {
            Step::Add(_, most) => Some(*most),
            _ => None,
        });
        let first_free_code = added.max().unwrap_or(0) + 1;
        let code = |choice: &HeapMove| match choice {
            HeapMove::One(Step::Add(..) | Step::Take(..), _) => None,
            _ => moves.iter().position(|other| other.is_like(choice)).map(|at| first_free_code + at as i64),
        };
        let single = (0..heaps).flat_map(|heap| {
            moves.iter().filter_map(move |choice| match *choice {
                HeapMove::One(_, Target::Heap(only)) if only != heap => None,
                HeapMove::One(step, target) => {
                    Some(Self { parts: vec![Part { heap, step }], target, code: code(choice) })
                }
                HeapMove::Each(_) => None,
            })
        });
        let joint = moves.iter().filter(|choice| matches!(choice, HeapMove::Each(_))).map(|choice| {
            let parts = choice.steps().iter().enumerate().map(|(heap, &step)| Part { heap, step });
            Self { parts: parts.collect(), target: Target::Any, code: code(choice) }
        });
        single.chain(joint).collect()
    }

    /// The action in shorthand, with the amounts that were chosen from its ranges.
    pub fn sign(&self, chosen: &[i64]) -> String {
        let mut chosen = chosen.iter().copied();
        let signs = self
            .parts
            .iter()
            .map(|Part { step, .. }| step.sign(if step.has_range() { chosen.next() } else { None }));
        signs.collect::<Vec<_>>().join("&")
    }
}
