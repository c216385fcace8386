//! Has rustc confirm what the macro took for granted: the values of constants, the discriminants of enums, traits
//! that are out of its sight, and what names mean.

use crate::tables::saved::declarations_in_source;
use crate::tokens::types::{Literals, enum_variants, known_variants, own_path, push_types};
use foregone_engine::model::layout::{Constant, Layout};
use foregone_rules::diagnostic::plain;
use foregone_rules::game::{Assumed, Assumption, Discriminants, Game, ModuleConstant, Shadow};
use foregone_rules::lists::List;
use proc_macro2::{Literal, Span, TokenStream};
use quote::format_ident;

pub fn emit(game: &Game) -> TokenStream {
    let constants = game.constants.mapped(|constant| same_constant(game, constant));
    let discriminants = game.discriminants.mapped(|numbers| same_discriminants(game, numbers));
    let assumptions = game.assumptions.mapped(|assumption| confirmed(game, assumption));
    let shadows = game.shadows.mapped(same_variable);
    code!(#constants #discriminants #assumptions #shadows)
}

/// The function stands for whatever the variable hides, and has no size.
fn same_variable(Shadow { declared, uses, .. }: &Shadow) -> TokenStream {
    let mut hidden = declared.clone();
    hidden.set_span(Span::call_site());
    let message = format!(
        "a `macro_rules!` template and its caller each have a `{}`, which the rules cannot tell apart; rename one",
        plain(declared)
    );
    let panic = code_at!(Span::call_site().located_at(declared.span())=> ::core::panic!(#message));
    code! {
        const _: () = {
            fn #hidden() {}
            let #declared = true;
            if #(::core::mem::size_of_val(&#uses) == 0)||* { #panic }
        };
    }
}

/// Whether the type at `path` implements `bound`, as a constant.
fn implements(path: &TokenStream, bound: TokenStream) -> TokenStream {
    code!({
        struct __Probe<T>(::core::marker::PhantomData<T>);
        trait __Lacks { const HAS: ::core::primitive::bool = false; }
        impl<T> __Lacks for __Probe<T> {}
        impl<T: #bound> __Probe<T> { const HAS: ::core::primitive::bool = true; }
        __Probe::<#path>::HAS
    })
}

fn confirmed(game: &Game, Assumption { assumed, layout, location }: &Assumption) -> TokenStream {
    let name = layout.to_string();
    let path = own_path(game, &name);
    let has_order = implements(&path, code!(::core::cmp::PartialOrd));
    let mend = format!("put `{name}` and any `impl` of its order with the game in a `#[game]` module");
    let (holds, message) = match assumed {
        Assumed::DerivedEquality => return derived_equality(game, layout, &path, location.first),
        Assumed::NoOrd => {
            let has_ord = implements(&path, code!(::core::cmp::Ord));
            (
                code!(!#has_ord),
                format!("the rules cannot see how `{name}` implements `Ord`; derive it, or {mend}"),
            )
        }
        Assumed::ListedOrder if is_order_derived(&name) => {
            let is_listed_so = ascends_as_listed(game, &name, &path);
            let message = format!(
                "`sort` goes by the order in which a field lists the variants of `{name}`, but their own differs; list them as they are declared, or {mend}"
            );
            (code!(!#has_order || #is_listed_so), message)
        }
        Assumed::ListedOrder => (
            code!(!#has_order),
            format!("the rules cannot see the order of `{name}`, which `sort` needs; {mend}"),
        ),
    };
    assertion(&holds, &message, location.first)
}

/// Whether the game's file shows that the enum `name` derives its order. No constant can ask rustc that.
fn is_order_derived(name: &str) -> bool {
    let Some(file) = declarations_in_source() else { return false };
    let declared = file.named(name);
    !declared.is_empty() && declared.all(|item| item.derives.any(|derived| derived == "PartialOrd"))
}

/// Whether the discriminants of the enum `name` ascend as each array in the position lists them.
fn ascends_as_listed(game: &Game, name: &str, path: &TokenStream) -> TokenStream {
    let mut types = Vec::new();
    for field in &game.schema.fields {
        push_types(&field.layout, &mut types);
    }
    let mut in_arrays = Vec::new();
    for layout in &types {
        if let Layout::Array(..) = layout {
            push_types(layout, &mut in_arrays);
        }
    }
    let mut lists = in_arrays.filter_mapped(|layout| match layout {
        Layout::Enum(own) if own.name == name => Some(enum_variants(game, own).mapped(|listed| listed.0)),
        _ => None,
    });
    if lists.is_empty() {
        lists.push(known_variants(game, name));
    }
    let tests = lists.mapped(|list| {
        let later = list.get(1..).unwrap_or_default();
        code!(#(&& (#path::#list as ::core::primitive::i64) < #path::#later as ::core::primitive::i64)*)
    });
    code!(true #tests)
}

/// A constant can be a pattern only if its `PartialEq` is derived. If the type has none, `()` stands in for it.
fn derived_equality(game: &Game, layout: &Layout, path: &TokenStream, at: Span) -> TokenStream {
    let mut row = Vec::new();
    layout.push_blank(&mut row);
    let mut text = |_| code!("");
    let value = Literals { game, namer: &|name| own_path(game, name), text: &mut text, borrow: code!(&) }
        .of(layout, &Constant::from_slots(&row, false));
    let has_equality = implements(path, code!(::core::cmp::PartialEq));
    let chosen = code_at!(Span::call_site().located_at(at)=> <__Choice<__HAS> as __Sample>::THE_RULES_NEED_A_DERIVED_PARTIAL_EQ);
    code! {
        const _: () = {
            struct __Choice<const HAS: ::core::primitive::bool>;
            trait __Sample { type Own; const THE_RULES_NEED_A_DERIVED_PARTIAL_EQ: Self::Own; }
            impl __Sample for __Choice<true> { type Own = #path; const THE_RULES_NEED_A_DERIVED_PARTIAL_EQ: #path = #value; }
            impl __Sample for __Choice<false> { type Own = (); const THE_RULES_NEED_A_DERIVED_PARTIAL_EQ: () = (); }
            const __HAS: ::core::primitive::bool = #has_equality;
            if let (#chosen, true) = (#chosen, false) {}
        };
    }
}

fn assertion(holds: &TokenStream, message: &str, at: Span) -> TokenStream {
    let panic = code_at!(Span::call_site().located_at(at)=> ::core::panic!(#message));
    code!(const _: () = if !(#holds) { #panic };)
}

fn same_constant(game: &Game, ModuleConstant { owner, name, ty, value }: &ModuleConstant) -> TokenStream {
    // A `const` can match bytes, but not a string.
    let mut guards = Vec::new();
    let mut text = |bytes: Vec<u8>| {
        let variable = format_ident!("__text_{}", guards.len());
        let bytes = Literal::byte_string(&bytes);
        guards.push(code!(::core::matches!(#variable.as_bytes(), #bytes)));
        code!(#variable)
    };
    let namer = |name: &str| own_path(game, name);
    let pattern = Literals { game, namer: &namer, text: &mut text, borrow: TokenStream::new() }.of(ty, value);
    let message =
        format!("rustc gives `{}` another value than the rules do; write the value out", plain(name));
    let owner = owner.as_slice();
    let holds = code!(match #(#owner::)* #name { #pattern => true #(&& #guards)*, _ => false });
    assertion(&holds, &message, name.span())
}

fn same_discriminants(
    game: &Game,
    Discriminants { name, numbers, is_assumed, location }: &Discriminants,
) -> TokenStream {
    let path = own_path(game, name);
    let variants = known_variants(game, name);
    let message = if *is_assumed {
        format!(
            "`as` takes each variant of `{name}` to be its place in `#[values]` or `#[turn]`, but its discriminant differs; list all the variants as they are declared, or put `{name}` with the game in a `#[game]` module"
        )
    } else {
        format!(
            "rustc gives a variant of `{name}` another discriminant than the rules do; write the numbers out"
        )
    };
    assertion(&code!(#(#path::#variants as ::core::primitive::i64 == #numbers)&&*), &message, location.first)
}
