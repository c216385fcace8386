//! The clauses of the attribute.

use super::entries::Helper;
use super::item::{is_punct, is_word};
use super::{Clauses, Description, depth, native};
use crate::diagnostic::{Diagnostic, Location, closest, listed, plain};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};

/// Each clause with an example of it.
const CLAUSES: [(&str, &str); 25] = [
    ("params", "params(goal: u32 = 46)"),
    ("moves", "moves(AddOne => stones += 1)"),
    ("ends", "ends(stones >= 46 => LastMoverWins)"),
    ("stuck", "stuck(_ => Draw)"),
    ("legal", "legal(stones != 13)"),
    ("start", "start(Self { stones: 1 })"),
    ("helpers", "helpers(fn twice(x: i64) -> i64 { 2 * x })"),
    ("answers", "answers(LOST = loses())"),
    ("symmetry", "symmetry(dihedral(board))"),
    ("guess", "guess(mine - theirs)"),
    ("at_least", "at_least(goal.abs_diff(at))"),
    ("show", "show(grid(3, 3, |row, column| board[row][column]))"),
    ("solitaire", "solitaire"),
    ("scored", "scored"),
    ("precision", "precision = 1e-12"),
    ("grundy", "grundy"),
    ("runtime_only", "runtime_only"),
    ("native", "native"),
    ("table", "table = \"heap.fgt\""),
    ("compact", "compact"),
    ("non_exhaustive", "non_exhaustive"),
    ("derive", "derive(FromStr, PartialOrd)"),
    ("max_positions", "max_positions = 10_000_000"),
    ("max_steps", "max_steps = 10_000_000_000"),
    ("crate", "crate = ::my_foregone"),
];

pub(super) fn parse(attribute: TokenStream, description: &mut Description) {
    let mut seen = Vec::new();
    let mut has_stray_tokens = false;
    let mut attribute = opened(attribute);
    description.written.clauses =
        split_at_commas(attribute.clone()).into_iter().map(TokenStream::from_iter).collect();
    if native::is_native(attribute.clone()) && depth::check(attribute.clone()).is_ok() {
        attribute = native::completed(attribute);
    }
    for piece in split_at_commas(attribute) {
        let mut rest = piece.as_slice();
        while !rest.is_empty() {
            let TokenTree::Ident(name) = &rest[0] else {
                description.errors.push(Diagnostic::at(&rest[0], "expected a clause, such as `moves(…)`"));
                has_stray_tokens = true;
                break;
            };
            let len = match rest.get(1) {
                Some(TokenTree::Group(_)) => 2,
                Some(TokenTree::Punct(_)) => rest.len(),
                _ => 1,
            };
            let understood = clause(name, &rest[1..len], &mut seen, description);
            has_stray_tokens |= !understood;
            rest = &rest[len..];
            match rest.first() {
                Some(next @ TokenTree::Ident(_)) if understood => {
                    description.errors.push(Diagnostic::at(next, "expected `,` between clauses"));
                }
                Some(next) if is_punct(next, ';') => {
                    description.errors.push(Diagnostic::at(next, "clauses are separated by commas"));
                    rest = &rest[1..];
                }
                _ if understood => {}
                _ => break,
            }
        }
    }
    description.is_uncheckable |= has_stray_tokens;
    description.clauses.runtime_only = description.clauses.runtime_only.or(description.clauses.native);
    refuse_needless_table(description);
    if !has_stray_tokens && !seen.contains(&"moves") {
        let message =
            "a game needs a `moves` clause, as in `#[game(moves(TakeOne if stones > 0 => stones -= 1))]`";
        description.errors.push(Diagnostic::at(&description.name, message));
    }
}

/// `table` and `compact` are about the `const` table, which not every game has.
fn refuse_needless_table(Description { clauses, errors, .. }: &mut Description) {
    if clauses.runtime_only.is_none() {
        return;
    }
    let cause = if clauses.native.is_some() { "native" } else { "runtime_only" };
    if let Some(path) = &clauses.table {
        let message = format!(
            "`table` gives the `const` table, but a `{cause}` game has none; read the file with `from_bytes(include_bytes!(…))` or `load`"
        );
        errors.push(Diagnostic::at(path, message));
    }
    if let Some(location) = clauses.compact {
        let message = format!(
            "`compact` makes the `const` table small, but a `{cause}` game has none; remove `compact`"
        );
        errors.push(Diagnostic { location, message });
    }
}

/// `tokens` with the contents of each invisible group that holds a clause, as `$clause:meta` does, in its place.
fn opened(tokens: TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    let mut begins_clause = true;
    for token in tokens {
        let is_comma = is_punct(&token, ',');
        match token {
            TokenTree::Group(group) if begins_clause && group.delimiter() == Delimiter::None => {
                output.extend(opened(group.stream()));
            }
            other => output.extend([other]),
        }
        begins_clause = is_comma;
    }
    output
}

