//! The public tables. Each is a thin front on [`Probe`], for one kind of value.

mod chance;
mod common;
mod grundy;
mod outcome;
mod score;

pub use chance::{ChanceTable, DrawnValues, MoveResult};
pub use grundy::{GrundyTable, Parts};
pub use outcome::Table;
pub use score::ScoreTable;

use crate::Game;
use crate::api::emitted::{Emitted, Fuelled, Slots};
use crate::model::rules::{Status, ValueKind};
use crate::probe::{self, MAX_TRIES, PositionRules, Probe, Step};
use crate::support::bytes::Bytes;
use crate::table::RawTable;
use crate::table::saved::{LoadError, lacks_best_moves};
use core::marker::PhantomData;
#[cfg(feature = "alloc")]
use {alloc::vec::Vec, core::convert::Infallible};

/// The emitted rules of `G` with the params of a table, whose kind of value has the number `KIND`.
pub(crate) struct TableRules<'t, G, const KIND: u8> {
    table: &'t RawTable,
    /// How many moves may be tried in one position.
    fuel: u64,
    game: PhantomData<fn() -> G>,
}

impl<G, const KIND: u8> Clone for TableRules<'_, G, KIND> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G, const KIND: u8> Copy for TableRules<'_, G, KIND> {}

impl<'t, G: Game, const KIND: u8> TableRules<'t, G, KIND> {
    const VALUE_KIND: ValueKind = match ValueKind::numbered(KIND as u64) {
        Some(other) if G::__Emitted::KIND.number() != KIND => other,
        _ => G::__Emitted::KIND,
    };

    #[inline(always)]
    fn probe(table: &'t RawTable) -> Probe<'t, Self> {
        Probe { table, rules: Self { table, fuel: u64::MAX, game: PhantomData } }
    }

    /// The table in `bytes`, if they are whole and have the game's fingerprint.
    fn open_trusted(bytes: Bytes) -> Result<RawTable, LoadError> {
        if const { Self::VALUE_KIND.has_chance() } && lacks_best_moves(bytes.as_slice()) {
            return Self::open(bytes);
        }
        RawTable::open(bytes, Self::VALUE_KIND, &G::__Emitted::SIGNATURE)
    }

    /// The same, if the fingerprint vouches for it or else every value follows from the rules.
    fn open(bytes: Bytes) -> Result<RawTable, LoadError> {
        let is_vouched = G::__Emitted::SIGNATURE.vouches_for(bytes.as_slice());
        let lacks_best_moves = Self::VALUE_KIND.has_chance() && lacks_best_moves(bytes.as_slice());
        let table = RawTable::open(bytes, Self::VALUE_KIND, &G::__Emitted::SIGNATURE)?;
        if is_vouched {
            return Ok(table);
        }
        let rules = TableRules::<G, KIND> { table: &table, fuel: MAX_TRIES, game: PhantomData };
        let probe = Probe { table: &table, rules };
        let mut will_do = true;
        probe::audit(&table, G::__Emitted::BLANK, G::__Emitted::WIDTH, |place, cell, slots| {
            // Rules expect slots that fit their types.
            let follows = G::__Emitted::encode(&G::__Emitted::decode(slots)) == Some(*slots)
                && probe.follows(place, cell, slots, |cursor| *cursor.fuel() == 0);
            will_do = will_do && follows && (!lacks_best_moves || probe.shows_best_move(slots));
            follows
        })?;
        #[cfg(feature = "alloc")]
        if !matches!(
            G::__Emitted::with_rules(table.params(), Covers(&table, &G::__Emitted::schema())),
            Ok(true)
        ) {
            return Err(LoadError::OTHER_VALUES);
        }
        #[cfg(feature = "alloc")]
        if const { Self::VALUE_KIND.has_chance() } && !will_do {
            let mut job = crate::model::job::Job::new(Self::VALUE_KIND);
            let solved = G::__Emitted::solve(table.params(), &G::__Emitted::schema(), &mut job);
            return solved.map_err(|_| LoadError::NO_BEST_MOVES);
        }
        if will_do { Ok(table) } else { Err(LoadError::NO_BEST_MOVES) }
    }

    /// Perfect play from `position`, as [`probe::line`] gives it.
    fn line(
        table: &'t RawTable,
        position: &G,
        may_repeat: bool,
    ) -> impl Iterator<Item = (G::Move, G)> + use<'t, G, KIND> {
        probe::line(G::__Emitted::encode(position), G::__Emitted::WIDTH, may_repeat, move |slots| {
            let (choice, next) = Self::probe(table).best(slots)?;
            Some(((choice, G::__Emitted::decode(&next?)), next?))
        })
    }
}

