//! The rules of shorthand on many positions at once, as estimates.

use super::end::total;
use super::expression::Expression;
use super::moves::{Action, HeapStep, Target};
use super::{HEAP_NAMES, Shorthand};
use crate::Whose;
use foregone_workbench::estimate::Span;
use foregone_workbench::input::{Relation, Term};

/// Every position whose heaps, goal and last moves lie in these spans.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region {
    /// The heaps, and then the goal.
    pub(super) values: [Span; HEAP_NAMES.len() + 1],
    /// The code of the move that may not be made.
    barred: Span,
    /// With `--no-repeat own`, the one that the other player may not make.
    barred_next: Span,
}

/// Some moves of one action, and where they lead.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub is_available: Span,
    pub region: Region,
    /// How many moves it stands for.
    pub count: Span,
    pub code: Span,
}

impl Region {
    pub(super) fn hull(mut self, other: Self) -> Self {
        self.values.iter_mut().zip(other.values).for_each(|(own, other)| *own = own.hull(other));
        self
    }

    /// The same heaps, with every move allowed.
    pub(super) fn forgetting(self) -> Self {
        Self { barred: Span::only(0), barred_next: Span::only(0), ..self }
    }
}

impl Shorthand {
    pub(super) fn region(&self, heaps: impl IntoIterator<Item = Span>, goal: Span) -> Region {
        let mut values = [Span::only(0); HEAP_NAMES.len() + 1];
        for (value, heap) in values.iter_mut().zip(heaps.into_iter().take(self.heaps)) {
            *value = Span { min: heap.min.max(0), max: heap.max.max(0) };
        }
        values[self.heaps] = goal;
        Region { values, barred: Span::only(0), barred_next: Span::only(0) }
    }

    /// The starts that these values of the unknowns give.
    pub fn starts(&self, start: &[Term], span_of: impl Fn(char) -> Span) -> Region {
        self.region(start.iter().map(|heap| heap.span(&span_of)), self.goal(&span_of))
    }

    /// Whether `--end` or `--end-if` holds.
    pub(crate) fn is_ended(&self, Region { values, .. }: &Region) -> Span {
        let by_end = self.end.map_or(Span::NO, |end| end.holds(&values[..self.heaps], values[self.heaps]));
        by_end.or(|| holds(&self.end_if, values, Span::NO))
    }

    /// Whether the player who has no move there wins.
    pub(super) fn wins_when_stuck(&self, region: &Region) -> Span {
        Span::truth(self.last_mover_loses).or(|| holds(&self.lose_if, &region.values, Span::NO))
    }

    /// Whether the player to move wins, if play has ended there.
    pub(super) fn wins_when_ended(&self, region: &Region) -> Span {
        let exceeds =
            |most| total(&region.values[..self.heaps]).compare(Relation::Above, Span::between(most, most));
        self.wins_when_stuck(region).or(|| self.lose_above.map_or(Span::NO, exceeds))
    }

    pub(super) fn may_be_reached(&self, region: &Region) -> Span {
        holds(&self.only_to, &region.values, Span::YES)
    }

    /// Whether `heap` is what `target` asks for.
    pub(super) fn is_target(&self, target: Target, heap: usize, region: &Region) -> Span {
        let relation = match target {
            Target::Any | Target::Heap(_) => return Span::YES,
            Target::Larger => Relation::AtLeast,
            Target::Smaller => Relation::Below,
        };
        let others = (0..self.heaps).filter(|&other| other != heap);
        Span::all(others.map(|other| region.values[heap].compare(relation, region.values[other])))
    }

    /// The moves that may be available. The first `singles` amounts of a range get a branch each, and the rest
    /// share one.
    pub(super) fn branches(&self, region: &Region, singles: i128) -> Vec<Branch> {
        let mut branches = Vec::with_capacity(self.actions.len());
        for action in &self.actions {
            let is_available = self.is_target(action.target, action.parts[0].heap, region);
            self.branch(action, region, is_available, singles, &mut branches);
        }
        branches
    }

    /// Adds the branches of one action, whose heap `is_available` for it.
    pub(super) fn branch(
        &self,
        action: &Action,
        from: &Region,
        is_available: Span,
        singles: i128,
        found: &mut Vec<Branch>,
    ) {
        let code = Span::only(action.code.unwrap_or(0).into());
        let is_available = is_available.and(|| holds(&action.condition, &from.values, Span::YES));
        let begun = Branch { is_available, region: *from, count: Span::only(1), code };
        // The amounts of several parts multiply.
        let singles = if action.parts.len() > 2 { singles.min(2) } else { singles };
        self.continue_branch(&action.parts, from, begun, singles, &mut |mut branch| {
            if self.no_repeat.is_some() {
                branch.is_available =
                    branch.is_available.and(|| !branch.code.compare(Relation::Equal, from.barred));
            }
            match self.no_repeat {
                Some(Whose::Opponent) => branch.region.barred = branch.code,
                Some(Whose::Own) => {
                    branch.region.barred = std::mem::replace(&mut branch.region.barred_next, branch.code);
                }
                None => {}
            }
            branch.is_available = branch.is_available.and(|| self.may_be_reached(&branch.region));
            found.extend((branch.is_available != Span::NO).then_some(branch));
        });
    }

    fn continue_branch(
        &self,
        parts: &[HeapStep],
        from: &Region,
        so_far: Branch,
        singles: i128,
        done: &mut dyn FnMut(Branch),
    ) {
        if so_far.is_available == Span::NO {
            return;
        }
        let Some((&HeapStep { heap, step }, rest)) = parts.split_first() else { return done(so_far) };
        let amounts = step.amounts().unwrap_or(Span::only(0));
        let shared = Span { min: amounts.min + singles, max: amounts.max };
        let each = (amounts.min..=amounts.max.min(shared.min - 1)).map(Span::only);
        for amount in each.chain((shared.min <= shared.max).then_some(shared)) {
            let change = step.change(from.values[heap], from.values[usize::from(heap == 0)], amount);
            let mut branch = so_far;
            branch.is_available = so_far.is_available.and(|| change.is_available);
            branch.region.values[heap] = change.result;
            branch.count = so_far.count * Span::only(amount.max - amount.min + 1);
            if so_far.code == Span::only(0) {
                branch.code = if step.grows() { amount } else { Span::only(0) - amount };
            }
            self.continue_branch(rest, from, branch, singles, done);
        }
    }
}

fn holds(expression: &Option<Expression>, values: &[Span], otherwise: Span) -> Span {
    expression.as_ref().map_or(otherwise, |expression| expression.formula.over(values))
}
