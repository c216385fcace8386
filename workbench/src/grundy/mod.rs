//! `foregone grundy`: Grundy values, and their period.

mod period;
mod rare_values;

use crate::args::{DataFormat, GameArgs, Grundy};
use crate::commands::with_game;
use crate::error::{Result, in_flag, refusal};
use crate::json;
use crate::load::{Request, USUAL_UP_TO, load};
use crate::octal::Octal;
use crate::session::{self, Session};
use crate::shorthand::Shorthand;
use crate::style::BOLD;
use foregone_engine::schema::Schema;
use foregone_engine::solve::Goal;
use foregone_rules::run::COMMAND_STEPS;
use period::{Period, Theorem};
use serde_json::json;
use std::io::Write;

/// The most values that are listed, unless `--max-positions` says otherwise.
const MAX_VALUES: u64 = 1 << 24;
/// Longer lists are cut short in the table format.
const MAX_SHOWN: usize = 2000;

/// The values of the heaps from `first` on.
struct Sequence {
    first: i64,
    values: Vec<u32>,
    period: Option<Period>,
}

pub fn run(args: &Grundy, out: &mut dyn Write) -> Result<()> {
    let game = &args.game;
    let is_plain = !game.emit && game.set.is_empty() && game.start.is_none() && game.range.is_empty();
    let subtraction = game
        .moves
        .as_ref()
        .filter(|_| is_plain)
        .map(|moves| Shorthand::read(moves, game, None))
        .transpose()?;
    let sequence = match (&game.octal, subtraction.as_ref().and_then(window)) {
        (Some(code), _) if is_plain => octal(&in_flag("--octal", code, Octal::read(code))?, game)?,
        (_, Some(theorem)) => subtraction_game(game, theorem)?,
        _ => {
            return with_game(game, &Request { grundy: true, ..Request::default() }, out, |session, out| {
                let (positions, values) = entries(session)?;
                let is_sequence = session.schema.width() == 1
                    && session.schema.fields[0].layout.is_integer()
                    && positions.windows(2).all(|pair| pair[0] + 1 == pair[1]);
                match is_sequence {
                    true => {
                        let theorem =
                            session.loaded.shorthand.as_ref().and_then(window).filter(|_| positions[0] == 0);
                        let proved = theorem.and_then(|theorem| period::proved(&values, theorem).ok());
                        Sequence {
                            first: positions[0],
                            period: proved.or_else(|| period::seen(&values)),
                            values,
                        }
                        .write(args.format, out)
                    }
                    false => write_positions(session, &positions, &values, args.format, out),
                }
            });
        }
    };
    sequence.write(args.format, out)
}

fn window(shorthand: &Shorthand) -> Option<Theorem> {
    shorthand.as_subtraction().map(|(largest, last_finished)| Theorem::Window { largest, last_finished })
}

/// How many values `--up-to` asks for.
fn wanted(args: &GameArgs) -> Result<usize> {
    let (count, limit) =
        (u64::from(args.up_to.unwrap_or(USUAL_UP_TO)) + 1, args.max_positions.unwrap_or(MAX_VALUES));
    if count > limit {
        return refusal(format!(
            "--up-to asks for {count} values, over the limit of {limit}; lower it, or raise the limit with --max-positions"
        ));
    }
    Ok(count as usize)
}

fn octal(code: &Octal, args: &GameArgs) -> Result<Sequence> {
    let (count, max_steps) = (wanted(args)?, args.max_steps.unwrap_or(COMMAND_STEPS));
    let (mut solver, meter) = (rare_values::Solver::new(code), crate::progress::Meter::default());
    Sequence::until_proved(count, Theorem::GuySmith { largest: code.digits.len() - 1 }, 8, |len| {
        while solver.values.len() < len {
            if !solver.advance() {
                return refusal(format!(
                    "the value of the heap {} is above {}",
                    solver.values.len(),
                    u16::MAX
                ));
            }
            if solver.steps > max_steps {
                let reached = solver.values.len();
                return refusal(format!(
                    "the limit of {max_steps} steps ran out at the heap {reached}, with no period proved; lower --up-to, or raise --max-steps"
                ));
            }
            if solver.values.len() % 1024 == 0 {
                meter.show(solver.values.len() as u64, Some(count as u64));
            }
        }
        Ok(solver.values.iter().map(|&value| value.into()).collect())
    })
}

fn subtraction_game(args: &GameArgs, theorem: Theorem) -> Result<Sequence> {
    // Each attempt solves the game afresh, so their sizes double.
    Sequence::until_proved(wanted(args)?, theorem, 1, |len| {
        let loaded =
            load(args, &Request { grundy: true, up_to: Some(len as u32 - 1), ..Request::default() })?;
        session::open(&loaded, false, |session| Ok(entries(session)?.1))
    })
}

/// The table's positions in a row, and their values.
fn entries(session: &mut Session<'_>) -> Result<(Vec<i64>, Vec<u32>)> {
    let (width, limit) = (session.schema.width(), session.loaded.max_positions.unwrap_or(MAX_VALUES));
    let table = session.table(Goal::Grundy)?;
    if table.len as u64 > limit {
        return refusal(format!(
            "{} values are more than the limit of {limit} to list; raise it with --max-positions",
            table.len
        ));
    }
    let (mut positions, mut values, mut position, mut next) = (Vec::new(), Vec::new(), vec![0; width], 0);
    while let Some(place) = table.seek(next, &mut position) {
        positions.extend(&position);
        values.push(table.cells.get(place).0 as u32);
        next = place + 1;
    }
    Ok((positions, values))
}

