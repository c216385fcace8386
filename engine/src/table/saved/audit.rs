//! Tests a sample of a loaded table's values against the rules. Only this can notice a change in `native` code.

use super::LoadError;
use super::error::Cause;
use crate::Game;
use crate::api::emitted::{Emitted, Fuelled, Slots};
use crate::model::rules::Status;
use crate::table::{GameTable, RawTable};
use crate::value::{Backup, Cell, Ending, Reached, Value};

/// How many positions are tested.
const SAMPLE: usize = 128;
/// The test ends early after this many results of moves.
const MAX_RESULTS: usize = 1 << 14;
/// The same for moves that are tried, available or not.
const MAX_TRIES: u64 = 1 << 20;

/// A game's rules, asked about one position of a table at a time.
pub trait Examiner {
    /// Turns to the position at `place`. False if the table does not find it there.
    fn turn_to(&mut self, place: usize) -> bool;

    /// What `legal` and `ends` say of it.
    fn ending(&mut self) -> Ending;

    /// The verdict on it if it has no move.
    fn stuck(&mut self) -> Ending;

    /// Visits the legal results of its moves until `visit` gives false. One that the table lacks has a mark.
    fn results(&mut self, visit: &mut dyn FnMut(Reached) -> bool);

    /// Whether the rules have run for as long as they may, so that their last answers mean nothing.
    fn is_spent(&self) -> bool;
}

/// Fails unless each sampled value of `table` follows from those of its moves.
pub fn audit<V: Value>(table: &RawTable, examiner: &mut dyn Examiner) -> Result<(), LoadError> {
    let mut budget = MAX_RESULTS;
    for place in sample(table.len) {
        let cell = table.cells.get(place);
        let agrees = !cell.is_mark()
            && examiner.turn_to(place)
            && follows::<V>(cell, table.error, examiner, &mut budget);
        if !agrees && !examiner.is_spent() {
            return Err(Cause::OtherValues.into());
        }
        if budget == 0 || examiner.is_spent() {
            break;
        }
    }
    Ok(())
}

/// Every place of a small table. Otherwise the first, and others spread by the golden ratio.
fn sample(len: usize) -> impl Iterator<Item = usize> {
    (0..len.min(SAMPLE)).map(move |number| {
        let fraction = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if len <= SAMPLE { number } else { ((u128::from(fraction) * len as u128) >> 64) as usize }
    })
}

/// Also true if the budget runs out first.
fn follows<V: Value>(cell: Cell, error: f64, examiner: &mut dyn Examiner, budget: &mut usize) -> bool {
    let ending = examiner.ending();
    if ending.status != Status::Open {
        return V::finished(ending) == cell;
    }
    let budget_before = *budget;
    let mut backup = V::Backup::of(cell, error, ending.kind);
    let mut is_closed = true;
    examiner.results(&mut |reached| {
        is_closed = !reached.cell.is_mark();
        if is_closed {
            backup.note(reached);
        }
        *budget -= 1;
        is_closed && *budget > 0
    });
    if *budget == budget_before {
        return V::finished(examiner.stuck()) == cell;
    }
    is_closed && (*budget == 0 || backup.holds())
}

/// The emitted rules of `G`.
pub(super) struct NativeExaminer<'t, G: Game, V> {
    table: &'t GameTable<G, V>,
    slots: Slots<G>,
    fuel: u64,
}

impl<'t, G: Game, V> NativeExaminer<'t, G, V> {
    pub fn new(table: &'t GameTable<G, V>) -> Self {
        Self { table, slots: G::__Emitted::BLANK, fuel: MAX_TRIES }
    }
}

impl<G: Game, V: Value> Examiner for NativeExaminer<'_, G, V> {
    fn turn_to(&mut self, place: usize) -> bool {
        self.table.raw.index.position(place, &mut self.slots.as_mut()[..G::__Emitted::WIDTH]);
        // Rules expect slots that fit their types.
        G::__Emitted::encode(&G::__Emitted::decode(&self.slots)) == Some(self.slots)
            && self.table.with_key(&self.slots, |raw, key| raw.index.find(key)) == Some(Some(place))
    }

    fn ending(&mut self) -> Ending {
        self.table.ending_with(G::__Emitted::status(self.table.raw.params(), &self.slots), &self.slots)
    }

    fn stuck(&mut self) -> Ending {
        self.table.ending_with(G::__Emitted::stuck(self.table.raw.params(), &self.slots), &self.slots)
    }

    fn results(&mut self, visit: &mut dyn FnMut(Reached) -> bool) {
        let params = self.table.raw.params();
        let mut cursor = G::__Emitted::START;
        *cursor.fuel() = self.fuel;
        G::__Emitted::walk(params, &self.slots, &mut cursor, |step| {
            let reached = match self.table.available(step) {
                Some(available) => available.reached(),
                None if step.effect.parts() == 1
                    && G::__Emitted::status(params, &step.next) == Status::Open =>
                {
                    Reached::MISSING
                }
                None => return None,
            };
            (!visit(reached)).then_some(())
        });
        self.fuel = *cursor.fuel();
    }

    fn is_spent(&self) -> bool {
        self.fuel == 0
    }
}
