//! The stages of an expansion, in order.

use crate::api::{self, Contents};
use crate::names::Names;
use crate::{declarations, emitted, fallback, from_str, hygiene, native, solution, tables};
use foregone_rules::check::{Purpose, check};
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::run::Program;
use foregone_rules::syntax::{self, Description};
use proc_macro2::TokenStream;
use quote::quote;

/// The user's item always comes back, followed by either the game's API or errors and stand-ins.
pub fn expand(attribute: TokenStream, item: TokenStream) -> TokenStream {
    let mut output = syntax::without_field_attributes(item.clone());
    match syntax::parse(attribute, item) {
        Ok(mut description) => {
            hygiene::adopt(&mut description.visibility);
            let names = Names::of(&description);
            let (items, first_error) = match implement(&description, &names) {
                Ok(items) => (items, None),
                Err(errors) => (fallback::emit(&description, &names, &errors), errors.into_iter().next()),
            };
            output.extend([declarations::emit(&description, &names, first_error.as_ref()), items]);
        }
        Err(error) => output.extend(fallback::compile_error(&error)),
    }
    output
}

fn implement(description: &Description, names: &Names) -> Result<TokenStream, Vec<Diagnostic>> {
    let (game, limits) = check(description, Purpose::Macro)?;
    let program = Program::compile(&game);
    let solution = match description.clauses.runtime_only {
        Some(_) => None,
        None => Some(solution::solve(description, &game, &program, limits)?),
    };
    let api = api::emit(description, names, &Contents::Solved(&game, solution.as_ref()));
    let tables = solution.as_ref().map(|solution| tables::emit(names, solution));
    let assertions = solution.as_ref().map(|solution| &solution.assertions);
    let emitted = emitted::emit(description, names, &game, &program);
    let from_str = from_str::emit(description, names).map_err(|error| vec![error])?;
    let items = hygiene::sealed(&names.krate, quote!(#api #from_str #tables #assertions #emitted));
    let users_rules = description.clauses.native.map(|_| native::users_rules(description, names, &game));
    let quiet = description.is_deprecated.then(|| quote!(#[allow(deprecated)]));
    Ok(quote!(#quiet #items #users_rules))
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
