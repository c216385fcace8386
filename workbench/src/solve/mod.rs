//! Solving: the counts of a whole game, and all about some of its positions.

mod report;
pub mod values;

use crate::error::Result;
use crate::load::{Needs, Scope};
use crate::output::json;
use crate::session::{Move, Position, RatedMove, Session};
use foregone_engine::Outcome;

use foregone_engine::model::rules::ValueKind;
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Value};
use serde::{Deserialize, Serialize};

/// What is asked.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub at: Vec<String>,
    pub query: Option<String>,
}

/// What was found. Lists of positions may be long, so [`entries`] reads them from the session when they are wanted.
#[derive(Debug, Clone, Serialize)]
pub struct Solution {
    pub counts: Counts,
    pub at: Vec<Detail>,
    pub matches: Option<Matches>,
}

/// How many positions have each outcome.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Counts {
    pub positions: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The greatest distance in plies.
    pub longest: u32,
    /// Indexed by the distance.
    pub wins_by_plies: Vec<u64>,
    pub losses_by_plies: Vec<u64>,
}

/// All about one position.
#[derive(Debug, Clone, Serialize)]
pub struct Detail {
    pub position: Position,
    #[serde(serialize_with = "json::serialize_outcome")]
    pub outcome: Outcome,
    pub moves: Vec<RatedMove>,
    /// Perfect play.
    pub line: Vec<Move>,
}

/// The unfinished positions where a query holds.
#[derive(Debug, Clone, Serialize)]
pub struct Matches {
    pub query: String,
    /// Their places in the table.
    pub places: Vec<usize>,
}

/// One position of the table.
#[derive(Debug, Clone)]
pub struct Entry {
    pub slots: Vec<i64>,
    pub outcome: Outcome,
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

/// Answers `request`, with whose needs the session's game must have been loaded. A game of scores or chance
/// goes to [`values::run`] instead.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Solution> {
    let positions = request.at.iter().map(|at| session.read_position(at)).collect::<Result<Vec<_>>>()?;
    let counts = Counts::of(session.table(ValueKind::Outcome)?).ok_or_else(|| session.damaged_table())?;
    // A game that claims Grundy values must have no cycle.
    if session.schema.grundy && !session.analysis.is_acyclic && session.loaded.table.is_none() {
        session.table(ValueKind::Grundy)?;
    }
    let at = positions.into_iter().map(|position| Detail::of(session, position)).collect::<Result<_>>()?;
    Ok(Solution { counts, at, matches: Matches::of(session)? })
}

/// The positions at these `places` of the solved table.
pub fn entries(
    session: &Session<'_>,
    places: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = Entry> {
    let mut scan = session.analysis.solved(ValueKind::Outcome).map(RawTable::scan);
    let width = session.schema.width();
    places.into_iter().filter_map(move |place| {
        let scan = scan.as_mut()?;
        let outcome = Outcome::read(scan.cell(place))?;
        let mut slots = vec![0; width];
        scan.position(place, &mut slots);
        Some(Entry { slots, outcome })
    })
}

/// Every place of the solved table.
fn places(session: &Session<'_>) -> std::ops::Range<usize> {
    0..session.analysis.solved(ValueKind::Outcome).map_or(0, |table| table.cells.count())
}

impl Counts {
    /// `None` if a distance is longer than any line can be, as only in a forged file.
    fn of(table: &RawTable) -> Option<Self> {
        let mut scan = table.scan();
        let mut counts = Self::default();
        // Neighbours are mostly equal, so they are counted together.
        let mut last = Cell::ABSENT;
        let mut repeats = 0;
        for cell in (0..table.cells.count()).map(|place| scan.cell(place)) {
            if cell != last {
                if Outcome::read(cell)
                    .and_then(Outcome::plies)
                    .is_some_and(|plies| plies as usize > table.len)
                {
                    return None;
                }
                counts.add(Outcome::read(last), std::mem::take(&mut repeats));
                last = cell;
            }
            repeats += 1;
        }
        counts.add(Outcome::read(last), repeats);
        Some(counts)
    }

    fn add(&mut self, outcome: Option<Outcome>, count: u64) {
        let Some(outcome) = outcome else { return };
        self.positions += count;
        self.longest = self.longest.max(outcome.plies().unwrap_or(0));
        let tally = |by_plies: &mut Vec<u64>, plies: usize| {
            by_plies.resize(by_plies.len().max(plies + 1), 0);
            by_plies[plies] += count;
        };
        match outcome {
            Outcome::Win { plies } => {
                self.wins += count;
                tally(&mut self.wins_by_plies, plies as usize);
            }
            Outcome::Loss { plies } => {
                self.losses += count;
                tally(&mut self.losses_by_plies, plies as usize);
            }
            Outcome::Draw => self.draws += count,
        }
    }
}

impl Detail {
    /// Looks a legal position up, solving the game if that has not been done.
    pub fn of(session: &mut Session<'_>, slots: Vec<i64>) -> Result<Self> {
        let outcome = session.outcome(&slots)?;
        let moves = session.rated_moves(&slots)?;
        let line = session.line(&slots, outcome)?.into_iter().map(|step| session.named(step)).collect();
        Ok(Self { position: session.position(slots), outcome, moves, line })
    }
}

impl Matches {
    /// For the query that the game was loaded with, if any.
    pub fn of(session: &mut Session<'_>) -> Result<Option<Self>> {
        let Some(query) = session.loaded.queries.first() else { return Ok(None) };
        let mut places = Vec::new();
        session.ask(|analysis| {
            analysis.for_each_match(query.part.index, |place, _| {
                places.push(place);
                true
            })
        })?;
        Ok(Some(Self { query: query.text.clone(), places }))
    }
}
