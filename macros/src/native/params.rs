//! The params at their declared types, rebuilt from the row that a table keeps.

use crate::names::{count, generated};
use crate::types::type_tokens;
use foregone_rules::game::Game;
use foregone_rules::syntax::Description;
use foregone_rules::types::Layout;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The function `with_params`, which lends the params to a closure.
pub fn rebuilt(description: &Description, game: &Game) -> TokenStream {
    let mut reader = Reader { shelves: Vec::new() };
    let fields =
        description.clauses.params.iter().zip(&game.params).enumerate().map(|(at, (written, param))| {
            let name = generated(&written.name);
            let at = count(at);
            let value = reader.value(&param.ty, &quote!(#at));
            quote!(#name: #value)
        });
    let fields: Vec<TokenStream> = fields.collect();
    let params = if fields.is_empty() { quote!(()) } else { quote!(__Params { #(#fields),* }) };
    let shelves = reader.shelves;
    quote! {
        #[inline(always)]
        fn with_params<__Answer>(row: Row<'_>, ask: impl ::core::ops::FnOnce(&__Params<'_>) -> __Answer) -> __Answer {
            #(let #shelves = <__foregone::native::Shelf<_> as ::core::default::Default>::default();)*
            ask(&#params)
        }
    }
}

struct Reader {
    /// One for each list in the params' types. What a shelf's items borrow from comes before it.
    shelves: Vec<Ident>,
}

impl Reader {
    /// The value whose first slot is `at`.
    fn value(&mut self, layout: &Layout, at: &TokenStream) -> TokenStream {
        match layout {
            Layout::List(item) => {
                let size = count(item.size());
                let item = self.value(item, &quote!(at));
                let shelf = self.shelf();
                quote!(#shelf.list(row, #at, #size, |at| #item))
            }
            Layout::Bool => quote!(row.at(#at) != 0),
            _ => {
                let ty = type_tokens(layout);
                quote!(row.at(#at) as #ty)
            }
        }
    }

    fn shelf(&mut self) -> Ident {
        let shelf = format_ident!("shelf_{}", self.shelves.len());
        self.shelves.push(shelf.clone());
        shelf
    }
}
