//! Types as users declare them.

use crate::diagnostic::{Diagnostic, plain};
use syn::{Expr, Lit, Type};

/// The most values in an array, and in a whole position.
pub const MAX_VALUES: usize = 4096;

pub use foregone_engine::layout::{IntType, Layout};

/// Reads a type. A `&` before anything but a slice is dropped, as it is in expressions.
pub fn read(ty: &Type) -> Result<Layout, Diagnostic> {
    match ty {
        Type::Group(group) => read(&group.elem),
        Type::Paren(paren) => read(&paren.elem),
        Type::Reference(reference) if reference.mutability.is_none() => {
            match ungrouped_type(&reference.elem) {
                Type::Slice(slice) => Ok(Layout::List(Box::new(read(&slice.elem)?))),
                other => read(other),
            }
        }
        Type::Array(array) => {
            let element = read(&array.elem)?;
            let len = array_len(&array.len, element.size())?;
            Ok(Layout::Array(Box::new(element), len))
        }
        Type::Path(path) if path.qself.is_none() => read_path(&path.path),
        Type::Tuple(_) => Err(Diagnostic::at(
            ty,
            "tuples are not part of the rule language; use an array or separate values",
        )),
        _ => Err(Diagnostic::at(ty, format!("this type is not part of the rule language; {SUPPORTED}"))),
    }
}

fn read_path(path: &syn::Path) -> Result<Layout, Diagnostic> {
    let Some(last) = path.segments.last() else { return Err(Diagnostic::at(path, "expected a type")) };
    let name = plain(&last.ident);
    let mend = match name.as_str() {
        "bool" => return Ok(Layout::Bool),
        "u128" | "i128" => "integers have at most 64 bits",
        "f32" | "f64" => "use an integer type",
        "char" => "use `u8` and byte literals such as `b'x'`",
        "str" | "String" => "use an array or a list of `u8`",
        "Vec" => "use an array of the largest length needed, or for a param a list `&[T]`",
        "Option" if !last.arguments.is_none() => "use an enum with a variant for \"none\", or a spare number",
        _ if !last.arguments.is_none() => SUPPORTED,
        _ => return Ok(IntType::named(&name).map_or(Layout::enumeration(&name, &[], 0, -1), Layout::Int)),
    };
    Err(Diagnostic::at(path, format!("`{name}` is not a type of the rule language; {mend}")))
}

/// The type inside all nested lists.
pub fn list_item(ty: &Layout) -> &Layout {
    if let Layout::List(item) = ty { list_item(item) } else { ty }
}

const SUPPORTED: &str =
    "there are integers, `bool`, enums without fields, arrays `[T; 3]` and, in params, lists `&[T]`";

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

fn array_len(len: &Expr, element_size: usize) -> Result<usize, Diagnostic> {
    let Expr::Lit(syn::ExprLit { lit: Lit::Int(literal), .. }) = ungrouped(len) else {
        let message = "an array's length must be a literal number; for a board whose size is a param, use the largest needed";
        return Err(Diagnostic::at(len, message));
    };
    checked_len(literal.base10_parse().unwrap_or(usize::MAX), element_size)
        .map_err(|message| Diagnostic::at(len, message))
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
