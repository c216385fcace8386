//! The part of a symmetry that only moves slots about.

use core::cmp::Ordering;

/// A `symmetry` clause as plain data.
#[derive(Debug, Clone, Copy)]
pub struct Group<'a> {
    /// The slots in one position.
    pub width: usize,
    /// Permutations, one after another: slot `s` of an image is slot `permutation[s]` of the position.
    /// With the position itself, the images hold one order of every member that needs no body.
    pub permutations: &'a [u16],
    /// How many of the first permutations generate the rest.
    pub generators: usize,
    /// The arrays of each `any_order` entry, in the order of their slots.
    pub orders: &'a [Ordered],
    /// How many entries have a body.
    pub bodies: usize,
}

/// An array field of an `any_order` entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ordered {
    pub first_slot: usize,
    /// The slots in one element.
    pub size: usize,
    pub len: usize,
    /// Whether it is reordered together with the array before it in [`Group::orders`].
    pub is_joined: bool,
    /// Whether its entry has `assume`.
    pub is_assumed: bool,
}

impl Group<'_> {
    /// Makes `position` the least member of its class, if there is no body. `room` holds two positions.
    #[inline]
    pub const fn least(&self, position: &mut [i64], room: &mut [i64]) {
        if self.permutations.is_empty() {
            return self.sort(position);
        }
        let (original, room) = room.split_at_mut(self.width);
        let image = room.split_at_mut(self.width).0;
        original.copy_from_slice(position);
        self.sort(position);
        let mut rest = self.permutations;
        while let Some((permutation, later)) = rest.split_at_checked(self.width) {
            rest = later;
            if !self.orders.is_empty() {
                permute(original, permutation, image);
                self.sort(image);
                if compare(image, position).is_lt() {
                    position.copy_from_slice(image);
                }
            } else if is_image_less(original, permutation, position) {
                permute(original, permutation, position);
            }
        }
    }

    /// The permutation with this number.
    #[inline]
    pub(crate) const fn permutation(&self, number: usize) -> &[u16] {
        self.permutations.split_at(number * self.width).1.split_at(self.width).0
    }

    /// Puts the elements of every `any_order` entry in their least order.
    #[inline]
    pub(crate) const fn sort(&self, position: &mut [i64]) {
        let mut rest = self.orders;
        while let Some((entry, later)) = Entry::split_first(rest) {
            entry.sort(position);
            rest = later;
        }
    }
}

/// The arrays of one `any_order` entry. An element is what they all hold at one index.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a>(&'a [Ordered]);

impl<'a> Entry<'a> {
    /// The first entry of `orders`, and the arrays of the others.
    #[inline]
    pub const fn split_first(orders: &'a [Ordered]) -> Option<(Self, &'a [Ordered])> {
        if orders.is_empty() {
            return None;
        }
        let mut count = 1;
        while count < orders.len() && orders[count].is_joined {
            count += 1;
        }
        let (own, rest) = orders.split_at(count);
        Some((Self(own), rest))
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0[0].len
    }

    /// Whether the element at `left` is less than that at `right`.
    #[inline]
    pub const fn is_less(self, position: &[i64], left: usize, right: usize) -> bool {
        let mut arrays = self.0;
        while let [Ordered { first_slot, size, .. }, later @ ..] = arrays {
            let mut offset = 0;
            while offset < *size {
                let own = position[*first_slot + left * *size + offset];
                let other = position[*first_slot + right * *size + offset];
                if own != other {
                    return own < other;
                }
                offset += 1;
            }
            arrays = later;
        }
        false
    }

    #[inline]
    pub const fn swap(self, position: &mut [i64], left: usize, right: usize) {
        let mut arrays = self.0;
        while let [Ordered { first_slot, size, .. }, later @ ..] = arrays {
            let mut offset = 0;
            while offset < *size {
                position.swap(*first_slot + left * *size + offset, *first_slot + right * *size + offset);
                offset += 1;
            }
            arrays = later;
        }
    }

    /// An insertion sort, since a position is mostly one move away from a sorted one.
    #[inline]
    const fn sort(self, position: &mut [i64]) {
        let mut sorted = 1;
        while sorted < self.len() {
            let mut at = sorted;
            while at > 0 && self.is_less(position, at, at - 1) {
                self.swap(position, at, at - 1);
                at -= 1;
            }
            sorted += 1;
        }
    }
}

#[inline]
pub(crate) const fn permute(position: &[i64], permutation: &[u16], image: &mut [i64]) {
    let mut slot = 0;
    while slot < permutation.len() {
        image[slot] = position[permutation[slot] as usize];
        slot += 1;
    }
}

/// Most images are told from the least so far by their first slots, so this builds none.
#[inline]
const fn is_image_less(position: &[i64], permutation: &[u16], least: &[i64]) -> bool {
    let mut slot = 0;
    while slot < permutation.len() {
        let value = position[permutation[slot] as usize];
        if value != least[slot] {
            return value < least[slot];
        }
        slot += 1;
    }
    false
}

#[inline]
pub(crate) const fn compare(left: &[i64], right: &[i64]) -> Ordering {
    let mut slot = 0;
    while slot < left.len() {
        if left[slot] != right[slot] {
            return if left[slot] < right[slot] { Ordering::Less } else { Ordering::Greater };
        }
        slot += 1;
    }
    Ordering::Equal
}
