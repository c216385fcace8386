//! What each slot may hold: the ranges of the fields, and the limits of their types.

use super::fields::Inherited;
use super::names::Section;
use super::typing::payload_type;
use super::{Checked, Checker};
use crate::diagnostic::{Location, plain};
use crate::ir::{Base, Comparison, Expr, Place, Stmt};
use crate::syntax::Field;
use crate::types::{IntType, Layout, ungrouped};
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::Status;

/// The frozen least and greatest value of a slot.
type Bounds = [Expr; 2];

impl Checker<'_> {
    pub(super) fn check_ranges(&mut self, fields: &[Field]) {
        (self.game.ranges, ()) = self.in_section(Section::Setup("a range"), |checker| {
            let layouts: Vec<Layout> =
                checker.game.schema.fields.iter().map(|field| field.layout.clone()).collect();
            let var = checker.reserve("bounds", &Layout::array(Layout::INT, 2 * checker.game.schema.width()));
            for (field, layout) in fields.iter().zip(&layouts) {
                // Arrays of arrays take one loop.
                let (lengths, element) = layout.shape();
                let mut bounds = Vec::new();
                if checker
                    .push_bounds(element, &Inherited::default().with(field), field, &mut bounds)
                    .is_err()
                {
                    bounds = vec![[Expr::Const(0), Expr::Const(0)]; element.size()];
                }
                let first = Place::new(Base::Var(var), 2 * checker.game.known_ranges.len());
                checker.note_known(element, &bounds, lengths.iter().product());
                checker.each_slot(lengths.iter().product(), |checker, at| {
                    let row = first.shifted(Expr::scale(at, Expr::Const(2 * bounds.len() as i64)));
                    let stores = bounds.iter().flatten().zip(0..);
                    checker.out.extend(
                        stores.map(|(bound, at)| Stmt::Assign(row.shifted(Expr::Const(at)), bound.clone())),
                    );
                });
            }
            checker.out.push(Stmt::Return(Expr::Whole(var)));
        });
    }

    fn note_known(&mut self, element: &Layout, bounds: &[Bounds], copies: usize) {
        let mut leaves = Vec::new();
        element.push_leaves(&mut leaves);
        let known = bounds.iter().zip(leaves).map(|([min, max], leaf)| {
            let (least, greatest) = leaf.limits();
            (min.known().unwrap_or(least), max.known().unwrap_or(greatest))
        });
        self.game.known_ranges.extend(known.collect::<Vec<_>>().repeat(copies));
    }

    /// Appends the bounds of each slot of `ty`, which lies in `field`.
    fn push_bounds(
        &mut self,
        ty: &Layout,
        inherited: &Inherited<'_>,
        field: &Field,
        bounds: &mut Vec<Bounds>,
    ) -> Checked<()> {
        let first = bounds.len();
        match ty {
            Layout::Int(int) if !inherited.ranges.is_empty() => {
                bounds.push(self.common_range(&inherited.ranges, *int)?)
            }
            Layout::Array(element, len) => {
                self.push_bounds(element, inherited, field, bounds)?;
                (1..*len).for_each(|_| bounds.extend_from_within(first..first + element.size()));
            }
            Layout::Option(optional) if !optional.is_packed() => {
                bounds.push([Expr::Const(0), Expr::Const(1)]);
                self.push_bounds(&optional.payload, inherited, field, bounds)?;
                for ([min, max], &blank) in bounds[first..].iter().zip(&optional.none) {
                    self.check_blank(blank, min, max, field);
                }
            }
            Layout::Tuple(members) => {
                members.iter().try_for_each(|member| self.push_bounds(member, inherited, field, bounds))?
            }
            Layout::Struct(known) => {
                for (written, member) in self.written_fields(known)?.iter().zip(&known.fields) {
                    self.push_bounds(&member.layout, &inherited.with(written), written, bounds)?;
                }
            }
            _ => bounds.push(<[i64; 2]>::from(ty.limits()).map(Expr::Const)),
        }
        Ok(())
    }

    /// Requires that a `None`, which has `blank` in this slot, lies inside its range unless that is empty.
    fn check_blank(&mut self, blank: i64, min: &Expr, max: &Expr, field: &Field) {
        let at_most =
            |left: &Expr, right: &Expr| Expr::compare(Comparison::LessOrEqual, left.clone(), right.clone());
        let blank = Expr::Const(blank);
        let is_inside = Expr::junction(false, vec![at_most(min, &blank), at_most(&blank, max)]);
        let text = format!(
            "the range of `{}` is for an `Option`, so one of its ends must be a constant, or else it must hold 0",
            plain(&field.name)
        );
        self.ensure(
            Expr::junction(true, vec![is_inside, at_most(min, max).negated()]),
            text,
            field.name.span(),
        );
    }

    /// The values that all of `ranges` hold, as slots of the type `ty`.
    fn common_range(&mut self, ranges: &[&syn::Expr], ty: IntType) -> Checked<Bounds> {
        let mut min = None;
        let mut max = None;
        for range in ranges {
            let [least, greatest] = self.repeating(|checker| checker.field_range(range))?;
            min = Some(min.map_or(least.clone(), |min| Expr::apply(Operator::Max, min, least, 0)));
            max = Some(max.map_or(greatest.clone(), |max| Expr::apply(Operator::Min, max, greatest, 0)));
        }
        Ok([min, max].map(|bound| {
            let mut bound = bound.unwrap_or(Expr::Const(0));
            if ty == IntType::WHOLE_U64 {
                let unsigned = self.fitted(bound, IntType::U64, "in a range", Location::of(ranges[0]));
                bound = Expr::apply(Operator::Xor, unsigned, Expr::Const(i64::MIN), 0);
            }
            self.freeze(bound)
        }))
    }

    fn field_range(&mut self, range: &syn::Expr) -> Checked<Bounds> {
        let syn::Expr::Range(range) = ungrouped(range) else {
            return Err(self.error(range, "`#[range]` takes a range, as in `#[range(0..=9)]`"));
        };
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return Err(self.error(range, "this range needs both its ends, as in `0..9` or `1..=n`"));
        };
        let min = self.frozen_integer(start);
        let end = self.frozen_integer(end)?;
        let max = match range.limits {
            syn::RangeLimits::Closed(_) => end,
            syn::RangeLimits::HalfOpen(_) => {
                Expr::apply(Operator::Sub, end, Expr::Const(1), self.site(Location::of(range)))
            }
        };
        Ok([min?, max])
    }

    /// Runs `visit` on each part of the position that is a scalar or has a tag. Arrays of arrays take one loop.
    fn each_leaf(&mut self, ty: &Layout, place: Place, visit: &mut dyn FnMut(&mut Self, &Layout, &Place)) {
        match ty {
            Layout::Array(..) => {
                let (lengths, element) = ty.shape();
                self.each_slot(lengths.iter().product(), |checker, at| {
                    checker.each_leaf(
                        element,
                        place.shifted(Expr::scale(at, Expr::Const(element.size() as i64))),
                        visit,
                    );
                });
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let mut offset = 0;
                for member in ty.members() {
                    self.each_leaf(member, place.shifted(Expr::Const(offset)), visit);
                    offset += member.size() as i64;
                }
            }
            Layout::Option(optional) if !optional.is_packed() => {
                visit(self, ty, &place);
                self.each_leaf(&optional.payload, place.shifted(Expr::Const(1)), visit);
            }
            _ => visit(self, ty, &place),
        }
    }

    /// Runs `visit` on the leaves of each field that holds a type for which `matters` holds.
    fn each_leaf_that(
        &mut self,
        matters: &dyn Fn(&Layout) -> bool,
        visit: &mut dyn FnMut(&mut Self, &Layout, &Place),
    ) {
        let fields: Vec<_> =
            self.game.schema.layout().map(|(field, slots)| (field.layout.clone(), slots.start)).collect();
        for (layout, first) in fields.into_iter().filter(|(layout, _)| layout.holds(matters)) {
            self.each_leaf(&layout, Place::new(Base::Position, first), visit);
        }
    }

    /// Returns `Illegal` for a combination of the ranges that is a `None` spelt in any but its one way.
    pub(super) fn check_canonical(&mut self) {
        let has_tag = |ty: &Layout| matches!(ty, Layout::Option(optional) if !optional.is_packed());
        if self.game.schema.has_start {
            return;
        }
        self.each_leaf_that(&has_tag, &mut |checker, ty, place| {
            let Layout::Option(optional) = ty else { return };
            let differences = optional.none.iter().zip(0..).map(|(&blank, at)| {
                Expr::compare(
                    Comparison::NotEqual,
                    Expr::Load(place.shifted(Expr::Const(at))),
                    Expr::Const(blank),
                )
            });
            let mut differences: Vec<Expr> = differences.collect();
            let is_none = differences.remove(0).negated();
            let is_misspelt = Expr::junction(false, vec![is_none, Expr::junction(true, differences)]);
            if has_tag(ty) {
                checker.when(is_misspelt, vec![Stmt::Return(Expr::Const(Status::Illegal as i64))]);
            }
        });
    }

    /// Returns `Misfit` if a slot holds what its field cannot.
    pub(super) fn check_fit(&mut self) {
        // Of the limits of a slot, those that the rules can go beyond.
        let limits =
            |ty: &Layout| match payload_type(ty).filter(|_| super::value::is_scalar(ty)).unwrap_or(ty) {
                Layout::Int(int) => (int.min, int.max),
                Layout::Enum(known) => {
                    let is_last = known.max + 1 == known.variants.len() as i64;
                    (
                        if known.min == 0 { i64::MIN } else { known.min },
                        if is_last { i64::MAX } else { known.max },
                    )
                }
                _ => (i64::MIN, i64::MAX),
            };
        self.each_leaf_that(&|ty| limits(ty) != (i64::MIN, i64::MAX), &mut |checker, ty, place| {
            let (min, max) = limits(ty);
            let slot = Expr::Load(place.clone());
            let below =
                (min > i64::MIN).then(|| Expr::compare(Comparison::Less, slot.clone(), Expr::Const(min)));
            let above = (max < i64::MAX).then(|| Expr::compare(Comparison::Greater, slot, Expr::Const(max)));
            let is_beyond = Expr::junction(true, below.into_iter().chain(above).collect());
            checker.when(is_beyond, vec![Stmt::Return(Expr::Const(Status::Misfit as i64))]);
        });
    }
}
