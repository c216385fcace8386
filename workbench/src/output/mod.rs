//! What the writers of results share.

pub mod csv;
pub mod json;
pub mod style;
pub(crate) mod svg;

use foregone_engine::model::layout::Style;
use foregone_engine::model::schema::Schema;

/// The value of each field, as one word of a command line.
pub fn values(schema: &Schema, position: &[i64]) -> impl Iterator<Item = String> {
    schema.layout().map(|(field, slots)| field.layout.show(&position[slots], Style::Tight))
}

/// The most characters in any of `texts`.
pub fn width(texts: impl IntoIterator<Item: AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().chars().count()).max().unwrap_or(0)
}
