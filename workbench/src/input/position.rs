//! A position: the values of its fields, with or without brackets round them all.

use super::values::{entries, members};
use super::{Scanner, Template, Term};
use crate::catalogue as say;
use crate::error::Parsed;
use foregone_engine::model::layout::{Field, Layout};

/// Opens `(7, S)`, `Heap { stones: 7 }` and, if it `may_be_square`, `[7, S]`. Gives the closing bracket.
fn open(scanner: &mut Scanner, may_be_square: bool) -> Option<&'static str> {
    let mut ahead = scanner.clone();
    ahead.word();
    if ahead.eat(&["{"]) {
        *scanner = ahead;
        return Some("}");
    }
    if scanner.eat(&["("]) { Some(")") } else { (may_be_square && scanner.eat(&["["])).then_some("]") }
}

fn finish(scanner: &Scanner) -> Parsed<()> {
    if scanner.is_done() { Ok(()) } else { Err(scanner.expected(say::nothing_more())) }
}

/// The values of a position of heaps, however many there are.
pub fn values_of(text: &str) -> Parsed<Vec<Term>> {
    let scanner = &mut Scanner::new(text);
    let closing = open(scanner, true);
    let mut heaps = Vec::new();
    entries(scanner, closing, |scanner, _| Term::read(scanner).map(|heap| heaps.push(heap)))?;
    finish(scanner).map(|()| heaps)
}

/// The slots of a position of `fields`, given in order or by name.
pub fn position(text: &str, fields: &[Field]) -> Parsed<Vec<Term>> {
    let read = |mut scanner: Scanner, closing| {
        let values = members(&mut scanner, fields, closing)?;
        finish(&scanner).map(|()| Template::Group(values).terms())
    };
    let bare = Scanner::new(text);
    let mut opened = bare.clone();
    let closing = open(&mut opened, !matches!(fields[0].layout, Layout::Array(..)));
    match (&fields[0].layout, closing) {
        // The bracket may be the first field's own.
        (Layout::Tuple(_), Some(")")) | (Layout::Struct(_), Some("}")) => {
            read(bare, None).or_else(|problem| read(opened, closing).or(Err(problem)))
        }
        _ => read(opened, closing),
    }
}
