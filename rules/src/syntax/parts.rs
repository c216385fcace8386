//! The types of a `native` binder and of its names. No checker finds them, so they are read off its pattern and its type.

use super::Binder;
use crate::diagnostic::Diagnostic;
use crate::types::ungrouped_type;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{Pat, Type};

/// A binder, taken apart.
pub struct Parts {
    /// The type of the items of its sequence.
    pub ty: TokenStream,
    pub names: Vec<BoundName>,
}

/// One name that a binder binds.
pub struct BoundName {
    pub name: Ident,
    pub ty: TokenStream,
    /// Its value, as an expression.
    pub value: TokenStream,
}

impl Binder {
    /// What each name is of `item`, which is an item of the sequence. What has no type is an `i64`.
    pub fn parts(&self, item: &TokenStream) -> Result<Parts, Diagnostic> {
        let mut names = Vec::new();
        let pattern = match (&self.pattern, &self.ty) {
            // A binder runs over references as it does over values.
            (Pat::Reference(reference), ty) if !matches!(ty, Some(Type::Reference(_))) => &reference.pat,
            (pattern, _) => pattern,
        };
        let ty = take_apart(pattern, self.ty.as_ref(), item.clone(), &mut names)?;
        Ok(Parts { ty, names })
    }
}

/// Appends the names in `pattern`, which is applied to `value`, and gives the type of that.
fn take_apart(
    pattern: &Pat,
    ty: Option<&Type>,
    value: TokenStream,
    names: &mut Vec<BoundName>,
) -> Result<TokenStream, Diagnostic> {
    let or_i64 = |ty: Option<&Type>| ty.map_or(quote!(::core::primitive::i64), ToTokens::to_token_stream);
    let assumed = match (pattern, ty.map(ungrouped_type)) {
        (Pat::Wild(_), _) => or_i64(ty),
        (Pat::Ident(binding), _) if binding.subpat.is_none() => {
            names.push(BoundName { name: binding.ident.clone(), ty: or_i64(ty), value });
            or_i64(ty)
        }
        (Pat::Paren(inner), _) => take_apart(&inner.pat, ty, value, names)?,
        (Pat::Reference(inner), Some(Type::Reference(reference))) => {
            take_apart(&inner.pat, Some(&reference.elem), quote!((*#value)), names)?
        }
        (Pat::Tuple(tuple), written @ (None | Some(Type::Tuple(_)))) => {
            let types = if let Some(Type::Tuple(types)) = written { Some(&types.elems) } else { None };
            if matches!(types, Some(types) if types.len() != tuple.elems.len()) {
                return Err(unreadable(pattern));
            }
            let mut members = TokenStream::new();
            for at in 0..tuple.elems.len() {
                let number = Literal::usize_unsuffixed(at);
                let written = types.map(|types| &types[at]);
                let ty = take_apart(&tuple.elems[at], written, quote!(#value.#number), names)?;
                members.extend(quote!(#ty,));
            }
            quote!((#members))
        }
        _ => return Err(unreadable(pattern)),
    };
    Ok(ty.map_or(assumed, ToTokens::to_token_stream))
}

fn unreadable(pattern: &Pat) -> Diagnostic {
    let message = "with `native`, the macro must see the type of each name in a binder; bind one name, or a tuple whose type is \
        written out, as in `(row, side): (usize, Side) in …`";
    Diagnostic::at(pattern, message)
}
