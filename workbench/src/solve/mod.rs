//! Solving: who wins at the start, the figures of a whole game, and all about some of its positions.

mod csv;
mod summary;
mod sweep;
mod write;

pub use summary::{Figure, Summary};
pub use sweep::Sweep;

use crate::board::Board;
use crate::catalogue as say;
use crate::error::{Result, usage};
use crate::load::{Needs, Scope};
use crate::report::{Position, Report};
use crate::session::Session;
use crate::text::Text;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::probe::count_lines;
use foregone_engine::support::memory;
use foregone_engine::table::RawTable;
use foregone_engine::value::Worth;
use serde::Serialize;

/// What is asked.
#[derive(Debug, Clone, Default)]
pub struct Request {
    pub at: Vec<String>,
    pub query: Option<String>,
    /// Whether the lines of perfect play are counted.
    pub counts: bool,
    pub format: Format,
}

/// How the answer will be written, which decides how much of it is worked out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// What was found. Lists of positions may be long, so they are read from the session as they are written.
#[derive(Debug, Clone)]
pub struct Solution {
    pub summary: Summary,
    /// If the game has just one.
    start: Option<Entry>,
    at: Vec<Entry>,
    matches: Option<Matches>,
}

/// One position that the answer speaks of.
#[derive(Debug, Clone)]
struct Entry {
    position: Position,
    worth: Worth,
    /// If its moves will be written.
    report: Option<Report>,
    /// If it will be drawn.
    board: Option<Board>,
    /// If they are counted.
    lines: Option<Lines>,
}

/// How many lines of perfect play there are, unless they are endless or more than fit.
#[derive(Debug, Clone, Copy, Serialize)]
struct Lines(Option<u128>);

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
        Needs { scope: Scope::Listing, queries, ..Needs::around("solve", &self.at) }
    }
}

/// Answers `request`, with whose needs the session's game must have been loaded.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Solution> {
    let positions = session.read_positions(&request.at)?;
    let start = session.only_start()?;
    if request.counts && !session.wording().has_lines() {
        return usage(say::chance_has_no_lines(&session.schema.name));
    }
    if request.counts && start.is_none() && positions.is_empty() {
        return usage(session.no_only_start());
    }
    let kind = session.analysis.main_kind();
    let summary = Summary::of(kind, session.table(kind)?).ok_or_else(|| session.damaged_table())?;
    // A game that claims Grundy values must have no cycle.
    if session.schema.grundy && !session.analysis.is_acyclic && session.loaded.table.is_none() {
        session.table(ValueKind::Grundy)?;
    }
    let mut at = Vec::new();
    for position in positions {
        let mut entry = Entry::of(session, position.clone(), request)?;
        if request.format == Format::Text {
            entry.board = session.picture(&position)?;
        }
        if request.format != Format::Csv {
            entry.report = Some(session.report(position, usize::MAX)?);
        }
        at.push(entry);
    }
    let mut start = start.map(|start| Entry::of(session, start, request)).transpose()?;
    if let Some(start) = start.as_mut().filter(|_| request.format == Format::Json) {
        // Nobody has asked for these moves, so if they are too many to list, the value stands alone.
        start.report = session.report(start.position.slots.clone(), usize::MAX).ok();
    }
    Ok(Solution { summary, start, at, matches: Matches::of(session)? })
}

impl Entry {
    fn of(session: &mut Session<'_>, slots: Vec<i64>, request: &Request) -> Result<Self> {
        let worth = session.worth(session.analysis.main_kind(), &slots)?;
        let lines = request.counts.then(|| Lines::count(session, &slots, worth)).transpose()?;
        Ok(Self { position: session.position(slots), worth, report: None, board: None, lines })
    }
}

impl Lines {
    fn count(session: &mut Session<'_>, start: &[i64], worth: Worth) -> Result<Self> {
        if session.schema.solitaire && !worth.solves() {
            return Ok(Self(Some(0)));
        }
        session
            .ask(|analysis| count_lines(start.to_vec(), |position| analysis.after_perfect_moves(position)))
            .map(Self)
    }

    fn text(self) -> Text {
        self.0.map_or_else(say::countless, Text::of)
    }

    fn cell(self) -> String {
        self.0.map(|lines| lines.to_string()).unwrap_or_default()
    }
}

impl Matches {
    /// For the query that the game was loaded with, if any.
    fn of(session: &mut Session<'_>) -> Result<Option<Self>> {
        let Some(query) = session.loaded.queries.first() else { return Ok(None) };
        let has_classes = session.schema.symmetry.is_some();
        let mut matches = Self { query: query.text.clone(), places: Vec::new(), members: Vec::new() };
        session.ask(|analysis| {
            let mut kept = Ok(());
            analysis.for_each_match(query.part.index, &mut |place, member| {
                let member = if has_classes { member } else { &[] };
                kept = memory::push(&mut matches.places, place)
                    .and_then(|()| memory::extend(&mut matches.members, member));
                kept.is_ok()
            })?;
            Ok(kept?)
        })?;
        Ok(Some(matches))
    }

    /// Those from the one numbered `first` on, with their values.
    fn starting_at(&self, first: usize, session: &Session<'_>) -> impl Iterator<Item = (Vec<i64>, Worth)> {
        let mut members = self.members.chunks(session.schema.width()).skip(first);
        entries(session, self.places[first..].iter().copied())
            .map(move |(least, worth)| (members.next().map_or(least, Vec::from), worth))
    }
}

/// The positions at these `places` of the main table, with their values.
fn entries(
    session: &Session<'_>,
    places: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (Vec<i64>, Worth)> {
    let kind = session.analysis.main_kind();
    let mut scan = session.analysis.solved(kind).map(RawTable::scan);
    let width = session.schema.width();
    places.filter_map(move |place| {
        let scan = scan.as_mut()?;
        let worth = Worth::read(kind, scan.cell(place))?;
        let mut slots = vec![0; width];
        scan.position(place, &mut slots);
        Some((slots, worth))
    })
}
