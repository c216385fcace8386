//! Answers a query for a whole region of starts at once, where play goes alike from all of them.

use super::Shorthand;
use super::region::{Branch, Region};
use foregone_workbench::estimate::{Formula, Quantifier, Question, Span};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// How many amounts of a range are followed one by one.
const SINGLES: i128 = 32;
/// Deeper than this nothing can be told, which keeps the recursion shallow.
const MAX_PLIES: u64 = 200;

/// A search through regions. Once it has used up its patience it answers "maybe".
pub struct Outlook<'a> {
    rules: &'a Shorthand,
    can_be_stuck: bool,
    patience: Cell<u64>,
    /// Moves in another order mostly lead to the same region.
    known: RefCell<BTreeMap<Claim, Span>>,
}

/// That the player to move wins, or else loses, within so many plies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_win: bool,
    plies: u64,
    region: Region,
}

impl<'a> Outlook<'a> {
    /// One that looks at about `patience` regions.
    pub fn new(rules: &'a Shorthand, patience: u64) -> Self {
        Self {
            rules,
            can_be_stuck: rules.can_be_stuck(),
            patience: Cell::new(patience),
            known: RefCell::default(),
        }
    }

    pub fn patience(&self) -> u64 {
        self.patience.get()
    }

    /// Whether play is over, by an ending or for want of a move.
    pub fn is_over(&self, region: &Region) -> Span {
        self.rules.is_ended(region).or(|| self.is_stuck(region))
    }

    /// About how many moves a position of `region` has.
    pub fn moves(&self, region: &Region) -> u64 {
        self.rules
            .branches(region, 0)
            .iter()
            .fold(0, |count, branch| branch.count.max.saturating_add(count))
            .min(u32::MAX.into()) as u64
    }

    /// Whether `query` holds.
    pub fn holds(&self, query: &Formula, region: &Region) -> Span {
        query.estimate(&region.values, &|question| match question {
            Question::Wins(plies) => self.is_decided(true, *plies, region),
            Question::Loses(plies) => self.is_decided(false, *plies, region),
            Question::Moves(quantifier, query) => self.rules.is_ended(region).choose(
                || Span::truth(*quantifier == Quantifier::Every),
                || self.over_moves(*quantifier, region, &|next| self.holds(query, next)),
            ),
        })
    }

    /// Of the positions in `region` where play has not ended.
    fn is_stuck(&self, region: &Region) -> Span {
        if !self.can_be_stuck || self.rules.is_never_stuck_in(region) {
            return Span::NO;
        }
        !self.over_moves(Quantifier::Some, region, &|_| Span::YES)
    }

    /// Whether the player to move wins, or else loses, within `plies`.
    fn is_decided(&self, is_win: bool, mut plies: u64, region: &Region) -> Span {
        // Where the last mover always wins, a win takes an odd number of plies and a loss an even one.
        if self.rules.is_normal_play() && plies.is_multiple_of(2) == is_win {
            let Some(fewer) = plies.checked_sub(1) else { return Span::NO };
            plies = fewer;
        }
        let is_wanted = |wins: Span| if is_win { wins } else { !wins };
        let by_moving = || match plies {
            0 => Span::NO,
            MAX_PLIES.. => Span::MAYBE,
            _ => self.by_moving(Claim { is_win, plies, region: *region }),
        };
        self.rules.is_ended(region).choose(
            || is_wanted(self.rules.wins_when_ended(region)),
            || self.is_stuck(region).choose(|| is_wanted(self.rules.wins_when_stuck(region)), by_moving),
        )
    }

    /// Whether `claim` holds where there are moves to make.
    fn by_moving(&self, claim: Claim) -> Span {
        let Claim { is_win, plies, region } = claim;
        if let Some(&known) = self.known.borrow().get(&claim) {
            return known;
        }
        let quantifier = if is_win { Quantifier::Some } else { Quantifier::Every };
        let is_too_far = plies > 2 && self.patience() > 0 && !self.rules.may_finish(region, plies, 1);
        let truth = if is_too_far {
            Span::NO
        } else {
            self.over_moves(quantifier, &region, &|next| self.is_decided(!is_win, plies - 1, next))
        };
        self.known.borrow_mut().insert(claim, truth);
        truth
    }

    fn over_moves(&self, quantifier: Quantifier, region: &Region, holds: &dyn Fn(&Region) -> Span) -> Span {
        if self.patience() == 0 {
            return if quantifier == Quantifier::Count { Span::from(0) } else { Span::MAYBE };
        }
        let branches = self.rules.branches(region, SINGLES);
        self.patience.set(self.patience().saturating_sub(1 + branches.len() as u64));
        let counts = |branch: &Branch| branch.is_available.and(|| holds(&branch.region));
        match quantifier {
            Quantifier::Some => Span::any(branches.iter().map(counts)),
            Quantifier::Every => {
                Span::all(branches.iter().map(|branch| (!branch.is_available).or(|| holds(&branch.region))))
            }
            Quantifier::Count => {
                branches.iter().fold(Span::only(0), |count, branch| count + counts(branch) * branch.count)
            }
        }
    }
}