impl Sequence {
    /// `count` values from heap 0 on. `compute` gives ever longer beginnings, each by a `1 / share` of its
    /// length, until `theorem` proves a period; that gives the rest.
    fn until_proved(
        count: usize,
        theorem: Theorem,
        share: usize,
        mut compute: impl FnMut(usize) -> Result<Vec<u32>>,
    ) -> Result<Self> {
        let mut len = count.min(64);
        loop {
            let mut values = compute(len)?;
            match period::proved(&values, theorem) {
                Ok(period) => {
                    (len..count).for_each(|heap| values.push(values[heap - period.length]));
                    return Ok(Self { first: 0, values, period: Some(period) });
                }
                Err(_) if len == count => {
                    return Ok(Self { first: 0, period: period::seen(&values), values });
                }
                Err(needed) => len = needed.max(len + len / (16 * share)).min(len + len / share).min(count),
            }
        }
    }

    fn write(&self, format: DataFormat, out: &mut dyn Write) -> Result<()> {
        let last = self.first + self.values.len() as i64 - 1;
        let preperiod = self.period.map(|period| self.first + period.start as i64);
        match format {
            DataFormat::Json => {
                let (period, proved) = (
                    self.period.map(|period| period.length),
                    self.period.is_some_and(|period| period.proof.is_some()),
                );
                let head = json!({ "period": period, "preperiod": preperiod, "proved": proved, "first": self.first, "up_to": last });
                json::write(out, &head, [("grundy", &self.values)])
            }
            DataFormat::Csv => {
                let mut writer = csv::Writer::from_writer(out);
                writer.write_record(["heap", "grundy"])?;
                (self.first..).zip(&self.values).try_for_each(|row| writer.serialize(row))?;
                Ok(writer.flush()?)
            }
            DataFormat::Table => {
                self.write_rows(out)?;
                let verdict = match self.period.zip(preperiod) {
                    Some((Period { length, proof: Some(theorem), .. }, from)) => {
                        format!("Period {length} from heap {from}: proved by {theorem}.")
                    }
                    Some((Period { length, .. }, from)) => {
                        format!("Period {length} from heap {from}: seen up to {last}.")
                    }
                    None => format!("No period is seen up to {last}."),
                };
                Ok(writeln!(out, "\n{BOLD}{verdict}{BOLD:#}")?)
            }
        }
    }

    /// Rows are a whole number of periods long, so that the repeats line up.
    fn write_rows(&self, out: &mut dyn Write) -> std::io::Result<()> {
        let per_row = self
            .period
            .map(|period| period.length)
            .filter(|&length| length <= 40)
            .map_or(20, |length| length * (20 / length).max(1));
        let enough = self
            .period
            .filter(|period| period.proof.is_some())
            .map_or(usize::MAX, |period| (period.start + 2 * period.length).max(100));
        let shown = &self.values[..self.values.len().min(enough.min(MAX_SHOWN).next_multiple_of(per_row))];
        let width = shown.iter().max().map_or(1, |value| value.to_string().len()) + 1;
        let margin = (self.first + shown.len() as i64).to_string().len().max(self.first.to_string().len());
        for (heap, row) in (self.first..).step_by(per_row).zip(shown.chunks(per_row)) {
            writeln!(
                out,
                "{heap:>margin$}:{}",
                row.iter().map(|value| format!("{value:>width$}")).collect::<String>()
            )?;
        }
        if shown.len() < self.values.len() {
            writeln!(out, "… --format csv or json lists all {} values", self.values.len())
        } else {
            Ok(())
        }
    }
}

/// For a game whose positions are not one run of heaps, and so have no period.
fn write_positions(
    session: &Session<'_>,
    positions: &[i64],
    values: &[u32],
    format: DataFormat,
    out: &mut dyn Write,
) -> Result<()> {
    let schema: &Schema = session.schema;
    let rows = positions
        .chunks(schema.width())
        .zip(values)
        .map(|(position, value)| (session.values(usize::MAX, position), value));
    match format {
        DataFormat::Json => {
            let head = json!({ "period": null, "preperiod": null, "proved": false, "grundy": values });
            json::write(
                out,
                &head,
                [(
                    "positions",
                    json::Items(|| {
                        positions.chunks(schema.width()).map(|position| json::position(schema, position))
                    }),
                )],
            )
        }
        DataFormat::Csv => {
            let mut writer = csv::Writer::from_writer(out);
            writer.write_record(schema.fields.iter().map(|field| field.name.as_str()).chain(["grundy"]))?;
            for (fields, value) in rows {
                writer.write_record(fields.into_iter().chain([value.to_string()]))?;
            }
            Ok(writer.flush()?)
        }
        DataFormat::Table => Ok(rows
            .into_iter()
            .try_for_each(|(fields, value)| writeln!(out, "{}: {value}", fields.join(",")))?),
    }
}
