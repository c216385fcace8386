//! The params at their declared types, rebuilt from the row that a table keeps.

use crate::tokens::conversions::{decoded, matched};
use crate::tokens::names::{count, generated, number};
use crate::tokens::types::composed;
use foregone_rules::game::Game;
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The function `with_params`, which lends the params to a closure.
pub fn rebuilt(description: &Description, game: &Game) -> TokenStream {
    let mut reader = Reader { game, shelves: Vec::new() };
    let fields =
        description.clauses.params.iter().zip(&game.params).enumerate().map(|(at, (written, param))| {
            let name = generated(&written.name);
            let at = count(at);
            let first = if param.ty.is_group() { quote!(row.at(#at) as usize) } else { quote!(#at) };
            let value = reader.value(&param.ty, &first);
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

struct Reader<'g> {
    game: &'g Game,
    /// One for each list in the params' types. What a shelf's items borrow from comes before it.
    shelves: Vec<Ident>,
}

impl Reader<'_> {
    /// The value whose first slot is `at`.
    fn value(&mut self, layout: &Layout, at: &TokenStream) -> TokenStream {
        let shifted = |offset: usize| {
            let offset = count(offset);
            quote!(#at + #offset)
        };
        match layout {
            Layout::List(item) => {
                let size = count(item.size());
                let item = self.value(item, &quote!(at));
                let shelf = self.shelf();
                quote!(#shelf.list(row, #at, #size, |at| #item))
            }
            Layout::Str => {
                let bytes = self.value(&Layout::list(Layout::Int(IntType::U8)), at);
                // Only a forged file holds bytes that are no string.
                quote!(::core::str::from_utf8(#bytes).unwrap_or_default())
            }
            Layout::Array(element, len) => {
                let items = (0..*len).map(|index| self.value(element, &shifted(index * element.size())));
                quote!([#(#items),*])
            }
            Layout::Option(optional) => {
                let none = number(optional.none[0]);
                let payload = self.value(&optional.payload, &shifted(optional.tag_size()));
                quote!(if row.at(#at) == #none { None } else { Some(#payload) })
            }
            Layout::Tagged(tagged) => {
                let mut end = 1;
                matched(layout, tagged, &quote!(row.at(#at)), &mut |member| {
                    end += member.size();
                    self.value(member, &shifted(end - member.size()))
                })
            }
            Layout::Tuple(_) | Layout::Struct(_) => {
                let mut end = 0;
                let members = layout.members().into_iter().map(|member| {
                    end += member.size();
                    self.value(member, &shifted(end - member.size()))
                });
                composed(layout, members.collect())
            }
            _ => decoded(self.game, layout, &mut || quote!(row.at(#at))),
        }
    }

    fn shelf(&mut self) -> Ident {
        let shelf = format_ident!("shelf_{}", self.shelves.len());
        self.shelves.push(shelf.clone());
        shelf
    }
}
