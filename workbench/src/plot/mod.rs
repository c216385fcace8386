//! `foregone plot`: the strip or grid of a game with one or two numbers.

mod palette;
mod svg;
mod terminal;

use crate::args::{Plot, PlotFormat};
use crate::commands::with_game;
use crate::error::{Result, refusal};
use crate::input::Term;
use crate::language::Language;
use crate::load::Request;
use crate::session::Session;
use foregone_engine::Outcome;
use foregone_engine::score::Score;
use foregone_engine::solve::Goal;
use foregone_engine::space::build::Interval;
use std::io::Write;

const MAX_CELLS: u128 = 1 << 25;

/// What one square shows. Distances are in the winner's own moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cell {
    Absent,
    Over,
    Draw,
    Win(u32),
    Loss(u32),
    Grundy(u32),
}

/// One number of the position.
struct Axis {
    slot: usize,
    name: String,
    values: Interval,
}

struct Picture {
    title: String,
    /// Down the page. A strip has none.
    rows: Option<Axis>,
    columns: Axis,
    /// Row by row.
    cells: Vec<Cell>,
    /// Samples, each with its meaning.
    legend: Vec<(Cell, String, String)>,
    language: Language,
}

impl Axis {
    fn len(&self) -> usize {
        self.values.size() as usize
    }
}

impl Cell {
    fn label(self) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Over => "·".into(),
            Self::Draw => "=".into(),
            Self::Win(moves) => format!("+{moves}"),
            Self::Loss(moves) => format!("−{moves}"),
            Self::Grundy(value) => value.to_string(),
        }
    }
}

pub fn run(args: &Plot, out: &mut dyn Write) -> Result<()> {
    let wants_grundy = args.grundy || args.game.octal.is_some();
    with_game(&args.game, &Request { grundy: wants_grundy, ..Request::default() }, out, |session, out| {
        let goal = if wants_grundy || session.schema.splits { Goal::Grundy } else { Goal::Outcomes };
        let picture = Picture::of(session, goal, Language::or_locale(args.lang))?;
        Ok(if args.format == PlotFormat::Svg {
            svg::write(&picture, out)
        } else {
            terminal::write(&picture, out)
        }?)
    })
}

/// The position whose numbers are varied, and the slots of those numbers.
fn frame(session: &Session<'_>) -> Result<(Vec<i64>, Vec<usize>)> {
    let (loaded, schema) = (session.loaded, session.schema);
    let typed = session.fields().iter().map(|field| field.size()).sum();
    let mut base = vec![0; schema.width()];
    let slots: Vec<usize> =
        match loaded.start.as_ref().filter(|start| start.iter().any(|term| term.unknown.is_some())) {
            Some(start) => {
                base = start.iter().map(|term| term.constant).collect();
                let slots: Vec<usize> =
                    (0..start.len()).filter(|&slot| start[slot].unknown.is_some()).collect();
                let is_free = |&slot: &usize| {
                    start[slot].unknown.is_some_and(|name| start[slot] == Term::bare(name))
                        && !start[..slot].contains(&start[slot])
                };
                if !slots.iter().all(is_free) {
                    return refusal(
                        "`plot` needs each unknown of --start to be one whole value, as in 7,S or K,S",
                    );
                }
                slots
            }
            None => {
                loaded
                    .game
                    .turn
                    .into_iter()
                    .for_each(|slot| base[slot] = schema.fields[schema.owner(slot).0].layout.limits().0);
                (0..typed).filter(|&slot| Some(slot) != loaded.game.turn).collect()
            }
        };
    if !(1..=2).contains(&slots.len()) || slots.iter().any(|&slot| !schema.leaf(slot).layout.is_integer()) {
        return refusal(format!(
            "`plot` draws one or two integers, but a position of `{}` is not that; fix the other values with --start, as in K,S,5, and give --range",
            schema.name,
        ));
    }
    Ok((base, slots))
}