/// Parses one clause. False if it could not be read at all.
fn clause(
    name: &Ident,
    arguments: &[TokenTree],
    seen: &mut Vec<&'static str>,
    description: &mut Description,
) -> bool {
    let written = plain(name);
    let errors = &mut description.errors;
    let known = CLAUSES.map(|(name, _)| name);
    let Some(&(keyword, example)) = CLAUSES.iter().find(|(known, _)| *known == written) else {
        let meant = closest(&written, known);
        let mend = meant.map_or_else(
            || format!("the clauses are {}", listed(known, "and")),
            |meant| format!("did you mean `{meant}`?"),
        );
        errors.push(Diagnostic::at(name, format!("unknown clause `{written}`; {mend}")));
        // Read it as what was meant, so that the stand-in API has its items.
        if let Some(meant) = meant.filter(|meant| !seen.contains(meant)) {
            let reported = errors.len();
            clause(&Ident::new(meant, name.span()), arguments, &mut Vec::new(), description);
            description.errors.truncate(reported);
        }
        return false;
    };
    if seen.contains(&keyword) {
        errors
            .push(Diagnostic::at(name, format!("`{keyword}` is given twice; merge the two into one clause")));
    }
    seen.push(keyword);
    let clauses = &mut description.clauses;
    let reported = errors.len();
    let mut is_read = true;
    match arguments {
        [] if example == keyword => *flag(keyword, clauses) = Some(name.span().into()),
        [TokenTree::Group(list)] if example.ends_with(')') && list.delimiter() == Delimiter::Parenthesis => {
            list_clause(keyword, example, list, clauses, errors);
            description.is_uncheckable |= errors.len() > reported && matches!(keyword, "params" | "helpers");
        }
        [equals, value @ ..]
            if example.contains(" = ")
                && !example.ends_with(')')
                && is_punct(equals, '=')
                && !value.is_empty() =>
        {
            match keyword {
                "max_positions" => clauses.max_positions = entries(value, name.span(), errors).pop(),
                "table" => clauses.table = entries(value, name.span(), errors).pop(),
                "precision" => clauses.precision = entries(value, name.span(), errors).pop(),
                "max_steps" => clauses.max_steps = entries(value, name.span(), errors).pop(),
                _ => {
                    clauses.crate_path = entries(value, name.span(), errors).pop().map(|CratePath(path)| path)
                }
            }
        }
        _ => {
            errors.push(Diagnostic::at(name, format!("`{keyword}` is written like this: `{example}`")));
            is_read = false;
        }
    }
    clauses.has_unread_params |= errors.len() > reported && keyword == "params";
    is_read
}

fn flag<'a>(keyword: &str, clauses: &'a mut Clauses) -> &'a mut Option<Location> {
    match keyword {
        "solitaire" => &mut clauses.solitaire,
        "scored" => &mut clauses.scored,
        "grundy" => &mut clauses.grundy,
        "compact" => &mut clauses.compact,
        "native" => &mut clauses.native,
        "runtime_only" => &mut clauses.runtime_only,
        _ => &mut clauses.non_exhaustive,
    }
}

fn list_clause(
    keyword: &str,
    example: &str,
    list: &Group,
    clauses: &mut Clauses,
    errors: &mut Vec<Diagnostic>,
) {
    let pieces = split_at_commas(list.stream());
    let end = list.span_close();
    if pieces.is_empty()
        && matches!(keyword, "moves" | "legal" | "start" | "symmetry" | "guess" | "at_least" | "show")
    {
        errors.push(Diagnostic::at(list, format!("`{keyword}` is empty; write for example `{example}`")));
    }
    if keyword == "start" {
        clauses.start = Some(list.span().into());
    }
    if keyword == "symmetry" {
        clauses.symmetry = Some(list.span().into());
    }
    for piece in &pieces {
        match keyword {
            "params" => clauses.params.extend(entries(piece, end, errors)),
            "moves" => {
                let moves = entries(piece, end, errors);
                let salvaged = if moves.is_empty() { super::Move::salvage(piece) } else { None };
                clauses.moves.extend(moves.into_iter().chain(salvaged));
            }
            "ends" => clauses.ends.extend(entries(piece, end, errors)),
            "stuck" => clauses.stuck.extend(entries(piece, end, errors)),
            "start" => clauses.starts.extend(entries(piece, end, errors)),
            "symmetry" => clauses.symmetries.extend(entries(piece, end, errors)),
            "show" => clauses.grids.extend(entries(piece, end, errors)),
            "helpers" => {
                for helper in entries(piece, end, errors) {
                    match helper {
                        Helper::Function(function) => clauses.helpers.push(function.into()),
                        Helper::Constant(constant) => clauses.constants.push(constant.into()),
                    }
                }
            }
            "derive" => clauses.derives.extend(entries(piece, end, errors)),
            "answers" => {
                let answers = entries(piece, end, errors);
                let salvaged = if answers.is_empty() { super::Answer::salvage(piece) } else { None };
                clauses.answers.extend(answers.into_iter().chain(salvaged));
            }
            "guess" | "at_least" if pieces.len() > 1 => {
                return errors
                    .push(Diagnostic::at(list, format!("`{keyword}` takes one integer, as in `{example}`")));
            }
            "guess" => clauses.guess = entries(piece, end, errors).pop(),
            "at_least" => clauses.at_least = entries(piece, end, errors).pop(),
            _ if pieces.len() > 1 => {
                return errors
                    .push(Diagnostic::at(list, "`legal` takes one condition; join several with `&&`"));
            }
            _ => clauses.legal = entries(piece, end, errors).pop(),
        }
    }
}

