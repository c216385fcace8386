//! A plot as SVG: labelled squares while they can be read, and beyond that one embedded pixel for each.

use super::{Cell, Key, Palette, Picture, Rgb};
use crate::catalogue as say;
use crate::output::svg::{self, HEADING, LEFT, Point, RIGHT, text_width};
use crate::text::Language;
use base64::Engine;
use std::io::{self, Write};

/// The most squares along a side that still get labels.
const MAX_LABELLED: usize = 80;
/// The length of the longer side of a plot without labels, unless that gives a square less than a pixel.
const SIDE: f64 = 900.0;

/// The squares as they are laid out. A strip is wrapped into rows.
struct Grid<'a> {
    picture: &'a Picture,
    palette: Palette,
    language: Language,
    columns: usize,
    rows: usize,
    is_labelled: bool,
    /// Of a square.
    size: f64,
    /// From one row to the next.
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
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(1)
}

impl Picture {
    /// As a picture.
    pub fn write_svg(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let grid = Grid::of(self, language);
        let font = grid.font;
        let title = self.title.get(language);
        let last = grid.corner(grid.rows - 1, grid.columns);
        let legend_top = last.y + grid.size + 1.6 * font;
        let line = 2.0 * font;
        let keys = self
            .legend
            .iter()
            .map(|key| grid.left + 10.5 * font + text_width(key.meaning.get(language), font));
        let width = keys.fold(last.x.max(grid.left + text_width(title, 1.3 * font)), f64::max) + 2.5 * font;
        svg::open(out, width, legend_top + self.legend.len() as f64 * line + 0.5 * font, title)?;
        svg::text(out, Point { x: grid.left, y: 1.7 * font }, 1.3 * font, HEADING, title)?;
        if grid.is_labelled { grid.write_squares(out) } else { grid.write_pixels(out) }?;
        if grid.pitch == grid.size {
            grid.write_axes(out)?;
        }
        for (number, key) in self.legend.iter().enumerate() {
            grid.write_key(key, legend_top + number as f64 * line, out)?;
        }
        writeln!(out, "</svg>")
    }
}

impl<'a> Grid<'a> {
    fn of(picture: &'a Picture, language: Language) -> Self {
        let palette = Palette::of(&picture.cells);
        let count = picture.cells.len();
        let is_strip = picture.rows.is_none();
        let columns = match count {
            _ if !is_strip => picture.columns.len(),
            ..=1000 => count.min(25),
            _ => round_step((count as f64).sqrt()),
        };
        let rows = count.div_ceil(columns);
        let is_labelled = if is_strip { count <= 1000 } else { columns.max(rows) <= MAX_LABELLED };
        let widest = [picture.columns.min, picture.columns.max, -i64::from(palette.greatest())]
            .map(|value| text_width(&value.to_string(), 12.0));
        let size = if is_labelled {
            widest.into_iter().fold(20.0, f64::max).ceil() + 6.0
        } else {
            (SIDE / columns.max(rows) as f64).floor().max(1.0)
        };
        let font = if is_labelled { 12.0 } else { (size * columns.max(rows) as f64 / 60.0).max(13.0) };
        let side = picture.rows.as_ref().unwrap_or(&picture.columns);
        let side_width = text_width(&side.min.to_string(), font).max(text_width(&side.max.to_string(), font));
        // A short strip has each heap's number over its square, and no axes.
        let is_numbered = is_strip && is_labelled;
        Self {
            picture,
            palette,
            language,
            columns,
            rows,
            is_labelled,
            size,
            pitch: if is_numbered { size + 26.0 } else { size },
            font,
            left: if is_numbered { 16.0 } else { 3.2 * font + side_width },
            top: if is_numbered { 64.0 } else { 6.2 * font },
        }
    }

    fn corner(&self, row: usize, column: usize) -> Point {
        Point { x: self.left + column as f64 * self.size, y: self.top + row as f64 * self.pitch }
    }

    fn write_key(&self, key: &Key, y: f64, out: &mut dyn Write) -> io::Result<()> {
        let font = self.font;
        let greatest = self.palette.greatest();
        // Without labels on the squares, the legend has to show what the shades mean.
        let scale = [1, f64::from(greatest).sqrt().round() as u32, greatest];
        let samples = match key.sample {
            Cell::Win(_) if !self.is_labelled => scale.map(Cell::Win).into(),
            Cell::Loss(_) if !self.is_labelled => scale.map(Cell::Loss).into(),
            Cell::Grundy(1) if !self.is_labelled => scale.map(Cell::Grundy).into(),
            only => vec![only],
        };
        for (at, &cell) in samples.iter().enumerate() {
            let label = if samples.len() > 1 { cell.label() } else { key.label.into() };
            let corner = Point { x: self.left + at as f64 * 3.3 * font, y };
            self.write_box(corner, [3.3 * font, 1.6 * font], cell, &label, out)?;
        }
        let x = self.left + if self.is_labelled { 3.9 } else { 10.5 } * font;
        svg::text(out, Point { x, y: y + 0.8 * font }, font, LEFT, key.meaning.get(self.language))
    }

