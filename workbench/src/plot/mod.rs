//! The strip or grid of a game with one or two numbers.

mod frame;
mod palette;
mod svg;
mod terminal;

pub use palette::{Palette, Rgb};

use crate::catalogue as say;
use crate::error::{Error, Result, refusal};
use crate::session::Session;
use crate::text::Text;
use foregone_engine::Outcome;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::value::{self, Worth};
use foregone_rules::game::Game;

const MAX_CELLS: u128 = 1 << 25;

/// What one square shows. Distances are in the winner's own moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Absent,
    Over,
    Draw,
    Win(u32),
    Loss(u32),
    Grundy(u32),
}

/// One number of the position, and its values along a side.
#[derive(Debug, Clone)]
pub struct Axis {
    pub slot: usize,
    pub name: String,
    pub min: i64,
    pub max: i64,
}

/// A strip or a grid.
#[derive(Debug, Clone)]
pub struct Picture {
    pub title: Text,
    /// The slots of a position of the picture. The others differ from it only along the axes.
    pub base: Vec<i64>,
    /// Down the page. A strip has none.
    pub rows: Option<Axis>,
    pub columns: Axis,
    /// Row by row.
    pub cells: Vec<Cell>,
    pub legend: Vec<Key>,
}

/// One line of the legend.
#[derive(Debug, Clone)]
pub struct Key {
    pub sample: Cell,
    pub label: &'static str,
    pub meaning: Text,
}

impl Axis {
    fn size(&self) -> u128 {
        u128::from(self.max.abs_diff(self.min)) + 1
    }

    /// For an axis of a picture, whose size has been checked.
    fn len(&self) -> usize {
        self.size() as usize
    }
}

impl Cell {
    /// What is written in it.
    pub fn label(self) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Over => "·".into(),
            Self::Draw => "=".into(),
            Self::Win(moves) => format!("+{moves}"),
            Self::Loss(moves) => format!("−{moves}"),
            Self::Grundy(value) => value.to_string(),
        }
    }

    fn of(stored: value::Cell, goal: ValueKind, counts_plies: bool) -> Self {
        if goal == ValueKind::Grundy {
            return Worth::read(goal, stored).and_then(Worth::grundy).map_or(Self::Absent, Self::Grundy);
        }
        let distance = |outcome: Outcome| {
            if counts_plies { outcome.plies() } else { outcome.winner_moves() }.unwrap_or(0)
        };
        match Outcome::read(stored) {
            None => Self::Absent,
            Some(Outcome::Draw) => Self::Draw,
            Some(outcome) if outcome.plies() == Some(0) => Self::Over,
            Some(outcome) if outcome.is_win() => Self::Win(distance(outcome)),
            Some(outcome) => Self::Loss(distance(outcome)),
        }
    }
}

/// Draws who wins, or Grundy values if the game splits or was loaded with the need of them.
pub fn run(session: &mut Session<'_>) -> Result<Picture> {
    let goal = if session.loaded.needs.grundy || session.schema.splits {
        ValueKind::Grundy
    } else {
        ValueKind::Outcome
    };
    let frame = frame::Frame::of(session)?;
    let mut axes = frame.axes(session, goal)?;
    let count = axes.iter().map(Axis::size).fold(1, u128::saturating_mul);
    if count > MAX_CELLS {
        return refusal(say::too_many_squares(count, MAX_CELLS));
    }
    session.table(goal)?;
    let columns = axes.remove(axes.len() - 1);
    let rows = axes.pop();
    let counts_plies = !session.loaded.game.alternates();
    let mut cells = Vec::new();
    cells.try_reserve_exact(count as usize).map_err(|_| Error::Refusal(say::too_large_to_solve()))?;
    let mut position = frame.base.clone();

    for row in rows.as_ref().map_or(0..=0, |rows| rows.min..=rows.max) {
        rows.iter().for_each(|rows| position[rows.slot] = row);
        for column in columns.min..=columns.max {
            position[columns.slot] = column;
            let stored = session.ask(|analysis| analysis.cell_inside(goal, &position))?;
            cells.push(Cell::of(stored, goal, counts_plies));
        }
    }
    let title = title(session, goal, &frame.base);
    let legend = legend(&cells, &session.loaded.game);
    Ok(Picture { title, base: frame.base, rows, columns, cells, legend })
}

fn title(session: &Session<'_>, goal: ValueKind, position: &[i64]) -> Text {
    let name =
        session.loaded.vocabulary.as_ref().map_or_else(|| session.schema.name.clone(), |terms| terms.title());
    let title =
        if goal == ValueKind::Grundy { say::plot_of_grundy_values(name) } else { say::plot_of_winners(name) };
    match session.loaded.game.turn {
        Some(_) => say::with_mover(title, session.mover(position, true)),
        None => title,
    }
}

fn legend(cells: &[Cell], game: &Game) -> Vec<Key> {
    let [win, loss, draw] = if game.solitaire {
        [say::key_of_solutions(), say::unsolvable(), say::unsolvable()]
    } else if game.alternates() {
        [say::key_of_wins(), say::key_of_losses(), say::key_of_draws()]
    } else {
        [say::key_of_wins_in_plies(), say::key_of_losses_in_plies(), say::key_of_draws()]
    };
    let key = |sample, label, meaning| Key { sample, label, meaning };
    let keys = [
        key(Cell::Win(1), "+N", win),
        key(Cell::Loss(1), "−N", loss),
        key(Cell::Draw, "=", draw),
        key(Cell::Over, "·", say::key_of_endings()),
        key(Cell::Grundy(0), "0", say::key_of_zeros()),
        key(Cell::Grundy(1), "N", say::key_of_grundy_values()),
    ];
    let is_shown = |key: &Key| {
        cells.iter().any(|cell| std::mem::discriminant(cell) == std::mem::discriminant(&key.sample))
    };
    keys.into_iter().filter(is_shown).collect()
}
