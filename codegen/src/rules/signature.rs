//! What a game's saved tables are known by.

use crate::tokens::names::{count, number};
use foregone_engine::model::param_shapes::Shape;
use foregone_rules::game::Game;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The constant `SIGNATURE` of `impl Emitted`.
pub fn signature(game: &Game) -> TokenStream {
    let fingerprint = Literal::u64_unsuffixed(game.fingerprint);
    let width = count(game.schema.width());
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
            __foregone::Signature { fingerprint: #fingerprint, width: #width, params: &[#(#params),*] };
    }
}
