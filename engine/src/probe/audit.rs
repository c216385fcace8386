//! Tests a loaded table against the rules, where its fingerprint cannot vouch for it.

use super::{PositionRules, Probe};
use crate::model::rules::Status;
use crate::table::RawTable;
use crate::table::saved::LoadError;
use crate::value::{Cell, Consistency, Worth};
#[cfg(feature = "alloc")]
use crate::{
    model::{failure::Failure, rules::Rules, schema::Schema},
    space::{Bounds, symmetry::Folder},
};

/// The most moves that are tried in one position. A file chooses the params, which may make a binder's range endless.
pub const MAX_TRIES: u64 = 1 << 28;

/// Fails unless `follows` holds for each position of a saved table, with its place and its cell. `frame` is room for
/// a position of `width` slots.
pub fn audit<Frame: AsMut<[i64]>>(
    table: &RawTable,
    mut frame: Frame,
    width: usize,
    mut follows: impl FnMut(usize, Cell, &Frame) -> bool,
) -> Result<(), LoadError> {
    let mut scan = table.scan();
    for place in 0..table.len {
        let cell = scan.cell(place);
        scan.position(place, &mut frame.as_mut()[..width]);
        if cell.is_mark() || !follows(place, cell, &frame) {
            return Err(LoadError::OTHER_VALUES);
        }
    }
    Ok(())
}

impl<R: PositionRules> Probe<'_, R> {
    /// Whether `position` is found at `place`, and the rules and the values of its moves give it the cell `own`.
    /// `is_cut_short` says whether a cursor has given up before the last move.
    pub fn follows(
        self,
        place: usize,
        own: Cell,
        position: &R::Frame,
        is_cut_short: impl Fn(&mut R::Cursor) -> bool,
    ) -> bool {
        let status = self.rules.status(position);
        if status == Status::Illegal
            || self.with_key(position, |table, key| table.index.find(key)) != Some(Some(place))
        {
            return false;
        }
        if status != Status::Open {
            return self.finished(status, position) == own;
        }
        let kind = self.rules.kind();
        for pass in 0..Consistency::passes(kind, own) {
            let mut backup = Consistency::new(kind, own, pass);
            let mut cursor = self.rules.cursor();
            let objection = self.rules.walk(position, &mut cursor, |step| {
                let is_sound = match self.available(step.clone()) {
                    Some(result) => backup.note(result.reached()),
                    None => self.has_illegal_part(step.next, step.effect.parts()),
                };
                (!is_sound).then_some(())
            });
            if objection.is_some() || is_cut_short(&mut cursor) {
                return false;
            }
            match backup.holds(self.table.error) {
                None => return self.finished(self.rules.stuck(position), position) == own,
                Some(false) => return false,
                Some(true) => {}
            }
        }
        // Where play could circle, some best move must make progress.
        self.rank(position) == 0
            || self.worth(position).and_then(Worth::score).is_none()
            || self.best(position).is_some()
    }

    /// Whether the expectations alone show the best move: it beats every other by more than they can be off.
    pub fn shows_best_move(self, position: &R::Frame) -> bool {
        let mut best = f64::NEG_INFINITY;
        let mut second = best;
        for (_, worth) in self.rated(Some(position.clone())) {
            let expected = worth.expected().unwrap_or(f64::NEG_INFINITY);
            second = second.max(best.min(expected));
            best = best.max(expected);
        }
        let doubt = 2.0 * self.table.error + 1e-12 * best.abs().max(1.0);
        !self.table.has_ranks() && (second == f64::NEG_INFINITY || best - second > doubt)
    }

    fn has_illegal_part(self, mut frame: R::Frame, parts: usize) -> bool {
        (0..parts).any(|_| {
            let status = self.rules.status(&frame);
            frame.as_mut().rotate_left(self.rules.width());
            status == Status::Illegal
        })
    }
}

/// Whether `table` has every start, or without that clause every legal combination of the ranges. Combinations are
/// passed over if they are far more than the positions, since that would take longer than solving.
#[cfg(feature = "alloc")]
pub fn covers<R: Rules>(table: &RawTable, rules: &mut R, schema: &Schema) -> Result<bool, Failure> {
    if table.is_partial {
        return Ok(true);
    }
    let bounds = Bounds::of(rules, schema)?;
    let folder = Folder::new(rules, schema);
    let mut key = alloc::vec![0; schema.width()];
    let mut require = |rules: &mut R, position: &[i64]| {
        if rules.judge(position)? == Status::Illegal {
            return Ok(());
        }
        key.copy_from_slice(position);
        if let Some(folder) = &folder {
            folder.least(rules, &mut key)?;
        }
        table.find(&key).map(drop).ok_or_else(|| Failure::from(crate::model::failure::Problem::EmptyTable))
    };
    if schema.has_start {
        return Ok(rules.starts(|rules, start| require(rules, start.position)).is_ok());
    }
    let combinations = bounds.slots.iter().fold(1, |count, range| range.size().saturating_mul(count));
    if combinations > (64 * table.len as u128).max(1 << 22) {
        return Ok(true);
    }
    let mut position: alloc::vec::Vec<i64> = bounds.slots.iter().map(|range| range.min).collect();
    Ok((0..combinations).all(|_| {
        let is_held = require(rules, &position).is_ok();
        bounds.advance(&mut position);
        is_held
    }))
}
