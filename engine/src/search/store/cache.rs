//! What is known of positions, in a table that threads share and that forgets when it is full.
//!
//! An entry holds its whole key, and is guarded by a sequence lock. Nobody waits: a reader that meets a writer
//! finds nothing, and a writer that meets another gives up.

use super::keys::hash;
use super::shared::Word;
use crate::search::Result;
use crate::search::scale::Bracket;
use crate::support::memory;
use alloc::vec::Vec;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::fence;

/// The entries in a bucket.
const WAYS: usize = 2;
/// The words in a line of the processor's cache.
const LINE: usize = 8;
/// A cache begins with this many buckets or a few times more, if it may have so many.
const FIRST_BUCKETS: u64 = 1 << 8;

/// What is kept for one position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub bracket: Bracket,
    /// The number of the move that last reached a threshold, or `NO_MOVE`.
    pub favourite: u16,
    /// The logarithm of the work that it took, and at least 1. The lesser entry of a bucket makes way.
    pub effort: u8,
    /// How far ahead guesses were taken, or 0 for what is proved.
    pub horizon: u8,
}

impl Entry {
    pub const NO_MOVE: u16 = u16::MAX;

    /// What has been proved with more work than most entries, and by no one move.
    #[inline]
    pub fn proved(bracket: Bracket) -> Self {
        Self { bracket, favourite: Self::NO_MOVE, effort: 12, horizon: 0 }
    }

    /// The first word of an entry. Its lower half counts writes by twos, and is odd during one.
    #[inline(always)]
    fn head(self, before: u64) -> u64 {
        u64::from((before as u32).wrapping_add(2))
            | u64::from(self.favourite) << 32
            | u64::from(self.horizon) << 48
            | u64::from(self.effort) << 56
    }
}

/// Each entry is its head, its key, and its bracket, whose ends share a word if the scale is narrow enough.
pub struct Cache {
    words: Vec<Word>,
    /// Where the buckets begin, which is at a line of the processor's cache.
    first: usize,
    buckets: usize,
    key_words: usize,
    bracket_words: usize,
    /// How many keys have come since it last grew.
    pub arrivals: u64,
}

