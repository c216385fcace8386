//! A plot as SVG: labelled squares while they can be read, and beyond that one embedded pixel for each.

use super::palette::{Palette, Rgb};
use super::{Cell, Picture};
use crate::svg::{self, LEFT, RIGHT, text_width};
use base64::Engine;
use std::io::{self, Write};

/// The most squares along a side that still get labels.
const MAX_LABELLED: usize = 80;
/// The length of the longer side of a plot without labels, unless that gives a square less than a pixel.
const SIDE: f64 = 900.0;

/// The squares as they are laid out. A strip is wrapped into rows.
struct Grid {
    columns: usize,
    rows: usize,
    is_labelled: bool,
    /// Of a square, and from one row to the next.
    size: f64,
    pitch: f64,
    font: f64,
    left: f64,
    top: f64,
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// 1, 2 or 5 times a power of ten, and at least `least`.
fn round_step(least: f64) -> usize {
    (0..19)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)))
        .find(|&step| step as f64 >= least)
        .unwrap_or(1)
}

impl Grid {
    fn of(picture: &Picture, palette: &Palette) -> Self {
        let (count, is_strip) = (picture.cells.len(), picture.rows.is_none());
        let columns = match count {
            _ if !is_strip => picture.columns.len(),
            ..=1000 => count.min(25),
            _ => round_step((count as f64).sqrt()),
        };
        let rows = count.div_ceil(columns);
        let is_labelled = if is_strip { count <= 1000 } else { columns.max(rows) <= MAX_LABELLED };
        let widest = [picture.columns.values.min, picture.columns.values.max, -i64::from(palette.greatest())]
            .map(|value| text_width(&value.to_string(), 12.0));
        let size = if is_labelled {
            widest.into_iter().fold(20.0, f64::max).ceil() + 6.0
        } else {
            (SIDE / columns.max(rows) as f64).floor().max(1.0)
        };
        let font = if is_labelled { 12.0 } else { (size * columns.max(rows) as f64 / 60.0).max(13.0) };
        let side = picture.rows.as_ref().unwrap_or(&picture.columns).values;
        let side_width = text_width(&side.min.to_string(), font).max(text_width(&side.max.to_string(), font));
        let (left, top) =
            if is_strip && is_labelled { (16.0, 64.0) } else { (3.2 * font + side_width, 6.2 * font) };
        Self {
            columns,
            rows,
            is_labelled,
            size,
            pitch: if is_strip && is_labelled { size + 26.0 } else { size },
            font,
            left,
            top,
        }
    }

    fn corner(&self, row: usize, column: usize) -> (f64, f64) {
        (self.left + column as f64 * self.size, self.top + row as f64 * self.pitch)
    }
}

pub fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let palette = Palette::of(&picture.cells);
    let grid = Grid::of(picture, &palette);
    let ((right, bottom), font) = (grid.corner(grid.rows - 1, grid.columns), grid.font);
    let (legend_top, line) = (bottom + grid.size + 1.6 * font, 2.0 * font);
    let widest =
        picture.legend.iter().map(|(.., meaning)| grid.left + 10.5 * font + text_width(meaning, font));
    let width =
        widest.fold(right.max(grid.left + text_width(&picture.title, 1.3 * font)), f64::max) + 2.5 * font;
    svg::open(out, width, legend_top + picture.legend.len() as f64 * line + 0.5 * font, &picture.title)?;
    svg::text(
        out,
        (grid.left, 1.7 * font),
        1.3 * font,
        &format!(r#"{LEFT} font-weight="bold""#),
        &picture.title,
    )?;
    if grid.is_labelled {
        squares(picture, &grid, &palette, out)
    } else {
        pixels(picture, &grid, &palette, out)
    }?;
    if grid.pitch == grid.size {
        axes(picture, &grid, out)?;
    }
    for (number, (sample, label, meaning)) in picture.legend.iter().enumerate() {
        let (y, greatest) = (legend_top + number as f64 * line, palette.greatest());
        // Without labels on the squares, the legend has to show what the shades mean.
        let scale = [1, f64::from(greatest).sqrt().round() as u32, greatest];
        let samples = match *sample {
            Cell::Win(_) if !grid.is_labelled => scale.map(Cell::Win).into(),
            Cell::Loss(_) if !grid.is_labelled => scale.map(Cell::Loss).into(),
            Cell::Grundy(1) if !grid.is_labelled => scale.map(Cell::Grundy).into(),
            only => vec![only],
        };
        for (at, &cell) in samples.iter().enumerate() {
            let text = if samples.len() > 1 { cell.label() } else { label.clone() };
            square(
                out,
                (grid.left + at as f64 * 3.3 * font, y),
                (3.3 * font, 1.6 * font),
                font,
                &palette,
                cell,
                &text,
            )?;
        }
        svg::text(
            out,
            (grid.left + if grid.is_labelled { 3.9 } else { 10.5 } * font, y + 0.8 * font),
            font,
            LEFT,
            meaning,
        )?;
    }
    writeln!(out, "</svg>")
}