#[cfg(feature = "alloc")]
impl<'t, G: Game, const KIND: u8> TableRules<'t, G, KIND> {
    /// The slots of a position that has a value, and whether any line leads from it.
    fn root(table: &RawTable, position: &G) -> Option<(Slots<G>, bool)> {
        let slots = G::__Emitted::encode(position)?;
        let worth = TableRules::<G, KIND>::probe(table).worth(&slots)?;
        Some((slots, !G::__Emitted::SOLITAIRE || worth.solves()))
    }

    fn count_lines(table: &'t RawTable, position: &G) -> Option<u128> {
        let (start, true) = Self::root(table, position)? else { return Some(0) };
        let probe = Self::probe(table);
        let Ok(count) = probe::count_lines(start, |slots| {
            Ok::<_, Infallible>(
                probe.perfect(slots).map(|step| (probe.place(&step.next), step.next)).collect(),
            )
        });
        count
    }

    fn lines(
        table: &'t RawTable,
        position: &G,
    ) -> impl Iterator<Item = Vec<(G::Move, G)>> + use<'t, G, KIND> {
        let start = Self::root(table, position).and_then(|(start, has_lines)| has_lines.then_some(start));
        let lines = probe::lines(start, G::__Emitted::WIDTH, move |slots| {
            Self::probe(table).perfect(slots).map(|step| (step.choice, step.next)).collect()
        });
        lines.map(|line| line.iter().map(|(choice, slots)| (*choice, G::__Emitted::decode(slots))).collect())
    }
}

#[cfg(feature = "alloc")]
struct Covers<'a>(&'a RawTable, &'a crate::model::schema::Schema);

#[cfg(feature = "alloc")]
impl crate::api::emitted::Task for Covers<'_> {
    type Answer = bool;

    fn run<R: crate::model::rules::Tuning>(
        self,
        rules: &mut R,
    ) -> Result<bool, crate::model::failure::Failure> {
        probe::covers(self.0, rules, self.1)
    }
}

impl<G: Game, const KIND: u8> PositionRules for TableRules<'_, G, KIND> {
    type Choice = G::Move;
    type Frame = Slots<G>;
    type Cursor = <G::__Emitted as Emitted<G>>::Cursor;

    #[inline(always)]
    fn kind(self) -> ValueKind {
        Self::VALUE_KIND
    }

    #[inline(always)]
    fn width(self) -> usize {
        G::__Emitted::WIDTH
    }

    #[inline(always)]
    fn least(self, position: &Slots<G>) -> Option<Slots<G>> {
        G::__Emitted::least(self.table.params(), position)
    }

    #[inline(always)]
    fn status(self, position: &Slots<G>) -> Status {
        G::__Emitted::status(self.table.params(), position)
    }

    fn stuck(self, position: &Slots<G>) -> Status {
        G::__Emitted::stuck(self.table.params(), position)
    }

    #[inline(always)]
    fn worth(self, position: &Slots<G>) -> i64 {
        G::__Emitted::worth(self.table.params(), position)
    }

    #[inline(always)]
    fn cursor(self) -> Self::Cursor {
        let mut cursor = G::__Emitted::START;
        *cursor.fuel() = self.fuel;
        cursor
    }

    #[inline(always)]
    fn walk<B>(
        self,
        position: &Slots<G>,
        cursor: &mut Self::Cursor,
        visit: impl FnMut(Step<G::Move, Slots<G>>) -> Option<B>,
    ) -> Option<B> {
        G::__Emitted::walk(self.table.params(), position, cursor, visit)
    }
}
