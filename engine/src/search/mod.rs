//! One position of a game that is too large for a table.
//!
//! Every question comes down to whether a value reaches a threshold (`scale`), which a depth-first `walk` answers on
//! each thread (`crew`). `narrow` chooses the thresholds, and `choice` finds moves by them. A puzzle is first searched
//! `outwards`. What no threshold can settle is solved `whole`, as a table would be.
//!
//! Most users never search, so every function here is generic or `#[inline]`: only a crate that calls it pays for its
//! machine code.

mod advice;
mod choice;
mod crew;
mod guide;
mod habits;
mod narrow;
mod outwards;
mod scale;
mod store;
mod terrain;
mod walk;
mod watch;
mod whole;

pub use advice::Counsel;
pub use choice::Turn;
pub use watch::Clock;

use crate::model::failure::{Failure, Problem};
use crate::model::rules::Tuning;
use crate::model::schema::Schema;
use crate::table::RawTable;
use alloc::vec::Vec;
use guide::Guide;
use habits::Habits;
use scale::{Bracket, Scale};
use store::{Cache, Register};
use terrain::{Branches, Terrain};
use walk::Walk;
use watch::Watch;
use whole::Whole;

type Result<T> = core::result::Result<T, Failure>;

/// What a search may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// In bytes.
    pub memory: u64,
    /// 0 is one for each core.
    pub threads: usize,
    /// For each question.
    pub max_positions: u64,
    /// Whether the rules' limit on steps holds for all the work together. Otherwise it only stops a rule that runs away.
    pub is_metered: bool,
    /// For tests: threads start at once, repeats are watched for near the root, and each question has other habits.
    pub is_eager: bool,
}

impl Limits {
    /// Those of a search that sets none.
    pub const DEFAULT: Self =
        Self { memory: 1 << 30, threads: 0, max_positions: u64::MAX, is_metered: false, is_eager: false };

    /// This many 32nds of the memory.
    #[inline]
    fn share(&self, parts: u64) -> u64 {
        self.memory / 32 * parts
    }

    /// The share of what cannot be forgotten, and so must have a little room under any cap.
    #[inline]
    fn firm_share(&self, parts: u64) -> u64 {
        self.share(parts).max(1 << 20)
    }
}

/// The shares of memory, in 32nds.
mod share {
    /// The path of the leading thread, and all that is proved: the cache, and the positions that are listed.
    pub const MAIN: u64 = 28;
    /// The part of that which the path may take at first.
    pub const PATH: u64 = 2;
    /// The same once a line has been too long for that.
    pub const LONG_PATH: u64 = 26;
    /// The part that the cache keeps beside a list.
    pub const LEAST_CACHE: u64 = 2;
    /// The paths of all the other threads. The path and the cache of a trial take as much.
    pub const OTHER_PATHS: u64 = 1;
    /// The cache of guesses.
    pub const GUESSES: u64 = 2;
    /// The positions from which best moves are known not to circle.
    pub const CLEARED: u64 = 1;
}

/// A search of one game with one set of params, and all that it has learnt.
pub struct Searcher {
    pub limits: Limits,
    terrain: Terrain,
    proofs: Cache,
    guesses: Cache,
    /// One for each thread, the leader's last.
    walks: Vec<Walk>,
    /// The share of the leader's path.
    path_share: u64,
    /// Whether play has been seen to return to a position.
    has_cycles: bool,
    whole: Whole,
    /// Whether all that some position reaches has been found too much to list.
    is_too_large: bool,
    /// How many more of the leader's proofs were about a known position than about a new one.
    rework: i64,
    /// The rework at which solving whole is next tried.
    next_attempt: i64,
    cleared: Register,
    habits: Habits,
}

