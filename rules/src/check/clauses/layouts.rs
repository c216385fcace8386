//! How the fields lie in the slots of a position. That is known only once the rules have shown what each holds.

use super::fields::{Domains, Key, listed_variants};
use crate::check::Checker;
use crate::diagnostic::plain;
use crate::lists::{List, PushSome};
use crate::syntax::Description;
use crate::tree::{FieldRange, Form, Member, Rules, Slot, Ty};
use crate::types::{IntType, Layout, MAX_VALUES};
use foregone_engine::model::layout::{Enum, Field};
use foregone_engine::support::lists::first;

/// The attributes of a field and of those that it lies in, which apply to every integer or enum inside it.
#[derive(Clone, Default)]
struct Inherited {
    ranges: Vec<usize>,
    variants: Option<Vec<String>>,
}

/// The slots so far.
struct Row<'a> {
    domains: &'a Domains,
    ranges: &'a [FieldRange],
    slots: Vec<Slot>,
    /// For each, a value inside its range, for while it is part of a variant that is absent.
    blanks: Vec<i64>,
}

impl Row<'_> {
    fn push(&mut self, ranges: &[usize], blank: i64) {
        self.slots.push(Slot { ranges: ranges.to_vec(), blank: None });
        self.blanks.push(blank);
    }

    /// A value in all the numbered `ranges`, as far as their ends are known.
    fn value_within(&self, ranges: &[usize]) -> i128 {
        let mut least = i128::MIN;
        let mut greatest = i128::MAX;
        for &number in ranges {
            least = least.max(self.ranges[number].known[0].unwrap_or(least));
            greatest = greatest.min(self.ranges[number].known[1].unwrap_or(greatest));
        }
        match (least, greatest) {
            (i128::MIN, i128::MAX) => 0,
            (i128::MIN, end) | (end, _) => end,
        }
    }

    /// The blanks from `first` on, whose slots belong to a value with variants.
    fn close(&mut self, first: usize) -> &[i64] {
        for slot in first..self.slots.len() {
            self.slots[slot].blank = Some(self.blanks[slot]);
        }
        &self.blanks[first..]
    }
}

/// `own` as a field holds it that lists these variants. It may be directly in an `Option`.
fn listed_enum(own: Enum, listed: &[String], is_packed: bool) -> Enum {
    let mut variants = own.variants;
    // The slot must ascend as the list does, from just above any `None`. If the enum's codes do not, the field gets its own.
    let starts = if is_packed { 1 } else { variants.len() };
    let run = first(0..starts, &|start| variants[start..].starts_with(listed));
    if run.is_none() {
        let mut others = variants
            .filter_mapped(|variant| if listed.contains(variant) { None } else { Some(variant.clone()) });
        variants = listed.to_vec();
        variants.append(&mut others);
    }
    let min = run.unwrap_or(0) as i64;
    Enum { name: own.name, variants, min, max: min + listed.len() as i64 - 1 }
}

impl Checker<'_> {
    pub(super) fn lay_out(&mut self, description: &Description, domains: &Domains, rules: &mut Rules) {
        let mut row = Row { domains, ranges: &rules.ranges, slots: Vec::new(), blanks: Vec::new() };
        for (number, member) in self.tree.types.fields().iter().enumerate() {
            if self.items.turn == Some(number) {
                self.game.turn = Some(row.slots.len());
            }
            let layout = self.placed_member(member, [0, 0, number], &Inherited::default(), &mut row);
            self.game.schema.fields.push(Field::new(&member.name, layout));
        }
        rules.slots = row.slots;
        if rules.slots.len() > MAX_VALUES {
            self.items.is_too_wide = true;
            let message =
                format!("a position can hold at most {MAX_VALUES} values; pack flags into integers");
            self.error(&description.name, message);
        }
    }

    fn placed_member(&self, member: &Member, key: Key, outer: &Inherited, row: &mut Row<'_>) -> Layout {
        let mut inherited = outer.clone();
        let range = row.domains.ranged.position(|ranged| *ranged == key);
        inherited.ranges.push_some(range.filter(|&number| number < row.ranges.len()));
        if let Some(variants) = listed_variants(&member.written) {
            inherited.variants = Some(variants.mapped(plain));
        }
        self.placed(member.ty.unwrap_or(Ty::NEVER), &inherited, false, row)
    }

    /// The layout of a value of the type `ty` in a field with these attributes, whose slots are appended to `row`.
    fn placed(&self, ty: Ty, inherited: &Inherited, is_packed: bool, row: &mut Row<'_>) -> Layout {
        let types = &self.tree.types;
        let first = row.slots.len();
        match (types.form(ty), types.layout(ty)) {
            (Form::Int(node), _) => {
                let own = types.integers.type_of(node);
                let is_high =
                    if self.items.is_native { own == IntType::U64 } else { types.integers.is_high(node) };
                let own = if is_high { own.flipped() } else { own };
                let blank = row.value_within(&inherited.ranges);
                row.push(&inherited.ranges, own.slot(blank).unwrap_or(blank as i64));
                Layout::Int(own)
            }
            (_, Layout::Enum(own)) => {
                let own = match &inherited.variants {
                    Some(listed) => listed_enum(*own, listed, is_packed),
                    None => *own,
                };
                row.push(&[], own.min);
                Layout::Enum(Box::new(own))
            }
            (_, Layout::Option(optional)) if optional.is_packed() => {
                let payload = self.placed(types.inner(ty), inherited, true, row);
                row.blanks[first] = -1;
                Layout::option(payload)
            }
            (_, Layout::Option(_)) => {
                row.push(&[], 0);
                let payload = self.placed(types.inner(ty), inherited, false, row);
                Layout::option_with(payload, row.close(first))
            }
            (_, Layout::Array(_, len)) => {
                let item = self.placed(types.inner(ty), inherited, false, row);
                for slot in first..first + len.saturating_sub(1) * item.size() {
                    row.slots.push(row.slots[slot].clone());
                    row.blanks.push(row.blanks[slot]);
                }
                Layout::array(item, len)
            }
            (Form::Tuple, _) => {
                Layout::Tuple(types.parts(ty).mapped(|&member| self.placed(member, inherited, false, row)))
            }
            (Form::Named(number), _) => {
                if types.named[number].is_enum {
                    row.push(&[], 0);
                }
                let payloads = types.named[number].variants.enumerated(|code, variant| {
                    variant.members.enumerated(|index, member| {
                        self.placed_member(member, [number, code, index], inherited, row)
                    })
                });
                match types.named_layout(number, types.tag(number), payloads) {
                    Layout::Tagged(tagged) => Layout::tagged(tagged.tag, tagged.payloads, row.close(first)),
                    other => other,
                }
            }
            (_, layout) => {
                row.push(&[], 0);
                layout
            }
        }
    }
}
