//! What the writers of results share.

pub mod csv;
pub mod json;
pub mod style;
pub(crate) mod svg;

use crate::moves::Move;
use crate::text::Language;
use foregone_engine::model::layout::Style;
use foregone_engine::model::schema::Schema;

/// The value of each field, as one word of a command line.
pub fn values(schema: &Schema, position: &[i64]) -> impl Iterator<Item = String> {
    schema.layout().map(|(field, slots)| field.layout.show(&position[slots], Style::Tight))
}

/// The moves, padded to one width. If they are `with_positions`, each says where it leads.
pub fn captions(moves: &[Move], with_positions: bool, language: Language) -> Vec<String> {
    let label_width = width(moves.iter().map(|step| step.label.get(language)));
    let position_width = width(moves.iter().map(|step| &step.position.text));
    let caption = |Move { label, position, .. }: &Move| {
        let label = format!("{:<label_width$}", label.get(language));
        if with_positions { format!("{label}  → {:<position_width$}", position.text) } else { label }
    };
    moves.iter().map(caption).collect()
}

/// The most characters in any of `texts`.
pub fn width(texts: impl IntoIterator<Item: AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().chars().count()).max().unwrap_or(0)
}
