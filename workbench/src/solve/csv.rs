//! A solution as CSV.

use super::{Lines, Solution, entries};
use crate::error::Result;
use crate::output::{self, csv::Rows};
use crate::session::Session;
use foregone_engine::value::Worth;
use std::io::Write;

/// How many positions are read from the table at a time. Their best moves need the session, which holds it.
const BATCH: usize = 4096;

impl Solution {
    /// A row for each position that was asked about, or else for all. If it is `with_best_move`, all means every member
    /// of each class.
    pub fn write_csv(
        &self,
        session: &mut Session<'_>,
        with_best_move: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let wording = session.wording();
        let has_lines = self.at.iter().any(|entry| entry.lines.is_some());
        let mut columns = wording.columns();
        columns.extend(has_lines.then_some("lines"));
        columns.extend(with_best_move.then_some("best_move"));
        let mut rows = Rows::of_positions(out, session.schema, &columns)?;
        let mut add =
            |session: &mut Session<'_>, slots: &[i64], worth: Worth, lines: Option<Lines>| -> Result<()> {
                let mut cells = wording.cells(worth);
                cells.extend(has_lines.then(|| lines.map(Lines::cell).unwrap_or_default()));
                if with_best_move {
                    let best = session.ask(|analysis| analysis.table_move(slots))?;
                    cells.push(best.map(|best| session.label(&best).en).unwrap_or_default());
                }
                Ok(rows.add(output::values(session.schema, slots).chain(cells))?)
            };
        for entry in &self.at {
            add(session, &entry.position.slots, entry.worth, entry.lines)?;
        }
        if let Some(matches) = &self.matches {
            for first in (0..matches.places.len()).step_by(BATCH) {
                for (slots, worth) in Vec::from_iter(matches.starting_at(first, session).take(BATCH)) {
                    add(session, &slots, worth, None)?;
                }
            }
        } else if self.at.is_empty() {
            let count = session.table(wording.kind)?.cells.count();
            for first in (0..count).step_by(BATCH) {
                for (least, worth) in Vec::from_iter(entries(session, first..count.min(first + BATCH))) {
                    let members = if with_best_move {
                        session.ask(|analysis| analysis.members(&least))?
                    } else {
                        vec![least]
                    };
                    members.iter().try_for_each(|slots| add(session, slots, worth, None))?;
                }
            }
        }
        Ok(rows.finish()?)
    }
}
