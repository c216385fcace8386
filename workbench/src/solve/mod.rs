//! Solving: the figures of a whole game, and all about some of its positions.

mod summary;
mod write;

pub use summary::{Figure, Summary};

use crate::error::Result;
use crate::load::{Needs, Scope};
use crate::session::{Report, Session};
use foregone_engine::model::rules::ValueKind;
use foregone_engine::support::memory;
use serde::{Deserialize, Serialize};

/// What is asked.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub at: Vec<String>,
    pub query: Option<String>,
    /// Whether perfect play from each of `at` is left out.
    pub omits_lines: bool,
}

/// What was found. Lists of positions may be long, so they are read from the session as they are written.
#[derive(Debug, Clone)]
pub struct Solution {
    pub summary: Summary,
    pub at: Vec<Report>,
    matches: Option<Matches>,
}

/// The unfinished positions where a query holds.
#[derive(Debug, Clone)]
struct Matches {
    query: String,
    /// Their places in the table.
    places: Vec<usize>,
    /// With symmetry, the slots of the member that is shown for each.
    members: Vec<i64>,
}

impl Request {
    /// What to load the game with.
    pub fn needs(&self) -> Needs {
        let queries = Vec::from_iter(self.query.clone());
        Needs {
            outcomes_for: Some("solve"),
            takes_values: true,
            scope: Scope::Listing,
            at: self.at.clone(),
            queries,
            ..Needs::default()
        }
    }
}

/// Answers `request`, with whose needs the session's game must have been loaded.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Solution> {
    let positions = request.at.iter().map(|at| session.read_position(at)).collect::<Result<Vec<_>>>()?;
    let kind = session.analysis.main_kind();
    let summary = Summary::of(kind, session.table(kind)?).ok_or_else(|| session.damaged_table())?;
    // A game that claims Grundy values must have no cycle.
    if session.schema.grundy && !session.analysis.is_acyclic && session.loaded.table.is_none() {
        session.table(ValueKind::Grundy)?;
    }
    let max_plies = if request.omits_lines { 0 } else { usize::MAX };
    let at =
        positions.into_iter().map(|position| session.report(position, max_plies)).collect::<Result<_>>()?;
    Ok(Solution { summary, at, matches: Matches::of(session)? })
}

impl Matches {
    /// For the query that the game was loaded with, if any.
    fn of(session: &mut Session<'_>) -> Result<Option<Self>> {
        let Some(query) = session.loaded.queries.first() else { return Ok(None) };
        let has_classes = session.schema.symmetry.is_some();
        let mut matches = Self { query: query.text.clone(), places: Vec::new(), members: Vec::new() };
        session.ask(|analysis| {
            let mut kept = Ok(());
            analysis.for_each_match(query.part.index, |place, member| {
                let member = if has_classes { member } else { &[] };
                kept = memory::push(&mut matches.places, place)
                    .and_then(|()| memory::extend(&mut matches.members, member));
                kept.is_ok()
            })?;
            Ok(kept?)
        })?;
        Ok(Some(matches))
    }
}
