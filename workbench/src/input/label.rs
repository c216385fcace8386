//! The names of moves, as people type them.

use super::plain_signs;

/// A move's label without what people type in different ways.
pub fn squeezed(text: &str) -> String {
    let text = plain_signs(text).to_lowercase().replace(['(', ')', ','], " ");
    let text = text
        .strip_prefix(['x', 'х'])
        .filter(|rest| rest.trim_start().starts_with(|next: char| next.is_ascii_digit()))
        .map_or(text.clone(), |rest| format!("*{rest}"));
    text.replace(':', "/")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace("+ ", "+")
        .replace("* ", "*")
}
