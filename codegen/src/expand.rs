//! The way in.

use crate::game::expand_struct;
use crate::module;
use proc_macro2::TokenStream;
use std::rc::Rc;

/// The user's item always comes back, followed by either the game's API or errors and stand-ins.
pub fn expand(attribute: TokenStream, item: TokenStream) -> TokenStream {
    if module::is_module(&item) {
        module::expand(attribute, item)
    } else {
        expand_struct(attribute, item, Rc::default())
    }
}

#[cfg(test)]
mod tests {
    use super::expand;
    use proc_macro2::{Group, TokenStream, TokenTree};
    use quote::quote;

    /// `tokens` as the `alloc` feature leaves them, since a printer cannot lay out the inside of a macro call.
    fn ungated(tokens: TokenStream) -> TokenStream {
        let mut kept: Vec<TokenTree> = Vec::new();
        for token in tokens {
            match token {
                TokenTree::Group(group) if matches!(&kept[..], [.., TokenTree::Ident(name), _] if name == "with_alloc") =>
                {
                    // `__foregone`, two colons, the name and `!`.
                    kept.truncate(kept.len() - 5);
                    kept.extend(group.stream());
                }
                TokenTree::Group(group) => {
                    kept.push(Group::new(group.delimiter(), ungated(group.stream())).into())
                }
                other => kept.push(other),
            }
        }
        kept.into_iter().collect()
    }

    fn heap() -> String {
        let attribute = quote! {
            params(goal: u32 = 12),
            moves(Add(k in 1..=2) if stones != 7 => stones += k, Double => stones *= 2),
            ends(stones >= goal => LastMoverWins),
            answers(LOST_IN_ONE = loses_in(1)),
        };
        let item = quote! {
            pub struct Heap {
                #[range(1..goal)]
                pub stones: u32,
            }
        };
        prettyplease::unparse(
            &syn::parse2(ungated(expand(attribute, item))).expect("the expansion is a file"),
        )
    }

    #[test]
    fn a_half_typed_module_comes_back_whole() {
        let game = "#[game(moves(Take if n > LAST => n -= 1))] struct Heap { #[range(0..9)] n: u8 }";
        for item in [
            "const LAST: u8 =",
            "const LAST",
            "fn f() { self. }",
            "enum",
            "pub struct S { n: }",
            "impl Heap",
            "use a::",
        ] {
            let module = format!("mod rules {{ {item} {game} fn after() {{}} }}");
            let output = super::expand(proc_macro2::TokenStream::new(), module.parse().unwrap())
                .to_string()
                .replace(' ', "");
            for piece in [item, "struct Heap { n: u8 }", "enum HeapMove", "fn after() {}"] {
                assert!(output.contains(&piece.replace(' ', "")), "{item}: {piece}");
            }
        }
    }

    #[test]
    fn expansion_matches_its_snapshot() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots/heap.expanded");
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(path, heap()).expect("the snapshot can be written");
        }
        let snapshot = std::fs::read_to_string(path).expect("the snapshot exists").replace("\r\n", "\n");
        assert!(heap() == snapshot, "the expansion changed; rerun with UPDATE_SNAPSHOTS=1 and read the diff");
    }

    #[test]
    fn expansion_is_repeatable_and_has_no_unsafe_or_allow() {
        let expansion = heap();
        assert_eq!(expansion, heap());
        assert!(!expansion.contains("unsafe") && !expansion.contains("allow("));
    }
}
