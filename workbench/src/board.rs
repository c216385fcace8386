//! A position's grids of cells, in a terminal.

use anstyle::{AnsiColor, Style};
use foregone_engine::model::board::BLANK;
pub use foregone_engine::model::board::{Board, Spot};
use unicode_width::UnicodeWidthStr;

/// Whether a cell shows that nothing is there.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, BLANK | " " | "·" | "Empty" | "Blank" | "None" | "false")
}

/// A piece keeps its colour from move to move, and the usual pairs differ: X and O, White and Black, Red and Yellow.
fn style(cell: &str) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let colour = match cell {
        _ if is_blank(cell) => return Style::new().dimmed(),
        _ if cell == "#" || cell.parse::<i128>().is_ok() => return Style::new(),
        "X" | "Red" => Red,
        "O" => Cyan,
        "Yellow" => Yellow,
        "Green" => Green,
        "Blue" => Blue,
        _ => [Green, Yellow, Blue, Magenta, Cyan][cell.chars().next().map_or(0, |first| first as usize) % 5],
    };
    colour.on_default().bold()
}

fn cell(board: &Board, [grid, row, column]: Spot) -> Option<&String> {
    board.grids.get(grid)?.rows.get(row)?.get(column)
}

/// The cells of `board` that `other` lacks or draws otherwise, in order.
pub fn changes(board: &Board, other: &Board) -> Vec<Spot> {
    let spots = board.grids.iter().enumerate().flat_map(|(number, grid)| {
        let rows = grid.rows.iter().enumerate();
        rows.flat_map(move |(row, cells)| (0..cells.len()).map(move |column| [number, row, column]))
    });
    spots.filter(|&spot| cell(board, spot) != cell(other, spot)).collect()
}

/// In colour. The `marked` cells, which are in order, are inverted, and an arrow points at their rows.
pub fn text(board: &Board, marked: &[Spot]) -> String {
    // The engine aligns by characters, but a terminal gives an emoji or an ideograph two columns.
    let excess = |text: &str| text.width().saturating_sub(text.chars().count());
    let most = board.grids.iter().map(|grid| grid.rows.iter().flatten().map(|text| excess(text)).max());
    let most: Vec<usize> = most.map(Option::unwrap_or_default).collect();
    board.text(&|spot @ [grid, row, column], text| {
        let style = if marked.binary_search(&spot).is_ok() { style(text).invert() } else { style(text) };
        let ends_row = cell(board, [grid, row, column + 1]).is_none();
        let arrow = if ends_row && marked.iter().any(|mark| mark[..2] == [grid, row]) { "  ←" } else { "" };
        format!("{}{style}{text}{style:#}{arrow}", " ".repeat(most[grid] - excess(text)))
    })
}
