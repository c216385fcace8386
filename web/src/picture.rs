//! The strip or grid of a heap game, a page at a time.

use foregone_workbench::error::refusal;
use foregone_workbench::plot::{self, Axis, Cell, Picture};
use foregone_workbench::{GameRequest, Needs, Result, Session, Watcher, catalogue as say};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The picture is drawn unasked, so it must not take long.
const MAX_SQUARES: u64 = 1 << 22;
const STRIP_PAGE: i64 = 200;
const GRID_PAGE: i64 = 80;

pub struct Drawn {
    session: Session<'static>,
    picture: Picture,
}

impl Drawn {
    pub fn of(game: &GameRequest, watcher: &'static Watcher<'static>) -> Result<Self> {
        let mut session = crate::open(game, &Needs::default(), watcher)?;
        let starts = session.loaded.ranges.count(None)?;
        if starts > MAX_SQUARES {
            return refusal(say::too_many_squares(starts, MAX_SQUARES));
        }
        Ok(Self { picture: plot::run(&mut session)?, session })
    }

    /// The page that is nearest to the position `near`, or else the first.
    pub fn page(&mut self, near: Option<&str>) -> Value {
        let picked = near.and_then(|text| self.session.read_position(text).ok());
        let Picture { base, rows, columns, legend, .. } = &self.picture;
        let mut centre = base.clone();
        for axis in rows.iter().chain([columns]) {
            let wanted = picked.as_ref().map_or(axis.min, |slots| slots[axis.slot]);
            centre[axis.slot] = wanted.clamp(axis.min, axis.max);
        }
        let row_values = rows.as_ref().map_or(0..=0, |rows| self.shown(rows, &centre));
        let squares = row_values.map(|row| {
            self.shown(columns, &centre).map(|column| self.square(row, column)).collect::<Value>()
        });
        let legend = legend
            .iter()
            .map(|key| json!({ "kind": kind(key.sample), "label": key.label, "meaning": key.meaning }));
        json!({
            "rows": rows.as_ref().map(|rows| self.axis(rows, &centre)),
            "columns": self.axis(columns, &centre),
            "squares": squares.collect::<Value>(),
            "legend": legend.collect::<Value>(),
            "picked": picked.map(|slots| self.session.show(&slots)),
            "heaps": self.session.fields().len(),
        })
    }

    /// The values of `axis` on the page that holds `centre`.
    fn shown(&self, axis: &Axis, centre: &[i64]) -> RangeInclusive<i64> {
        let size = if self.picture.rows.is_some() { GRID_PAGE } else { STRIP_PAGE };
        let first = centre[axis.slot] - (centre[axis.slot] - axis.min) % size;
        first..=first.saturating_add(size - 1).min(axis.max)
    }

    /// Its labels, and a position on each of the neighbouring pages.
    fn axis(&self, axis: &Axis, centre: &[i64]) -> Value {
        let shown = self.shown(axis, centre);
        let moved_to = |value| {
            let mut slots = centre.to_vec();
            slots[axis.slot] = value;
            self.session.show(&slots)
        };
        json!({
            "heap": axis.slot + 1,
            "earlier": (*shown.start() > axis.min).then(|| moved_to(shown.start() - 1)),
            "later": (*shown.end() < axis.max).then(|| moved_to(shown.end() + 1)),
            "labels": shown.map(|value| value.to_string()).collect::<Value>(),
        })
    }

    fn square(&self, row: i64, column: i64) -> Value {
        let Picture { base, rows, columns, cells, .. } = &self.picture;
        let mut slots = base.clone();
        slots[columns.slot] = column;
        let mut place = column - columns.min;
        if let Some(rows) = rows {
            slots[rows.slot] = row;
            place += (row - rows.min) * (columns.max - columns.min + 1);
        }
        let cell = cells[place as usize];
        let moves = if let Cell::Win(moves) | Cell::Loss(moves) = cell { moves } else { 0 };
        json!({ "at": self.session.show(&slots), "kind": kind(cell), "label": cell.label(), "moves": moves })
    }
}

fn kind(cell: Cell) -> &'static str {
    match cell {
        Cell::Win(_) => "win",
        Cell::Loss(_) => "loss",
        Cell::Draw => "draw",
        Cell::Over => "over",
        Cell::Absent | Cell::Grundy(_) => "absent",
    }
}
