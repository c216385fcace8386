//! Finds a question's set, also where the text puts no bound on the unknown and the exam can work none out.

use super::facts::Pick;
use super::reading::{Meaning, Opening, Reading, Requirement};
use super::with_exam;
use crate::catalogue::statement as say;
use crate::exam::Members;
use crate::shorthand::{Shorthand, ShorthandRequest};
use foregone_workbench::error::{Error, Result};
use foregone_workbench::{Text, Watcher};

/// How far the least values are sought, where nothing bounds the unknown.
const WIDTHS: [i64; 4] = [1 << 8, 1 << 11, 1 << 14, 1 << 17];
/// Beyond every number that a text can have.
const FAR: i64 = 1 << 51;

pub struct Search<'a> {
    pub rules: &'a ShorthandRequest,
    pub meaning: &'a Meaning,
    pub requirements: &'a [Requirement],
    pub reading: &'a Reading,
    pub watcher: &'a Watcher<'a>,
}

/// Where one query holds.
pub struct Found {
    pub query: String,
    /// With the bound that was searched to, if it had to be found here.
    pub opening: Opening,
    pub players: [Text; 2],
    pub members: Members,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Found> {
        let found =
            self.of(&self.meaning.query(self.requirements, self.reading.game.story.counts_losing_move))?;
        // The query without the text's own way to count moves is plainer, and mostly as good.
        let plain = self.meaning.query(self.requirements, false);
        let plainer = (plain != found.query).then(|| self.of(&plain)).transpose()?;
        Ok(plainer.filter(|plainer| plainer.members.runs().eq(found.members.runs())).unwrap_or(found))
    }

    fn of(&self, query: &str) -> Result<Found> {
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
                && opening.unknowns.iter().any(|unknown| unknown.max.is_none())
            {
                return Err(Error::Unbounded(say::unbounded()));
            }
            let members = exam.sets.remove(0).members;
            Ok(Found { query: query.into(), opening: opening.clone(), players: exam.players, members })
        })
    }

    fn up_to(&self, most: i64, query: &str) -> Option<Found> {
        let mut opening = self.meaning.opening.clone();
        opening.unknowns[0].max = Some(most.max(opening.unknowns[0].least()));
        self.within(&opening, query).ok()
    }

    /// Whatever bounds one of the question's requirements bounds them all.
    fn under_one_requirement(&self, query: &str) -> Option<Found> {
        let alone = |requirement: &Requirement| {
            self.within(&self.meaning.opening, &requirement.query(self.reading.game.story.counts_losing_move))
                .ok()
        };
        self.up_to(self.requirements.iter().find_map(alone)?.members.ranges.each[0].max, query)
    }

    /// Where heaps only shrink, by plain rules, those too large to end the game in time are all alike. The exam's
    /// estimates settle them at once, so it can be seen whether the set ends.
    fn short_of_the_tail(&self, query: &str) -> Option<Found> {
        let rules = Shorthand::read(self.rules, self.reading.game.heaps, &[]).ok()?;
        let is_bounded = self.requirements.iter().all(|requirement| requirement.plies().is_some());
        if !is_bounded || !rules.is_monotone() || rules.grows() || !self.meaning.opening.filters.is_empty() {
            return None;
        }
        let greatest = self.up_to(FAR, query)?.members.iter().next_back().map_or(0, |member| member[0]);
        self.up_to(Some(greatest).filter(|&greatest| greatest < FAR >> 16)? + 1, query)
    }

    /// The least members of an endless set are still known, once enough of them are found.
    fn least_members(&self, query: &str) -> Option<Found> {
        let Pick::Least(wanted) = self.meaning.form.as_ref()?.pick else { return None };
        let least = self.meaning.opening.unknowns[0].least();
        let mut wider = WIDTHS.into_iter().map_while(|width| self.up_to(least + width, query));
        wider.find(|found| found.members.count() >= wanted as u64)
    }
}
