//! `#[game]` on a module, whose games see its items. Every item comes back, even one half typed.

use crate::game::expand_struct;
use crate::tokens::written::compile_error;
use foregone_rules::diagnostic::{Diagnostic, plain};
use foregone_rules::syntax::{self, Item, ItemKind, Module};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::rc::Rc;

/// Whether `item` is a module.
pub fn is_module(item: &TokenStream) -> bool {
    Module::read(item.clone()).items.first().is_some_and(|item| item.kind == ItemKind::Module)
}

pub fn expand(attribute: TokenStream, item: TokenStream) -> TokenStream {
    let mut head = syntax::flattened(item);
    let body = match head.pop() {
        Some(TokenTree::Group(body)) if body.delimiter() == Delimiter::Brace => body,
        last => {
            let message = "`#[game]` needs the items of the module, so write them here, between braces";
            let error = compile_error(&Diagnostic::at(&quote!(#(#head)*), message));
            return quote!(#(#head)* #last #error);
        }
    };
    let message =
        "`#[game]` on a module takes no arguments; the rules go in a `#[game(…)]` on a struct inside it";
    let error = (!attribute.is_empty()).then(|| compile_error(&Diagnostic::at(&attribute, message)));
    let module = Rc::new(Module::read(body.stream()));
    let mut expanded =
        Group::new(Delimiter::Brace, module.items.iter().map(|item| expand_item(item, &module)).collect());
    expanded.set_span(body.span());
    quote!(#(#head)* #expanded #error)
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
    if item.conditions().next().is_none() {
        return expansion;
    }
    // rustc has not looked at the struct's `#[cfg]` yet, so all that comes with the struct needs it too.
    let conditions: TokenStream = item.conditions().map(|brackets| quote!(# #brackets)).collect();
    let items = Module::read(expansion).items;
    items.iter().flat_map(|item| [conditions.clone(), item.tokens_without(None)]).collect()
}

/// `written`, with a use of each function or `static` in it that a game names, since rustc never sees the rules.
fn kept_alive(item: &Item, written: TokenStream, module: &Module) -> TokenStream {
    let inner = match (item.kind, item.rest.last()) {
        (ItemKind::Impl | ItemKind::Trait, Some(TokenTree::Group(body))) => Module::read(body.stream()).items,
        _ => Vec::new(),
    };
    let mut uses = TokenStream::new();
    for own in inner.iter().chain([item]) {
        let mut games = module.items.iter().filter(|game| syntax::game_attribute(game).is_some());
        let names = std::slice::from_ref(&own.name);
        if !matches!(own.kind, ItemKind::Function | ItemKind::Static)
            || own.conditions().chain(item.conditions()).next().is_some()
            || !games.any(|game| syntax::mentions(game.tokens_without(None), names))
        {
            continue;
        }
        let name = &own.ident;
        let is_plain = own.rest.iter().skip_while(|token| token.to_string() != "fn").nth(2).is_some_and(|inputs| {
            matches!(inputs, TokenTree::Group(inputs) if !syntax::mentions(inputs.stream(), &["impl".into()]))
        });
        uses.extend(match (item.kind, &item.rest[..]) {
            (ItemKind::Static, _) => quote!(let _ = &raw const #name;),
            (ItemKind::Function, _) if is_plain => quote!(let _ = #name;),
            (ItemKind::Impl, [_, owner, _]) if is_plain => quote!(let _ = #owner::#name;),
            (ItemKind::Impl, head) if head.iter().any(|token| token.to_string() == "for") => continue,
            // What is generic cannot be named without its types.
            _ => return quote!(#[allow(dead_code)] #written),
        });
    }
    if uses.is_empty() { written } else { quote!(#written const _: () = { #uses };) }
}

/// The inner attribute needs no import, but one that is there must not be reported as unused.
fn use_of_import(game: &Item, brackets: &Group, module: &Module) -> Option<TokenStream> {
    let first = syntax::flattened(brackets.stream()).into_iter().next()?;
    let is_import = |item: &&Item| item.kind == ItemKind::Use;
    let imports = module.items.iter().filter(is_import).map(|item| item.tokens_without(None)).collect();
    let name = format_ident!("__import_for_{}", game.name.to_lowercase());
    (first.to_token_stream().to_string() == "game" && syntax::mentions(imports, &["game".into()]))
        .then(|| quote!(#[#first] mod #name {}))
}

/// Nor must an import that only the rules use, which rustc never sees.
fn uses_in_rules(rules: &Group, module: &Module) -> TokenStream {
    let is_used = |name: &Ident| name != "game" && syntax::mentions(rules.stream(), &[plain(name)]);
    let imports = module.items.iter().filter(|item| item.kind == ItemKind::Use);
    let imports = imports.filter_map(|item| item.parse::<syn::ItemUse>().ok());
    let names: Vec<Ident> =
        imports.flat_map(|import| syntax::imported_names(&import.tree, module)).filter(is_used).collect();
    let is_unambiguous = |name: &&Ident| names.iter().filter(|other| other == name).count() == 1;
    // The span makes the new import the macro's own, and rustc does not lint those.
    let names = names.iter().filter(is_unambiguous).cloned().map(|mut name| {
        name.set_span(Span::call_site());
        name
    });
    quote!(#(use self::#names as _;)*)
}
