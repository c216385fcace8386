//! The exam: for which values of the unknowns each query holds.

mod members;
mod reason;
mod report;
mod rules;
mod screening;
mod search;

pub use members::Members;
pub(crate) use members::Run;
pub use reason::Reason;
pub(crate) use reason::evidence;

use crate::catalogue as say;
use crate::standard::Standard;
use foregone_engine::Outcome;
use foregone_engine::model::schema::Schema;
use foregone_workbench::error::{Result, refusal};
use foregone_workbench::input::Ranges;
use foregone_workbench::load::{Needs, Scope};
use foregone_workbench::session::{Session, Turn};
use foregone_workbench::text::Text;

/// The most members of one set that are listed one by one, unless `--max-positions` allows more.
const MAX_LISTED: u64 = 1 << 24;

/// What is asked.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// With none, the standard ones are answered.
    pub queries: Vec<String>,
}

/// The answers.
#[derive(Debug, Clone)]
pub struct Exam {
    /// The rules as they were read, a line each.
    pub rules: Vec<Text>,
    /// With its unknowns: `(7, S)`.
    pub start: String,
    /// Who moves first, and who second.
    pub players: [Text; 2],
    /// What was searched.
    pub ranges: Ranges,
    /// Whether some start is neither illegal nor over.
    pub has_unfinished_start: bool,
    pub sets: Vec<Set>,
    /// For the standard queries with no unknown: who wins.
    pub verdict: Option<Verdict>,
    schema: Schema,
}

/// Where one query holds.
#[derive(Debug, Clone)]
pub struct Set {
    /// As it was typed.
    pub query: String,
    /// The query in words, if it is a standard one.
    pub wording: Option<Text>,
    pub members: Members,
    /// For the unlucky move: the starts at which every move is unlucky, which some authors leave out.
    forced: Option<Members>,
    /// With no unknown: the moves that make the query true or false.
    pub reason: Option<Reason>,
}

/// Who wins from the one start, and how.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub outcome: Outcome,
    pub sentence: Text,
    /// What kind of line of play it is.
    heading: Text,
    line: Vec<Turn>,
}

impl Request {
    /// What to load the game with.
    pub fn needs(&self) -> Needs {
        let mut queries = self.queries.clone();
        if queries.is_empty() {
            queries.extend(Standard::ALL.map(|standard| standard.query.into()));
        }
        let mut seen = std::collections::HashSet::new();
        queries.retain(|query| seen.insert(query.clone()));
        Needs { outcomes_for: Some("exam"), scope: Scope::Starts, queries, ..Needs::default() }
    }
}

/// Answers `request`, with whose needs the session's game must have been loaded.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Exam> {
    let loaded = session.loaded;
    let found = search::run(session)?;
    let is_standard = request.queries.is_empty();
    let only_start: Option<Vec<i64>> =
        loaded.ranges.is_fixed().then(|| Session::start_for(loaded, &[]).collect());
    let mut sets = Vec::new();
    for (query, runs) in loaded.queries.iter().zip(found.members) {
        let members = Members::new(&loaded.ranges, runs);
        let standard = Standard::of(&query.text).filter(|_| !loaded.game.solitaire);
        if is_standard && query.text == Standard::LOSES_AT_ONCE && members.is_empty() {
            continue;
        }
        let reason = match &only_start {
            Some(start) if !is_standard && found.has_unfinished_start => {
                Reason::of(session, &query.part, start)?
            }
            _ => None,
        };
        let wording = standard.map(|standard| (standard.wording)());
        sets.push(Set { query: query.text.clone(), wording, members, forced: None, reason });
    }
    mark_forced(&mut sets);
    Ok(Exam {
        rules: rules::in_words(session),
        start: rules::start(session),
        ranges: loaded.ranges.clone(),
        has_unfinished_start: found.has_unfinished_start,
        sets,
        verdict: only_start.filter(|_| is_standard).map(|start| Verdict::of(session, &start)).transpose()?,
        schema: session.schema.clone(),
        players: session.players(),
    })
}

fn mark_forced(sets: &mut [Set]) {
    let find = |wanted| sets.iter().position(|set| set.wording.is_some() && Standard::is(&set.query, wanted));
    if let Some((unlucky, lost)) = find(Standard::UNLUCKY_MOVE).zip(find(Standard::LOSES_IN_ONE)) {
        let all = &sets[unlucky].members;
        sets[unlucky].forced =
            Some(all.without(&all.without(&sets[lost].members))).filter(|both| !both.is_empty());
    }
}

impl Set {
    /// The number of the exam's task that usually asks about it.
    pub fn usual_task(&self) -> Option<i64> {
        Standard::of(&self.query)?.task
    }
}

impl Exam {
    /// Refuses sets that are too large to write out member by member, as JSON and CSV do.
    pub fn require_listable(&self, max_positions: Option<u64>) -> Result<()> {
        let limit = max_positions.unwrap_or(0).max(MAX_LISTED);
        match self.sets.iter().find(|set| set.members.count() > limit) {
            Some(set) => refusal(say::too_many_members(&set.query, set.members.count(), limit)),
            None => Ok(()),
        }
    }
}

impl Verdict {
    fn of(session: &mut Session<'_>, start: &[i64]) -> Result<Self> {
        let outcome = session.outcome_by_any_means(start)?;
        let heading = match outcome {
            Outcome::Draw => say::drawn_line(),
            _ if session.loaded.game.solitaire => say::lone_line(),
            _ => say::stubborn_line(),
        };
        let line = session.line(start, outcome)?;
        Ok(Self {
            outcome,
            sentence: session.verdict(start, outcome),
            heading,
            line: session.turns(start, line),
        })
    }
}
