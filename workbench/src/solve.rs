//! `foregone solve`.

use crate::args::{DataFormat, Solve};
use crate::commands::{require_outcomes, with_game};
use crate::error::Result;
use crate::json;
use crate::language::Language;
use crate::load::Request;
use crate::session::Session;
use crate::style::BOLD;
use foregone_engine::Outcome;
use foregone_engine::score::Score;
use foregone_engine::solve::Goal;
use foregone_engine::table::RawTable;
use foregone_rules::run::Successor;
use serde_json::{Value, json};
use std::io::Write;

#[derive(Default)]
struct Counts {
    /// Indexed by plies.
    wins: Vec<u64>,
    losses: Vec<u64>,
    draws: u64,
}

/// All about one position of `--at`.
struct Detail {
    position: Vec<i64>,
    outcome: Outcome,
    /// Each with the outcome that it gives the mover.
    moves: Vec<(Successor, Outcome)>,
    line: Vec<Successor>,
}

pub fn run(args: &Solve, out: &mut dyn Write) -> Result<()> {
    let request =
        Request { at: &args.at, queries: args.query.as_slice(), lists_table: true, ..Request::default() };
    with_game(&args.game, &request, out, |session, out| {
        require_outcomes(&session.loaded.game, "solve")?;
        let positions = args.at.iter().map(|at| session.position(at)).collect::<Result<Vec<_>>>()?;
        let counts = Counts::of(session.table(Goal::Outcomes)?);
        // A game that claims Grundy values must have no cycle.
        if session.schema.grundy && !session.analysis.is_acyclic {
            session.table(Goal::Grundy)?;
        }
        let details = positions
            .into_iter()
            .map(|position| Detail::of(session, position))
            .collect::<Result<Vec<_>>>()?;
        let matches = args.query.as_ref().map(|_| matching(session)).transpose()?;
        match args.format {
            DataFormat::Table => {
                write_text(session, &counts, &details, args.query.as_deref().zip(matches), out)
            }
            DataFormat::Json => write_json(session, &counts, &details, matches, out),
            DataFormat::Csv => write_csv(session, &details, matches, out),
        }
    })
}

impl Counts {
    fn of(table: &RawTable) -> Self {
        let mut counts = Self::default();
        let mut add = |score: Score, count| {
            let (by_plies, plies) = match score.outcome() {
                Some(Outcome::Win { plies }) => (&mut counts.wins, plies as usize),
                Some(Outcome::Loss { plies }) => (&mut counts.losses, plies as usize),
                Some(Outcome::Draw) => return counts.draws += count,
                None => return,
            };
            by_plies.resize(by_plies.len().max(plies + 1), 0);
            by_plies[plies] += count;
        };
        // Neighbours are mostly equal, so they are counted together.
        let (mut last, mut repeats) = (Score::ABSENT, 0);
        for score in (0..table.cells.count()).map(|place| Score(table.cells.get(place).0)) {
            if score != last {
                add(last, repeats);
                (last, repeats) = (score, 0);
            }
            repeats += 1;
        }
        add(last, repeats);
        counts
    }