impl Cache {
    /// A cache that must [`grow`](Self::grow) before it is used.
    #[inline]
    pub fn new(key_words: usize, bracket_words: usize) -> Self {
        Self { words: Vec::new(), first: 0, buckets: 0, key_words, bracket_words, arrivals: 0 }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    /// How many more keys may come before it should grow.
    #[inline]
    pub fn vacancies(&self) -> u64 {
        // Beyond the processor's own caches a larger table is slower to read, so it is worth forgetting cheap entries first.
        let crowding = if self.bytes() < 1 << 21 { 1 } else { 2 * WAYS as u64 };
        (crowding * self.buckets as u64).saturating_sub(self.arrivals)
    }

    /// The words of an entry. Callers that know those of a key as they are compiled pass them.
    #[inline(always)]
    fn stride(&self, key_words: usize) -> usize {
        1 + key_words + self.bracket_words
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, key_words: usize) -> &[Word] {
        let number = ((u128::from(hash) * self.buckets as u128) >> 64) as usize;
        let size = WAYS * self.stride(key_words);
        &self.words[self.first + number * size..][..size]
    }

    /// Reads what a lookup will read first, so that the waits of several overlap.
    #[inline(always)]
    pub fn touch(&self, hash: u64, key_words: usize) -> u64 {
        let bucket = self.bucket(hash, key_words);
        bucket[0].load(Relaxed) ^ bucket[bucket.len() - 1].load(Relaxed)
    }

    #[inline(always)]
    fn entry(&self, head: u64, bracket: &[Word]) -> Entry {
        let first = bracket[0].load(Relaxed) as i64;
        let bracket = if self.bracket_words == 2 {
            Bracket { low: first, high: bracket[1].load(Relaxed) as i64 }
        } else {
            Bracket { low: i64::from(first as i32), high: first >> 32 }
        };
        let [.., horizon, effort] = head.to_le_bytes();
        Entry { bracket, favourite: (head >> 32) as u16, horizon, effort }
    }

    #[inline(always)]
    pub fn find(&self, key: &[u64], hash: u64) -> Option<Entry> {
        let bucket = self.bucket(hash, key.len());
        let stride = self.stride(key.len());
        for way in 0..WAYS {
            let words = &bucket[way * stride..][..stride];
            let head = words[0].load(Acquire);
            if holds(words, head, key) {
                let entry = self.entry(head, &words[1 + key.len()..]);
                fence(Acquire);
                return if head & 1 == 0 && words[0].load(Relaxed) == head { Some(entry) } else { None };
            }
        }
        None
    }

    /// Adds `entry` to what is known of `key`, and says whether the key is new.
    #[inline(always)]
    pub fn keep(&self, key: &[u64], hash: u64, mut entry: Entry) -> bool {
        let (first, second) = self.bucket(hash, key.len()).split_at(self.stride(key.len()));
        let heads = [first[0].load(Acquire), second[0].load(Acquire)];
        let is_first = holds(first, heads[0], key);
        let is_known = is_first || holds(second, heads[1], key);
        let takes_first = if is_known { is_first } else { heads[0] >> 56 <= heads[1] >> 56 };
        let (words, head) = if takes_first { (first, heads[0]) } else { (second, heads[1]) };
        if head & 1 == 1 || words[0].compare_exchange(head, head | 1, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let bracket = &words[1 + key.len()..];
        if is_known {
            let old = self.entry(head, bracket);
            let both = old.bracket.meet(entry.bracket);
            // Guesses from different distances may contradict each other.
            if old.horizon == entry.horizon && both.low <= both.high {
                entry.bracket = both;
            }
            if entry.favourite == Entry::NO_MOVE {
                entry.favourite = old.favourite;
            }
            entry.effort = entry.effort.max(old.effort);
        }
        for at in 0..key.len() {
            words[1 + at].store(key[at], Relaxed);
        }
        let Bracket { low, high } = entry.bracket;
        if self.bracket_words == 2 {
            bracket[0].store(low as u64, Relaxed);
            bracket[1].store(high as u64, Relaxed);
        } else {
            bracket[0].store(u64::from(low as u32) | (high as u64) << 32, Relaxed);
        }
        words[0].store(entry.head(head), Release);
        !is_known
    }

    /// [`keep`](Self::keep) for code that is not hot, and that no other thread runs beside.
    #[inline]
    pub fn keep_alone(&mut self, key: &[u64], entry: Entry) {
        self.arrivals += u64::from(self.keep(key, hash(key), entry));
    }

    /// Moves to a larger table, if the system allows and both fit into `room` bytes. It gets its first in any case.
    #[inline]
    pub fn grow(&mut self, room: u64) -> Result<()> {
        self.arrivals = 0;
        let stride = self.stride(self.key_words);
        // Sizes are counted down from the last, which leaves room for the one before it.
        let mut buckets = (room / 5 * 4 / (8 * WAYS * stride) as u64).max(1);
        while buckets / 4 >= (3 * self.buckets as u64).max(FIRST_BUCKETS) {
            buckets /= 4;
        }
        if buckets < 3 * self.buckets as u64 {
            return Ok(());
        }
        let mut larger = Self::new(self.key_words, self.bracket_words);
        let len = usize::try_from(buckets * (WAYS * stride) as u64 + LINE as u64).unwrap_or(usize::MAX);
        if let Err(failure) = memory::reserve(&mut larger.words, len) {
            return if self.buckets == 0 { Err(failure.into()) } else { Ok(()) };
        }
        larger.words.resize_with(len, Word::default);
        larger.first = larger.words.as_ptr().align_offset(8 * LINE) % LINE;
        larger.buckets = buckets as usize;
        let mut key = alloc::vec![0; self.key_words];
        for number in 0..self.buckets * WAYS {
            let words = &self.words[self.first + number * stride..][..stride];
            let head = words[0].load(Relaxed);
            if head != 0 {
                for at in 0..key.len() {
                    key[at] = words[1 + at].load(Relaxed);
                }
                larger.keep_alone(&key, self.entry(head, &words[1 + key.len()..]));
            }
        }
        *self = larger;
        Ok(())
    }
}

/// Whether the entry with these `words` and this `head` is that of `key`.
#[inline(always)]
fn holds(words: &[Word], head: u64, key: &[u64]) -> bool {
    let own = &words[1..][..key.len()];
    let mut difference = 0;
    for at in 0..key.len() {
        difference |= own[at].load(Relaxed) ^ key[at];
    }
    difference == 0 && head != 0
}
