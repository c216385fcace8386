//! Rows of CSV.

use foregone_engine::model::schema::Schema;
use std::io::{self, Write};

/// Writes rows, with plain I/O errors, so that a closed pipe is seen as one.
pub struct Rows<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Rows<'a> {
    /// Begins with a row of `headings`.
    pub fn begin(out: &'a mut dyn Write, headings: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<Self> {
        let mut rows = Self(csv::Writer::from_writer(out));
        rows.add(headings).map(|()| rows)
    }

    /// Begins with a column for each field, and then `columns`. A field that has the name of one of those is
    /// headed by its name and `.field`, which no other field can be.
    pub fn of_positions(out: &'a mut dyn Write, schema: &Schema, columns: &[&str]) -> io::Result<Self> {
        let fields = schema.fields.iter().map(|field| match field.name.as_str() {
            name if columns.contains(&name) => format!("{name}.field"),
            name => name.into(),
        });
        Self::begin(out, fields.chain(columns.iter().map(ToString::to_string)))
    }

    /// Writes one row.
    pub fn add(&mut self, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
        self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The user's `text` in a form that a spreadsheet does not take for a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['-', '+', '=', '@']) { format!("({text})") } else { text.into() }
}
