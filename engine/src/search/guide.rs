//! What the rules, a table and earlier searches say of a position and its moves, with no search.

use super::Result;
use super::scale::{Bracket, Scale, overflow};
use super::terrain::{Branch, Branches, Reach, Scratch, Terrain, sum};
use crate::model::failure::{Failure, Problem, SearchProblem::FalseBound};
use crate::model::rules::{Offer, Status, Tuning};
use crate::table::RawTable;

/// One thread's rules, with all that the threads only read.
pub struct Guide<'a, R> {
    pub rules: &'a mut R,
    pub terrain: &'a Terrain,
    pub table: Option<&'a RawTable>,
    /// Whether a position that is appraised becomes the least member of its class.
    pub merges: bool,
}

impl<'a, R: Tuning> Guide<'a, R> {
    #[inline(always)]
    pub fn new(rules: &'a mut R, terrain: &'a Terrain, table: Option<&'a RawTable>) -> Self {
        Self { rules, terrain, table, merges: terrain.merges }
    }

    #[inline(always)]
    pub fn scale(&self) -> Scale {
        self.terrain.scale.as_of::<R>()
    }

    /// What `ends` says of the value of a position. `None` if it is illegal.
    #[inline(always)]
    pub fn judge(&mut self, position: &[i64]) -> Result<Option<Bracket>> {
        match self.rules.judge(position)? {
            Status::Open => Ok(Some(self.scale().open)),
            Status::Illegal => Ok(None),
            Status::Misfit => Err(Problem::Misfit.into()),
            status => Ok(Some(Bracket::exactly(self.scale().finished(self.rules, position, status)?))),
        }
    }

    /// The value of an open position that has no move.
    #[inline(never)]
    fn stuck(&mut self, position: &[i64]) -> Result<i64> {
        let value = match self.rules.stuck(position) {
            Ok(status) => self.scale().finished(self.rules, position, status),
            Err(fault) => Err(fault.into()),
        };
        value.map_err(|failure| failure.at(position))
    }

    /// Makes `branches` the available moves of an open position, and gives its value if it has none.
    #[inline(never)]
    pub fn list_all(&mut self, position: &[i64], branches: &mut Branches) -> Result<Option<i64>> {
        branches.truncate(0, 0);
        let stuck = self.list(&position[..self.rules.width()], Bracket::ANY, branches)?;
        Ok(if branches.list.is_empty() { Some(stuck) } else { None })
    }

    /// Appends the available moves of an open position that may give the least of the `window`, unless one gives its
    /// greatest. It gives the best answer of the others, or the value of a position without a move.
    #[inline(always)]
    pub fn list(&mut self, position: &[i64], window: Bracket, branches: &mut Branches) -> Result<i64> {
        let scale = self.scale();
        let width = self.rules.width();
        let mut offered = 0;
        let mut has_move = false;
        let mut best = i64::MIN;
        let terrain = self.terrain;
        let moved = self.rules.moves_anywhere(
            position,
            #[inline(always)]
            |rules, offer| {
                if best >= window.high {
                    return Ok(());
                }
                offered += 1;
                let next = &offer.parts[..width];
                let after = match Guide::new(rules, terrain, None).judge(next) {
                    Ok(Some(after)) => after,
                    Ok(None) => return Ok(()),
                    Err(failure) => return Err(failure.reaching(R::spare(next).as_ref())),
                };
                has_move = true;
                let Offer { gain, keeps_turn, .. } = offer;
                let branch = Branch { gain, after, number: offered - 1, mark: 0, keeps_turn };
                let given = scale.given_within(branch.passage(), after);
                if scale.ends_in_overflow(after, given) {
                    return Err(overflow());
                }
                if given.low >= window.high {
                    best = given.low;
                } else if given.high < window.low {
                    best = best.max(given.high);
                } else {
                    branches.push(branch, next)?;
                }
                Ok(())
            },
        );
        branches.made += u64::from(offered) + 1;
        match moved {
            Ok(()) if has_move => Ok(best),
            Ok(()) => self.stuck(R::spare(position).as_ref()),
            Err(failure) => Err(failure.at(R::spare(position).as_ref())),
        }
    }

    /// The most that `at_least` allows an open position to be worth.
    #[inline(always)]
    pub fn bound(&mut self, position: &[i64]) -> Result<i64> {
        match self.rules.at_least(position) {
            Ok(cost) => Ok(self.scale().of_cost(cost)),
            Err(fault) => Err(Failure::from(fault).at(position)),
        }
    }

