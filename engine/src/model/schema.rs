//! The names and types of a game: all that is needed to speak of its positions and moves.

pub use crate::model::layout::Field;
use crate::model::layout::{Layout, Leaf, Style};
use crate::model::rules::{Hints, ValueKind};
use crate::model::symmetry::Symmetry;
use crate::support::lists::{first, mapped, sum};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

/// The names and types of a game.
#[derive(Debug, Clone, Default)]
pub struct Schema {
    pub name: String,
    pub fields: Vec<Field>,
    pub moves: Vec<String>,
    /// For each move, its binders: the fields of its variant. Their slots lie side by side.
    pub binders: Vec<Vec<Field>>,
    /// Indexed by the number in [`Fault::Check`](crate::model::arithmetic::Fault::Check).
    pub checks: Vec<Check>,
    pub has_start: bool,
    pub has_legal: bool,
    pub grundy: bool,
    pub splits: bool,
    pub solitaire: bool,
    /// Never `Grundy`: such values come beside outcomes.
    pub kind: ValueKind,
    /// The error permitted in an expectation, if the game says.
    pub precision: Option<f64>,
    pub symmetry: Option<Symmetry>,
    pub hints: Hints,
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
    mapped(names, &|&name| name.into())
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

impl Schema {
    /// Whether each move leads to one position, so that a search can take the place of a table.
    pub fn can_be_searched(&self) -> bool {
        self.kind.can_be_searched() && !self.splits
    }

    /// How many slots a position takes.
    pub fn width(&self) -> usize {
        sum(0..self.fields.len(), &|number| self.fields[number].size())
    }

    /// Each field with the slots that it takes.
    pub fn layout(&self) -> impl Iterator<Item = (&Field, Range<usize>)> {
        self.fields.iter().scan(0, |next, field| {
            let first = core::mem::replace(next, *next + field.size());
            Some((field, first..*next))
        })
    }

    /// The number of the field that `slot` belongs to, and the slot's offset in it.
    pub fn owner(&self, mut slot: usize) -> (usize, usize) {
        for (number, field) in self.fields.iter().enumerate() {
            match slot.checked_sub(field.size()) {
                Some(beyond) => slot = beyond,
                None => return (number, slot),
            }
        }
        (0, 0)
    }

    /// What `slot` is, and its name.
    pub fn leaf(&self, slot: usize) -> Leaf<'_> {
        let (number, offset) = self.owner(slot);
        let field = &self.fields[number];
        field.layout.leaf(field.name.clone(), offset)
    }

    /// The layout of the [`Leaf`] of each slot.
    pub fn leaves(&self) -> Vec<&Layout> {
        let mut leaves = Vec::new();
        for field in &self.fields {
            field.layout.push_leaves(&mut leaves);
        }
        leaves
    }

    /// The first slot of `position` that holds what its type cannot.
    pub fn misfit(&self, position: &[i64]) -> Option<usize> {
        let leaves = self.leaves();
        first(0..leaves.len().min(position.len()), &|slot| {
            let (min, max) = leaves[slot].limits();
            position[slot] < min || position[slot] > max
        })
    }

    /// A position as Rust: `Heap { stones: 2 }`.
    pub fn position(&self, position: &[i64]) -> String {
        Layout::structure(&self.name, self.fields.clone()).show(position, Style::Rust)
    }

    /// A move as its `Display` writes it: `AddOne` or `Take(3)`. Slots beyond its binders are shown as numbers.
    pub fn choice(&self, choice: usize, mut binders: &[i64]) -> String {
        let mut values = Vec::new();
        for field in self.binders.get(choice).map_or(&[][..], Vec::as_slice) {
            let Some((own, rest)) = binders.split_at_checked(field.size()) else { break };
            values.push(field.layout.show(own, Style::Bare));
            binders = rest;
        }
        values.append(&mut mapped(binders, &i64::to_string));
        let name = &self.moves[choice];
        if values.is_empty() { name.clone() } else { format!("{name}({})", values.join(", ")) }
    }
}
