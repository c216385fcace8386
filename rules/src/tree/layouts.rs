//! How the values of a type lie in slots, in a variable.

use super::{Form, Ty, Types};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::types::{IntType, Layout};
use foregone_engine::model::layout::{Enum, Field};
use std::mem::replace;

impl Types {
    /// The layout of `ty` in a variable.
    pub fn layout(&self, ty: Ty) -> Layout {
        self.laid_out(ty, false)
    }

    /// The same for a param or a constant, in which every `u64` has all its bits.
    pub fn exact_layout(&self, ty: Ty) -> Layout {
        self.laid_out(ty, true)
    }

    fn laid_out(&self, ty: Ty, is_exact: bool) -> Layout {
        let inner = || self.laid_out(self.inner(ty), is_exact);
        let members =
            |variant: usize| self.members(ty, variant).mapped(|&member| self.laid_out(member, is_exact));
        match self.form(ty) {
            Form::Int(node) => {
                let own = self.integers.type_of(node);
                let is_word = own.is_wide_unsigned() && (is_exact || self.integers.is_word(node));
                Layout::Int(if is_word { own.as_bits() } else { own })
            }
            Form::Verdict => Layout::Int(IntType::I64),
            Form::Bool => Layout::Bool,
            Form::Str => Layout::Str,
            Form::Array => Layout::array(inner(), self.len(ty).unwrap_or(0)),
            Form::List => Layout::list(inner()),
            Form::Option | Form::Extreme => Layout::option(inner()),
            Form::Tuple | Form::Reverse => Layout::Tuple(members(0)),
            Form::Mut => inner(),
            Form::Named(number) => {
                let payloads = self.named[number].variants.enumerated(|code, _| members(code));
                self.named_layout(number, self.tag(number), payloads)
            }
            _ => Layout::Never,
        }
    }

    /// The numbered enum without its data, in its own codes.
    pub fn tag(&self, number: usize) -> Enum {
        let named = &self.named[number];
        let variants = named.variant_names();
        Enum { name: named.name.clone(), min: 0, max: variants.len() as i64 - 1, variants }
    }

    /// The layout of the numbered struct or enum, from those of the members of each variant.
    pub fn named_layout(&self, number: usize, tag: Enum, mut members: Vec<Vec<Layout>>) -> Layout {
        let named = &self.named[number];
        let mut payloads = named.variants.enumerated(|code, variant| {
            let layouts = &mut members[code];
            let fields = variant
                .members
                .enumerated(|at, member| Field::new(&member.name, replace(&mut layouts[at], Layout::Never)));
            Layout::structure(&plain(&variant.name), fields)
        });
        if !named.is_enum {
            payloads.pop().unwrap_or(Layout::Never)
        } else if !named.has_data() {
            Layout::Enum(Box::new(tag))
        } else {
            Layout::tagged(Layout::Enum(Box::new(tag)), payloads, &[])
        }
    }

    /// The number of the struct or the enum called `name`.
    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.named.position(|named| named.name == name)
    }
}