    /// Tests `at_least` by each move of `position`, which are all there from `first` on, and adds it to what is known.
    #[inline(never)]
    pub fn bound_all(&mut self, position: &[i64], first: usize, branches: &mut Branches) -> Result<()> {
        let scale = self.scale();
        let width = self.rules.width();
        let own = self.bound(&position[..width])?;
        let false_bound = |cost, after| {
            let claimed = scale.cost_of(own);
            Failure::from(Problem::Search(FalseBound { claimed, cost, left: scale.cost_of(after) }))
        };
        if branches.list.len() == first {
            // Being stuck may be how a puzzle is solved.
            let value = self.stuck(position)?;
            return if value > own { Err(false_bound(0, value).at(position)) } else { Ok(()) };
        }
        for at in first..branches.list.len() {
            let branch = &mut branches.list[at];
            let next = &branches.slots[at * width..][..width];
            let bound = if branch.after.is_exact() { branch.after.high } else { self.bound(next)? };
            if scale.given(branch.passage(), bound) > own {
                let failure = false_bound(scale.step(branch.gain).saturating_neg(), bound).reaching(next);
                return Err(self.blame(failure, position, branch.number));
            }
            branch.after.high = branch.after.high.min(bound);
        }
        Ok(())
    }

    /// Appraises the positions after the moves from `first` on, until one gives `enough`. It gives that, or else the least value.
    #[inline(always)]
    pub fn appraise_all(&mut self, first: usize, enough: i64, branches: &mut Branches) -> Result<i64> {
        if !self.merges && self.table.is_none() && self.terrain.reach.is_none() {
            return Ok(i64::MIN);
        }
        let width = self.rules.width();
        for at in first..branches.list.len() {
            let branch = &mut branches.list[at];
            if !branch.after.is_exact() {
                let next = &mut branches.slots[at * width..][..width];
                branch.after = self.appraise(next, branch.after, &mut branches.scratch)?;
                let given = self.scale().given_within(branch.passage(), branch.after).low;
                if given >= enough {
                    return Ok(given);
                }
            }
        }
        Ok(i64::MIN)
    }

    /// Lists the moves of an open position with all that is known of them, and gives its value if it has none.
    pub fn expand(&mut self, position: &[i64], branches: &mut Branches) -> Result<Option<i64>> {
        let stuck = self.list_all(position, branches)?;
        if self.terrain.hints.has_bound {
            self.bound_all(position, 0, branches)?;
        }
        self.appraise_all(0, i64::MAX, branches)?;
        Ok(stuck)
    }

    /// Makes an open position the one that stands for it, and adds what a table or an earlier search knows.
    #[inline(never)]
    pub fn appraise(
        &mut self,
        position: &mut [i64],
        known: Bracket,
        scratch: &mut Scratch,
    ) -> Result<Bracket> {
        let position = &mut position[..self.rules.width()];
        if let (Some(folder), true) = (&self.terrain.folder, self.merges) {
            folder.least(self.rules, position)?;
        }
        if let Some(table) = self.table
            && self.terrain.table_sums.is_none_or(|sums| (sums.low..=sums.high).contains(&sum(position)))
        {
            let mut least = &*position;
            if let (Some(folder), false) = (&self.terrain.folder, self.merges) {
                scratch.least.clear();
                scratch.least.extend_from_slice(position);
                folder.least(self.rules, &mut scratch.least)?;
                least = &scratch.least;
            }
            if let Some(value) = self.scale().read(table.cell(least)) {
                return Ok(Bracket::exactly(value));
            }
        }
        if let Some(Reach { register, ceiling }) = &self.terrain.reach {
            scratch.key.resize(self.terrain.words(), 0);
            let hash = self.terrain.packer.pack(position, &mut scratch.key);
            if let Some(number) = register.find(&scratch.key, hash) {
                let way = if *ceiling >= self.scale().success() { register.note(number) } else { 0 };
                return Ok(Bracket { high: known.high.min(ceiling.saturating_sub(way)), ..known });
            }
        }
        Ok(known)
    }

    /// What a position at the horizon is taken to be worth, given what is `known` of it.
    #[inline(always)]
    pub fn guessed(&mut self, position: &[i64], known: Bracket) -> Result<i64> {
        if known.is_exact() {
            return Ok(known.low);
        }
        Ok(self.scale().tame(self.guess(position, known)?).min(known.high))
    }

    /// The clause `guess`, or without it what `at_least` has made `known`.
    #[inline(always)]
    pub fn guess(&mut self, position: &[i64], known: Bracket) -> Result<i64> {
        if self.terrain.hints.has_guess {
            self.rules.guess(position).map_err(|fault| Failure::from(fault).at(position))
        } else if self.terrain.hints.has_bound {
            Ok(self.scale().cost_of(known.high).saturating_neg())
        } else {
            Ok(0)
        }
    }

    /// Names the move of `position` that has this `number` as the cause of `failure`.
    #[cold]
    pub fn blame(&mut self, failure: Failure, position: &[i64], mut number: u32) -> Failure {
        let moved = self.rules.moves_anywhere(position, |_, _| {
            number = number.checked_sub(1).ok_or_else(|| failure.clone())?;
            Ok(())
        });
        moved.err().unwrap_or(failure).at(position)
    }
}
