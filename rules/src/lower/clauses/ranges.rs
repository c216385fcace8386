//! What each slot may hold: the ranges of the fields, and the limits of their types.

use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::lists::List;
use crate::lower::numbers::{between, compared, sure};
use crate::lower::value::Int;
use crate::lower::{Lowered, Lowerer, Position};
use crate::tree::{Rules, Slot};
use crate::types::{Layout, has_tag};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::Status;

/// What is done with one part of the position.
type Visit<'a, 'g> = &'a mut dyn FnMut(&mut Lowerer<'g>, &Layout, &Place) -> Lowered<()>;

/// How many elements an array has in all its dimensions, and their type.
fn elements(layout: &Layout) -> (usize, &Layout) {
    let Layout::Array(item, len) = layout else { return (1, layout) };
    let (inner, element) = elements(item);
    (len * inner, element)
}

impl<'g> Lowerer<'g> {
    pub(super) fn ranges(&mut self, rules: &Rules) {
        let all = self.variable("bounds", Some(2 * self.game.schema.width()), true);
        self.game.ranges = self.function(Position::Fixed, &mut |lowerer| {
            lowerer.out.push(Stmt::Let(all, Expr::Const(0)));
            let mut ends = Vec::new();
            for range in &rules.ranges {
                ends.push([lowerer.frozen_number(&range.least)?, lowerer.frozen_number(&range.greatest)?]);
            }
            for field in &lowerer.game.schema.fields.clone() {
                // Arrays of arrays take one loop.
                let (copies, element) = elements(&field.layout);
                let first = lowerer.game.known_ranges.len();
                let mut leaves = Vec::new();
                element.push_leaves(&mut leaves);
                let mut bounds = Vec::new();
                let known = leaves.enumerated(|offset, leaf| {
                    let [min, max] = lowerer.slot_range(leaf, &rules.slots[first + offset], &ends, rules);
                    let known =
                        (min.known().unwrap_or(leaf.limits().0), max.known().unwrap_or(leaf.limits().1));
                    bounds.push(min);
                    bounds.push(max);
                    known
                });
                for _ in 0..copies {
                    lowerer.game.known_ranges.extend_from_slice(&known);
                }
                lowerer.each_index(&Int::constant(copies as i128), &mut |lowerer, copy| {
                    let row = Place::new(Base::Var(all), 2 * first).item(copy.expr, bounds.len());
                    for (offset, bound) in bounds.iter().enumerate() {
                        lowerer.out.push(Stmt::Assign(row.after(offset), bound.clone()));
                    }
                    Ok(())
                })?;
            }
            Ok(())
        });
        self.game.ranges.push(Stmt::Return(Expr::Whole(all)));
    }

    /// The frozen least and greatest value of a slot, where the numbered ranges have these `ends`.
    fn slot_range(&mut self, leaf: &Layout, slot: &Slot, ends: &[[Int; 2]], rules: &Rules) -> [Expr; 2] {
        let (Layout::Int(ty), Some(&last)) = (leaf, slot.ranges.last()) else {
            return [Expr::Const(leaf.limits().0), Expr::Const(leaf.limits().1)];
        };
        let range = &rules.ranges[last];
        let mut bounds = [Expr::Const(0), Expr::Const(0)];
        for &(side, operator) in &[(0, Operator::Max), (1, Operator::Min)] {
            let mut bound = None;
            for &number in &slot.ranges {
                let own = self.encoded(ends[number][side].clone(), *ty, range.least.at);
                bound = Some(bound.map_or(own.clone(), |earlier| sure(operator, earlier, own)));
            }
            bounds[side] = self.freeze(bound.unwrap_or(Expr::Const(0)));
        }
        if let Some(blank) = slot.blank {
            let [min, max] = [Int::signed(bounds[0].clone()), Int::signed(bounds[1].clone())];
            let blank = Int::constant(blank.into());
            let is_inside = vec![
                compared(Comparison::LessOrEqual, &min, &blank),
                compared(Comparison::LessOrEqual, &blank, &max),
            ];
            let is_empty = compared(Comparison::Greater, &min, &max);
            let is_fine = Expr::junction(true, vec![Expr::junction(false, is_inside), is_empty]);
            let text = format!(
                "the range of `{}` is for an `Option` or a variant, so one of its ends must be a constant, or else it must hold 0",
                range.name
            );
            self.ensure(is_fine, &text, range.least.at);
        }
        bounds
    }

