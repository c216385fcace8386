//! Finds a question's set, also where the text puts no bound on the unknown and the exam can work none out.

use super::facts::Pick;
use super::reading::{Meaning, Opening, Reading, Requirement};
use super::with_exam;
use crate::ShorthandRequest;
use crate::catalogue::statement as say;
use crate::exam::Set;
use foregone_workbench::error::{Error, Result};
use foregone_workbench::input::Ranges;
use foregone_workbench::{Text, Watcher};

/// How far the least values are sought, where nothing bounds the unknown.
const WIDTHS: [i64; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 17];

pub struct Search<'a> {
    pub rules: &'a ShorthandRequest,
    pub meaning: &'a Meaning,
    pub reading: &'a Reading,
    pub watcher: &'a Watcher<'a>,
}

/// Where one query holds.
pub struct Found {
    /// With the bound that was searched to, if it had to be found here.
    pub opening: Opening,
    pub ranges: Ranges,
    pub players: [Text; 2],
    pub set: Set,
}

impl Search<'_> {
    pub fn run(&self, query: &str) -> Result<Found> {
        match self.within(&self.meaning.opening, query) {
            Err(Error::Unbounded(_)) => {}
            other => return other,
        }
        let found = (self.meaning.opening.unknowns.len() == 1).then(|| {
            self.under_one_requirement(query)
                .or_else(|| self.short_of_the_tail(query))
                .or_else(|| self.least_members(query))
        });
        found.flatten().ok_or_else(|| Error::Unbounded(say::unbounded()))
    }

    fn within(&self, opening: &Opening, query: &str) -> Result<Found> {
        let game = self.reading.request(self.rules, Some(opening));
        with_exam(&game, vec![query.into()], self.watcher, |session, mut exam| {
            // A note says that the query may hold beyond the bound that was worked out.
            if !session.loaded.notes.is_empty()
                && opening.unknowns.iter().any(|unknown| unknown.most.is_none())
            {
                return Err(Error::Unbounded(say::unbounded()));
            }
            Ok(Found {
                opening: opening.clone(),
                ranges: exam.ranges,
                players: exam.players,
                set: exam.sets.remove(0),
            })
        })
    }

    fn least(&self) -> i64 {
        self.meaning.opening.unknowns[0].least.unwrap_or(1)
    }

    fn up_to(&self, most: i64, query: &str) -> Option<Found> {
        let mut opening = self.meaning.opening.clone();
        opening.unknowns[0].most = Some(most.max(self.least()));
        self.within(&opening, query).ok()
    }

    /// Whatever bounds one of the question's requirements bounds them all.
    fn under_one_requirement(&self, query: &str) -> Option<Found> {
        let queries = &self.meaning.queries;
        let alone = |requirement: &Requirement| {
            self.within(&self.meaning.opening, &requirement.query(self.reading.game.counts_losing_move)).ok()
        };
        let bounded = queries.requirements.iter().filter(|_| queries.rival.is_none()).find_map(alone)?;
        self.up_to(bounded.ranges.each[0].max, query)
    }

    /// A heap that is too large to end the game in time is as good as any larger one. So if the query fails there,
    /// it fails for good.
    fn short_of_the_tail(&self, query: &str) -> Option<Found> {
        let queries = &self.meaning.queries;
        let lowest = self.meaning.opening.heaps.iter().map(|heap| heap.constant.min(0)).min()?;
        let far =
            self.reading.game.far_from_the_end(queries.plies()?)?.checked_sub(lowest)?.max(self.least());
        let found = self.up_to(far, query).filter(|_| self.meaning.opening.filters.is_empty())?;
        found.set.summary.greatest.last().is_none_or(|greatest| greatest[0] < far).then_some(found)
    }

    /// The least members of an endless set are still known, once enough of them are found.
    fn least_members(&self, query: &str) -> Option<Found> {
        let Pick::Least(wanted) = self.meaning.form.pick else { return None };
        let mut wider = WIDTHS.into_iter().map_while(|width| self.up_to(self.least() + width, query));
        wider.find(|found| found.set.summary.count >= wanted as u64)
    }
}
