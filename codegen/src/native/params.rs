//! The params at their declared types, rebuilt from the row that a table keeps.

use crate::tokens::conversions::{decoded, matched};
use crate::tokens::names::generated;
use crate::tokens::types::{composed, each_member};
use foregone_engine::support::lists::tabulate;
use foregone_rules::game::Game;
use foregone_rules::lists::List;
use foregone_rules::syntax::Description;
use foregone_rules::types::{IntType, Layout};
use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

/// The function `with_params`, which lends the params to a closure.
pub fn rebuilt(description: &Description, game: &Game) -> TokenStream {
    let mut reader = Reader { game, shelves: Vec::new() };
    let fields = description.clauses.params.enumerated(|at, written| {
        let param = &game.params[at];
        let name = generated(&written.name);
        let first = if param.ty.is_group() { code!(row.at(#at) as usize) } else { code!(#at) };
        let value = reader.value(&param.ty, &first);
        code!(#name: #value)
    });
    let params = if fields.is_empty() { code!(()) } else { code!(__Params { #(#fields),* }) };
    let shelves = reader.shelves;
    code! {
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
        let shifted = |offset: usize| code!(#at + #offset);
        match layout {
            Layout::List(item) => {
                let size = item.size();
                let item = self.value(item, &code!(at));
                let shelf = self.shelf();
                code!(#shelf.list(row, #at, #size, |at| #item))
            }
            Layout::Str => {
                let bytes = self.value(&Layout::list(Layout::Int(IntType::U8)), at);
                // Only a forged file holds bytes that are no string.
                code!(::core::str::from_utf8(#bytes).unwrap_or_default())
            }
            Layout::Array(element, len) => {
                let items =
                    tabulate(*len, &mut |index| self.value(element, &shifted(index * element.size())));
                code!([#(#items),*])
            }
            Layout::Option(optional) => {
                let none = optional.none[0];
                let payload = self.value(&optional.payload, &shifted(optional.tag_size()));
                code!(if row.at(#at) == #none { None } else { Some(#payload) })
            }
            Layout::Tagged(tagged) => {
                let mut end = 1;
                matched(layout, tagged, &code!(row.at(#at)), &mut |member| {
                    end += member.size();
                    self.value(member, &shifted(end - member.size()))
                })
            }
            Layout::Tuple(_) | Layout::Struct(_) => composed(
                layout,
                each_member(layout, &mut |_, member, offset| self.value(member, &shifted(offset))),
            ),
            _ => decoded(self.game, layout, &mut || code!(row.at(#at))),
        }
    }

    fn shelf(&mut self) -> Ident {
        let shelf = format_ident!("shelf_{}", self.shelves.len());
        self.shelves.push(shelf.clone());
        shelf
    }
}
