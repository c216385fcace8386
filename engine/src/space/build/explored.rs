//! Positions that are listed one by one, as sorted keys.

use super::{Link, Lister, Listing, MoveVisitor, Positions, Space, Target};
use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::rules::{DynRules, Status};
use crate::space::Bounds;
use crate::space::Index;
use crate::space::keys::{Children, Coder};
use crate::space::keys::{KeySet, MISSING};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// The results of moves are looked up when there are this many.
const GROUP: usize = 1024;

/// A set of legal positions, or under a symmetry of the least members of their classes.
pub(crate) struct Explored {
    coder: Coder,
    set: KeySet,
    /// Whether it holds every legal result of its moves, and not only those in the ranges.
    is_closed: bool,
}

impl Explored {
    /// The listing of the keys of `set`, which are in the order of their `statuses` and `winners`.
    pub(super) fn listing(
        coder: Coder,
        mut set: KeySet,
        statuses: Vec<Status>,
        winners: &[u64],
        is_closed: bool,
        job: &mut Job<'_>,
    ) -> Result<Listing, Failure> {
        // A winner's code is inverted. Both conversions reuse the memory.
        let mut codes: Vec<i8> = statuses.into_iter().map(|status| status as i8).collect();
        for (place, code) in codes.iter_mut().enumerate().take(64 * winners.len()) {
            *code ^= -((winners[place / 64] >> (place % 64) & 1) as i8);
        }
        set.sort(&mut codes, job)?;
        let mut winners = memory::zeroed(if winners.is_empty() { 0 } else { codes.len().div_ceil(64) })?;
        if !winners.is_empty() {
            for (place, &code) in codes.iter().enumerate() {
                winners[place / 64] |= u64::from(code < 0) << (place % 64);
            }
        }
        let statuses = codes.into_iter().map(|code| Status::from_code((code ^ code >> 7).into())).collect();
        Ok(Listing {
            len: set.count(),
            positions: Positions::Explored(Self { coder, set, is_closed }),
            statuses,
            winners,
        })
    }

    /// The key of the class of `position`, if that is quick to find. Keys must be [one word](Space::as_words).
    #[inline(always)]
    pub fn word(&self, position: &[i64]) -> Option<u64> {
        if self.coder.folder.is_none() {
            self.coder.packing.word(position)
        } else {
            self.coder.least_word(position)
        }
    }

    /// The place of each of `words`, or `u32::MAX` if it has none.
    pub fn find_words(&self, words: &[u64], places: &mut Vec<u32>) -> Result<(), Failure> {
        self.set.find_all(words, places)
    }

    /// Whether the result of a move that has no place is known to be illegal.
    pub fn lacks_only_illegal(&self) -> bool {
        self.is_closed && self.coder.folder.is_none()
    }

    pub fn into_index(self) -> Index {
        self.coder.packing.index(self.set.into_keys())
    }
}

impl Space for Explored {
    #[inline(always)]
    fn count(&self) -> usize {
        self.set.count()
    }

    #[inline(always)]
    fn bounds(&self) -> &Bounds {
        &self.coder.bounds
    }

    fn as_words(&self) -> Option<&Explored> {
        let is_quick = self.coder.folder.is_none() || self.coder.folds_words();
        (self.coder.packing.words == 1 && is_quick).then_some(self)
    }

    fn is_computed(&self) -> bool {
        self.set.is_dense()
    }

    #[inline(always)]
    fn position(&self, place: usize, position: &mut [i64]) {
        self.coder.packing.unpack(self.set.key(place), position);
    }

    #[inline]
    fn find(&self, position: &[i64]) -> Option<usize> {
        if self.coder.packing.words == 1 {
            return self.set.find(&[self.coder.packing.word(position)?]);
        }
        self.coder.with_key(position, |key| self.set.find(key))
    }

    #[inline(always)]
    fn find_unfolded(&self, position: &[i64]) -> Option<usize> {
        if self.coder.folder.is_none() { self.find(position) } else { None }
    }

    #[inline(never)]
    fn follow_apart(&self, rules: &mut dyn DynRules, position: &[i64]) -> Result<Target, Failure> {
        let Coder { bounds, folder, .. } = &self.coder;
        let Some(folder) = folder else { return bounds.admit_apart(rules, position).map(Target::Outside) };
        if let Some(place) = self.coder.least_word(position).and_then(|key| self.set.find(&[key])) {
            return Ok(Target::Place(place));
        }
        if folder.only_moves_slots() || bounds.admit_apart(rules, position)? != Status::Illegal {
            let mut least = position.to_vec();
            folder.least(rules, &mut least)?;
            if let Some(place) = self.find(&least) {
                return Ok(Target::Place(place));
            }
        }
        match bounds.admit_apart(rules, position)? {
            status if status == Status::Illegal || status != Status::Open && !self.is_closed => {
                Ok(Target::Outside(status))
            }
            _ => Err(folder.unlike_least(rules, position, bounds)),
        }
    }

    fn visit_moves(
        &self,
        rules: &mut dyn Lister,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure> {
        if !self.is_closed {
            return rules.follow_in_classes(self, places, visit);
        }
        let mut position = vec![0; rules.width()];
        let mut children = Children::up_to(usize::MAX);
        let mut ends = Vec::new();
        let mut numbers = Vec::new();
        let mut links = Vec::new();
        for (at, &place) in places.iter().enumerate() {
            rules.push_children(&self.coder, self.set.key(place), &mut position, &mut children)?;
            memory::push(&mut ends, children.count())?;
            if children.count() < GROUP && at + 1 < places.len() {
                continue;
            }
            self.set.find_all(&children.keys, &mut numbers)?;
            let mut child = 0;
            for (number, &end) in ends.iter().enumerate() {
                let source = places[at + 1 - ends.len() + number];
                links.clear();
                memory::reserve(&mut links, end - child)?;
                while child < end {
                    // A result that the search did not keep is illegal.
                    if numbers[child] != MISSING {
                        links.push(Link::new(
                            Target::Place(numbers[child] as usize),
                            children.keeps_turn[child],
                        ));
                    }
                    child += 1;
                }
                visit(rules, source, &links)?;
            }
            children.clear();
            ends.clear();
        }
        Ok(())
    }
}
