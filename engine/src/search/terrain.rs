//! The moves of a position, each with all that is known of it before any search.

use super::Explorer;
use super::scale::{Bracket, DECISIVE, Passage, Scale, UNSOLVABLE, WIN};
use super::store::{Packer, Register, grow_within};
use crate::model::failure::{Failure, Problem, SearchProblem, ValueProblem};
use crate::model::rules::{DynRules, Gains, Hints, Rules, Status, Tuning};
use crate::model::schema::Schema;
use crate::space::symmetry::Folder;
use crate::table::RawTable;
use crate::value::Score;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub const ANY_SUM: RangeInclusive<i64> = i64::MIN..=i64::MAX;

/// An available move.
#[derive(Clone, Copy)]
pub struct Branch {
    pub gain: i64,
    /// What is known of the position after it, for the player then to move.
    pub after: Bracket,
    /// Its place among the moves whose guards hold.
    pub number: u32,
    /// The low bits of that position's hash, once it has been looked up.
    pub mark: u16,
    pub keeps_turn: bool,
}

impl Branch {
    #[inline(always)]
    pub fn passage(&self) -> Passage {
        Passage { gain: self.gain, keeps_turn: self.keeps_turn }
    }
}

/// The moves of one position or of several, and the positions that they lead to.
pub struct Branches {
    pub list: Vec<Branch>,
    /// A position for each of those.
    slots: Vec<i64>,
    /// How many moves have been made to find them.
    pub made: u64,
    /// The most bytes that both lists may take.
    pub room: u64,
    spare: Vec<i64>,
    key: Vec<u64>,
}

impl Branches {
    pub fn within(room: u64) -> Self {
        Self { list: Vec::new(), slots: Vec::new(), made: 0, room, spare: Vec::new(), key: Vec::new() }
    }

    /// The position after the move at this place in the list.
    #[inline(always)]
    pub fn position(&self, at: usize, width: usize) -> &[i64] {
        &self.slots[at * width..][..width]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize, width: usize) {
        self.list.truncate(len);
        self.slots.truncate(len * width);
    }

    #[inline(always)]
    pub fn push(&mut self, branch: Branch, position: &[i64]) -> Result<(), Failure> {
        if self.list.len() == self.list.capacity()
            || self.slots.capacity() - self.slots.len() < position.len()
        {
            self.grow(position.len())?;
        }
        self.list.push(branch);
        self.slots.extend_from_slice(position);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, width: usize) -> Result<(), Failure> {
        let most = self.room / (size_of::<Branch>() + 8 * width) as u64;
        grow_within(&mut self.list, 1, most * size_of::<Branch>() as u64)?;
        grow_within(&mut self.slots, width, self.room)
    }
}

/// Which moves need no search.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// One that gives less is dropped.
    floor: i64,
    /// One that gives this much makes the others needless.
    enough: i64,
}

impl Sieve {
    pub const NONE: Self = Self { floor: i64::MIN, enough: i64::MAX };

    #[inline(always)]
    pub fn at(threshold: i64) -> Self {
        Self { floor: threshold, enough: threshold }
    }
}

/// What searching a puzzle outwards from one position has shown of the others.
pub struct Reach {
    /// The note of each is the total of some way to it.
    pub register: Register,
    /// No solution of the first position gives more.
    pub ceiling: i64,
}

/// All that a search only reads, and so shares among its threads.
pub struct Terrain {
    pub scale: Scale,
    pub hints: Hints,
    pub width: usize,
    pub packer: Packer,
    pub folder: Option<Folder>,
    /// Whether a class is searched as its least member.
    pub merges: bool,
    pub reach: Option<Reach>,
    /// The table is only asked about a position whose slots have one of these sums.
    pub table_sums: RangeInclusive<i64>,
}

impl Terrain {
    pub fn new(rules: &mut dyn DynRules, schema: &Schema) -> Self {
        let mut hints = schema.hints;
        if hints.gains == Gains::ByNegativeParams {
            let has_negative = rules.params().iter().any(|&param| param < 0);
            hints.gains = if has_negative { Gains::Possible } else { Gains::None };
        }
        Self {
            scale: Scale::of(schema, hints),
            hints,
            width: schema.width(),
            packer: Packer::new(schema),
            folder: Folder::new(rules, schema),
            merges: matches!(&schema.symmetry, Some(symmetry) if symmetry.is_assumed),
            reach: None,
            table_sums: ANY_SUM,
        }
    }

    /// The words of a key.
    pub fn words(&self) -> usize {
        self.packer.words(self.width)
    }