impl Searcher {
    /// Fails for a game that cannot be searched.
    pub fn new<R: Tuning>(rules: &mut R, schema: &Schema, limits: Limits) -> Result<Self> {
        if !schema.kind.can_be_searched() {
            let reason = "has `chance` binders, which a search cannot prove; `Solver::solve_chances_from` solves what a position reaches";
            return Err(Problem::Unsupported(reason).into());
        }
        if schema.splits {
            let reason = "uses `split`, which a search cannot prove; `Solver::solve_grundy_from` solves what a position reaches";
            return Err(Problem::Unsupported(reason).into());
        }
        let terrain = Terrain::new(rules, schema);
        Ok(Self {
            limits,
            proofs: terrain.cache(),
            guesses: terrain.cache(),
            terrain,
            walks: Vec::new(),
            path_share: share::PATH,
            has_cycles: false,
            whole: Whole::default(),
            is_too_large: false,
            rework: 0,
            next_attempt: 1 << 12,
            cleared: Register::default(),
            habits: Habits::default(),
        })
    }

    /// Begins a question. `table` must hold true values of these rules. `report` is told the positions visited now
    /// and then, and stops the search by giving false.
    pub fn inquire<'a, R: Tuning>(
        &'a mut self,
        rules: &'a mut R,
        table: Option<&'a RawTable>,
        report: &'a mut dyn FnMut(u64) -> bool,
        clock: Option<Clock<'a>>,
    ) -> Inquiry<'a, R> {
        self.keep_under_the_cap();
        self.terrain.table_sums = None;
        self.terrain.long_path = if self.limits.is_eager { 2 } else { 100 };
        self.habits.kept = (self.habits.kept + u8::from(self.limits.is_eager)) % 8;
        let watch = Watch::new(rules.steps_left(), &self.limits, report, clock);
        Inquiry { scale: self.terrain.scale, searcher: self, rules, table, watch, known: None }
    }

    /// The memory that the lists of positions take.
    #[inline]
    fn listed_bytes(&self) -> u64 {
        let reach = self.terrain.reach.as_ref().map_or(0, |reach| reach.register.bytes_with(0));
        reach + self.whole.bytes()
    }

    /// The bytes that are left for the cache and a new list.
    #[inline]
    fn room(&self) -> u64 {
        self.limits.share(share::MAIN - self.path_share).saturating_sub(self.listed_bytes())
    }

    /// Forgets all that is proved, if its share has become too small for it.
    #[inline]
    fn keep_under_the_cap(&mut self) {
        if self.proofs.bytes() + self.listed_bytes() > self.limits.firm_share(share::MAIN - self.path_share) {
            self.proofs = self.terrain.cache();
            self.terrain.reach = None;
            self.whole = Whole::default();
        }
    }

    /// Makes room for a new list, and gives the bytes that it may take.
    #[inline]
    fn room_for_list(&mut self) -> u64 {
        if self.proofs.bytes() > self.limits.firm_share(share::LEAST_CACHE) {
            self.proofs = self.terrain.cache();
        }
        self.shorten_path();
        self.room().saturating_sub(self.limits.share(share::LEAST_CACHE))
    }

    /// Takes back what a long line has been lent.
    #[inline]
    fn shorten_path(&mut self) {
        if self.path_share != share::PATH {
            self.path_share = share::PATH;
            self.walks.clear();
        }
    }

    /// Room for the moves of a position.
    #[inline]
    fn branches(&self) -> Branches {
        Branches { room: self.limits.firm_share(share::PATH), ..Branches::default() }
    }
}

/// One question to a [`Searcher`], with its rules and its limits.
pub struct Inquiry<'a, R> {
    searcher: &'a mut Searcher,
    scale: Scale,
    rules: &'a mut R,
    table: Option<&'a RawTable>,
    watch: Watch<'a>,
    /// What is known of the position asked about, for the error if the search must stop.
    known: Option<Bracket>,
}

impl<R: Tuning> Inquiry<'_, R> {
    fn guide(&mut self) -> Guide<'_, R> {
        Guide::new(self.rules, &self.searcher.terrain, self.table)
    }
}