    /// Runs `visit` on each part of a value that is a scalar or has a tag. Arrays of arrays take one loop.
    fn each_leaf(
        &mut self,
        layout: &Layout,
        place: &Place,
        matters: &dyn Fn(&Layout) -> bool,
        visit: Visit<'_, 'g>,
    ) -> Lowered<()> {
        if !layout.holds(matters) {
            return Ok(());
        }
        match layout {
            Layout::Array(..) => {
                let (count, element) = elements(layout);
                return self.each_index(&Int::constant(count as i128), &mut |lowerer, index| {
                    let place = place.item(index.expr, element.size());
                    lowerer.each_leaf(element, &place, matters, visit)
                });
            }
            Layout::Tuple(_) | Layout::Struct(_) => {}
            _ => visit(self, layout, place)?,
        }
        let mut offset = 0;
        let mut members = layout.members();
        if let Layout::Option(optional) = layout
            && !optional.is_packed()
        {
            offset = 1;
            members.push(&optional.payload);
        }
        for member in members {
            self.each_leaf(member, &place.shifted(Expr::Const(offset)), matters, visit)?;
            offset += member.size() as i64;
        }
        Ok(())
    }

    fn each_leaf_of_position(
        &mut self,
        matters: &dyn Fn(&Layout) -> bool,
        visit: Visit<'_, 'g>,
    ) -> Lowered<()> {
        let layout = Layout::structure("", self.game.schema.fields.clone());
        self.each_leaf(&layout, &Place::new(Base::Position, 0), matters, visit)
    }

    /// Returns `Illegal` for a combination of the ranges in which an absent variant is spelt in any but its one way.
    pub(super) fn check_canonical(&mut self) -> Lowered<()> {
        if self.game.schema.has_start {
            return Ok(());
        }
        self.each_leaf_of_position(&has_tag, &mut |lowerer, layout, place| {
            let slot = |offset: usize| Expr::Load(place.after(offset));
            let (blank, payloads) = match layout {
                Layout::Option(optional) if has_tag(layout) => {
                    (&optional.none, vec![0..0, 1..optional.none.len()])
                }
                Layout::Tagged(tagged) => {
                    (&tagged.blank, tagged.payloads.enumerated(|code, _| tagged.slots_of(code)))
                }
                _ => return Ok(()),
            };
            for (code, slots) in payloads.iter().enumerate() {
                let is_absent = Expr::compare(Comparison::NotEqual, slot(0), Expr::Const(code as i64));
                let differences = blank[slots.clone()].enumerated(|at, &own| {
                    Expr::compare(Comparison::NotEqual, slot(slots.start + at), Expr::Const(own))
                });
                if differences.is_empty() {
                    continue;
                }
                let is_misspelt = Expr::junction(false, vec![is_absent, Expr::junction(true, differences)]);
                lowerer.return_if(is_misspelt, Status::Illegal as i64)?;
            }
            Ok(())
        })
    }

    /// Returns `Misfit` if a slot holds what its field cannot.
    pub(super) fn check_fit(&mut self) -> Lowered<()> {
        const ANY: (i64, i64) = (i64::MIN, i64::MAX);
        // Of the limits of a slot, those that the rules can go beyond.
        fn limits(layout: &Layout) -> (i64, i64) {
            match layout {
                Layout::Int(ty) => (ty.min, ty.max),
                Layout::Option(optional) if optional.is_packed() => limits(&optional.payload),
                Layout::Enum(known) => {
                    let is_last = known.max + 1 == known.variants.len() as i64;
                    (if known.min == 0 { ANY.0 } else { known.min }, if is_last { ANY.1 } else { known.max })
                }
                _ => ANY,
            }
        }
        self.each_leaf_of_position(&|layout| limits(layout) != ANY, &mut |lowerer, layout, place| {
            let (min, max) = limits(layout);
            let fits = between(&Int::signed(Expr::Load(place.clone())), min.into(), max.into());
            lowerer.return_if(fits.negated(), Status::Misfit as i64)
        })
    }
}
