//! The loops that list positions and moves. They are compiled for each game, with its rules in line, and all that
//! calls them is compiled once.

use super::{Explored, Grid, Link, MoveVisitor, Space};
use crate::model::arithmetic::Fault;
use crate::model::bytecode::Bytecode;
use crate::model::failure::Failure;
use crate::model::parallel::Worker;
use crate::model::rules::{DynRules, Status, Tuning};
use crate::space::keys::{Children, Coder};
use crate::support::memory;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

/// A game's loops, and its [`Tuning`], behind a pointer.
pub(crate) trait Lister: DynRules {
    /// Judges the combinations from the place `first` on into `statuses`, and counts the legal ones.
    fn judge_grid(&mut self, grid: &Grid, first: usize, statuses: &mut [Status]) -> Result<usize, Failure>;

    /// Admits the position of each of `keys`.
    fn judge_keys(&mut self, coder: &Coder, keys: &[u64], statuses: &mut [Status]) -> Result<(), Failure>;

    /// [`Coder::push_children`] for the position of `key`, which it leaves in `position`.
    fn push_children(
        &mut self,
        coder: &Coder,
        key: &[u64],
        position: &mut [i64],
        children: &mut Children,
    ) -> Result<(), Failure>;

    /// [`Space::visit_moves`] by following one move after another.
    fn follow_in_grid(
        &mut self,
        grid: &Grid,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure>;

    /// The same among the classes of the ranges.
    fn follow_in_classes(
        &mut self,
        classes: &Explored,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure>;

    fn is_slow(&self) -> bool;
    fn bytecode(&self) -> Option<Bytecode<'_>>;
    fn steps_left(&self) -> i64;
    fn set_steps_left(&mut self, steps: i64);
    fn spend_steps(&mut self, steps: u64) -> Result<(), Fault>;
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "there is one thread"))]
    fn fork_lister<'a>(&self) -> Option<Box<dyn Lister + 'a>>
    where
        Self: 'a;
}

impl<R: Tuning> Lister for R {
    fn judge_grid(&mut self, grid: &Grid, first: usize, statuses: &mut [Status]) -> Result<usize, Failure> {
        if const { R::NEEDS.grid } { grid.judge(self, first, statuses) } else { unneeded() }
    }

    fn judge_keys(&mut self, coder: &Coder, keys: &[u64], statuses: &mut [Status]) -> Result<(), Failure> {
        if const { R::NEEDS.keys } { coder.judge(self, keys, statuses) } else { unneeded() }
    }

    fn push_children(
        &mut self,
        coder: &Coder,
        key: &[u64],
        position: &mut [i64],
        children: &mut Children,
    ) -> Result<(), Failure> {
        if const { R::NEEDS.keys } { coder.push_children(self, key, position, children) } else { unneeded() }
    }

    fn follow_in_grid(
        &mut self,
        grid: &Grid,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure> {
        if const { R::NEEDS.grid } { follow_each(self, grid, places, visit) } else { unneeded() }
    }

    fn follow_in_classes(
        &mut self,
        classes: &Explored,
        places: &[usize],
        visit: &mut MoveVisitor<'_>,
    ) -> Result<(), Failure> {
        if const { R::NEEDS.symmetry } { follow_each(self, classes, places, visit) } else { unneeded() }
    }

    fn is_slow(&self) -> bool {
        R::IS_SLOW
    }

    fn bytecode(&self) -> Option<Bytecode<'_>> {
        Tuning::bytecode(self)
    }

    fn steps_left(&self) -> i64 {
        Tuning::steps_left(self)
    }

    fn set_steps_left(&mut self, steps: i64) {
        Tuning::set_steps_left(self, steps);
    }

    fn spend_steps(&mut self, steps: u64) -> Result<(), Fault> {
        Tuning::spend(self, steps)
    }

    fn fork_lister<'a>(&self) -> Option<Box<dyn Lister + 'a>>
    where
        Self: 'a,
    {
        Some(Box::new(Tuning::fork(self)?))
    }
}

impl Worker for dyn Lister + '_ {
    fn fork(&self) -> Option<Box<Self>> {
        self.fork_lister()
    }

    fn replace_steps(&mut self, steps: i64) -> i64 {
        let left = self.steps_left();
        self.set_steps_left(steps);
        left
    }

    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        self.spend_steps(steps)
    }
}

/// Stands for a loop that [`Tuning::NEEDS`] has ruled out.
#[cold]
pub(crate) fn unneeded() -> ! {
    unreachable!("the game's schema rules this out")
}

#[inline(always)]
fn follow_each<R: Tuning>(
    rules: &mut R,
    space: &impl Space,
    places: &[usize],
    visit: &mut MoveVisitor<'_>,
) -> Result<(), Failure> {
    let mut position = vec![0; rules.width()];
    let position = &mut position[..rules.width()];
    let mut links = Vec::new();
    for &place in places {
        space.position(place, position);
        links.clear();
        let moved = rules.moves(
            position,
            #[inline(always)]
            |rules, offer| {
                Ok(memory::push(&mut links, Link::new(space.follow(rules, offer.parts)?, offer.keeps_turn))?)
            },
        );
        moved.map_err(|failure| failure.at(position))?;
        visit(rules, place, &links)?;
    }
    Ok(())
}
