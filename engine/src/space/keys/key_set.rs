//! A set of packed keys, numbered in the order they were added.

use super::buckets::Buckets;
use super::dense::{Dense, GROUP, MISSING};
use super::packing::{Digit, Packing};
use super::sort;
use crate::model::failure::{Failure, Problem};
use crate::model::job::Job;
use crate::support::hash::{hash, hash_word};
use crate::support::memory;
use alloc::vec::Vec;

/// A set with room for no more keys than this stays in cache.
const CACHED: usize = crate::support::capped_power(17);

pub(crate) struct KeySet {
    keys: Vec<u64>,
    /// The words in one key.
    words: usize,
    /// Those of its packing, if the set may become dense.
    digits: Option<Vec<Digit>>,
    finder: Finder,
    count: usize,
    /// How many keys the finder has room for.
    room: usize,
}

enum Finder {
    Hashed(Buckets),
    Dense(Dense),
}

#[inline(always)]
fn is_same(keys: &[u64], number: u32, key: &[u64]) -> bool {
    let first = number as usize * key.len();
    let mut word = 0;
    while word < key.len() {
        if keys[first + word] != key[word] {
            return false;
        }
        word += 1;
    }
    true
}

impl KeySet {
    /// The set of `keys`, which are distinct, with room for `room` in all before it must grow.
    pub fn new(keys: Vec<u64>, packing: &Packing, room: usize) -> Result<Self, Failure> {
        Self::with_digits(keys, packing.words, packing.digits(), room)
    }

    /// An empty set of words, in which [`find`](Self::find) always gives their numbers.
    pub fn of_words(room: usize) -> Result<Self, Failure> {
        Self::with_digits(memory::with_capacity(room)?, 1, None, room)
    }

