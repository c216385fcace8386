//! All that the rules say of a position, in a form that every member of its class must share.

use super::asymmetry::{Asymmetry, Difference};
use super::folder::is_within;
use super::members::mix;
use super::memo::ClassMemo;
use crate::model::failure::Failure;
use crate::model::rules::{Offer, Rules, Status};
use crate::space::build::Bounds;
use crate::support::memory;
use alloc::vec::Vec;

pub(super) struct Behaviour {
    pub position: Vec<i64>,
    /// What `legal` and `ends` say.
    pub status: Status,
    is_within: bool,
    /// The same, but by `stuck` if there is no move.
    verdict: Status,
    worth: i64,
    /// The available moves, ascending by their digests.
    moves: Vec<Move>,
}

struct Move {
    choice: usize,
    binders: Vec<i64>,
    /// A hash of its results and their probabilities.
    digest: u64,
}

/// One thing that a move may lead to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Upshot {
    /// A hash of the classes reached, the turn kept and the gain.
    digest: u64,
    weight: u64,
}

impl Behaviour {
    pub fn of<R: Rules>(
        rules: &mut R,
        classes: &mut ClassMemo<'_>,
        bounds: &Bounds,
        position: &[i64],
    ) -> Result<Self, Failure> {
        let faulted = |fault| Failure::from(fault).at(position);
        let status = rules.judge(position).map_err(faulted)?;
        let is_within = is_within(bounds, position);
        let mut moves = Vec::new();
        let mut verdict = status;
        if status == Status::Open && is_within {
            moves = list_moves(rules, classes, bounds, position).map_err(|failure| failure.at(position))?;
            if moves.is_empty() {
                verdict = rules.stuck(position).map_err(faulted)?;
            }
        }
        let is_over = matches!(verdict, Status::Won | Status::Lost | Status::Drawn);
        let worth = if is_over { rules.worth(position).map_err(faulted)? } else { 0 };
        Ok(Self { position: position.into(), status, is_within, verdict, worth, moves })
    }

    /// Requires that `other` behaves as this legal position does.
    pub fn check_alike(&self, other: &Self) -> Result<(), Failure> {
        let differ = |first: &Self, second: &Self, difference| {
            Err(Asymmetry::between(&first.position, &second.position, difference))
        };
        if other.status == Status::Illegal {
            return differ(self, other, Difference::Legality);
        }
        if other.status == Status::Misfit || self.is_within && !other.is_within {
            return differ(self, other, Difference::Range);
        }
        if other.is_within && !self.is_within {
            return differ(other, self, Difference::Range);
        }
        if self.status == other.status {
            for (first, second) in [(self, other), (other, self)] {
                if let Some(Move { choice, binders, .. }) = first.unmatched_move(second) {
                    return differ(
                        first,
                        second,
                        Difference::Move { choice: *choice, binders: binders.clone() },
                    );
                }
            }
        }
        if (self.status, self.verdict, self.worth) != (other.status, other.verdict, other.worth) {
            return differ(self, other, Difference::Verdict);
        }
        Ok(())
    }

    fn unmatched_move(&self, other: &Self) -> Option<&Move> {
        let mut others = other.moves.iter().peekable();
        self.moves.iter().find(|own| {
            while others.next_if(|candidate| candidate.digest < own.digest).is_some() {}
            others.next_if(|candidate| candidate.digest == own.digest).is_none()
        })
    }
}

fn list_moves<R: Rules>(
    rules: &mut R,
    classes: &mut ClassMemo<'_>,
    bounds: &Bounds,
    position: &[i64],
) -> Result<Vec<Move>, Failure> {
    let mut moves: Vec<Move> = Vec::new();
    let mut upshots = Vec::new();
    rules.moves(position, |rules, offer| {
        if !bounds.allows(rules, offer)? {
            return Ok(());
        }
        if offer.draw.is_none_or(|draw| draw.is_first) {
            close_last(&mut moves, &mut upshots);
            memory::push(
                &mut moves,
                Move { choice: offer.choice, binders: offer.binders.into(), digest: 0 },
            )?;
        }
        memory::push(&mut upshots, upshot(rules, classes, offer)?)
    })?;
    close_last(&mut moves, &mut upshots);
    moves.sort_by_key(|choice| choice.digest);
    Ok(moves)
}

fn upshot<R: Rules>(rules: &mut R, classes: &mut ClassMemo<'_>, offer: Offer<'_>) -> Result<Upshot, Failure> {
    // A sum, because the order of the parts of a `split` does not matter.
    let mut parts = 0u64;
    for part in offer.parts.chunks(rules.width()) {
        parts = parts.wrapping_add(classes.class_of(rules, part)?);
    }
    Ok(Upshot {
        digest: mix(mix(parts, offer.keeps_turn.into()), offer.gain as u64),
        weight: offer.draw.map_or(1, |draw| draw.weight as u64),
    })
}

/// Gives the last move the digest of `upshots`, which does not depend on their order or on the scale of the weights.
fn close_last(moves: &mut [Move], upshots: &mut Vec<Upshot>) {
    upshots.sort_unstable();
    upshots.dedup_by(|later, kept| {
        let is_same = later.digest == kept.digest;
        kept.weight += if is_same { later.weight } else { 0 };
        is_same
    });
    let unit = upshots.iter().fold(0, |unit, upshot| greatest_common_divisor(unit, upshot.weight));
    if let Some(last) = moves.last_mut() {
        last.digest =
            upshots.iter().fold(0, |state, upshot| mix(mix(state, upshot.digest), upshot.weight / unit));
    }
    upshots.clear();
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
