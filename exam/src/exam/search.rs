//! Finds the starts at which each query holds, in whichever way is cheapest. All ways give the same sets.

use super::screening;
use crate::catalogue as say;
use crate::shorthand::{Shorthand, Step};
use foregone_engine::model::failure::Failure;
use foregone_engine::model::rules::Status;
use foregone_workbench::Watcher;
use foregone_workbench::analysis::Analysis;
use foregone_workbench::error::{Result, usage};
use foregone_workbench::input::Ranges;
use foregone_workbench::load::Loaded;
use foregone_workbench::session::Session;
use std::collections::BTreeMap;
use std::ops::Range;

/// No more starts than this are all given to the solver.
const FEW_STARTS: u64 = 256;
/// A search further ahead than this is seldom quicker than a table.
const SHALLOW_PLIES: u64 = 12;
/// With few starts and few moves, one no further ahead than this is always quicker.
const NEAR_PLIES: u64 = 4;

/// The numbers of some combinations of the unknowns, ascending.
type Runs = Vec<Range<u64>>;

/// For each query, the combinations at which it holds, in any order.
pub struct Found {
    pub members: Vec<Runs>,
    pub has_unfinished_start: bool,
}

impl Found {
    pub fn new(loaded: &Loaded) -> Self {
        Self { members: vec![Vec::new(); loaded.queries.len()], has_unfinished_start: false }
    }

    fn add(&mut self, other: Self) {
        self.members.iter_mut().zip(other.members).for_each(|(own, other)| own.extend(other));
        self.has_unfinished_start |= other.has_unfinished_start;
    }
}

/// Adds a combination that lies after all of `runs`.
fn extend(runs: &mut Runs, number: u64) {
    match runs.last_mut() {
        Some(last) if last.end == number => last.end += 1,
        _ => runs.push(number..number + 1),
    }
}

fn count(runs: &Runs) -> u64 {
    runs.iter().map(|run| run.end - run.start).sum()
}

pub fn run(session: &mut Session<'_>) -> Result<Found> {
    let loaded = session.loaded;
    let total = loaded.ranges.count(loaded.max_positions)?;
    let limit = Ranges::limit(loaded.max_positions);
    let screened = if total <= FEW_STARTS.min(limit) || loaded.asks_for_starts() {
        (total <= limit).then(|| (Found::new(loaded), Vec::from_iter(Some(0..total))))
    } else {
        screening::run(loaded, total, limit)
    };
    let (mut found, doubts) = screened.ok_or_else(|| loaded.ranges.too_many(loaded.max_positions))?;
    let ranges = &loaded.ranges;
    if total <= FEW_STARTS && !(0..total).any(|number| ranges.allows(&ranges.combination(number))) {
        return usage(say::no_combination(ranges));
    }
    if loaded.unknowns_in_params().is_empty() {
        session.set_params(&|_| 0)?;
        found.add(in_one_game(session, &doubts)?);
    } else {
        found.add(in_many_games(session, &doubts)?);
    }
    session.watcher.report(total, total);
    Ok(found)
}

/// Tries tables that are cheap for so many starts, then a bounded search, and then tables of any size.
fn in_one_game(session: &mut Session<'_>, starts: &Runs) -> Result<Found> {
    let loaded = session.loaded;
    let watcher = session.watcher;
    let size = count(starts);
    let look_ahead = loaded.look_ahead();
    if size == 0 {
        return Ok(Found::new(loaded));
    }
    let is_shallow = look_ahead.is_some_and(|plies| plies <= SHALLOW_PLIES);
    let cheap_cells = (1024 * size).max(if is_shallow { 1 << 16 } else { 1 << 24 });
    let has_few_moves = Shorthand::of(loaded).is_some_and(|rules| !rules.steps().any(Step::has_range));
    let is_near = has_few_moves && size <= FEW_STARTS && look_ahead.is_some_and(|plies| plies <= NEAR_PLIES);
    if !is_near
        && let Some(found) = over_ranges(session, starts, cheap_cells.min(1 << 28), cheap_steps(size))?
    {
        return Ok(found);
    }
    session.set_starts(starts.iter().cloned().flatten())?;
    if is_near || !has_cheap_table(session, size) {
        if look_ahead.is_some() && !loaded.may_be_infinite {
            let steps = (1 << 26) + (size << 14);
            match session.analysis.on_the_side(steps, |analysis| answer(analysis, loaded, starts, watcher)) {
                Err(failure) if failure.is_exhaustion() => {}
                searched => return searched.map_err(|failure| session.explain(&failure)),
            }
        }
        let most_cells = loaded.max_positions.unwrap_or(1 << 30);
        if let Some(found) = over_ranges(session, starts, most_cells, loaded.max_steps)? {
            return Ok(found);
        }
        if look_ahead.is_some() && !loaded.may_be_infinite {
            session.analysis.try_solving(loaded.max_positions.unwrap_or(1 << 24), loaded.max_steps);
        }
    }
    answer_or_explain(session, starts)
}

