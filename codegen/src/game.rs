//! The stages of a game's expansion, in order.

use crate::api::items::{self, Contents};
use crate::api::{assertions, declarations, fallback, from_str};
use crate::tables::saved::declarations_in_source;
use crate::tables::{compiled, solution};
use crate::tokens::hygiene;
use crate::tokens::names::Names;
use crate::tokens::written::compile_error;
use crate::{native, rules};
use foregone_rules::check::{Findings, Purpose, examine};
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::game::Game;
use foregone_rules::syntax::{self, Description, Module};
use foregone_rules::vm::Program;
use proc_macro2::TokenStream;
use std::rc::Rc;

/// Expands a struct, which sees the items of `module`.
pub fn expand_struct(attribute: TokenStream, item: TokenStream, module: Rc<Module>) -> TokenStream {
    let mut output = syntax::without_field_attributes(item.clone());
    let mut description = match syntax::parse(attribute, item) {
        Ok(description) => description.inside(module),
        Err(error) => {
            output.extend(compile_error(&error));
            return output;
        }
    };
    hygiene::adopt(&mut description.visibility);
    let Findings { mut game, mut errors, .. } = examine(&description, Purpose::Macro);
    if !errors.is_empty() && !game.enums.is_empty() {
        // What looks like a misspelt use of an outside enum may be a misspelt field. Its declaration says which.
        description.file = declarations_in_source().map(Rc::new);
        let blamed = examine(&description, Purpose::Macro).errors;
        if !blamed.is_empty() {
            errors = blamed;
        }
    }
    let names = Names::of(&description, &game);
    let implemented =
        if errors.is_empty() { implement(&description, &names, &mut game) } else { Err(errors) };
    let first_error = implemented.as_ref().err().and_then(|errors| errors.first());
    output.extend(declarations::emit(&description, &names, &game, first_error));
    output.extend(implemented.unwrap_or_else(|errors| fallback::emit(&description, &names, &errors)));
    output
}

fn implement(
    description: &Description,
    names: &Names,
    game: &mut Game,
) -> Result<TokenStream, Vec<Diagnostic>> {
    let backend = match description.clauses.native {
        Some(_) => native::backend(description, game),
        None => rules::lowered(description, game, &Program::compile(game)),
    };
    let emitted = rules::emit(description, names, game, backend);
    // This comes second, since it leaves rules that hold only for the default params.
    let solution = match description.clauses.runtime_only {
        Some(_) => None,
        None => Some(solution::solve(description, game)?),
    };
    let api = items::emit(description, names, &Contents::Solved(game, solution.as_ref()));
    let tables = solution.as_ref().map(|solution| compiled::emit(names, &solution.tables));
    let solved_for = solution.as_ref().map(|solution| &solution.assertions);
    let from_str = from_str::emit(description, names, game).map_err(|error| vec![error])?;
    let items = hygiene::sealed(&names.krate, code!(#api #from_str #tables #solved_for #emitted));
    let users_rules = description.clauses.native.map(|_| native::users_rules(description, names, game));
    let quiet = description.is_deprecated.then(|| code!(#[allow(deprecated)]));
    let assertions = assertions::emit(game);
    Ok(code!(#quiet #items #users_rules #assertions))
}
