//! The loops of a search that are compiled for each game, with its rules in line. All that calls them is compiled once.

use super::scale::Bracket;
use super::terrain::{Branches, Sieve, Terrain};
use super::walk::{Common, Walk};
use crate::model::arithmetic::Fault;
use crate::model::failure::Failure;
use crate::model::rules::{DynRules, Tuning};
use crate::table::RawTable;
use alloc::boxed::Box;

/// A game's rules as a search uses them, behind a pointer.
pub trait Explorer: DynRules {
    /// `Walk::advance`.
    fn advance(&mut self, walk: &mut Walk, common: &Common<'_>) -> Result<Option<i64>, Failure>;

    /// Makes `branches` the available moves of an open position, and gives its value if it has none.
    fn list(
        &mut self,
        terrain: &Terrain,
        position: &[i64],
        branches: &mut Branches,
    ) -> Result<Option<i64>, Failure>;

    /// `Terrain::appraise_all` for those moves.
    fn appraise_all(
        &mut self,
        terrain: &Terrain,
        table: Option<&RawTable>,
        position: &[i64],
        branches: &mut Branches,
    ) -> Result<(), Failure>;

    /// What `ends` and `at_least` say of a position. `None` if it is illegal.
    fn assess(&mut self, terrain: &Terrain, position: &[i64]) -> Result<Option<Bracket>, Failure>;

    /// `Terrain::guessed`.
    fn guessed(&mut self, terrain: &Terrain, position: &[i64], known: Bracket) -> Result<i64, Failure>;

    /// Names the move of `position` that has this `number` as the cause of `failure`.
    fn blame(&mut self, failure: Failure, position: &[i64], number: u32) -> Failure;

    fn is_slow(&self) -> bool;
    fn steps_left(&self) -> i64;
    fn set_steps_left(&mut self, steps: i64);
    fn spend_steps(&mut self, steps: u64) -> Result<(), Fault>;
    fn fork_explorer<'a>(&self) -> Option<Box<dyn Explorer + 'a>>
    where
        Self: 'a;
}

impl<R: Tuning> Explorer for R {
    fn advance(&mut self, walk: &mut Walk, common: &Common<'_>) -> Result<Option<i64>, Failure> {
        walk.advance(self, common)
    }

    fn list(
        &mut self,
        terrain: &Terrain,
        position: &[i64],
        branches: &mut Branches,
    ) -> Result<Option<i64>, Failure> {
        branches.truncate(0, 0);
        let stuck = terrain.list(self, position, Sieve::NONE, branches)?;
        Ok(if branches.list.is_empty() { Some(stuck) } else { None })
    }

    fn appraise_all(
        &mut self,
        terrain: &Terrain,
        table: Option<&RawTable>,
        position: &[i64],
        branches: &mut Branches,
    ) -> Result<(), Failure> {
        terrain.appraise_all(self, table, position, 0, branches)
    }

    fn assess(&mut self, terrain: &Terrain, position: &[i64]) -> Result<Option<Bracket>, Failure> {
        let mut known = terrain.judge(self, position)?;
        if let Some(known) = known.as_mut().filter(|known| terrain.hints.has_bound && !known.is_exact()) {
            known.high = known.high.min(terrain.bound(self, position)?);
        }
        Ok(known)
    }

    fn guessed(&mut self, terrain: &Terrain, position: &[i64], known: Bracket) -> Result<i64, Failure> {
        terrain.guessed(self, position, known)
    }

    #[cold]
    fn blame(&mut self, failure: Failure, position: &[i64], mut number: u32) -> Failure {
        let moved = self.moves_anywhere(position, |_, _| {
            if number == 0 {
                return Err(failure.clone());
            }
            number -= 1;
            Ok(())
        });
        moved.err().unwrap_or(failure).at(position)
    }

    fn is_slow(&self) -> bool {
        R::IS_SLOW
    }

    fn steps_left(&self) -> i64 {
        Tuning::steps_left(self)
    }

    fn set_steps_left(&mut self, steps: i64) {
        Tuning::set_steps_left(self, steps);
    }

    fn spend_steps(&mut self, steps: u64) -> Result<(), Fault> {
        self.spend(steps)
    }

    fn fork_explorer<'a>(&self) -> Option<Box<dyn Explorer + 'a>>
    where
        Self: 'a,
    {
        Some(Box::new(self.fork()?))
    }
}
