//! `#[game]` on a module, whose games see its items. Every item comes back, even one half typed.

use crate::game::expand_struct;
use crate::tokens::template::tokens;
use crate::tokens::written::compile_error;
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::lists::List;
use foregone_rules::syntax::{self, Item, ItemKind, Module};
use foregone_rules::tokens::{flattened, is_word, mentions, refilled};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::format_ident;
use std::rc::Rc;

/// Whether `item` is a module.
pub fn is_module(item: &TokenStream) -> bool {
    matches!(Module::read(item.clone()).items.first(), Some(item) if item.kind == ItemKind::Module)
}

pub fn expand(attribute: TokenStream, item: TokenStream) -> TokenStream {
    let mut head = flattened(item);
    let body = match head.pop() {
        Some(TokenTree::Group(body)) if body.delimiter() == Delimiter::Brace => body,
        last => {
            let message = "`#[game]` needs the items of the module, so write them here, between braces";
            let error = compile_error(&Diagnostic::at(&tokens(&head), message));
            return code!(#head #last #error);
        }
    };
    let message =
        "`#[game]` on a module takes no arguments; the rules go in a `#[game(…)]` on a struct inside it";
    let error = (!attribute.is_empty()).then(|| compile_error(&Diagnostic::at(&attribute, message)));
    let module = Rc::new(Module::read(body.stream()));
    let items = module.items.mapped(|item| expand_item(item, &module));
    let expanded = refilled(&body, tokens(&items));
    code!(#head #expanded #error)
}

fn expand_item(item: &Item, module: &Rc<Module>) -> TokenStream {
    let Some((number, arguments)) = syntax::game_attribute(item) else {
        let written = item.tokens_without(None);
        return if matches!(item.kind, ItemKind::Struct | ItemKind::Enum) {
            syntax::without_field_attributes(written)
        } else {
            kept_alive(item, written, module)
        };
    };
    let mut expansion = expand_struct(arguments, item.tokens_without(Some(number)), module.clone());
    expansion.extend(use_of_import(item, &item.attributes[number], module));
    expansion.extend(uses_in_rules(&item.attributes[number], module));
    let conditions = item.conditions();
    if conditions.is_empty() {
        return expansion;
    }
    // rustc has not looked at the struct's `#[cfg]` yet, so all that comes with the struct needs it too.
    tokens(&Module::read(expansion).items.mapped(|item| {
        let item = item.tokens_without(None);
        code!(#(# #conditions)* #item)
    }))
}

/// `written`, with a use of each function or `static` in it that a game names, since rustc never sees the rules.
fn kept_alive(item: &Item, written: TokenStream, module: &Module) -> TokenStream {
    let inner = match (item.kind, item.rest.last()) {
        (ItemKind::Impl | ItemKind::Trait, Some(TokenTree::Group(body))) => Module::read(body.stream()).items,
        _ => Vec::new(),
    };
    let mut uses = TokenStream::new();
    for at in 0..=inner.len() {
        let own = inner.get(at).unwrap_or(item);
        let names_it = |game: &Item| {
            syntax::game_attribute(game).is_some() && mentions(game.tokens_without(None), &[&own.name])
        };
        let is_conditional = !own.conditions().is_empty() || !item.conditions().is_empty();
        if !matches!(own.kind, ItemKind::Function | ItemKind::Static)
            || is_conditional
            || !module.items.any(names_it)
        {
            continue;
        }
        let name = &own.ident;
        let inputs =
            own.rest.position(|token| is_word(token, "fn")).and_then(|keyword| own.rest.get(keyword + 2));
        let is_plain =
            matches!(inputs, Some(TokenTree::Group(inputs)) if !mentions(inputs.stream(), &["impl"]));
        uses.extend(match (item.kind, &item.rest[..]) {
            (ItemKind::Static, _) => code!(let _ = &raw const #name;),
            (ItemKind::Function, _) if is_plain => code!(let _ = #name;),
            (ItemKind::Impl, [_, owner, _]) if is_plain => code!(let _ = #owner::#name;),
            (ItemKind::Impl, head) if head.any(|token| is_word(token, "for")) => continue,
            // What is generic cannot be named without its types.
            _ => return code!(#[allow(dead_code)] #written),
        });
    }
    if uses.is_empty() { written } else { code!(#written const _: () = { #uses };) }
}

/// The inner attribute needs no import, but one that is there must not be reported as unused.
fn use_of_import(game: &Item, brackets: &Group, module: &Module) -> Option<TokenStream> {
    let words = flattened(brackets.stream());
    let first = words.first()?;
    let imports_it =
        |item: &Item| item.kind == ItemKind::Use && mentions(item.tokens_without(None), &["game"]);
    let name = format_ident!("__import_for_{}", game.name.to_lowercase());
    if is_word(first, "game") && module.items.any(imports_it) {
        Some(code!(#[#first] mod #name {}))
    } else {
        None
    }
}

/// Nor must an import that only the rules use, which rustc never sees.
fn uses_in_rules(rules: &Group, module: &Module) -> TokenStream {
    let imported = module.imported_names();
    let names = imported.filter_mapped(|name| {
        let is_used = name != "game" && mentions(rules.stream(), &[&plain(name)]);
        let is_ambiguous = imported.any(|other| other == name && !std::ptr::eq(other, name));
        // The span makes the new import the macro's own, and rustc does not lint those.
        let mut name = name.clone();
        name.set_span(Span::call_site());
        if is_used && !is_ambiguous { Some(name) } else { None }
    });
    code!(#(use self::#names as _;)*)
}