    fn summary(&self) -> [(&'static str, u64); 5] {
        let (wins, losses) = (self.wins.iter().sum(), self.losses.iter().sum());
        let longest = self.wins.len().max(self.losses.len()).saturating_sub(1) as u64;
        [
            ("positions", wins + losses + self.draws),
            ("wins", wins),
            ("losses", losses),
            ("draws", self.draws),
            ("longest", longest),
        ]
    }
}

impl Detail {
    fn of(session: &mut Session<'_>, position: Vec<i64>) -> Result<Self> {
        let outcome = session.outcome(&position)?;
        Ok(Self {
            moves: session.rated_moves(&position)?,
            line: session.line(&position, outcome)?,
            position,
            outcome,
        })
    }
}

/// The places in the table where the query holds.
fn matching(session: &mut Session<'_>) -> Result<Vec<usize>> {
    let (query, mut places) = (session.loaded.first_query, Vec::new());
    session.ask(|analysis| {
        analysis.for_each_match(query, |place, _| {
            places.push(place);
            true
        })
    })?;
    Ok(places)
}

fn entry(table: &RawTable, width: usize, place: usize) -> Option<(Vec<i64>, Outcome)> {
    let mut position = vec![0; width];
    table.index.position(place, &mut position);
    Some((position, Score(table.cells.get(place).0).outcome()?))
}

fn write_text(
    session: &Session<'_>,
    counts: &Counts,
    details: &[Detail],
    matches: Option<(&str, Vec<usize>)>,
    out: &mut dyn Write,
) -> Result<()> {
    let digits = counts.summary()[0].1.to_string().len();
    for (name, count) in counts.summary() {
        writeln!(out, "{name:<10}{count:>digits$}{}", if name == "longest" { " plies" } else { "" })?;
    }
    for Detail { position, outcome, moves, line } in details {
        let finished = if moves.is_empty() { " (play is over)" } else { "" };
        writeln!(
            out,
            "\n{BOLD}{}: {outcome}{BOLD:#} for the player to move{finished}",
            session.show(position)
        )?;
        let rows: Vec<_> = moves
            .iter()
            .map(|(step, outcome)| (session.label(step, Language::En), session.show(&step.position), outcome))
            .collect();
        let (first, second) = rows
            .iter()
            .fold((0, 0), |(first, second), row| (row.0.len().max(first), row.1.len().max(second)));
        rows.iter().try_for_each(|(label, reached, outcome)| {
            writeln!(out, "  {label:<first$}  → {reached:<second$}  {outcome}")
        })?;
        if !line.is_empty() {
            let steps: Vec<_> = line
                .iter()
                .map(|step| {
                    format!("{} → {}", session.label(step, Language::En), session.show(&step.position))
                })
                .collect();
            writeln!(out, "  perfect play: {}", steps.join(", "))?;
        }
    }
    if let (Some((query, places)), Some(table)) = (matches, session.analysis.solved(Goal::Outcomes)) {
        writeln!(
            out,
            "\n{BOLD}{query}{BOLD:#} holds in {}",
            foregone_rules::diagnostic::counted(places.len(), "unfinished position")
        )?;
        for (position, outcome) in
            places.into_iter().filter_map(|place| entry(table, session.schema.width(), place))
        {
            writeln!(out, "  {}  {outcome}", session.values(usize::MAX, &position).join(","))?;
        }
    }
    Ok(())
}

fn write_json(
    session: &Session<'_>,
    counts: &Counts,
    details: &[Detail],
    matches: Option<Vec<usize>>,
    out: &mut dyn Write,
) -> Result<()> {
    let by_plies = |counts: &[u64]| -> Value {
        counts
            .iter()
            .enumerate()
            .filter(|(_, count)| **count > 0)
            .map(|(plies, &count)| (plies.to_string(), count))
            .collect()
    };
    let mut head: Value = counts.summary().into_iter().collect();
    head["wins_by_plies"] = by_plies(&counts.wins);
    head["losses_by_plies"] = by_plies(&counts.losses);
    let details = details.iter().map(|Detail { position, outcome, moves, line }| {
        let moves = moves.iter().map(|(step, outcome)| {
            let mut entry = json::step(session, step);
            entry["outcome"] = json::outcome(*outcome);
            entry
        });
        let (moves, line): (Value, Value) = (moves.collect(), line.iter().map(|step| json::step(session, step)).collect());
        json!({ "position": json::position(session.schema, position), "outcome": json::outcome(*outcome), "moves": moves, "line": line })
    });
    head["at"] = details.collect();
    let matches = matches.as_ref().zip(session.analysis.solved(Goal::Outcomes)).map(|(places, table)| {
        let item = |(position, outcome): (Vec<i64>, _)| json!({ "position": json::position(session.schema, &position), "outcome": json::outcome(outcome) });
        ("where", json::Items(move || places.iter().filter_map(|&place| entry(table, session.schema.width(), place)).map(item)))
    });
    json::write(out, &head, matches)
}

fn write_csv(
    session: &Session<'_>,
    details: &[Detail],
    matches: Option<Vec<usize>>,
    out: &mut dyn Write,
) -> Result<()> {
    let Some(table) = session.analysis.solved(Goal::Outcomes) else { return Ok(()) };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(
        session.schema.fields.iter().map(|field| field.name.as_str()).chain(["result", "plies"]),
    )?;
    let all = 0..if details.is_empty() && matches.is_none() { table.cells.count() } else { 0 };
    let listed = matches
        .into_iter()
        .flatten()
        .chain(all)
        .filter_map(|place| entry(table, session.schema.width(), place));
    for (position, outcome) in
        details.iter().map(|detail| (detail.position.clone(), detail.outcome)).chain(listed)
    {
        let plies = outcome.plies().map_or(String::new(), |plies| plies.to_string());
        writer.write_record(
            session.values(usize::MAX, &position).into_iter().chain([json::result(outcome).into(), plies]),
        )?;
    }
    Ok(writer.flush()?)
}
