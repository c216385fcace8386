//! A plot as text. The labels carry the meaning, so it reads without colour too.

use super::{Axis, Cell, Key, Palette, Picture};
use crate::catalogue as say;
use crate::output::style::{BOLD, FAINT};
use crate::text::Language;
use anstyle::{RgbColor, Style};
use std::io::{self, Write};

/// Where there is no terminal to ask: the widest grid with labels, and the width of all else.
const PIPED_GRID_WIDTH: usize = 400;
const PIPED_WIDTH: usize = 100;

/// How the squares are written.
struct Squares {
    palette: Palette,
    /// In characters.
    width: usize,
}

fn digits(axis: &Axis) -> usize {
    axis.min.to_string().len().max(axis.max.to_string().len())
}

impl Squares {
    fn style(&self, cell: Cell) -> Style {
        let colour = |[red, green, blue]: [u8; 3]| Some(RgbColor(red, green, blue).into());
        if matches!(cell, Cell::Absent | Cell::Over) {
            FAINT
        } else {
            Style::new().bg_color(colour(self.palette.fill(cell))).fg_color(colour(self.palette.ink(cell)))
        }
    }

    fn heading(&self, first: i64, count: usize) -> String {
        (first..).take(count).map(|value| format!("{value:>0$}", self.width)).collect()
    }

    fn write_row(&self, cells: &[Cell], out: &mut dyn Write) -> io::Result<()> {
        cells.iter().try_for_each(|&cell| {
            write!(out, "{0}{1:>2$}{0:#}", self.style(cell), cell.label(), self.width)
        })?;
        writeln!(out)
    }
}

impl Picture {
    /// For a terminal that is so many characters wide, or for a pipe.
    pub fn write_text(
        &self,
        terminal: Option<usize>,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let palette = Palette::of(&self.cells);
        let columns = &self.columns;
        let width = 1 + digits(columns).max(palette.greatest().to_string().len() + 1);
        let squares = Squares { palette, width };
        writeln!(out, "{BOLD}{}{BOLD:#}", self.title.get(language))?;
        if let Some(rows) = &self.rows {
            let margin = digits(rows) + 1;
            writeln!(out, "{} ↓  {} →", rows.name, columns.name)?;
            if margin + columns.len() * width > terminal.unwrap_or(PIPED_GRID_WIDTH) {
                let available = terminal.unwrap_or(PIPED_WIDTH).saturating_sub(margin + 1).max(10);
                return self.write_overview(rows, &squares, available, language, out);
            }
            writeln!(out, "{:margin$}{}", "", squares.heading(columns.min, columns.len()))?;
            for (value, cells) in (rows.min..).zip(self.cells.chunks(columns.len())) {
                write!(out, "{value:>0$} ", margin - 1)?;
                squares.write_row(cells, out)?;
            }
        } else {
            let per_line = (terminal.unwrap_or(PIPED_WIDTH) / width / 5 * 5).clamp(5, 25);
            for (first, cells) in (columns.min..).step_by(per_line).zip(self.cells.chunks(per_line)) {
                writeln!(out, "\n{}", squares.heading(first, cells.len()))?;
                squares.write_row(cells, out)?;
            }
        }
        writeln!(out)?;
        self.legend.iter().try_for_each(|Key { sample, label, meaning }| {
            writeln!(out, "{0}{label:>3} {0:#} {1}", squares.style(*sample), meaning.get(language))
        })
    }

    /// For a grid too wide for its labels: a character for each block, in which a loss outweighs the rest.
    fn write_overview(
        &self,
        rows: &Axis,
        squares: &Squares,
        available: usize,
        language: Language,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let columns = self.columns.len();
        let across = columns.div_ceil(available);
        // A character is about twice as tall as it is wide.
        let down = if across == 1 { 1 } else { 2 * across };
        for (value, band) in (rows.min..).step_by(down).zip(self.cells.chunks(columns * down)) {
            write!(out, "{value:>0$} ", digits(rows))?;
            for first in (0..columns).step_by(across) {
                let block = band.chunks(columns).flat_map(|row| &row[first..columns.min(first + across)]);
                let cell = block.copied().max_by_key(|&cell| sign(cell)).unwrap_or(Cell::Absent);
                write!(out, "{0}{1}{0:#}", squares.style(cell), sign(cell).1)?;
            }
            writeln!(out)?;
        }
        writeln!(out, "\n{}", say::key_of_blocks(down, across).get(language))
    }
}

/// What stands for a block that has `cell`, after its weight.
fn sign(cell: Cell) -> (u8, char) {
    match cell {
        Cell::Absent => (0, ' '),
        Cell::Over => (1, '·'),
        Cell::Win(_) | Cell::Grundy(1..) => (2, '+'),
        Cell::Draw => (3, '='),
        Cell::Loss(_) | Cell::Grundy(0) => (4, '−'),
    }
}
