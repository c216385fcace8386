//! A position as people see it: grids of cells, from the clause `show` or else from the fields.
//!
//! Most of it is `#[inline]`, so that only a program that draws compiles it.

use crate::model::arithmetic::Fault;
use crate::model::layout::{Layout, Style};
use crate::model::schema::Field;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// What `None` is drawn as.
pub const BLANK: &str = ".";

/// The most cells in one grid.
const MAX_CELLS: i64 = 1 << 16;

/// A cell's place: the number of its grid, its row and its column.
pub type Spot = [usize; 3];

/// What lowered rules give for a row and a column: the numbers of rows and of columns, and then the slots of the
/// cell, if there is one there.
pub type Sample = [i64; 4];

/// The drawing of a position.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board {
    pub grids: Vec<Grid>,
    /// False if it only names the fields.
    pub is_picture: bool,
}

/// A rectangle of cells. A field that is no array is a named grid of one cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    /// Empty if it has none.
    pub name: String,
    /// From the top.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    /// A grid whose cells are what `cell` gives for each row and column.
    pub fn new(
        name: &str,
        rows: i64,
        columns: i64,
        cell: &mut dyn FnMut(i64, i64) -> Result<String, Fault>,
    ) -> Result<Self, Fault> {
        if rows < 0 || columns < 0 {
            return Err(Fault::Stated("a grid of `show` has a negative size"));
        }
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Fault::Stated("a grid of `show` has more than 65536 cells"));
        }
        let mut grid = Self { name: name.into(), rows: Vec::new() };
        for row in 0..if columns == 0 { 0 } else { rows } {
            let mut cells = Vec::new();
            for column in 0..columns {
                cells.push(cell(row, column)?);
            }
            grid.rows.push(cells);
        }
        Ok(grid)
    }

    /// A grid of lowered rules, whose cells have the type `ty`.
    #[inline]
    pub fn sampled(
        name: &str,
        ty: &Layout,
        sample: &mut dyn FnMut(i64, i64) -> Result<Sample, Fault>,
    ) -> Result<Self, Fault> {
        let [rows, columns, ..] = sample(0, 0)?;
        Self::new(name, rows, columns, &mut |row, column| Ok(cell_text(ty, &sample(row, column)?[2..])))
    }

    /// A field, which is drawn as a grid if it is an array of one or two dimensions.
    #[inline]
    fn of_field(field: &Field, slots: &[i64]) -> (Self, bool) {
        let (lengths, element) = field.layout.shape();
        let is_array = matches!(lengths.len(), 1 | 2);
        let (columns, ty) = if is_array { (lengths[lengths.len() - 1], element) } else { (1, &field.layout) };
        let mut rows = Vec::new();
        for row in slots.chunks(columns * ty.size()) {
            let mut cells = Vec::new();
            for cell in row.chunks(ty.size()) {
                cells.push(cell_text(ty, cell));
            }
            rows.push(cells);
        }
        (Self { name: field.name.clone(), rows }, is_array)
    }
}

/// A `char` as a cell. One that would move a terminal's cursor is spelt as its escape.
#[inline]
pub fn letter_text(letter: char) -> String {
    if letter.is_control() { letter.escape_default().to_string() } else { letter.into() }
}

#[inline]
fn cell_text(ty: &Layout, slots: &[i64]) -> String {
    match ty {
        Layout::Int(int) if int.name == "char" => {
            letter_text(char::from_u32(slots[0] as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
        }
        Layout::Option(optional) => match optional.payload_slots(slots) {
            Some(payload) => cell_text(&optional.payload, payload),
            None => BLANK.into(),
        },
        _ => ty.show(&slots[..ty.size()], Style::Tight),
    }
}

impl Board {
    /// The `grids` that `show` gives. Without any, it draws the `fields` of `position`, and names all but a lone array.
    #[inline]
    pub fn new(mut grids: Vec<Grid>, fields: &[Field], mut position: &[i64]) -> Self {
        if !grids.is_empty() {
            return Self { grids, is_picture: true };
        }
        let mut arrays = Vec::new();
        for field in fields.iter().filter(|field| field.size() > 0) {
            let (own, rest) = position.split_at(field.size());
            position = rest;
            let (grid, is_array) = Grid::of_field(field, own);
            if is_array {
                arrays.push(grids.len());
            }
            grids.push(grid);
        }
        if let [only] = arrays[..] {
            grids[only].name.clear();
        }
        Self { grids, is_picture: !arrays.is_empty() }
    }

    /// Its lines, with no final line break. `decorate` gives what stands for a cell.
    #[inline]
    pub fn text(&self, decorate: &dyn Fn(Spot, &str) -> String) -> String {
        let mut lines = Vec::new();
        let mut follows_bare_row = false;
        for (number, Grid { name, rows }) in self.grids.iter().enumerate() {
            let mut width = 0;
            for cells in rows {
                for cell in cells {
                    width = width.max(cell.chars().count());
                }
            }
            let mut line = String::new();
            match rows.len() {
                0 => continue,
                // Without a gap, the rows of two grids would read as one.
                count if name.is_empty() && !lines.is_empty() && (follows_bare_row || count > 1) => {
                    lines.push(String::new());
                }
                _ if name.is_empty() => {}
                1 => line = format!("{name}: "),
                _ => lines.push(format!("{name}:")),
            }
            for (row, cells) in rows.iter().enumerate() {
                for (column, cell) in cells.iter().enumerate() {
                    line += &" ".repeat(usize::from(column > 0) + width - cell.chars().count());
                    line += &decorate([number, row, column], cell);
                }
                lines.push(core::mem::take(&mut line));
            }
            follows_bare_row = name.is_empty() || rows.len() > 1;
        }
        lines.join("\n")
    }
}