/// Combinations that agree on the params are one game, and share its table.
fn in_many_games(session: &mut Session<'_>, starts: &Runs) -> Result<Found> {
    let ranges = &session.loaded.ranges;
    let in_params = session.loaded.unknowns_in_params();
    let mut games: BTreeMap<Vec<i64>, Runs> = BTreeMap::new();
    for number in starts.iter().cloned().flatten() {
        let values = ranges.combination(number);
        if ranges.allows(&values) {
            let params = in_params.iter().copied().map(ranges.lookup(&values)).collect();
            extend(games.entry(params).or_default(), number);
        }
    }
    let total = games.len() as u64;
    let mut found = Found::new(session.loaded);
    // A table is tried until one proves too large.
    let mut tries_tables = total < count(starts);
    for (done, starts) in (0..).zip(games.into_values()) {
        session.watcher.report(done, total);
        session.set_params(&ranges.lookup(&ranges.combination(starts[0].start)))?;
        session.set_starts(starts.iter().cloned().flatten())?;
        tries_tables = tries_tables && has_cheap_table(session, count(&starts));
        found.add(answer_or_explain(session, &starts)?);
    }
    Ok(found)
}

/// About what a search from so many starts would take.
fn cheap_steps(starts: u64) -> u64 {
    50_000_000 + 4000 * starts
}

/// Solves what the starts lead to, if that is not much more than the starts themselves.
fn has_cheap_table(session: &mut Session<'_>, starts: u64) -> bool {
    !session.loaded.may_be_infinite && session.analysis.try_solving(50_000 + 8 * starts, cheap_steps(starts))
}

/// Answers from the table over the fields' ranges, if there is one within these limits.
fn over_ranges(
    session: &Session<'_>,
    starts: &Runs,
    max_cells: u64,
    max_steps: u64,
) -> Result<Option<Found>> {
    let Some(twin) = session.loaded.over_ranges.as_deref() else { return Ok(None) };
    let mut ranged = Session::open(twin, session.watcher)?;
    // Whatever goes wrong here is either found again from the starts, or is out of their reach.
    let is_solved = ranged.set_params(&|_| 0).is_ok() && ranged.analysis.try_solving(max_cells, max_steps);
    Ok(is_solved.then(|| answer(&mut ranged.analysis, twin, starts, session.watcher).ok()).flatten())
}

fn answer_or_explain(session: &mut Session<'_>, starts: &Runs) -> Result<Found> {
    let loaded = session.loaded;
    answer(&mut session.analysis, loaded, starts, session.watcher).map_err(|failure| {
        match loaded.look_ahead() {
            Some(_) => session.explain(&failure),
            None => session.explain_unsolved(&failure),
        }
    })
}

/// Asks every query of every start that is allowed, legal and unfinished.
fn answer(
    analysis: &mut Analysis<'_>,
    loaded: &Loaded,
    starts: &Runs,
    watcher: &Watcher<'_>,
) -> std::result::Result<Found, Failure> {
    let total = count(starts);
    let mut found = Found::new(loaded);
    let mut values = vec![0; loaded.ranges.each.len()];
    let mut start = Vec::new();
    for (done, number) in (1u64..).zip(starts.iter().cloned().flatten()) {
        if done.is_multiple_of(256) {
            watcher.report(done, total);
        }
        loaded.ranges.fill(number, &mut values);
        start.clear();
        start.extend(Session::start_for(loaded, &values));
        if !loaded.ranges.allows(&values)
            || analysis.admit(&start)? != Status::Open
            || analysis.is_over(&start)?
        {
            continue;
        }
        found.has_unfinished_start = true;
        for (query, runs) in loaded.queries.iter().zip(&mut found.members) {
            if analysis.holds(query.part.index, &start)? {
                extend(runs, number);
            }
        }
    }
    Ok(found)
}
