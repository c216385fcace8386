//! Which way of ordering moves serves a game, found by trial as it is searched.
//!
//! The order decides nearly all the work, and what seems natural may be poor: in Kalah, sowing the last hole first takes
//! a twentieth of the work of sowing the first. So a long proof now and then answers a few small questions with its
//! habits, and again with each of them changed, and keeps a change that clearly saves work.

use super::walk::{Common, Test, Walk};
use super::{Inquiry, Result, share};
use crate::model::rules::Tuning;
use alloc::vec::Vec;

/// Of moves that look alike, the last declared goes first.
pub const GOES_BACKWARDS: u8 = 1;
/// Moves are not ordered by `guess`.
pub const IGNORES_GUESS: u8 = 2;
/// A move that keeps the turn does not go before all that pass it.
pub const IGNORES_TURN: u8 = 4;

/// The habits of a search, and what trials have shown of changing them.
#[derive(Default)]
pub struct Habits {
    /// A set of the bits above.
    pub kept: u8,
    /// Those that have been changed and changed back. Each change wastes much that is proved, so they now stay.
    settled: u8,
    /// For each bit, the sum of the parts of the work that changing it has saved, and that of their squares.
    evidence: [(i64, i64); 3],
    /// How many positions proofs have visited.
    pub visited: u64,
    /// The same at the next trial.
    pub due: u64,
    /// How many trials have changed nothing since one did.
    in_vain: u64,
}

impl<R: Tuning> Inquiry<'_, R> {
    /// Holds a trial on moves that the `leader` has yet to try, and says whether that has changed a habit.
    pub(super) fn try_habits(&mut self, leader: &Walk) -> Result<bool> {
        let Habits { kept, settled, visited, evidence, in_vain, .. } = self.searcher.habits;
        // A change that has clearly lost, or has made no difference, is not tried again.
        let may_gain = |(saved, squares)| in_vain < 4 || saved > 0 || saved * saved < 6 * squares;
        let open = Vec::from_iter((0..3).filter(|&bit| settled >> bit & 1 == 0 && may_gain(evidence[bit])));
        if open.is_empty() {
            self.searcher.habits.due = u64::MAX;
            return Ok(false);
        }
        // A habit tells the more, the larger the question.
        let size = 2 * visited.isqrt();
        let began = self.watch.visited;
        for height in (0..leader.height()).rev() {
            let Some(test) = leader.untried(&self.searcher.terrain, height) else { continue };
            let usual = self.work_of(test, kept, 4 * size)?;
            let mut least = usual;
            for &bit in &open {
                let changed = self.work_of(test, kept ^ 1 << bit, 4 * size)?;
                let part = 256 * (usual - changed) / (usual + changed + size as i64);
                let (saved, squares) = &mut self.searcher.habits.evidence[bit];
                *saved += part;
                *squares += part * part;
                least = least.min(changed);
            }
            if least as u64 >= size || self.watch.visited - began > 32 * size {
                break;
            }
        }
        let habits = &mut self.searcher.habits;
        habits.in_vain += 1;
        habits.due = visited + (self.watch.visited - began + size) * habits.in_vain / 2;
        for bit in open {
            let (saved, squares) = habits.evidence[bit];
            // That is two standard deviations.
            if saved > 0 && saved * saved > 4 * squares {
                let settled = settled | kept & 1 << bit;
                *habits = Habits { kept: kept ^ 1 << bit, settled, visited, ..Habits::default() };
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The positions that `test` takes with these `habits` and nothing known, up to about `most`.
    fn work_of(&mut self, test: Test<'_>, habits: u8, most: u64) -> Result<i64> {
        let terrain = &self.searcher.terrain;
        let room = self.searcher.limits.share(share::OTHER_PATHS);
        let mut cache = terrain.cache();
        let mut walk = Walk::default();
        // A fault may lie where no proof needs to go, so it only ends this walk.
        let mut progress = walk.begin(terrain, test, room).map(|()| None);
        while matches!(progress, Ok(None)) && walk.visited < most {
            if walk.arrivals >= cache.vacancies() {
                walk.arrivals = 0;
                cache.grow(room)?;
            }
            let common = Common { terrain, table: self.table, cache: &cache, busy: &[], stride: 256, habits };
            progress = walk.advance(self.rules, &common);
        }
        self.watch.count(self.rules, walk.visited)?;
        Ok(walk.visited.min(most) as i64)
    }
}
