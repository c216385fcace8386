//! Which numbers of a position a plot varies, and how far.

use super::Axis;
use crate::catalogue as say;
use crate::error::{Result, refusal};
use crate::input::Term;
use crate::session::Session;
use foregone_engine::Outcome;
use foregone_engine::model::interval::Interval;
use foregone_engine::model::layout::Field;
use foregone_engine::model::rules::ValueKind;

pub struct Frame {
    /// The position whose numbers are varied.
    pub base: Vec<i64>,
    /// The slots of those numbers.
    slots: Vec<usize>,
}

impl Frame {
    pub fn of(session: &Session<'_>) -> Result<Self> {
        let frame = match &session.loaded.start {
            Some(start) if start.iter().any(|term| term.unknown.is_some()) => Self::of_unknowns(start)?,
            _ => Self::of_fields(session),
        };
        let is_integer = |&slot: &usize| session.schema.leaf(slot).layout.is_integer();
        if (1..=2).contains(&frame.slots.len()) && frame.slots.iter().all(is_integer) {
            Ok(frame)
        } else {
            refusal(say::plot_needs_integers(&session.schema.name))
        }
    }

    fn of_unknowns(start: &[Term]) -> Result<Self> {
        let slots: Vec<usize> = (0..start.len()).filter(|&slot| start[slot].unknown.is_some()).collect();
        let is_free =
            |&slot: &usize| start[slot].as_bare().is_some() && !start[..slot].contains(&start[slot]);
        if !slots.iter().all(is_free) {
            return refusal(say::plot_needs_whole_unknowns());
        }
        Ok(Self { base: start.iter().map(|term| term.constant).collect(), slots })
    }

    /// Every field but the turn, which is the first player's.
    fn of_fields(session: &Session<'_>) -> Self {
        let turn = session.loaded.game.turn;
        let mut base = vec![0; session.schema.width()];
        if let Some(slot) = turn {
            (base[slot], _) = session.schema.leaf(slot).layout.limits();
        }
        let typed = session.fields().iter().map(Field::size).sum();
        Self { base, slots: (0..typed).filter(|&slot| Some(slot) != turn).collect() }
    }

    /// Each axis spans its unknown's range, or else its field's, or else the unfinished positions of the table.
    /// Only the last solves the game.
    pub fn axes(&self, session: &mut Session<'_>, goal: ValueKind) -> Result<Vec<Axis>> {
        let loaded = session.loaded;
        let asked = |slot: usize| Some(loaded.ranges.of(loaded.start.as_ref()?[slot].unknown?));
        let extent = if session.schema.has_start && self.slots.iter().any(|&slot| asked(slot).is_none()) {
            extent(session, goal)?
        } else {
            session.ask(|analysis| Ok(analysis.arbiter.rules_and_bounds()?.1.slots.clone()))?
        };
        let axis = |&slot: &usize| {
            let seen = extent[slot];
            let Interval { min, max } = match asked(slot) {
                Some(asked) if session.schema.has_start => Interval { min: asked.min, max: asked.max },
                Some(asked) if asked.min.max(seen.min) <= asked.max.min(seen.max) => {
                    Interval { min: asked.min.max(seen.min), max: asked.max.min(seen.max) }
                }
                _ => seen,
            };
            Axis { slot, name: session.schema.leaf(slot).name, min, max }
        };
        Ok(self.slots.iter().map(axis).collect())
    }
}

/// The values of each slot: those that it has in the positions worth drawing.
fn extent(session: &mut Session<'_>, goal: ValueKind) -> Result<Vec<Interval>> {
    let schema = session.schema;
    let table = session.table(goal)?;
    let count = table.cells.count();
    let mut scan = table.scan();
    let mut extent = vec![Interval::EMPTY; schema.width()];
    let mut position = vec![0; schema.width()];
    for place in 0..count {
        let is_unfinished = |outcome: Outcome| outcome.plies() != Some(0);
        if place == 0
            || goal == ValueKind::Grundy
            || Outcome::read(scan.cell(place)).is_some_and(is_unfinished)
        {
            scan.position(place, &mut position);
            Interval::include_all(&mut extent, &position);
        }
    }
    Ok(extent)
}
