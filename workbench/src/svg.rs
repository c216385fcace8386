//! What the SVG pictures share.

use std::io::{self, Write};

/// About the width of a character, in units of the font's size.
pub const LETTER: f64 = 0.62;

/// `text` as character data.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * LETTER * size
}

/// Opens a picture with a white background, so that it reads on a dark page too.
pub fn open(out: &mut dyn Write, width: f64, height: f64, title: &str) -> io::Result<()> {
    let (width, height) = (width.ceil(), height.ceil());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    )?;
    writeln!(out, "<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>", escaped(title))
}

/// Text whose middle is at the height `y`.
pub fn text(
    out: &mut dyn Write,
    (x, y): (f64, f64),
    size: f64,
    attributes: &str,
    text: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}"{attributes}>{}</text>"#,
        y + 0.35 * size,
        escaped(text)
    )
}

pub const LEFT: &str = r#" text-anchor="start""#;
pub const RIGHT: &str = r#" text-anchor="end""#;
