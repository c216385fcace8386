//! Terminal styles. `anstream` drops them where there is no terminal, or `NO_COLOR` is set.

use anstyle::{AnsiColor, Style};

pub const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Tells the user something that is not a result.
pub fn note(message: &str) {
    use std::io::Write;
    let _ = writeln!(anstream::stderr(), "{BOLD}note{BOLD:#}: {message}");
}
