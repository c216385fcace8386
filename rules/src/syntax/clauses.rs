//! The clauses of the attribute.

use super::{Answer, Clauses, Description, Ending, Grid, Move, Param, Start, SymmetryEntry, depth, native};
use crate::diagnostic::{Diagnostic, Location, closest, listed, plain, suggest};
use crate::lists::{List, PushSome};
use crate::tokens::{
    begins_with, ends_item, is_group, is_punct, parse_within, split_at_commas, stream, trees,
};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::TokenStreamExt;
use syn::parse::ParseStream;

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
    description.written.clauses = split_at_commas(attribute.clone()).mapped(|clause| stream(clause));
    if native::is_native(attribute.clone()) && depth::check(attribute.clone()).is_ok() {
        attribute = native::completed(attribute);
    }
    for piece in &split_at_commas(attribute) {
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
            other => output.append(other),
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
    let known = CLAUSES.mapped(|clause| clause.0);
    let Some(&(keyword, example)) = CLAUSES.find(|(known, _)| *known == written) else {
        let mend = suggest(&written, &known, &format!("the clauses are {}", listed(&known, "and")));
        errors.push(Diagnostic::at(name, format!("unknown clause `{written}`; {mend}")));
        // Read it as what was meant, so that the stand-in API has its items.
        if let Some(meant) = closest(&written, &known)
            && !seen.contains(&meant)
        {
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
            add_entries(keyword, value, name.span(), clauses, errors);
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
    if pieces.len() > 1 && matches!(keyword, "guess" | "at_least") {
        return errors
            .push(Diagnostic::at(list, format!("`{keyword}` takes one integer, as in `{example}`")));
    }
    if pieces.len() > 1 && keyword == "legal" {
        return errors.push(Diagnostic::at(list, "`legal` takes one condition; join several with `&&`"));
    }
    for piece in &pieces {
        add_entries(keyword, piece, end, clauses, errors);
    }
}

/// An entry of any clause.
enum Entry {
    Param(Param),
    Move(Move),
    Ending(Ending),
    Start(Start),
    Symmetry(SymmetryEntry),
    Grid(Grid),
    Answer(Answer),
    Function(syn::ItemFn),
    Constant(syn::ItemConst),
    Path(syn::Path),
    Text(syn::LitStr),
    Expr(syn::Expr),
}

fn entry(keyword: &str, input: ParseStream<'_>) -> syn::Result<Entry> {
    Ok(match keyword {
        "params" => Entry::Param(input.parse()?),
        "moves" => Entry::Move(input.parse()?),
        "ends" | "stuck" => Entry::Ending(input.parse()?),
        "start" => Entry::Start(input.parse()?),
        "symmetry" => Entry::Symmetry(input.parse()?),
        "show" => Entry::Grid(input.parse()?),
        "answers" => Entry::Answer(input.parse()?),
        "helpers" if is_constant(input)? => Entry::Constant(input.parse()?),
        "helpers" => Entry::Function(input.parse()?),
        "crate" if input.peek(syn::LitStr) => {
            return Err(input.error("write the path without quotes, as in `crate = ::my_foregone`"));
        }
        "derive" | "crate" => Entry::Path(input.parse()?),
        "table" => Entry::Text(input.parse()?),
        _ => Entry::Expr(input.parse()?),
    })
}

/// Whether the helper that comes next is a `const`.
fn is_constant(input: ParseStream<'_>) -> syn::Result<bool> {
    let ahead = input.fork();
    syn::Attribute::parse_outer(&ahead)?;
    ahead.parse::<syn::Visibility>()?;
    Ok(ahead.peek(syn::Token![const]) && ahead.peek3(syn::Token![:]))
}

/// Adds the entries between two commas to the clause `keyword`, or else what can be salvaged of them.
fn add_entries(
    keyword: &str,
    piece: &[TokenTree],
    end: Span,
    clauses: &mut Clauses,
    errors: &mut Vec<Diagnostic>,
) {
    let entries = match entries(keyword, piece, end) {
        Ok(entries) => entries,
        Err(error) => {
            errors.push(error);
            return match keyword {
                "moves" => clauses.moves.push_some(Move::salvage(piece)),
                "answers" => clauses.answers.push_some(Answer::salvage(piece)),
                _ => {}
            };
        }
    };
    for entry in entries {
        match entry {
            Entry::Param(param) => clauses.params.push(param),
            Entry::Move(choice) => clauses.moves.push(choice),
            Entry::Ending(arm) if keyword == "ends" => clauses.ends.push(arm),
            Entry::Ending(arm) => clauses.stuck.push(arm),
            Entry::Start(start) => clauses.starts.push(start),
            Entry::Symmetry(symmetry) => clauses.symmetries.push(symmetry),
            Entry::Grid(grid) => clauses.grids.push(grid),
            Entry::Answer(answer) => clauses.answers.push(answer),
            Entry::Function(function) => clauses.helpers.push(function.into()),
            Entry::Constant(constant) => clauses.constants.push(constant.into()),
            Entry::Path(path) if keyword == "derive" => clauses.derives.push(path),
            Entry::Path(path) => clauses.crate_path = Some(path),
            Entry::Text(path) => clauses.table = Some(path),
            Entry::Expr(value) => *expression(keyword, clauses) = Some(value),
        }
    }
}

fn expression<'a>(keyword: &str, clauses: &'a mut Clauses) -> &'a mut Option<syn::Expr> {
    match keyword {
        "guess" => &mut clauses.guess,
        "at_least" => &mut clauses.at_least,
        "precision" => &mut clauses.precision,
        "max_positions" => &mut clauses.max_positions,
        "max_steps" => &mut clauses.max_steps,
        _ => &mut clauses.legal,
    }
}

/// The entries between two commas: one, or several if each ends with a block.
fn entries(keyword: &str, piece: &[TokenTree], end: Span) -> Result<Vec<Entry>, Diagnostic> {
    depth::check(stream(piece))?;
    refuse_cfg(stream(piece))?;
    let mut entries = Vec::new();
    let parsed = parse_within(stream(piece), piece.last().map_or(end, TokenTree::span), &mut |input| {
        loop {
            entries.push(entry(keyword, input)?);
            if input.is_empty() {
                return Ok(());
            }
            let taken = piece.len().saturating_sub(trees(input.cursor().token_stream()).len());
            let is_ended =
                matches!(&piece[..taken], [.., last] if ends_item(last) || is_group(last, Delimiter::None));
            if !is_ended {
                let mend = if input.peek(syn::Token![;]) {
                    "; entries are separated by commas, and several statements go in a block `{ … }`"
                } else {
                    ""
                };
                return Err(input.error(format!("expected `,`{mend}")));
            }
        }
    });
    match parsed {
        Ok(()) => Ok(entries),
        Err(error) => Err(super::explained(error, stream(piece))),
    }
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
    match &trees(group.stream())[..] {
        // `#[$meta]` from `macro_rules!`.
        [TokenTree::Group(inner), ..] => begins_with_cfg(inner),
        tokens => begins_with(tokens, &["cfg", "cfg_attr"]),
    }
}
