//! The styles of text. A front end drops their escape codes where it has no use for them.

use anstyle::Style;

/// For headings and verdicts.
pub const BOLD: Style = Style::new().bold();
/// For what matters least.
pub const FAINT: Style = Style::new().dimmed();