impl Picture {
    fn of(session: &mut Session<'_>, goal: Goal, language: Language) -> Result<Self> {
        let (mut position, slots) = frame(session)?;
        let mut axes = axes(session, goal, &slots)?;
        let count: u128 = axes.iter().map(|axis| axis.values.size()).fold(1, u128::saturating_mul);
        if count > MAX_CELLS {
            return refusal(format!(
                "the plot would have {count} squares, over the limit of {MAX_CELLS}; choose a part with --start and --range"
            ));
        }
        let (columns, rows) = (axes.remove(axes.len() - 1), axes.pop());
        let game = &session.loaded.game;
        let counts_plies = !game.alternates();
        let mut cells = Vec::with_capacity(count as usize);
        for row in rows.as_ref().map_or(0..=0, |rows| rows.values.min..=rows.values.max) {
            rows.iter().for_each(|rows| position[rows.slot] = row);
            for column in columns.values.min..=columns.values.max {
                position[columns.slot] = column;
                let score = session
                    .analysis
                    .solved(goal)
                    .map_or(Score::ABSENT, |table| Score(table.cell(&position).0));
                let distance = |outcome: Outcome| {
                    if counts_plies { outcome.plies() } else { outcome.winner_moves() }.unwrap_or(0)
                };
                cells.push(match score.outcome() {
                    None => Cell::Absent,
                    Some(_) if goal == Goal::Grundy => Cell::Grundy(score.0 as u32),
                    Some(Outcome::Draw) => Cell::Draw,
                    Some(outcome) if outcome.plies() == Some(0) => Cell::Over,
                    Some(outcome) if outcome.is_win() => Cell::Win(distance(outcome)),
                    Some(outcome) => Cell::Loss(distance(outcome)),
                });
            }
        }
        let subject = if goal == Goal::Grundy {
            language.pick("Grundy values", "числа Гранди")
        } else {
            language.pick("who wins", "кто выигрывает")
        };
        let mover = game.turn.map(|_| {
            format!(" ({} {})", language.pick("to move:", "ход:"), session.mover(&position, true, language))
        });
        let name = session
            .loaded
            .shorthand
            .as_ref()
            .map_or_else(|| session.schema.name.clone(), |shorthand| shorthand.to_string());
        let (title, legend) = (
            format!("{name}: {subject}{}", mover.unwrap_or_default()),
            legend(&cells, counts_plies, language),
        );
        Ok(Self { title, rows, columns, cells, legend, language })
    }
}

/// Each axis spans its unknown's range, or else the unfinished positions of the table.
fn axes(session: &mut Session<'_>, goal: Goal, slots: &[usize]) -> Result<Vec<Axis>> {
    let (loaded, schema) = (session.loaded, session.schema);
    let table = session.table(goal)?;
    let (mut seen, mut position) = (vec![Interval::EMPTY; schema.width()], vec![0; schema.width()]);
    let is_ranged = !schema.has_start;
    for place in
        (0..table.cells.count()).filter(|&place| !is_ranged || place == 0 || place + 1 == table.cells.count())
    {
        if is_ranged
            || goal == Goal::Grundy
            || Score(table.cells.get(place).0).outcome().is_some_and(|outcome| outcome.plies() != Some(0))
            || place == 0
        {
            table.index.position(place, &mut position);
            Interval::include_all(&mut seen, &position);
        }
    }
    let axis = |&slot: &usize| {
        let asked =
            loaded.start.as_ref().and_then(|start| start[slot].unknown).map(|name| loaded.ranges.of(name));
        let values = match asked {
            Some((min, max)) if !is_ranged => Interval { min, max },
            Some((min, max)) if min.max(seen[slot].min) <= max.min(seen[slot].max) => {
                Interval { min: min.max(seen[slot].min), max: max.min(seen[slot].max) }
            }
            _ => seen[slot],
        };
        Axis { slot, name: schema.leaf(slot).name, values }
    };
    Ok(slots.iter().map(axis).collect())
}

fn legend(cells: &[Cell], counts_plies: bool, language: Language) -> Vec<(Cell, String, String)> {
    let (win, loss) = match counts_plies {
        true => language.pick(
            ("the player to move wins in N plies", "the player to move loses in N plies"),
            ("ходящий выигрывает за N полуходов", "ходящий проигрывает за N полуходов"),
        ),
        false => language.pick(
            ("the player to move wins with their Nth move", "the other player wins with their Nth move"),
            ("ходящий выигрывает своим N-м ходом", "соперник выигрывает своим N-м ходом"),
        ),
    };
    let entries = [
        (Cell::Win(1), "+N", win),
        (Cell::Loss(1), "−N", loss),
        (Cell::Draw, "=", language.pick("a draw", "ничья")),
        (Cell::Over, "·", language.pick("play is over", "игра окончена")),
        (Cell::Grundy(0), "0", language.pick("the player to move loses", "ходящий проигрывает")),
        (
            Cell::Grundy(1),
            "N",
            language.pick(
                "worth a Nim heap of N; darker is larger",
                "равноценно куче нима из N; чем темнее, тем больше",
            ),
        ),
    ];
    let is_shown = |sample: &Cell| {
        cells.iter().any(|cell| std::mem::discriminant(cell) == std::mem::discriminant(sample))
    };
    entries
        .into_iter()
        .filter(|(sample, ..)| is_shown(sample))
        .map(|(sample, label, meaning)| (sample, label.into(), meaning.into()))
        .collect()
}
