//! Turns positions, and the results of their moves, into keys.

use super::images::Images;
use super::packing::{Packing, Shape};
use crate::model::failure::{Failure, GiveUp};
use crate::model::interval::Interval;
use crate::model::rules::{DynRules, Offer, Status, Tuning};
use crate::space::Bounds;
use crate::space::symmetry::Folder;
use crate::support::lists::{mapped, tabulate};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// From this many slots on, it is quicker to look for those that a move has changed than to pack them all.
const WIDE: usize = 24;

/// The packing of a game's positions, which widens as they are found, and its symmetry.
pub(crate) struct Coder {
    pub bounds: Bounds,
    pub packing: Packing,
    shape: Shape,
    /// The values of the positions that made it widen, if any has. They may be in no key yet, and a packing that
    /// forgot one would have to widen for it again, for ever.
    misfits: Option<Vec<Interval>>,
    pub folder: Option<Folder>,
    images: Option<Images>,
    /// Whether a result is judged before it is folded. A body needs that, and so does a game with illegal results:
    /// were the symmetry false, the least member's legality would hide the result's own.
    pub judges_first: bool,
}

/// The keys that the moves of some positions lead to. They have not been judged.
#[derive(Default)]
pub(crate) struct Children {
    pub keys: Vec<u64>,
    /// One for each key.
    pub keeps_turn: Vec<bool>,
    /// The most keys that are wanted. With more, listing gives up.
    pub most: usize,
    /// A legal position that the packing does not hold, if listing gave up for that.
    pub misfit: Option<Vec<i64>>,
    /// Room for the least member of one.
    folded: Vec<i64>,
}