    fn write_box(
        &self,
        Point { x, y }: Point,
        [width, height]: [f64; 2],
        cell: Cell,
        label: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let fill = hex(self.palette.fill(cell));
        writeln!(
            out,
            r##"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}" stroke="#fff"/>"##
        )?;
        let ink = if self.palette.ink(cell) == [0; 3] { "" } else { r##" fill="#fff""## };
        svg::text(out, Point { x: x + width / 2.0, y: y + height / 2.0 }, self.font, ink, label)
    }

    fn write_squares(&self, out: &mut dyn Write) -> io::Result<()> {
        for (at, &cell) in self.picture.cells.iter().enumerate() {
            let corner = self.corner(at / self.columns, at % self.columns);
            if self.picture.rows.is_none() {
                let above = Point { x: corner.x + self.size / 2.0, y: corner.y - 9.0 };
                let number = self.picture.columns.min + at as i64;
                svg::text(out, above, 11.0, r##" fill="#444""##, &number.to_string())?;
            }
            if cell != Cell::Absent {
                self.write_box(corner, [self.size; 2], cell, &cell.label(), out)?;
            }
        }
        Ok(())
    }

    fn write_pixels(&self, out: &mut dyn Write) -> io::Result<()> {
        // Not every viewer honours `pixelated`, so a square is as many pixels in the image as on the page.
        let scale = self.size as usize;
        let width = self.columns * scale;
        let height = self.rows * scale;
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(3 * width * height)?;
        let mut last = Cell::Absent;
        let mut fill = self.palette.fill(last);
        for row in self.picture.cells.chunks(self.columns).flat_map(|row| std::iter::repeat_n(row, scale)) {
            for cell in row.iter().copied().chain(std::iter::repeat(Cell::Absent)).take(self.columns) {
                if cell != last {
                    last = cell;
                    fill = self.palette.fill(cell);
                }
                (0..scale).for_each(|_| pixels.extend(fill));
            }
        }
        let mut image = Vec::new();
        let mut encoder = png::Encoder::new(&mut image, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels))
            .map_err(io::Error::other)?;
        let image = base64::engine::general_purpose::STANDARD.encode(image);
        let frame = format!(
            r#"x="{}" y="{}" width="{width}" height="{height}""#,
            self.left.round(),
            self.top.round()
        );
        // Older viewers know only `xlink:href`, and newer ones know it too.
        writeln!(out, r#"<image {frame} xlink:href="data:image/png;base64,{image}"/>"#)?;
        writeln!(out, r##"<rect {frame} fill="none" stroke="#888"/>"##)
    }

    /// The numbers along the top and the left side, and their names. A wrapped strip is read as side plus top.
    fn write_axes(&self, out: &mut dyn Write) -> io::Result<()> {
        let Picture { rows, columns, .. } = self.picture;
        let font = self.font;
        let step = if self.is_labelled { 1 } else { round_step(5.0 * font / self.size) } as i64;
        let first = if rows.is_some() { columns.min } else { 0 };
        for (column, value) in (first..).take(self.columns).enumerate().filter(|(_, value)| value % step == 0)
        {
            let above = Point { x: self.corner(0, column).x + self.size / 2.0, y: self.top - 0.9 * font };
            svg::text(out, above, font, "", &value.to_string())?;
        }
        let side = rows.as_ref().unwrap_or(columns);
        let stride = if rows.is_some() { 1 } else { self.columns as i64 };
        for row in 0..self.rows {
            let value = side.min + row as i64 * stride;
            if (if stride == 1 { value } else { row as i64 }) % step == 0 {
                let beside = Point { x: self.left - 0.5 * font, y: self.corner(row, 0).y + self.size / 2.0 };
                svg::text(out, beside, font, RIGHT, &value.to_string())?;
            }
        }
        let end = self.corner(self.rows, self.columns);
        let offset = say::offset();
        let top_name = if rows.is_some() { &columns.name } else { offset.get(self.language) };
        let italic = r#" font-style="italic""#;
        let above = Point { x: self.left.midpoint(end.x), y: self.top - 2.4 * font };
        svg::text(out, above, font, italic, top_name)?;
        let centre = Point { x: 1.3 * font, y: self.top.midpoint(end.y) };
        let turned = format!(r#"{italic} transform="rotate(-90 {:.1} {:.1})""#, centre.x, centre.y);
        svg::text(out, centre, font, &turned, &side.name)
    }
}
