//! `--each`: the same game solved for every combination of some params.

use super::{Request, Solution, run};
use crate::catalogue as say;
use crate::error::{Error, Parsed, Result, in_flag, usage};
use crate::load::load;
use crate::output::csv::Rows;
use crate::output::{self, style::BOLD};
use crate::request::GameRequest;
use crate::session::Session;
use crate::text::{Language, Text};
use crate::watcher::Watcher;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::io::{self, Write};

const MAX_ROWS: usize = 100_000;

/// A param, and the values that it takes in turn, as they are typed.
struct Axis {
    name: String,
    values: Vec<String>,
}

/// The rows that were solved, in order.
pub struct Sweep {
    rows: Vec<Row>,
    /// Why the next was not.
    pub error: Option<Error>,
}

/// One combination, in each format, so that its table need not be kept.
struct Row {
    text: Cells,
    csv: Cells,
    json: Box<RawValue>,
}

/// Each with its heading.
type Cells = Vec<(Text, Text)>;

impl Axis {
    fn read(flag: &str) -> Parsed<Self> {
        let (name, list) = flag.split_once('=').ok_or_else(say::each_form)?;
        let mut values = Vec::new();
        for item in items(list).map(str::trim) {
            let Some((first, last)) = item.split_once("..").filter(|_| !item.contains(['"', '['])) else {
                values.push(Some(item).filter(|item| !item.is_empty()).ok_or_else(say::each_form)?.into());
                continue;
            };
            let number =
                |text: &str| text.trim().replace('_', "").parse::<i128>().map_err(|_| say::each_form());
            let first = number(first)?;
            let last = number(last.strip_prefix('=').unwrap_or(last))?;
            if first > last {
                return Err(say::empty_range(name.trim(), first, last));
            }
            values.extend((first..=last).take(MAX_ROWS + 1).map(|value| value.to_string()));
        }
        Ok(Self { name: name.trim().into(), values })
    }
}

/// The pieces of `list` between those commas that lie outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut is_quoted = false;
    list.split(move |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '(' | '{' if !is_quoted => depth += 1,
            ']' | ')' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    })
}

impl Sweep {
    /// Answers `request` for each combination of the `flags`, the last varying fastest, until one fails.
    pub fn run(
        game: &GameRequest,
        request: &Request,
        flags: &[String],
        watcher: &Watcher<'_>,
    ) -> Result<Self> {
        let axes = flags.iter().map(|flag| in_flag("--each", flag, Axis::read(flag)));
        let axes = axes.collect::<Result<Vec<_>>>()?;
        let count = axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.values.len()));
        if count > MAX_ROWS {
            return usage(say::too_many_rows(MAX_ROWS));
        }
        if request.at.len() > 1 {
            return usage(say::each_takes_one_position());
        }
        let mut rows = Vec::new();
        for number in 0..count {
            let mut block = count;
            let params = axes.iter().map(|axis| {
                block /= axis.values.len();
                (axis.name.as_str(), axis.values[number / block % axis.values.len()].as_str())
            });
            match Row::solve(game, request, &params.collect::<Vec<_>>(), watcher) {
                Ok(row) => rows.push(row),
                Err(error) if rows.is_empty() => return Err(error),
                Err(error) => return Ok(Self { rows, error: Some(error) }),
            }
        }
        Ok(Self { rows, error: None })
    }

    /// For people.
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let lines = self.aligned(|row| &row.text, language);
        let widths: Vec<_> =
            (0..lines[0].len()).map(|at| output::width(lines.iter().map(|line| line[at]))).collect();
        for (number, line) in lines.iter().enumerate() {
            let cells = line.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
            let style = if number == 0 { BOLD } else { anstyle::Style::new() };
            writeln!(out, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows: Vec<_> = self.rows.iter().map(|row| &row.json).collect();
        output::json::write(out, &Value::Null, [("rows", rows)])
    }

    /// With a line for each row.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let lines = self.aligned(|row| &row.csv, Language::En);
        let mut rows = Rows::begin(out, &lines[0])?;
        lines[1..].iter().try_for_each(|line| rows.add(line))?;
        rows.finish()
    }

    /// The headings that any row has, and then the cells of each row. A row may lack a figure, or have no start.
    fn aligned(&self, cells: fn(&Row) -> &Cells, language: Language) -> Vec<Vec<&str>> {
        let mut lines = vec![Vec::new(); self.rows.len() + 1];
        for (number, row) in (1..).zip(&self.rows) {
            for (heading, cell) in cells(row) {
                let known = lines[0].iter().position(|known| *known == heading.get(language));
                let column = known.unwrap_or(lines[0].len());
                if known.is_none() {
                    lines.iter_mut().for_each(|line| line.push(""));
                }
                lines[0][column] = heading.get(language);
                lines[number][column] = cell.get(language);
            }
        }
        lines
    }
}

impl Row {
    fn solve(
        game: &GameRequest,
        request: &Request,
        params: &[(&str, &str)],
        watcher: &Watcher<'_>,
    ) -> Result<Self> {
        let settings = params.iter().map(|(name, value)| format!("{name}={value}"));
        let settings: Vec<String> = settings.collect();
        let game = GameRequest { set: [&game.set[..], &settings].concat(), ..game.clone() };
        let loaded = load(&game, &request.needs()).map_err(|error| match error {
            Error::Input { value, problem, .. } if settings.contains(&value) => {
                Error::Input { flag: "--each".into(), value, problem }
            }
            other => other,
        })?;
        let mut session = Session::open(&loaded, watcher)?;
        let solution = run(&mut session, request)?;
        Ok(Self::of(&session, &solution, params))
    }

    fn of(session: &Session<'_>, solution: &Solution, params: &[(&str, &str)]) -> Self {
        let wording = session.wording();
        let mut text = Vec::new();
        let mut csv: Vec<(String, String)> = Vec::new();
        for figure in solution.summary.figures(wording) {
            text.push((figure.name, Text::of(&figure.value)));
            csv.push((figure.key.into(), figure.value));
        }
        if let Some(entry) = solution.at.first().or(solution.start.as_ref()) {
            let heading =
                if solution.at.is_empty() { say::the_start() } else { Text::of(&entry.position.text) };
            text.push((heading, session.prospect(&entry.position.slots, entry.worth)));
            csv.extend(wording.columns().into_iter().map(String::from).zip(wording.cells(entry.worth)));
            text.extend(entry.lines.map(|lines| (say::count_of_lines(), lines.text())));
            csv.extend(entry.lines.map(|lines| ("lines".into(), lines.cell())));
        }
        for (at, &(name, value)) in params.iter().enumerate() {
            // A param may have the name of a figure.
            let is_taken =
                csv.iter().any(|(key, _)| key == name) || text.iter().any(|(heading, _)| heading.en == name);
            let heading = if is_taken { format!("{name}.param") } else { name.into() };
            text.insert(at, (Text::of(&heading), Text::of(value)));
            csv.insert(at, (heading, value.into()));
        }
        let typed = |value: &str| serde_json::from_str(value).unwrap_or_else(|_| json!(value));
        let params = params.iter().map(|&(name, value)| (name, typed(value))).collect();
        let json = serde_json::value::to_raw_value(&solution.json(session, Some(params)));
        let csv = csv.into_iter().map(|(key, cell)| (Text::of(key), Text::of(cell))).collect();
        Self { text, csv, json: json.expect("every key is a string") }
    }
}
