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
        } else if is_called_by_rules(item, module) {
            quote!(#[allow(dead_code)] #written)
        } else {
            written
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

/// Whether `item` is or holds a function or a `static` that a game names. rustc does not see that use.
fn is_called_by_rules(item: &Item, module: &Module) -> bool {
    let names = match (item.kind, item.rest.last()) {
        (ItemKind::Function | ItemKind::Static, _) => vec![item.name.clone()],
        (ItemKind::Impl, Some(TokenTree::Group(body))) => {
            let functions = Module::read(body.stream()).items.into_iter();
            functions.filter(|own| own.kind == ItemKind::Function).map(|own| own.name).collect()
        }
        _ => return false,
    };
    let mut games = module.items.iter().filter(|game| syntax::game_attribute(game).is_some());
    games.any(|game| syntax::mentions(game.tokens_without(None), &names))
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
