//! Collecting, searching and sorting that cost little to compile, for code that is not hot.
//!
//! Every user builds these crates unoptimised. There each distinct `collect` is a dozen functions of the standard
//! library, and each distinct sort is as much code as a whole solver.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

/// `collect` as a plain loop.
pub trait CollectVec: Iterator + Sized {
    /// The items.
    fn collect_vec(mut self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        #[allow(
            clippy::while_let_on_iterator,
            reason = "`for` would compile `into_iter` for each caller too"
        )]
        while let Some(item) = self.next() {
            items.push(item);
        }
        items
    }

    /// The items, or the first error.
    fn try_collect_vec<T, E>(mut self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut items = Vec::new();
        loop {
            match self.next() {
                Some(Ok(item)) => items.push(item),
                Some(Err(error)) => return Err(error),
                None => return Ok(items),
            }
        }
    }
}

impl<I: Iterator> CollectVec for I {}

/// What `item` gives for each number below `len`. It is compiled once for each `T`, whatever the closure.
pub fn tabulate<T>(len: usize, item: &mut dyn FnMut(usize) -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(len);
    for number in 0..len {
        items.push(item(number));
    }
    items
}

/// What `convert` makes of each of `items`.
pub fn mapped<'a, T, U>(items: &'a [T], convert: &dyn Fn(&'a T) -> U) -> Vec<U> {
    tabulate(items.len(), &mut |number| convert(&items[number]))
}

/// The first of `numbers` that passes `test`.
pub fn first(numbers: Range<usize>, test: &dyn Fn(usize) -> bool) -> Option<usize> {
    numbers.into_iter().find(|&number| test(number))
}

/// Whether one of `numbers` passes `test`.
pub fn any(numbers: Range<usize>, test: &dyn Fn(usize) -> bool) -> bool {
    first(numbers, test).is_some()
}

/// Whether all of `numbers` pass `test`.
pub fn all(numbers: Range<usize>, test: &dyn Fn(usize) -> bool) -> bool {
    !any(numbers, &|number| !test(number))
}

/// The sum of what `term` gives for each of `numbers`.
pub fn sum(numbers: Range<usize>, term: &dyn Fn(usize) -> usize) -> usize {
    numbers.map(term).sum()
}

/// A stable sort. All its uses share one copy of the standard library's.
pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    let order = sorted_indices(items.len(), &|left, right| compare(&items[left], &items[right]));
    permute(order, &mut |one, other| items.swap(one, other));
}

/// Brings to each place what lay at its entry of `sources`.
fn permute(mut sources: Vec<u64>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        // Follows one cycle of the permutation, and marks its places as done.
        let mut place = first;
        while sources[place] != first as u64 {
            let source = core::mem::replace(&mut sources[place], place as u64) as usize;
            swap(place, source);
            place = source;
        }
        sources[place] = place as u64;
    }
}

fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u64> {
    let mut indices = tabulate(len, &mut |index| index as u64);
    indices.sort_unstable_by(|&left, &right| compare(left as usize, right as usize).then(left.cmp(&right)));
    indices
}

#[cfg(test)]
mod tests {
    use super::{CollectVec, sort_by};

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort() {
        for len in 0..60 {
            let mut items = (0..len).map(|number| (number * (len + 7) % 11, number)).collect_vec();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by(&mut items, &|left, right| left.0.cmp(&right.0));
            assert_eq!(items, expected);
        }
    }
}
