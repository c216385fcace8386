//! A `symmetry` clause, as a game's schema holds it.

use super::MAX_MEMBERS;
use super::group::{Group, Ordered, permute};
use crate::support::lists::{mapped, tabulate};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

/// An owned [`Group`], with what is known of its bodies.
#[derive(Debug, Clone)]
pub struct Symmetry {
    width: usize,
    permutations: Vec<u16>,
    generators: usize,
    orders: Vec<Ordered>,
    pub bodies: Vec<Body>,
    /// Whether every entry has `assume`.
    pub is_assumed: bool,
}

/// An entry with a body.
#[derive(Debug, Clone)]
pub struct Body {
    pub name: String,
    /// Whether it never looks at the values that it moves, so that it does the same to every position.
    pub is_blind: bool,
}

impl Body {
    /// A body from borrowed parts.
    pub fn new(name: &str, is_blind: bool) -> Self {
        Self { name: name.into(), is_blind }
    }
}

impl Symmetry {
    /// A copy of `group`.
    pub fn new(group: &Group<'_>, bodies: Vec<Body>) -> Self {
        Self {
            width: group.width,
            permutations: group.permutations.into(),
            generators: group.generators,
            orders: group.orders.into(),
            bodies,
            is_assumed: false,
        }
    }

    /// The same, with every entry assumed or not.
    #[must_use]
    pub fn assumed(self, is_assumed: bool) -> Self {
        Self { is_assumed, ..self }
    }

    /// What `generators` and `orders` generate. `None` if a class could have more than [`MAX_MEMBERS`].
    pub fn generated(
        width: usize,
        generators: &[Vec<u16>],
        orders: &[Ordered],
        bodies: Vec<Body>,
    ) -> Option<Self> {
        let mut group = Group { width, permutations: &[], generators: 0, orders, bodies: bodies.len() };
        // A turn of a board can make another order of its rows into a new member, so orders are steps too.
        let mut steps = generators.to_vec();
        if !generators.is_empty() {
            push_reorderings(&group, &mut steps);
        }
        // The numbers of those that are found, in the order of their slots.
        let mut sorted = vec![0];
        let mut found = vec![identity(width)];
        let mut done = 0;
        while let Some(known) = found.get(done).cloned() {
            for step in &steps {
                let mut image = mapped(&known, &|&slot| i64::from(step[slot as usize]));
                group.sort(&mut image);
                if let Err(at) = sorted.binary_search_by(|&number: &usize| found[number].cmp(&image)) {
                    sorted.insert(at, found.len());
                    found.push(image);
                }
            }
            if found.len() > MAX_MEMBERS {
                return None;
            }
            if done == 0 {
                group.generators = found.len() - 1;
            }
            done += 1;
        }
        let permutations =
            tabulate((found.len() - 1) * width, &mut |at| found[1 + at / width][at % width] as u16);
        Some(Self::new(&Group { permutations: &permutations, ..group }, bodies))
    }

    /// The same, as `const fn`s take it.
    #[inline]
    pub fn group(&self) -> Group<'_> {
        Group {
            width: self.width,
            permutations: &self.permutations,
            generators: self.generators,
            orders: &self.orders,
            bodies: self.bodies.len(),
        }
    }

    /// The images of `position`, each in its least order.
    pub(crate) fn images(&self, position: &[i64]) -> Vec<Vec<i64>> {
        tabulate(self.permutations.len() / self.width, &mut |number| {
            let mut image = vec![0; self.width];
            permute(position, self.group().permutation(number), &mut image);
            self.group().sort(&mut image);
            image
        })
    }
}

fn identity(width: usize) -> Vec<i64> {
    tabulate(width, &mut |slot| slot as i64)
}

/// Adds for each `any_order` entry a swap and a rotation, which generate all its orders.
fn push_reorderings(group: &Group<'_>, steps: &mut Vec<Vec<u16>>) {
    for entry in super::orders::entries(group.orders) {
        let mut slots = identity(group.width);
        for at in 1..entry.len() {
            entry.swap(&mut slots, at - 1, at);
            if at == 1 || at + 1 == entry.len() {
                steps.push(mapped(&slots, &|&slot| slot as u16));
            }
        }
    }
}
