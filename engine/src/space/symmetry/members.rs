//! The orders that `any_order` gives one member of a class.

use super::group::{Entry, Ordered};
use crate::model::failure::Failure;
use alloc::vec::Vec;

/// How many orders of a member are tried, unless all are asked for.
const SAMPLED_ORDERS: usize = 24;

pub(super) fn entries(mut rest: &[Ordered]) -> impl Iterator<Item = Entry<'_>> {
    core::iter::from_fn(move || {
        let (entry, later) = Entry::split_first(rest)?;
        rest = later;
        Some(entry)
    })
}

/// Visits the orders of `sorted`: all of them if they are few or `is_thorough`, else a fixed sample.
pub(super) fn for_each_order(
    orders: &[Ordered],
    sorted: &[i64],
    is_thorough: bool,
    visit: &mut dyn FnMut(&[i64]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut position: Vec<i64> = sorted.into();
    let is_sampled = !is_thorough && (0..SAMPLED_ORDERS).all(|_| advance(orders, &mut position));
    position.copy_from_slice(sorted);
    visit(&position)?;
    if is_sampled {
        let mut seed = digest(sorted);
        for _ in 1..SAMPLED_ORDERS {
            shuffle(orders, &mut position, &mut seed);
            visit(&position)?;
        }
    } else {
        while advance(orders, &mut position) {
            visit(&position)?;
        }
    }
    Ok(())
}

/// Steps to the next order, like an odometer of the entries. False after the last.
fn advance(orders: &[Ordered], position: &mut [i64]) -> bool {
    entries(orders).any(|entry| {
        let rise = (1..entry.len()).rfind(|&at| entry.is_less(position, at - 1, at));
        if let Some(rise) = rise {
            let above = (rise..entry.len()).rfind(|&at| entry.is_less(position, rise - 1, at));
            entry.swap(position, rise - 1, above.unwrap_or(rise));
        }
        let tail = rise.unwrap_or(0);
        for offset in 0..(entry.len() - tail) / 2 {
            entry.swap(position, tail + offset, entry.len() - 1 - offset);
        }
        rise.is_some()
    })
}

fn shuffle(orders: &[Ordered], position: &mut [i64], seed: &mut u64) {
    for entry in entries(orders) {
        for at in 1..entry.len() {
            *seed = mix(*seed, 1);
            entry.swap(position, at, (*seed % (at as u64 + 1)) as usize);
        }
    }
}

/// One round of SplitMix64.
#[inline]
pub(super) fn mix(state: u64, value: u64) -> u64 {
    let mut bits = (state ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A hash of a position.
#[inline]
pub(super) fn digest(position: &[i64]) -> u64 {
    let mut state = 0u64;
    let mut slot = 0;
    while slot < position.len() {
        state = (state ^ (state >> 32) ^ position[slot] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0x5555;
        slot += 1;
    }
    mix(state, 0)
}