fn square(
    out: &mut dyn Write,
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    font: f64,
    palette: &Palette,
    cell: Cell,
    label: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r##"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{}" stroke="#fff"/>"##,
        hex(palette.fill(cell))
    )?;
    svg::text(
        out,
        (x + width / 2.0, y + height / 2.0),
        font,
        if palette.ink(cell) == [0; 3] { "" } else { r##" fill="#fff""## },
        label,
    )
}

fn squares(picture: &Picture, grid: &Grid, palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    for (at, &cell) in picture.cells.iter().enumerate() {
        let (x, y) = grid.corner(at / grid.columns, at % grid.columns);
        if picture.rows.is_none() {
            svg::text(
                out,
                (x + grid.size / 2.0, y - 9.0),
                11.0,
                r##" fill="#444""##,
                &(picture.columns.values.min + at as i64).to_string(),
            )?;
        }
        if cell != Cell::Absent {
            square(out, (x, y), (grid.size, grid.size), grid.font, palette, cell, &cell.label())?;
        }
    }
    Ok(())
}

fn pixels(picture: &Picture, grid: &Grid, palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    // Not every viewer honours `pixelated`, so a square is as many pixels in the image as on the page.
    let (scale, mut data, mut last) =
        (grid.size as usize, Vec::new(), (Cell::Absent, palette.fill(Cell::Absent)));
    for row in picture.cells.chunks(grid.columns).flat_map(|row| std::iter::repeat_n(row, scale)) {
        for cell in row.iter().copied().chain(std::iter::repeat(Cell::Absent)).take(grid.columns) {
            if cell != last.0 {
                last = (cell, palette.fill(cell));
            }
            (0..scale).for_each(|_| data.extend(last.1));
        }
    }
    let (width, height, mut image) = (grid.columns * scale, grid.rows * scale, Vec::new());
    let mut encoder = png::Encoder::new(&mut image, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&data)).map_err(io::Error::other)?;
    let (x, y, image) =
        (grid.left.round(), grid.top.round(), base64::engine::general_purpose::STANDARD.encode(image));
    writeln!(
        out,
        r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="data:image/png;base64,{image}"/>"#
    )?;
    writeln!(out, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="#888"/>"##)
}

/// The numbers along the top and the left side, and their names. A wrapped strip is read as side plus top.
fn axes(picture: &Picture, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let (font, columns) = (grid.font, &picture.columns);
    let (top_name, top_first, side, side_stride) = match &picture.rows {
        Some(rows) => (columns.name.clone(), columns.values.min, rows, 1),
        None => {
            (format!("+ {}", picture.language.pick("offset", "смещение")), 0, columns, grid.columns as i64)
        }
    };
    let step = if grid.is_labelled { 1 } else { round_step(5.0 * font / grid.size) } as i64;
    for (column, value) in (top_first..).take(grid.columns).enumerate().filter(|(_, value)| value % step == 0)
    {
        svg::text(
            out,
            (grid.corner(0, column).0 + grid.size / 2.0, grid.top - 0.9 * font),
            font,
            "",
            &value.to_string(),
        )?;
    }
    for row in 0..grid.rows {
        let value = side.values.min + row as i64 * side_stride;
        if (if side_stride == 1 { value } else { row as i64 }) % step == 0 {
            svg::text(
                out,
                (grid.left - 0.5 * font, grid.corner(row, 0).1 + grid.size / 2.0),
                font,
                RIGHT,
                &value.to_string(),
            )?;
        }
    }
    let (right, bottom) = grid.corner(grid.rows, grid.columns);
    svg::text(
        out,
        (grid.left.midpoint(right), grid.top - 2.4 * font),
        font,
        r#" font-style="italic""#,
        &top_name,
    )?;
    let (x, y) = (1.3 * font, grid.top.midpoint(bottom));
    svg::text(
        out,
        (x, y),
        font,
        &format!(r#" font-style="italic" transform="rotate(-90 {x:.1} {y:.1})""#),
        &side.name,
    )
}