impl Children {
    pub fn up_to(most: usize) -> Self {
        Self { most, ..Self::default() }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.keeps_turn.len()
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.keeps_turn.clear();
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Failure> {
        if self.count() >= self.most {
            return Err(GiveUp::TooCostly.into());
        }
        memory::reserve(&mut self.keeps_turn, 64)?;
        let more = self.keeps_turn.capacity().saturating_sub(self.keys.len());
        Ok(memory::reserve(&mut self.keys, more)?)
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Failure> {
        if self.keeps_turn.len() == self.keeps_turn.capacity() { self.grow() } else { Ok(()) }
    }
}

impl Coder {
    /// A coder that has seen no position yet.
    pub fn new(bounds: Bounds, folder: Option<Folder>) -> Self {
        let mut kin = tabulate(bounds.slots.len(), &mut |slot| slot);
        for permutation in folder.as_ref().map(Folder::permutations).unwrap_or_default() {
            for slot in 0..kin.len() {
                kin[slot] = kin[slot].min(permutation[slot].into());
            }
        }
        let shape = Shape { ranges: bounds.slots.clone(), kin };
        let least = mapped(&bounds.slots, &|range| Interval::point(range.min));
        let packing = Packing::tight(&least, &shape);
        let judges_first = folder.as_ref().is_some_and(|folder| !folder.only_moves_slots());
        let mut coder = Self {
            bounds,
            packing: packing.clone(),
            shape,
            misfits: None,
            folder,
            images: None,
            judges_first,
        };
        coder.adopt(packing);
        coder
    }

    /// A coder that holds every combination of the ranges.
    pub fn for_ranges(bounds: Bounds, folder: Folder) -> Self {
        let mut coder = Self::new(bounds, Some(folder));
        coder.adopt(Packing::tight(&coder.bounds.slots, &coder.shape));
        coder
    }

    /// Gives the packing that `packing` replaces.
    fn adopt(&mut self, packing: Packing) -> Packing {
        let permutations = self.folder.as_ref().map(Folder::permutations).unwrap_or_default();
        self.images = Images::new(&packing, &permutations);
        core::mem::replace(&mut self.packing, packing)
    }

    /// Widens the packing to hold `misfit`, and packs `keys` anew. Their order stays as it is.
    pub fn widen(&mut self, keys: &mut Vec<u64>, misfit: &[i64]) -> Result<(), Failure> {
        let is_first = self.misfits.is_none() && keys.is_empty();
        let misfits = self.misfits.get_or_insert_with(|| vec![Interval::EMPTY; misfit.len()]);
        Interval::include_all(misfits, misfit);
        let new = if is_first {
            Packing::tight(misfits, &self.shape)
        } else {
            self.packing.widened(keys, misfit, misfits, &self.shape)
        };
        let old = self.adopt(new);
        let new = &self.packing;
        let count = keys.len() / old.words;
        let mut position = misfit.to_vec();
        memory::lengthen(keys, count * new.words.max(old.words), 0)?;
        // In the order in which no key is overwritten before it is read.
        for done in 0..count {
            let number = if new.words > old.words { count - 1 - done } else { done };
            old.unpack(&keys[number * old.words..][..old.words], &mut position);
            new.pack(&position, &mut keys[number * new.words..][..new.words]);
        }
        keys.truncate(count * new.words);
        Ok(())
    }

    /// Calls `with` on the key of exactly this position, if it has one.
    #[inline(always)]
    pub fn with_key<T>(&self, position: &[i64], with: impl FnOnce(&[u64]) -> Option<T>) -> Option<T> {
        const ON_STACK: usize = 16;
        let mut short = [0; ON_STACK];
        let mut long;
        let key = match self.packing.words {
            words @ ..=ON_STACK => &mut short[..words],
            words => {
                long = vec![0; words];
                long.as_mut_slice()
            }
        };
        if self.packing.pack(position, key) { with(key) } else { None }
    }

    /// Whether [`least_word`](Self::least_word) can give anything.
    pub fn folds_words(&self) -> bool {
        self.images.is_some()
    }

    /// The key of the least member of the class of `position`, if that can be found on one packed word.
    #[inline(always)]
    pub fn least_word(&self, position: &[i64]) -> Option<u64> {
        let images = self.images.as_ref()?;
        let mut key = [self.packing.word(position)?];
        images.fold(&mut key);
        Some(key[0])
    }

    /// Admits the position of each of `keys`.
    #[inline(always)]
    pub fn judge<R: Tuning>(
        &self,
        rules: &mut R,
        keys: &[u64],
        statuses: &mut [Status],
    ) -> Result<(), Failure> {
        let mut position = vec![0; rules.width()];
        let position = &mut position[..rules.width()];
        let words = self.packing.words;
        let mut at = 0;
        while at < statuses.len() {
            if words == 1 {
                self.packing.unpack(&[keys[at]], position);
            } else {
                self.packing.unpack(&keys[at * words..][..words], position);
            }
            statuses[at] = self.bounds.admitted(rules.judge(position), position)?;
            at += 1;
        }
        Ok(())
    }

    /// Appends the least members of the results of the moves of an open position. Some that are illegal may be left out.
    #[inline(always)]
    pub fn push_children<R: Tuning>(
        &self,
        rules: &mut R,
        key: &[u64],
        position: &mut [i64],
        children: &mut Children,
    ) -> Result<(), Failure> {
        let position = &mut position[..rules.width()];
        match *key {
            [only] => self.packing.unpack(&[only], position),
            _ => self.packing.unpack(key, position),
        }
        let position = &*position;
        let first = children.keys.len();
        let is_simple =
            self.packing.words == 1 && !self.judges_first && self.folder.is_some() == self.images.is_some();
        let own_key = if is_simple && rules.width() >= WIDE { Some(key[0]) } else { None };
        let moved = rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                if offer.parts.len() != rules.width() {
                    return self.push_parts(rules, offer.parts, children);
                }
                let key = match own_key {
                    Some(own_key) => self.packing.word_near(offer.parts, position, own_key),
                    None if is_simple => self.packing.word(offer.parts),
                    None => None,
                };
                if let Some(key) = key {
                    children.make_room()?;
                    children.keys.push(key);
                    children.keeps_turn.push(offer.keeps_turn);
                    return Ok(());
                }
                self.push_child(rules, R::spare(offer.parts).as_ref(), offer.keeps_turn, children)
            },
        );
        if let Err(failure) = moved {
            return Err(failure.at(position));
        }
        if let Some(images) = &self.images {
            images.fold(&mut children.keys[first..]);
        }
        Ok(())
    }

    #[inline(never)]
    fn push_parts(
        &self,
        rules: &mut dyn DynRules,
        parts: &[i64],
        children: &mut Children,
    ) -> Result<(), Failure> {
        let offer = Offer { choice: 0, binders: &[], parts, keeps_turn: false, gain: 0, draw: None };
        if !self.bounds.allows(rules, offer)? {
            return Ok(());
        }
        parts.chunks(rules.width()).try_for_each(|part| self.push_child(rules, part, false, children))
    }

    #[inline(never)]
    fn push_child(
        &self,
        rules: &mut dyn DynRules,
        child: &[i64],
        keeps_turn: bool,
        children: &mut Children,
    ) -> Result<(), Failure> {
        if self.judges_first && matches!(self.bounds.admit_apart(rules, child)?, Status::Illegal) {
            return Ok(());
        }
        children.make_room()?;
        let mut least = child;
        if let (Some(folder), None) = (&self.folder, &self.images) {
            children.folded.clear();
            children.folded.extend_from_slice(child);
            folder.least(rules, &mut children.folded)?;
            least = &children.folded;
        }
        let end = children.keys.len();
        memory::lengthen(&mut children.keys, end + self.packing.words, 0)?;
        if self.packing.pack(least, &mut children.keys[end..]) {
            children.keeps_turn.push(keeps_turn);
            return Ok(());
        }
        children.keys.truncate(end);
        if self.bounds.admit_apart(rules, child)? == Status::Illegal {
            return Ok(());
        }
        children.misfit = Some(least.to_vec());
        Err(GiveUp::OtherKind.into())
    }
}
