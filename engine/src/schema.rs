//! The names and types of a game: all that is needed to speak of its positions and moves.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

/// The names and types of a game.
#[derive(Debug, Clone, Default)]
pub struct Schema {
    pub name: String,
    pub fields: Vec<Field>,
    pub moves: Vec<String>,
    /// Indexed by the number in [`Fault::Check`](crate::arithmetic::Fault::Check).
    pub checks: Vec<Check>,
    pub has_start: bool,
    pub grundy: bool,
    pub splits: bool,
}

/// One field of the position.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    /// The lengths of nested arrays, outermost first; empty for a scalar.
    pub dims: Vec<usize>,
    /// The type of each element, as messages name it.
    pub type_name: String,
    /// The least value of that type; for an enum, the code of the first variant listed.
    pub min: i64,
    /// The greatest, likewise.
    pub max: i64,
    /// The name of each code of a `bool` or an enum; empty for an integer.
    pub names: Vec<String>,
}

/// What to say when a check in the rules fails.
#[derive(Debug, Clone)]
pub struct Check {
    /// With `{value}` for the value and `{len}` for one more than the greatest allowed.
    pub text: String,
    /// The names of the values, if they are not plain integers.
    pub names: Vec<String>,
}

/// Owned copies of `names`, for emitted code to build a schema with.
pub fn strings(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}

pub(crate) fn name_or_number(names: &[String], value: i64) -> String {
    usize::try_from(value).ok().and_then(|code| names.get(code)).cloned().unwrap_or_else(|| value.to_string())
}

impl Check {
    /// A check from borrowed parts.
    pub fn new(text: &str, names: &[&str]) -> Self {
        Self { text: text.into(), names: strings(names) }
    }
}

impl Field {
    /// A field from borrowed parts.
    pub fn new(name: &str, dims: &[usize], type_name: &str, min: i64, max: i64, names: &[&str]) -> Self {
        Self {
            name: name.into(),
            dims: dims.into(),
            type_name: type_name.into(),
            min,
            max,
            names: strings(names),
        }
    }

    /// How many slots the field takes.
    pub fn size(&self) -> usize {
        self.dims.iter().product()
    }

    /// Whether its elements are integers.
    pub fn is_integer(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether its elements are variants of an enum.
    pub fn is_enum(&self) -> bool {
        !self.is_integer() && self.type_name != "bool"
    }

    /// One element without its type: `7`, `true` or `X`.
    pub fn element(&self, value: i64) -> String {
        name_or_number(&self.names, value)
    }

    /// One element as the rules write it: `7`, `true` or `Mark::X`.
    pub fn qualified_element(&self, value: i64) -> String {
        if self.is_enum() {
            format!("{}::{}", self.type_name, self.element(value))
        } else {
            self.element(value)
        }
    }

    /// Builds the whole value from the inside out.
    pub fn fold<T>(&self, slots: &[i64], element: impl Fn(i64) -> T, array: impl Fn(Vec<T>) -> T) -> T {
        let mut items: Vec<T> = slots.iter().map(|&value| element(value)).collect();
        for &len in self.dims.iter().rev() {
            let mut inner = items.into_iter();
            items = (0..inner.len() / len).map(|_| array(inner.by_ref().take(len).collect())).collect();
        }
        items.swap_remove(0)
    }

    /// The name of the element at `offset`: `stones` or `board[1][2]`.
    pub fn element_name(&self, mut offset: usize) -> String {
        let mut indices = vec![String::new(); self.dims.len()];
        for (index, len) in indices.iter_mut().zip(&self.dims).rev() {
            *index = format!("[{}]", offset % len);
            offset /= len;
        }
        format!("{}{}", self.name, indices.concat())
    }
}

impl Schema {
    /// How many slots a position takes.
    pub fn width(&self) -> usize {
        self.fields.iter().map(Field::size).sum()
    }

    /// Each field with the slots that it takes.
    pub fn layout(&self) -> impl Iterator<Item = (&Field, Range<usize>)> {
        self.fields.iter().scan(0, |next, field| {
            let first = core::mem::replace(next, *next + field.size());
            Some((field, first..*next))
        })
    }

    /// The number of the field that `slot` belongs to, and the slot's offset in it.
    pub fn owner(&self, slot: usize) -> (usize, usize) {
        let found = self.layout().enumerate().find(|(_, (_, slots))| slots.contains(&slot));
        found.map_or((0, 0), |(number, (_, slots))| (number, slot - slots.start))
    }

    /// A position as Rust: `Heap { stones: 2 }`.
    pub fn position(&self, position: &[i64]) -> String {
        let fields = self.layout().map(|(field, slots)| {
            let element = |value| field.qualified_element(value);
            format!(
                "{}: {}",
                field.name,
                field.fold(&position[slots], element, |items| format!("[{}]", items.join(", ")))
            )
        });
        format!("{} {{ {} }}", self.name, fields.collect::<Vec<_>>().join(", "))
    }

    /// A move as its `Display` writes it: `AddOne` or `Take(3)`.
    pub fn choice(&self, choice: usize, binders: &[i64]) -> String {
        if binders.is_empty() {
            return self.moves[choice].clone();
        }
        format!(
            "{}({})",
            self.moves[choice],
            binders.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
        )
    }
}