/// The entries between two commas: one, or several if each ends with a block. None if there is an error.
fn entries<T: Parse>(piece: &[TokenTree], end: Span, errors: &mut Vec<Diagnostic>) -> Vec<T> {
    let tokens: TokenStream = piece.iter().cloned().collect();
    if let Err(error) = depth::check(tokens.clone()).and_then(|()| refuse_cfg(tokens.clone())) {
        errors.push(error);
        return Vec::new();
    }
    // In brackets, so that "unexpected end of input" points at the last token rather than at the attribute.
    let mut bracketed = Group::new(Delimiter::Bracket, tokens);
    bracketed.set_span(piece.last().map_or(end, TokenTree::span));
    let parser = |input: ParseStream<'_>| {
        let content;
        syn::bracketed!(content in input);
        let mut entries = Vec::new();
        loop {
            entries.push(content.parse()?);
            if content.is_empty() {
                return Ok(entries);
            }
            let taken = piece.len().saturating_sub(content.cursor().token_stream().into_iter().count());
            if !piece[..taken].last().is_some_and(|last| is_punct(last, ';'))
                && !matches!(piece[..taken].last(), Some(TokenTree::Group(last)) if matches!(last.delimiter(), Delimiter::Brace | Delimiter::None))
            {
                let mend = if content.peek(syn::Token![;]) {
                    "; entries are separated by commas, and several statements go in a block `{ … }`"
                } else {
                    ""
                };
                return Err(content.error(format!("expected `,`{mend}")));
            }
        }
    };
    parser.parse2(TokenTree::Group(bracketed).into()).unwrap_or_else(|error| {
        errors.push(super::explained(error, piece.iter().cloned().collect()));
        Vec::new()
    })
}

/// A macro sees `#[cfg]` unevaluated, so what it is on would always be there.
fn refuse_cfg(tokens: TokenStream) -> Result<(), Diagnostic> {
    let mut is_attribute = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            if is_attribute && begins_with_cfg(group) {
                let message = "`#[cfg]` inside the rules is not supported; use a `bool` param, or put it on the whole struct";
                return Err(Diagnostic::at(group, message));
            }
            refuse_cfg(group.stream())?;
        }
        is_attribute = is_punct(&token, '#') || is_attribute && is_punct(&token, '!');
    }
    Ok(())
}

fn begins_with_cfg(group: &Group) -> bool {
    match group.stream().into_iter().next() {
        // `#[$meta]` from `macro_rules!`.
        Some(TokenTree::Group(inner)) => begins_with_cfg(&inner),
        first => first.is_some_and(|first| is_word(&first, "cfg") || is_word(&first, "cfg_attr")),
    }
}

pub(super) fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut pieces = vec![Vec::new()];
    // How many `<` are open since a `::<`.
    let mut angles = 0;
    for token in tokens {
        match pieces.last().map_or(&[][..], Vec::as_slice) {
            [.., last] if is_punct(&token, '<') && (angles > 0 || is_punct(last, ':')) => angles += 1,
            [.., last] if is_punct(&token, '>') && angles > 0 && !is_punct(last, '-') => angles -= 1,
            _ => {}
        }
        match pieces.last_mut() {
            Some(piece) if angles > 0 || !is_punct(&token, ',') => piece.push(token),
            _ => pieces.push(Vec::new()),
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// A path, bare or in quotes as serde takes it.
struct CratePath(syn::Path);

impl Parse for CratePath {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(syn::LitStr) {
            return Err(input.error("write the path without quotes, as in `crate = ::my_foregone`"));
        }
        input.parse().map(Self)
    }
}
