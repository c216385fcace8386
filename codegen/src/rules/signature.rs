//! What a game's saved tables are known by.

use crate::tokens::names::{count, number};
use foregone_engine::model::param_shapes::Shape;
use foregone_engine::table::saved::Fingerprint;
use foregone_rules::game::Game;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The constant `SIGNATURE` of `impl Emitted`.
pub fn signature(game: &Game) -> TokenStream {
    let Fingerprint { current, first, is_complete } = game.saved_fingerprint();
    let [current, first] = [current, first].map(Literal::u64_unsuffixed);
    let fingerprint =
        quote!(__foregone::Fingerprint { current: #current, first: #first, is_complete: #is_complete });
    let width = count(game.schema.width());
    let flipped = game.flipped_slots().into_iter().map(count);
    let params = game.param_shapes().into_iter().map(|shape| {
        let (variant, inside) = match shape {
            Shape::Scalar(min, max) => {
                let limits = [min, max].map(number);
                return quote!(__foregone::Shape::Scalar(#(#limits),*));
            }
            Shape::Tag(inside) => (quote!(Tag), count(inside)),
            Shape::Group(inside) => (quote!(Group), count(inside)),
            Shape::List(inside) => (quote!(List), count(inside)),
        };
        quote!(__foregone::Shape::#variant(#inside))
    });
    quote! {
        const SIGNATURE: __foregone::Signature<'static> =
            __foregone::Signature { fingerprint: #fingerprint, width: #width, params: &[#(#params),*], flipped: &[#(#flipped),*] };
    }
}
