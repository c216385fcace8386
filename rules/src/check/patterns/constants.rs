//! Patterns that are constants, or ranges of them.

use crate::check::{Checked, Checker};
use crate::lists::List;
use crate::tree::{Edge, Expr, Pattern, Ty};
use crate::types::Layout;
use foregone_engine::model::layout::Constant;

/// The pattern that only `slots`, the next slots of a constant, match.
fn exactly(layout: &Layout, slots: &mut &[&Constant]) -> Pattern {
    let first = if let Some(Constant::Scalar(first)) = slots.first() { *first } else { 0 };
    let (own, rest) = slots.split_at(layout.size().min(slots.len()));
    *slots = rest;
    let parts =
        |layouts: Vec<&Layout>, mut slots: &[&Constant]| layouts.mapped(|part| exactly(part, &mut slots));
    match (layout, own) {
        (Layout::Int(ty), _) => Pattern::Range(ty.value(first), ty.value(first)),
        (Layout::Enum(_), _) => Pattern::Parts(Some(first as usize), Vec::new()),
        (Layout::Array(item, len), _) => Pattern::Items(parts(vec![item; *len], own), None),
        (Layout::Tuple(_) | Layout::Struct(_), _) => Pattern::Parts(None, parts(layout.members(), own)),
        (Layout::Option(optional), _) if first == optional.none[0] => Pattern::Parts(Some(0), Vec::new()),
        (Layout::Option(optional), _) => {
            Pattern::Parts(Some(1), parts(vec![&optional.payload], &own[optional.tag_size()..]))
        }
        (Layout::Tagged(tagged), _) => {
            let code = first as usize;
            Pattern::Parts(Some(code), parts(tagged.payloads[code].members(), &own[tagged.slots_of(code)]))
        }
        (_, [Constant::List(items)]) => {
            let byte = Layout::Int(crate::types::IntType::U8);
            let item = if let Layout::List(item) = layout { &**item } else { &byte };
            Pattern::Items(items.mapped(|value| exactly(item, &mut &value.slots()[..])), None)
        }
        _ => Pattern::Range(first.into(), first.into()),
    }
}

impl Checker<'_> {
    pub(super) fn constant_pattern(&mut self, constant: Expr, ty: Ty) -> Checked<Vec<Pattern>> {
        let common = self.tree.types.fresh(ty);
        if !(self.tree.types.flow(ty, common) && self.tree.types.flow(constant.ty, common)) {
            return Err(self.mismatch(&constant, ty));
        }
        self.tree.types.connect(constant.ty, ty, Edge::Compared);
        Ok(vec![match constant.kind {
            crate::tree::Kind::Number(value) => Pattern::Range(value, value),
            crate::tree::Kind::Constant(number) => {
                let (layout, value) = &self.tree.constants[number];
                exactly(layout, &mut &value.slots()[..])
            }
            crate::tree::Kind::Compose(code, ..) => {
                Pattern::Parts(self.tree.types.variant_count(ty).map(|_| code), Vec::new())
            }
            _ => return Err(self.report(constant.at, "a pattern must be a constant; compare in a guard")),
        }])
    }

    pub(super) fn range_pattern(&mut self, range: &syn::ExprRange, ty: Ty) -> Checked<Pattern> {
        let min = self.range_pattern_end(&range.start, ty, i64::MIN.into())?;
        let end = self.range_pattern_end(&range.end, ty, u64::MAX.into())?;
        let max =
            end - i128::from(range.end.is_some() && matches!(range.limits, syn::RangeLimits::HalfOpen(_)));
        if min > max {
            return Err(self.error(range, "this range pattern is empty"));
        }
        Ok(Pattern::Range(min, max))
    }

    fn range_pattern_end(&mut self, written: &Option<Box<syn::Expr>>, ty: Ty, open: i128) -> Checked<i128> {
        let Some(written) = written else { return Ok(open) };
        let bound = self.any_integer(written)?;
        if bound.uncopied().is_place() {
            let message = "a range pattern needs constant bounds; use a guard, as in `x if x < goal => …`";
            return Err(self.error(written, message));
        }
        Ok(if let [Pattern::Range(value, _)] = self.constant_pattern(bound, ty)?[..] { value } else { open })
    }
}
