//! Types as users declare them.

use crate::diagnostic::{Diagnostic, plain};
use syn::{Expr, Lit, Type};

/// The most values in an array, and in a whole position.
pub const MAX_VALUES: usize = 4096;

/// A declared integer type, with the part of it that an `i64` holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IntType {
    pub name: &'static str,
    pub min: i64,
    pub max: i64,
}

impl IntType {
    /// The type of every integer in the rules.
    pub const I64: Self = Self { name: "i64", min: i64::MIN, max: i64::MAX };

    /// The integer type with this name.
    pub fn named(name: &str) -> Option<Self> {
        let (name, min, max) = match name {
            "u8" => ("u8", 0, u8::MAX.into()),
            "u16" => ("u16", 0, u16::MAX.into()),
            "u32" => ("u32", 0, u32::MAX.into()),
            "u64" => ("u64", 0, i64::MAX),
            "usize" => ("usize", 0, i64::MAX),
            "i8" => ("i8", i8::MIN.into(), i8::MAX.into()),
            "i16" => ("i16", i16::MIN.into(), i16::MAX.into()),
            "i32" => ("i32", i32::MIN.into(), i32::MAX.into()),
            "i64" => ("i64", i64::MIN, i64::MAX),
            "isize" => ("isize", i64::MIN, i64::MAX),
            _ => return None,
        };
        Some(Self { name, min, max })
    }

    /// Whether `value` fits.
    pub fn holds(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

/// A type as written in a field, a param, a binder, a helper or a cast.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Declared {
    Int(IntType),
    Bool,
    /// Any other path, by its last segment. It can only be an enum.
    Named(String),
    Array(Box<Declared>, usize),
    List(Box<Declared>),
}

impl Declared {
    /// Reads a type. A `&` before anything but a slice is dropped, as it is in expressions.
    pub fn read(ty: &Type) -> Result<Self, Diagnostic> {
        match ty {
            Type::Group(group) => Self::read(&group.elem),
            Type::Paren(paren) => Self::read(&paren.elem),
            Type::Reference(reference) if reference.mutability.is_none() => {
                match ungrouped_type(&reference.elem) {
                    Type::Slice(slice) => Ok(Self::List(Box::new(Self::read(&slice.elem)?))),
                    other => Self::read(other),
                }
            }
            Type::Array(array) => {
                let element = Self::read(&array.elem)?;
                let len = array_len(&array.len, element.size())?;
                Ok(Self::Array(Box::new(element), len))
            }
            Type::Path(path) if path.qself.is_none() => Self::read_path(&path.path),
            Type::Tuple(_) => Err(Diagnostic::at(
                ty,
                "tuples are not part of the rule language; use an array or separate values",
            )),
            _ => Err(Diagnostic::at(ty, format!("this type is not part of the rule language; {SUPPORTED}"))),
        }
    }

    fn read_path(path: &syn::Path) -> Result<Self, Diagnostic> {
        let Some(last) = path.segments.last() else { return Err(Diagnostic::at(path, "expected a type")) };
        let name = plain(&last.ident);
        let mend = match name.as_str() {
            "bool" => return Ok(Self::Bool),
            "u128" | "i128" => "integers have at most 64 bits",
            "f32" | "f64" => "use an integer type",
            "char" => "use `u8` and byte literals such as `b'x'`",
            "str" | "String" => "use an array or a list of `u8`",
            "Vec" => "use an array of the largest length needed, or for a param a list `&[T]`",
            "Option" if !last.arguments.is_none() => {
                "use an enum with a variant for \"none\", or a spare number"
            }
            _ if !last.arguments.is_none() => SUPPORTED,
            _ => return Ok(IntType::named(&name).map_or(Self::Named(name), Self::Int)),
        };
        Err(Diagnostic::at(path, format!("`{name}` is not a type of the rule language; {mend}")))
    }

    /// How many values it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Array(element, len) => element.size() * len,
            _ => 1,
        }
    }

    /// The type inside all nested lists.
    pub fn list_item(&self) -> &Self {
        if let Self::List(item) = self { item.list_item() } else { self }
    }

    /// The lengths of its nested arrays, and the type inside them.
    pub fn shape(&self) -> (Vec<usize>, &Self) {
        let (mut dims, mut element) = (Vec::new(), self);
        while let Self::Array(inner, len) = element {
            dims.push(*len);
            element = inner;
        }
        (dims, element)
    }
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