    /// Takes the sums that `table` holds from a sample, unless that is done. An endgame usually has few seeds or stones,
    /// so that spares most lookups, and a position that is passed over is only searched.
    pub fn sample(&mut self, table: &RawTable) {
        const SAMPLES: usize = 512;
        // The members of a class may have other sums than the one in the table.
        if self.table_sums != ANY_SUM || self.folder.is_some() && !self.merges {
            return;
        }
        let places = table.cells.count();
        let mut position = alloc::vec![0; self.width];
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        for place in (0..places).step_by(places / SAMPLES + 1) {
            if table.seek(place, &mut position).is_some() {
                least = least.min(sum(&position));
                most = most.max(sum(&position));
            }
        }
        self.table_sums = least..=most;
    }

    /// What `ends` says of the value of a position. `None` if it is illegal.
    #[inline(always)]
    pub fn judge<R: Tuning>(&self, rules: &mut R, position: &[i64]) -> Result<Option<Bracket>, Failure> {
        match Rules::judge(rules, position)? {
            Status::Open => Ok(Some(self.scale.open)),
            Status::Illegal => Ok(None),
            Status::Misfit => Err(Problem::Misfit.into()),
            status => Ok(Some(Bracket::exactly(self.verdict(rules, position, status)?))),
        }
    }

    #[inline(always)]
    fn verdict<R: Tuning>(&self, rules: &mut R, position: &[i64], status: Status) -> Result<i64, Failure> {
        let scale = self.scale.as_of::<R>();
        let worth =
            if scale.is_scored && status != Status::Lost { Rules::worth(rules, position)? } else { 0 };
        if Score::fits(worth) { Ok(scale.finished(status, worth)) } else { Err(overflow()) }
    }

    /// The value of an open position that has no move.
    #[inline(never)]
    fn stuck<R: Tuning>(&self, rules: &mut R, position: &[i64]) -> Result<i64, Failure> {
        let value = match Rules::stuck(rules, position) {
            Ok(status) => self.verdict(rules, position, status),
            Err(fault) => Err(fault.into()),
        };
        value.map_err(|failure| failure.at(position))
    }