    fn with_digits(
        keys: Vec<u64>,
        words: usize,
        digits: Option<Vec<Digit>>,
        room: usize,
    ) -> Result<Self, Failure> {
        let count = keys.len() / words;
        let mut set =
            Self { keys, words, digits, finder: Finder::Hashed(Buckets::default()), count, room: 0 };
        set.rebuild(room.max(count), true)?;
        Ok(set)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Every key, in order.
    #[inline(always)]
    pub fn keys(&self) -> &[u64] {
        self.keys.as_slice()
    }

    pub fn into_keys(self) -> Vec<u64> {
        self.keys
    }

    #[inline(always)]
    pub fn key(&self, number: usize) -> &[u64] {
        self.keys.split_at(number * self.words).1.split_at(self.words).0
    }

    /// Whether numbers are computed rather than looked up.
    pub fn is_dense(&self) -> bool {
        matches!(self.finder, Finder::Dense(_))
    }

    /// The number of `key`. In a dense set that is not sorted, it only shows that the key is there.
    #[inline(always)]
    pub fn find(&self, key: &[u64]) -> Option<usize> {
        let number = match &self.finder {
            Finder::Dense(dense) => dense.find(key[0]),
            Finder::Hashed(buckets) => self.search(buckets, key, hash(key)),
        };
        if number == MISSING { None } else { Some(number as usize) }
    }

    #[inline(always)]
    fn search(&self, buckets: &Buckets, key: &[u64], hash: u64) -> u32 {
        let mut probe = buckets.probe(hash);
        while let Some(number) = buckets.next(&mut probe) {
            if is_same(self.keys.as_slice(), number, key) {
                return number;
            }
        }
        MISSING
    }

    /// [`find`](Self::find) for many keys, in stages whose cache misses overlap.
    pub fn find_all(&self, keys: &[u64], numbers: &mut Vec<u32>) -> Result<(), Failure> {
        numbers.clear();
        memory::lengthen(numbers, keys.len() / self.words, MISSING)?;
        for (group, keys) in keys.chunks(GROUP * self.words).enumerate() {
            let numbers = &mut numbers[group * GROUP..][..keys.len() / self.words];
            match &self.finder {
                Finder::Dense(dense) => dense.find_group(keys, numbers),
                Finder::Hashed(buckets) if self.words == 1 => self.find_group(buckets, keys, 1, numbers),
                Finder::Hashed(buckets) => self.find_group(buckets, keys, self.words, numbers),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_group(&self, buckets: &Buckets, keys: &[u64], words: usize, numbers: &mut [u32]) {
        let hashes = warmed(buckets, keys, words);
        self.guess(buckets, &hashes, numbers);
        let known = self.keys.as_slice();
        let mut at = 0;
        while at < numbers.len() {
            let key = keys.split_at(at * words).1.split_at(words).0;
            if numbers[at] != MISSING && !is_same(known, numbers[at], key) {
                numbers[at] = self.search(buckets, key, hashes[at]);
            }
            at += 1;
        }
    }

    /// The first number with the tag of each hash, whose key is then in cache.
    #[inline(always)]
    fn guess(&self, buckets: &Buckets, hashes: &[u64], numbers: &mut [u32]) {
        let mut at = 0;
        while at < numbers.len() {
            numbers[at] = match buckets.next(&mut buckets.probe(hashes[at])) {
                Some(number) => number,
                None => MISSING,
            };
            at += 1;
        }
        let known = self.keys.as_slice();
        let mut sum = 0;
        while at > 0 && self.count > 0 {
            at -= 1;
            sum ^= known[if numbers[at] == MISSING { 0 } else { numbers[at] as usize * self.words }];
        }
        core::hint::black_box(sum);
    }

    /// Adds `key`, and says whether it is new.
    pub fn insert(&mut self, key: &[u64]) -> Result<bool, Failure> {
        let mut ordinal = [0];
        self.make_room(key, &mut ordinal)?;
        Ok(self.add(key, if self.is_dense() { ordinal[0] } else { hash(key) }))
    }

    /// Adds `keys` in order, and calls `note` with the index of each that is new. If that gives true, a dense set
    /// finds the key as `MARKED` for a while.
    #[inline]
    pub fn insert_all(&mut self, keys: &[u64], mut note: impl FnMut(usize) -> bool) -> Result<(), Failure> {
        let mut first = 0;
        let mut ordinals = [0; GROUP];
        for group in keys.chunks(GROUP * self.words) {
            self.make_room(group, &mut ordinals)?;
            let is_dense = self.is_dense();
            if is_dense || self.words == 1 && self.room <= CACHED {
                let mut at = 0;
                while at < group.len() {
                    if self.add(&[group[at]], if is_dense { ordinals[at] } else { hash_word(group[at]) })
                        && note(first + at)
                        && let Finder::Dense(dense) = &mut self.finder
                    {
                        dense.mark(ordinals[at]);
                    }
                    at += 1;
                }
            } else if self.words == 1 {
                self.add_group(group, 1, first, &mut note);
            } else {
                self.add_group(group, self.words, first, &mut note);
            }
            first += GROUP;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_group(&mut self, keys: &[u64], words: usize, first: usize, note: &mut impl FnMut(usize) -> bool) {
        let Finder::Hashed(buckets) = &self.finder else { unreachable!("a dense set needs no hashes") };
        let hashes = warmed(buckets, keys, words);
        let mut guesses = [MISSING; GROUP];
        self.guess(buckets, &hashes, &mut guesses[..keys.len() / words]);
        let mut at = 0;
        while at * words < keys.len() {
            let key = keys.split_at(at * words).1.split_at(words).0;
            let is_known = guesses[at] != MISSING && is_same(self.keys.as_slice(), guesses[at], key);
            if !is_known && self.add(key, hashes[at]) {
                note(first + at);
            }
            at += 1;
        }
    }

    /// Adds `key` unless it is there. There must be room. `code` is its hash, or in a dense set its ordinal.
    #[inline(always)]
    fn add(&mut self, key: &[u64], code: u64) -> bool {
        match &mut self.finder {
            Finder::Dense(dense) => {
                if !dense.insert(code) {
                    return false;
                }
            }
            Finder::Hashed(buckets) => {
                let mut probe = buckets.probe(code);
                while let Some(number) = buckets.next(&mut probe) {
                    if is_same(self.keys.as_slice(), number, key) {
                        return false;
                    }
                }
                buckets.fill(&probe, self.count as u32);
            }
        }
        match *key {
            [only] => self.keys.push(only),
            _ => self.keys.extend_from_slice(key),
        }
        self.count += 1;
        true
    }

    /// Makes room for `keys`. If the set is then dense, it writes their ordinals.
    #[inline(always)]
    fn make_room(&mut self, keys: &[u64], ordinals: &mut [u64]) -> Result<(), Failure> {
        let needed = self.count + keys.len() / self.words;
        if needed > self.room {
            self.rebuild(needed.max(2 * self.count), true)?;
        }
        if let Finder::Dense(dense) = &self.finder
            && !dense.number(keys, ordinals)
        {
            // A wrong guess is not made again until the set has doubled.
            self.rebuild(needed.max(2 * self.count), false)?;
            if let Finder::Dense(dense) = &self.finder {
                dense.number(keys, ordinals);
            }
        }
        Ok(memory::reserve(&mut self.keys, keys.len())?)
    }

    /// Makes a finder with room for `room` keys, a dense one if that is no larger.
    #[cold]
    fn rebuild(&mut self, room: usize, may_guess: bool) -> Result<(), Failure> {
        const MOST: u64 = MISSING as u64 - 1;
        if self.count as u64 >= MOST - GROUP as u64 {
            return Err(Problem::OutOfMemory.into());
        }
        self.room = (room as u64).min(MOST) as usize;
        self.finder = Finder::Hashed(Buckets::default());
        if let Some(digits) = &self.digits
            && let Some(dense) = Dense::new(&self.keys, digits, self.room, may_guess)?
        {
            self.finder = Finder::Dense(dense);
            self.room = MOST.min(usize::MAX as u64) as usize;
            return Ok(());
        }
        let mut buckets = Buckets::new(self.room + self.room / 2 + 1, self.room as u32)?;
        let mut number = 0;
        for group in self.keys.chunks(GROUP * self.words) {
            let hashes = warmed(&buckets, group, self.words);
            let mut at = 0;
            while at * self.words < group.len() {
                let mut probe = buckets.probe(hashes[at]);
                while let Some(_same_tag) = buckets.next(&mut probe) {}
                buckets.fill(&probe, number);
                number += 1;
                at += 1;
            }
        }
        self.finder = Finder::Hashed(buckets);
        Ok(())
    }

    /// Puts the keys in ascending order, and `items`, of which there is one for each, along with them.
    pub fn sort(&mut self, items: &mut Vec<i8>, job: &mut Job<'_>) -> Result<(), Failure> {
        if let Finder::Hashed(buckets) = &mut self.finder {
            *buckets = Buckets::default();
            sort::by_keys(&mut self.keys, self.words, items, job)?;
            self.rebuild(self.count, true)?;
        }
        if let Finder::Dense(dense) = &mut self.finder {
            dense.sort(&mut self.keys, items)?;
        }
        self.keys.shrink_to_fit();
        Ok(())
    }
}

/// The hashes of a group of keys, whose buckets are then in cache.
#[inline(always)]
fn warmed(buckets: &Buckets, keys: &[u64], words: usize) -> [u64; GROUP] {
    let mut hashes = [0; GROUP];
    let mut at = 0;
    while at * words < keys.len() {
        hashes[at] = hash(keys.split_at(at * words).1.split_at(words).0);
        at += 1;
    }
    buckets.warm(hashes.split_at(at).0);
    hashes
}
