//! Sorts keys in place, on every core, and moves an item of a second array along with each.
//!
//! The standard sort would need the two zipped into a third array, so it takes over only where keys share their
//! first byte, which leaves room for the item. It is slow in an unoptimised macro, so small tables do without it.

use crate::model::failure::Failure;
use crate::model::job::Job;
use crate::model::parallel;
use crate::support::hash::hash_word;
use alloc::vec;
use core::mem::take;

/// Stretches no longer than this are sorted by insertion.
const SHORT: usize = 10;
/// With this many keys the standard sort is used.
const MANY: usize = crate::support::capped_power(20);

/// Keys of `words` words, and an item for each.
#[derive(Default)]
struct Rows<'a> {
    keys: &'a mut [u64],
    words: usize,
    items: &'a mut [i8],
}

/// Sorts `keys`, of `words` words each and few of them equal, and `items` along with them.
pub(crate) fn by_keys(
    keys: &mut [u64],
    words: usize,
    items: &mut [i8],
    job: &mut Job<'_>,
) -> Result<(), Failure> {
    let threads = parallel::thread_count(job, items.len() / job.batch());
    let may_zip = words == 1 && (items.len() >= MANY || job.is_eager());
    let mut parts = vec![Rows { keys, words, items }];
    // More parts than threads, because their sizes differ.
    while threads > 1 && parts.len() < 8 * threads {
        let mut halves = parallel::quietly(job, parts.iter_mut(), &|_, part| Ok(take(part).split()))?;
        parts.clear();
        for half in halves.as_flattened_mut() {
            parts.push(take(half));
        }
    }
    parallel::quietly(job, parts.iter_mut(), &|_, part| {
        take(part).sort(may_zip);
        Ok(())
    })?;
    Ok(())
}

impl Rows<'_> {
    fn sort(mut self, may_zip: bool) {
        while self.items.len() > SHORT {
            if may_zip && let Some(top) = shared_top(self.keys) {
                return sort_zipped(self.keys, top, self.items);
            }
            // Only the shorter half takes stack.
            let [low, high] = self.split();
            if low.items.len() < high.items.len() {
                low.sort(may_zip);
                self = high;
            } else {
                high.sort(may_zip);
                self = low;
            }
        }
        if self.words == 1 { insert_words(self.keys, self.items) } else { self.insert_rows() }
    }

    /// The rows below a pivot, and those from it on, without the pivot itself, which is then in its place.
    fn split(mut self) -> [Self; 2] {
        let mut below = 0;
        if let Some(last) = self.items.len().checked_sub(1) {
            self.swap(self.pivot(), last);
            below =
                if self.words == 1 { partition_words(self.keys, self.items) } else { self.partition_rows() };
            self.swap(below, last);
        }
        let Self { keys, words, items } = self;
        let pivots = if items.is_empty() { 0 } else { 1 };
        let (low_keys, high_keys) = keys.split_at_mut(below * words);
        let (low_items, high_items) = items.split_at_mut(below);
        [
            Rows { keys: low_keys, words, items: low_items },
            Rows { keys: &mut high_keys[pivots * words..], words, items: &mut high_items[pivots..] },
        ]
    }

    /// The median of three rows, or in a long stretch of three such medians. No order of keys can foresee them.
    fn pivot(&self) -> usize {
        let len = self.items.len();
        if len < 128 {
            return self.median(0, len / 2, len - 1);
        }
        let row = |sample: u64| (hash_word(self.keys[0] ^ (len as u64 * 9 + sample)) % len as u64) as usize;
        let median = |first| self.median(row(first), row(first + 1), row(first + 2));
        self.median(median(0), median(3), median(6))
    }

    fn median(&self, a: usize, b: usize, c: usize) -> usize {
        let is_a_below_b = self.is_less(a, b);
        if is_a_below_b != self.is_less(a, c) {
            a
        } else if is_a_below_b == self.is_less(b, c) {
            b
        } else {
            c
        }
    }

    #[inline(always)]
    fn is_less(&self, a: usize, b: usize) -> bool {
        let mut word = 0;
        while word + 1 < self.words && self.keys[a * self.words + word] == self.keys[b * self.words + word] {
            word += 1;
        }
        self.keys[a * self.words + word] < self.keys[b * self.words + word]
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
        let mut word = 0;
        while word < self.words {
            self.keys.swap(a * self.words + word, b * self.words + word);
            word += 1;
        }
    }

    /// Moves the rows that are below the last to the front, and counts them.
    fn partition_rows(&mut self) -> usize {
        let last = self.items.len() - 1;
        let mut below = 0;
        for row in 0..last {
            let is_below = self.is_less(row, last);
            self.swap(row, below);
            below += usize::from(is_below);
        }
        below
    }

    fn insert_rows(&mut self) {
        for mut row in 1..self.items.len() {
            while row > 0 && self.is_less(row, row - 1) {
                self.swap(row, row - 1);
                row -= 1;
            }
        }
    }
}

/// The first byte of every key, in its place, if they agree on it.
fn shared_top(keys: &[u64]) -> Option<u64> {
    const TOP: u64 = 0xff << 56;
    let top = keys[0] & TOP;
    keys.iter().all(|key| key & TOP == top).then_some(top)
}

fn sort_zipped(keys: &mut [u64], top: u64, items: &mut [i8]) {
    let items = &mut items[..keys.len()];
    for row in 0..keys.len() {
        keys[row] = keys[row] << 8 | u64::from(items[row] as u8);
    }
    keys.sort_unstable();
    for row in 0..keys.len() {
        items[row] = keys[row] as i8;
        keys[row] = top | keys[row] >> 8;
    }
}

/// [`Rows::partition_rows`] for keys of one word, without a branch.
fn partition_words(keys: &mut [u64], items: &mut [i8]) -> usize {
    let items = &mut items[..keys.len()];
    let last = keys.len() - 1;
    let pivot = keys[last];
    let mut below = 0;
    let mut row = 0;
    while row < last {
        let key = keys[row];
        let item = items[row];
        keys[row] = keys[below];
        items[row] = items[below];
        keys[below] = key;
        items[below] = item;
        below += (key < pivot) as usize;
        row += 1;
    }
    below
}

fn insert_words(keys: &mut [u64], items: &mut [i8]) {
    let mut next = 1;
    while next < keys.len() {
        let key = keys[next];
        let item = items[next];
        let mut row = next;
        while row > 0 && key < keys[row - 1] {
            keys[row] = keys[row - 1];
            items[row] = items[row - 1];
            row -= 1;
        }
        keys[row] = key;
        items[row] = item;
        next += 1;
    }
}
