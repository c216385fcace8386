//! A position as grids of cells: as data for the page, and as text for a terminal.

use anstyle::{AnsiColor, Style};
use foregone_engine::model::board::{self, BLANK};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::io::{self, Write};

pub use foregone_engine::model::board::{Grid, Spot};

/// The drawing of a position.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board(pub(crate) board::Board);

/// What a cell looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Look {
    Blank,
    Number,
    Piece,
}

/// Whether a cell shows that nothing is there.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, BLANK | " " | "·" | "Empty" | "Blank" | "None" | "false")
}

impl Look {
    fn of(cell: &str) -> Self {
        match cell {
            _ if is_blank(cell) => Self::Blank,
            _ if cell.parse::<i128>().is_ok() => Self::Number,
            _ => Self::Piece,
        }
    }
}

/// A piece keeps its colour from move to move, and the usual pairs differ: X and O, White and Black, Red and Yellow.
fn style(cell: &str) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colour = match (Look::of(cell), cell) {
        (Look::Blank, _) => return Style::new().dimmed(),
        (Look::Number, _) | (_, "#") => return Style::new(),
        (_, "X" | "Red") => Red,
        (_, "O") => Cyan,
        (_, "Yellow") => Yellow,
        (_, "Green") => Green,
        (_, "Blue") => Blue,
        _ => [Green, Yellow, Blue, Magenta, Cyan][cell.chars().next().map_or(0, |first| first as usize) % 5],
    };
    colour.on_default().bold()
}

impl Board {
    /// False if it only names the fields.
    pub fn is_picture(&self) -> bool {
        self.0.is_picture
    }

    pub fn grids(&self) -> &[Grid] {
        &self.0.grids
    }

    fn cell(&self, [grid, row, column]: Spot) -> Option<&String> {
        self.0.grids.get(grid)?.rows.get(row)?.get(column)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.0.grids.iter().enumerate().flat_map(|(number, grid)| {
            let rows = grid.rows.iter().enumerate();
            rows.flat_map(move |(row, cells)| (0..cells.len()).map(move |column| [number, row, column]))
        })
    }

    /// The cells of this board that `other` lacks or draws otherwise, in order.
    pub fn changes(&self, other: &Self) -> Vec<Spot> {
        self.spots().filter(|&spot| self.cell(spot) != other.cell(spot)).collect()
    }

    /// For a terminal, in colour. The `marked` cells, which are in order, are inverted, and an arrow points at their rows.
    pub fn text(&self, marked: &[Spot]) -> String {
        self.0.text(&|spot @ [grid, row, column], cell| {
            let style = if marked.binary_search(&spot).is_ok() { style(cell).invert() } else { style(cell) };
            let ends_row = self.cell([grid, row, column + 1]).is_none();
            let has_arrow = ends_row && marked.iter().any(|mark| mark[..2] == [grid, row]);
            format!("{style}{cell}{style:#}{}", if has_arrow { "  ←" } else { "" })
        })
    }

    /// Writes that text as whole lines.
    pub fn write(&self, marked: &[Spot], out: &mut dyn Write) -> io::Result<()> {
        self.text(marked).lines().try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |cells: &Vec<String>| -> Value {
            cells.iter().map(|text| json!({ "text": text, "kind": Look::of(text) })).collect()
        };
        let grids = self.grids().iter().map(|Grid { name, rows }| {
            json!({ "name": (!name.is_empty()).then_some(name), "rows": rows.iter().map(row).collect::<Value>() })
        });
        json!({ "is_picture": self.is_picture(), "grids": grids.collect::<Value>() }).serialize(serializer)
    }
}
