//! `foregone exam`: for which values of the unknowns each query holds.

mod report;
mod single;

use crate::args::{DataFormat, Exam};
use crate::commands::with_game;
use crate::error::Result;
use crate::json;
use crate::language::Language;
use crate::load::Request;
use crate::session::Session;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;

pub const STANDARD_QUERIES: [&str; 6] =
    ["loses_in(0)", "wins_in(1)", "loses_in(1)", "wins_in(2)", "loses_in(2)", "some_move(wins_in(1))"];

/// A query as it was typed, and the numbers of the combinations for which it holds, ascending.
struct Set<'a> {
    query: &'a str,
    members: Vec<usize>,
}

struct Findings<'a> {
    sets: Vec<Set<'a>>,
    /// How many starts were neither illegal nor over.
    unfinished: usize,
}

pub fn run(args: &Exam, out: &mut dyn Write) -> Result<()> {
    let is_standard = args.queries.is_empty();
    let mut queries =
        if is_standard { STANDARD_QUERIES.map(String::from).into() } else { args.queries.clone() };
    let mut seen = std::collections::HashSet::new();
    queries.retain(|query| seen.insert(query.clone()));
    with_game(
        &args.game,
        &Request { queries: &queries, is_exam: true, ..Request::default() },
        out,
        |session, out| {
            let mut findings = search(session, &queries)?;
            findings
                .sets
                .retain(|set| !(is_standard && set.query == STANDARD_QUERIES[0] && set.members.is_empty()));
            let verdict = (session.loaded.ranges.0.is_empty() && is_standard)
                .then(|| single::Verdict::of(session))
                .transpose()?;
            let language = Language::or_locale(args.lang);
            match (args.format, verdict) {
                (DataFormat::Json, verdict) => write_json(session, &findings, verdict, out),
                (DataFormat::Csv, _) => write_csv(session, &findings, out),
                (DataFormat::Table, verdict) => {
                    report::rules(session, language, out)?;
                    Ok(match verdict {
                        Some(verdict) => verdict.write(session, language, out),
                        None => report::sets(session, &findings, language, out),
                    }?)
                }
            }
        },
    )
}

fn search<'a>(session: &mut Session<'_>, queries: &'a [String]) -> Result<Findings<'a>> {
    let (loaded, ranges) = (session.loaded, &session.loaded.ranges);
    let total = ranges.count(loaded.max_positions)?;
    // Combinations that agree on the params are one game, and share its table.
    let in_params: Vec<char> = loaded
        .settings
        .iter()
        .flatten()
        .flat_map(|value| value.terms())
        .filter_map(|term| term.unknown)
        .collect();
    let mut games: BTreeMap<Vec<i64>, Vec<usize>> = BTreeMap::new();
    for number in 0..total {
        let values = ranges.combination(number);
        games
            .entry(in_params.iter().copied().map(ranges.lookup(&values)).collect())
            .or_default()
            .push(number);
    }
    let sets = queries.iter().map(|query| Set { query, members: Vec::new() }).collect();
    let (mut findings, mut done) = (Findings { sets, unfinished: 0 }, 0);
    // With many starts a table is far quicker than searching from each, so it is tried until it proves too large.
    let mut tries_tables = !loaded.is_infinite && games.len() < total;
    for numbers in games.into_values() {
        session.set_params(&ranges.lookup(&ranges.combination(numbers[0])))?;
        let starts = session.starts(numbers.into_iter())?;
        session.analysis.set_starts(starts.iter().map(|(_, start)| start.clone()).collect());
        let size = starts.len() as u64;
        tries_tables =
            tries_tables && session.analysis.try_solving(50_000 + 8 * size, 50_000_000 + 4000 * size);
        for (number, start) in starts {
            done += 1;
            if done % 256 == 0 {
                session.meter.show(done, Some(total as u64));
            }
            if session.ask(|analysis| analysis.is_over(&start))? {
                continue;
            }
            findings.unfinished += 1;
            for (query, set) in (loaded.first_query..).zip(&mut findings.sets) {
                if session.ask(|analysis| analysis.holds(query, &start))? {
                    set.members.push(number);
                }
            }
        }
    }
    session.meter.clear();
    findings.sets.iter_mut().for_each(|set| set.members.sort_unstable());
    Ok(findings)
}

fn write_json(
    session: &Session<'_>,
    findings: &Findings<'_>,
    verdict: Option<single::Verdict>,
    out: &mut dyn Write,
) -> Result<()> {
    struct Sets<'a>(&'a Findings<'a>, &'a crate::input::Ranges);

    impl serde::Serialize for Sets<'_> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
            let member = |&number: &usize| match self.1.combination(number)[..] {
                [only] => json!(only),
                ref several => json!(several),
            };
            serializer.collect_map(
                self.0
                    .sets
                    .iter()
                    .map(|set| (set.query, json::Items(move || set.members.iter().map(member)))),
            )
        }
    }

    let ranges = &session.loaded.ranges;
    let unknowns: Value = ranges.0.iter().map(|range| range.0.to_string()).collect();
    let searched: serde_json::Map<_, _> =
        ranges.0.iter().map(|(name, min, max)| (name.to_string(), json!([min, max]))).collect();
    let mut head = json!({ "unknowns": unknowns, "searched": searched });
    if let Some(verdict) = verdict {
        head["outcome"] = json::outcome(verdict.outcome);
        head["line"] = verdict.line.iter().map(|step| json::step(session, step)).collect();
    }
    json::write(out, &head, [("sets", Sets(findings, ranges))])
}

fn write_csv(session: &Session<'_>, findings: &Findings<'_>, out: &mut dyn Write) -> Result<()> {
    let (ranges, mut writer) = (&session.loaded.ranges, csv::Writer::from_writer(out));
    writer.write_record(
        ["query".to_owned()].into_iter().chain(ranges.0.iter().map(|range| range.0.to_string())),
    )?;
    for set in &findings.sets {
        // A spreadsheet would take a query that begins with a sign for a formula.
        let query = if set.query.trim_start().starts_with(['-', '+', '=', '@']) {
            format!("({})", set.query)
        } else {
            set.query.to_owned()
        };
        for &number in &set.members {
            writer.write_record(
                [query.clone()].into_iter().chain(ranges.combination(number).iter().map(i64::to_string)),
            )?;
        }
    }
    Ok(writer.flush()?)
}
