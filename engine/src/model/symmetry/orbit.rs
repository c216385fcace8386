//! Lists a class whose symmetry has bodies.
//!
//! A `const fn` cannot be handed the bodies, so the caller runs each one that is asked for.

use super::group::{Group, compare, permute};

/// A breadth-first search from a position, by every generator of a [`Group`].
pub struct Orbit<'a> {
    group: &'a Group<'a>,
    /// The members found so far, each in its least order.
    room: &'a mut [i64],
    count: usize,
    least: usize,
    /// The member that is being mapped, and the generator that comes next. Bodies come first.
    member: usize,
    generator: usize,
    /// How often a generator has led back to the first member. Each does so once, if all are one-to-one.
    returns: usize,
}

/// What the caller of [`Orbit::next`] is to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// Run the body with this number on the position, and call again.
    Run(usize),
    /// The position is now the least member.
    Least,
    /// The class has more members than there is room for.
    Full,
    /// Some generator is not one-to-one.
    OneWay,
}

impl<'a> Orbit<'a> {
    /// A search that keeps the members in `room`.
    #[inline]
    pub const fn new(group: &'a Group<'a>, room: &'a mut [i64]) -> Self {
        Self { group, room, count: 0, least: 0, member: 0, generator: 0, returns: 0 }
    }

    /// Takes in `position`, which is first the one to search from and then each result of a body.
    #[inline]
    pub const fn next(&mut self, position: &mut [i64]) -> Turn {
        let group = self.group;
        let generators = group.bodies + group.generators;
        loop {
            group.sort(position);
            if !self.take(position) {
                return Turn::Full;
            }
            if self.generator == generators {
                self.generator = 0;
                self.member += 1;
            }
            if self.member == self.count {
                position.copy_from_slice(self.row(self.least));
                return if self.returns == generators { Turn::Least } else { Turn::OneWay };
            }
            let generator = self.generator;
            self.generator += 1;
            if generator < group.bodies {
                position.copy_from_slice(self.row(self.member));
                return Turn::Run(generator);
            }
            permute(self.row(self.member), group.permutation(generator - group.bodies), position);
        }
    }

    /// The member that the last body was asked to run on.
    pub const fn source(&self) -> &[i64] {
        self.row(self.member)
    }

    /// The members found, one after another.
    pub const fn members(&self) -> &[i64] {
        self.room.split_at(self.count * self.group.width).0
    }

    #[inline]
    const fn row(&self, member: usize) -> &[i64] {
        self.room.split_at(member * self.group.width).1.split_at(self.group.width).0
    }

    /// False if `position` is new and there is no room for it.
    #[inline]
    const fn take(&mut self, position: &[i64]) -> bool {
        let mut member = 0;
        while member < self.count {
            if compare(position, self.row(member)).is_eq() {
                self.returns += (member == 0) as usize;
                return true;
            }
            member += 1;
        }
        let free = self.room.split_at_mut(self.count * self.group.width).1;
        let Some((row, _)) = free.split_at_mut_checked(self.group.width) else { return false };
        row.copy_from_slice(position);
        if compare(position, self.row(self.least)).is_lt() {
            self.least = self.count;
        }
        self.count += 1;
        true
    }
}
