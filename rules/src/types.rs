//! The limits on types, and seeing through the brackets round types and expressions.

use syn::{Expr, Type};

/// The most values in an array, and in a whole position.
pub const MAX_VALUES: usize = 4096;

pub use foregone_engine::model::layout::{IntType, Layout};

/// `char`, which only variables and constants can be.
pub const CHAR: IntType = IntType::new("char", 0, char::MAX as i64);

/// The type inside the invisible groups of `macro_rules!` and inside parentheses.
pub fn ungrouped_type(mut ty: &Type) -> &Type {
    loop {
        ty = match ty {
            Type::Group(group) => &group.elem,
            Type::Paren(paren) => &paren.elem,
            _ => return ty,
        }
    }
}

/// The expression inside the invisible groups of `macro_rules!` and inside parentheses.
pub fn ungrouped(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Group(group) => &group.expr,
            Expr::Paren(paren) => &paren.expr,
            _ => return expr,
        }
    }
}

/// Whether the first of several slots says which variant a value of this type is.
pub fn has_tag(layout: &Layout) -> bool {
    layout.is_group() && matches!(layout, Layout::Option(_) | Layout::Tagged(_))
}

/// Refuses an array that is empty or too large.
pub(crate) fn checked_len(len: usize, element_size: usize) -> Result<usize, String> {
    match len.saturating_mul(element_size) {
        0 => Err("an array needs at least one element".into()),
        1..=MAX_VALUES => Ok(len),
        _ => Err(format!(
            "an array can hold at most {MAX_VALUES} values; pack flags into integers, or put fixed data in a list param"
        )),
    }
}
