//! A plot as text. The labels carry the meaning, so it reads without colour too.

use super::palette::Palette;
use super::{Axis, Cell, Picture};
use crate::style::{BOLD, FAINT};
use anstyle::{RgbColor, Style};
use std::io::{self, Write};

/// The width where there is no terminal to ask.
const PIPED_WIDTH: usize = 400;

fn style(palette: &Palette, cell: Cell) -> Style {
    let colour = |[red, green, blue]: [u8; 3]| Some(RgbColor(red, green, blue).into());
    if matches!(cell, Cell::Absent | Cell::Over) {
        FAINT
    } else {
        Style::new().bg_color(colour(palette.fill(cell))).fg_color(colour(palette.ink(cell)))
    }
}

fn digits(axis: &Axis) -> usize {
    axis.values.min.to_string().len().max(axis.values.max.to_string().len())
}

pub fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let palette = Palette::of(&picture.cells);
    let terminal = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    let (columns, width) =
        (&picture.columns, 1 + digits(&picture.columns).max(palette.greatest().to_string().len() + 1));
    let write_cells = |cells: &[Cell], out: &mut dyn Write| {
        cells
            .iter()
            .try_for_each(|&cell| write!(out, "{0}{1:>width$}{0:#}", style(&palette, cell), cell.label()))
            .and_then(|()| writeln!(out))
    };
    let heading = |first: i64, count: usize| {
        (first..).take(count).map(|value| format!("{value:>width$}")).collect::<String>()
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", picture.title)?;
    match &picture.rows {
        None => {
            let per_line = (terminal.unwrap_or(100) / width / 5 * 5).clamp(5, 25);
            for (first, cells) in (columns.values.min..).step_by(per_line).zip(picture.cells.chunks(per_line))
            {
                writeln!(out, "\n{}", heading(first, cells.len()))?;
                write_cells(cells, out)?;
            }
        }
        Some(rows) => {
            let (margin, available) = (digits(rows) + 1, terminal.unwrap_or(PIPED_WIDTH));
            writeln!(out, "{} ↓  {} →", rows.name, columns.name)?;
            if margin + columns.len() * width > available {
                return overview(
                    picture,
                    rows,
                    &palette,
                    terminal.unwrap_or(100).saturating_sub(margin + 1).max(10),
                    out,
                );
            }
            writeln!(out, "{:margin$}{}", "", heading(columns.values.min, columns.len()))?;
            for (value, cells) in (rows.values.min..).zip(picture.cells.chunks(columns.len())) {
                write!(out, "{value:>0$} ", margin - 1)?;
                write_cells(cells, out)?;
            }
        }
    }
    writeln!(out)?;
    picture.legend.iter().try_for_each(|(sample, label, meaning)| {
        writeln!(out, "{0}{label:>3} {0:#} {meaning}", style(&palette, *sample))
    })
}

/// For a grid too wide for its labels: a character for each block, in which a loss outweighs the rest.
fn overview(
    picture: &Picture,
    rows: &Axis,
    palette: &Palette,
    available: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (columns, language) = (picture.columns.len(), picture.language);
    let across = columns.div_ceil(available);
    // A character is about twice as tall as it is wide.
    let down = if across == 1 { 1 } else { 2 * across };
    for (value, band) in (rows.values.min..).step_by(down).zip(picture.cells.chunks(columns * down)) {
        write!(out, "{value:>0$} ", digits(rows))?;
        for first in (0..columns).step_by(across) {
            let block = band.chunks(columns).flat_map(|row| &row[first..columns.min(first + across)]);
            let (_, sign, cell) = block
                .map(|&cell| weighed(cell))
                .max_by_key(|&(weight, ..)| weight)
                .unwrap_or(weighed(Cell::Absent));
            write!(out, "{0}{sign}{0:#}", style(palette, cell))?;
        }
        writeln!(out)?;
    }
    let summary = language.pick(
        format!("Each character stands for {down} by {across} positions: − has a loss, = a draw, + only wins, · none unfinished.\nFor the numbers, use --format svg or a smaller --range."),
        format!("Каждый знак — это {down} на {across} позиций: − есть проигрыш, = есть ничья, + только выигрыши, · игра окончена.\nЧисла покажет --format svg или меньший --range."),
    );
    writeln!(out, "\n{summary}")
}

fn weighed(cell: Cell) -> (u8, char, Cell) {
    match cell {
        Cell::Absent => (0, ' ', cell),
        Cell::Over => (1, '·', cell),
        Cell::Win(_) | Cell::Grundy(1..) => (2, '+', cell),
        Cell::Draw => (3, '=', cell),
        Cell::Loss(_) | Cell::Grundy(0) => (4, '−', cell),
    }
}