    /// Appends the available moves of an open position that pass the `sieve`, and gives the best answer of the others.
    /// If it has no move, that is its value.
    #[inline(always)]
    pub fn list<R: Tuning>(
        &self,
        rules: &mut R,
        position: &[i64],
        sieve: Sieve,
        branches: &mut Branches,
    ) -> Result<i64, Failure> {
        let scale = self.scale.as_of::<R>();
        let width = Rules::width(rules);
        let mut offered = 0;
        let mut has_move = false;
        let mut best = i64::MIN;
        let moved = rules.moves_anywhere(
            position,
            #[inline(always)]
            |rules, offer| {
                if best >= sieve.enough {
                    return Ok(());
                }
                offered += 1;
                let next = &offer.parts[..width];
                let after = match self.judge(rules, next) {
                    Ok(Some(after)) => after,
                    Ok(None) => return Ok(()),
                    Err(failure) => return Err(failure.reaching(R::spare(next).as_ref())),
                };
                has_move = true;
                let branch = Branch {
                    gain: offer.gain,
                    after,
                    number: offered - 1,
                    mark: 0,
                    keeps_turn: offer.keeps_turn,
                };
                let given = scale.given_within(branch.passage(), after);
                if scale.is_scored && after.is_exact() && !Score::fits(given.low) && after.low != UNSOLVABLE {
                    return Err(overflow());
                }
                if given.low >= sieve.enough {
                    best = given.low;
                } else if given.high < sieve.floor {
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
            Ok(()) => self.stuck(rules, R::spare(position).as_ref()),
            Err(failure) => Err(failure.at(R::spare(position).as_ref())),
        }
    }

    /// Whether [`appraise`](Self::appraise) has anything to do.
    #[inline(always)]
    pub fn looks_further(&self, table: Option<&RawTable>) -> bool {
        self.merges || self.reach.is_some() || table.is_some()
    }

    /// The most that `at_least` allows an open position to be worth.
    #[inline(always)]
    pub fn bound<R: Tuning>(&self, rules: &mut R, position: &[i64]) -> Result<i64, Failure> {
        match rules.at_least(position) {
            Ok(cost) if self.scale.as_of::<R>().is_scored => Ok(cost.saturating_neg()),
            Ok(moves) => Ok(WIN - moves.clamp(0, WIN / 4)),
            Err(fault) => Err(Failure::from(fault).at(position)),
        }
    }

    /// Appraises the moves of `position`, which are all there from `first` on, and tests `at_least` by each.
    #[inline(never)]
    pub fn appraise_all<R: Tuning>(
        &self,
        rules: &mut R,
        table: Option<&RawTable>,
        position: &[i64],
        first: usize,
        branches: &mut Branches,
    ) -> Result<(), Failure> {
        let width = Rules::width(rules);
        let Branches { list, slots, spare, key, .. } = branches;
        let own = if self.hints.has_bound { self.bound(rules, &position[..width])? } else { i64::MAX };
        if self.hints.has_bound && list.len() == first {
            // Being stuck may be how a puzzle is solved.
            let value = self.stuck(rules, position)?;
            return if value > own { Err(self.false_bound(own, None, value).at(position)) } else { Ok(()) };
        }
        for at in first..list.len() {
            let branch = &mut list[at];
            let next = &mut slots[at * width..][..width];
            let is_open = !branch.after.is_exact();
            if self.hints.has_bound {
                let bound = if is_open { self.bound(rules, next)? } else { branch.after.high };
                if self.scale.as_of::<R>().given(branch.passage(), bound) > own {
                    let failure = self.false_bound(own, Some(branch.gain), bound).reaching(next);
                    return Err(rules.blame(failure, position, branch.number));
                }
                branch.after.high = branch.after.high.min(bound);
            }
            if is_open && self.looks_further(table) {
                branch.after = self.appraise(rules, table, next, branch.after, spare, key)?;
            }
        }
        Ok(())
    }

    /// The failure for a bound that is `own` before a move with this `gain`, and `after` it.
    #[cold]
    fn false_bound(&self, own: i64, gain: Option<i64>, after: i64) -> Failure {
        let is_scored = self.scale.is_scored;
        let cost_of = |value: i64| if is_scored { value.saturating_neg() } else { WIN - value };
        let cost = if is_scored { gain.unwrap_or(0).saturating_neg() } else { 1 };
        Problem::Search(SearchProblem::FalseBound { claimed: cost_of(own), cost, left: cost_of(after) })
            .into()
    }

    /// Makes an open position the one that stands for it, and adds what a table or an earlier search knows.
    pub fn appraise(
        &self,
        rules: &mut dyn DynRules,
        table: Option<&RawTable>,
        position: &mut [i64],
        mut known: Bracket,
        spare: &mut Vec<i64>,
        key: &mut Vec<u64>,
    ) -> Result<Bracket, Failure> {
        if let (Some(folder), true) = (&self.folder, self.merges) {
            folder.least(rules, position)?;
        }
        if let Some(table) = table
            && self.table_sums.contains(&sum(position))
        {
            let cell = if let (Some(folder), false) = (&self.folder, self.merges) {
                spare.clear();
                spare.extend_from_slice(position);
                folder.least(rules, spare)?;
                table.cell(spare)
            } else {
                table.cell(position)
            };
            if let Some(value) = self.scale.read(cell) {
                return Ok(Bracket::exactly(value));
            }
        }
        if let Some(Reach { register, ceiling }) = &self.reach {
            key.resize(self.words(), 0);
            let hash = self.packer.pack(position, key);
            if let Some(number) = register.find(key, hash) {
                let is_solvable = *ceiling >= self.scale.success();
                let ceiling =
                    if is_solvable { ceiling.saturating_sub(register.note(number)) } else { *ceiling };
                known.high = known.high.min(ceiling);
            }
        }
        Ok(known)
    }

    /// What a position at the horizon is taken to be worth, given what is `known` of it.
    #[inline(always)]
    pub fn guessed<R: Tuning>(
        &self,
        rules: &mut R,
        position: &[i64],
        known: Bracket,
    ) -> Result<i64, Failure> {
        if known.is_exact() {
            return Ok(known.low);
        }
        let limit = if self.scale.as_of::<R>().is_scored { 1 << 60 } else { DECISIVE / 2 };
        Ok(self.guess(rules, position, known)?.clamp(-limit, limit).min(known.high))
    }

    /// The clause `guess`, or without it what `at_least` has made `known`.
    #[inline(always)]
    pub fn guess<R: Tuning>(&self, rules: &mut R, position: &[i64], known: Bracket) -> Result<i64, Failure> {
        if self.hints.has_guess {
            rules.guess(position).map_err(|fault| Failure::from(fault).at(position))
        } else if self.hints.has_bound {
            Ok(if self.scale.is_scored { known.high } else { known.high - WIN })
        } else {
            Ok(0)
        }
    }
}

fn sum(position: &[i64]) -> i64 {
    let mut sum: i64 = 0;
    for &slot in position {
        sum = sum.wrapping_add(slot);
    }
    sum
}

#[cold]
pub fn overflow() -> Failure {
    Problem::Value(ValueProblem::Overflow).into()
}
