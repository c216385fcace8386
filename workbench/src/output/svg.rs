//! What the SVG pictures share. They are pure ASCII, so that a shell that re-encodes output cannot spoil them.

use std::io::{self, Write};

/// About the width of a character, in units of the font's size.
const LETTER: f64 = 0.62;

pub const LEFT: &str = r#" text-anchor="start""#;
pub const HEADING: &str = r#" text-anchor="start" font-weight="bold""#;
pub const RIGHT: &str = r#" text-anchor="end""#;

#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// `text` as character data.
fn escaped(text: &str) -> String {
    let pieces = text.chars().map(|letter| match letter {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        ' '..='~' => letter.to_string(),
        _ if letter.is_control() => " ".into(),
        _ => format!("&#{};", u32::from(letter)),
    });
    pieces.collect()
}

pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * LETTER * size
}

/// Opens a picture with a white background, so that it reads on a dark page too.
pub fn open(out: &mut dyn Write, width: f64, height: f64, title: &str) -> io::Result<()> {
    let width = width.ceil();
    let height = height.ceil();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(out, "<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>", escaped(title))
}

/// Text whose middle is at the height `y`.
pub fn text(
    out: &mut dyn Write,
    Point { x, y }: Point,
    size: f64,
    attributes: &str,
    text: &str,
) -> io::Result<()> {
    let baseline = y + 0.35 * size;
    writeln!(
        out,
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}"{attributes}>{}</text>"#,
        escaped(text)
    )
}
