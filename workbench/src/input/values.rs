//! Values as Rust writes them. The declared type decides how each is read.

use super::{Scanner, Term};
use crate::catalogue as say;
use crate::error::Parsed;
use crate::text::Text;
use foregone_engine::model::layout::{Coding, Constant, Field, IntType, Layout, Optional, Struct, Tagged};

/// A value that may hold unknowns. It has the shape of a [`Constant`].
#[derive(Debug, Clone)]
pub enum Template {
    /// One slot, which must fit the type.
    Scalar(Term, IntType),
    List(Vec<Template>),
    Group(Vec<Template>),
}

impl Template {
    fn slot(value: i64) -> Self {
        Self::Scalar(Term::number(value), IntType::I64)
    }

    /// Its slots from left to right.
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Scalar(term, _) => vec![*term],
            Self::List(items) | Self::Group(items) => items.iter().flat_map(Self::terms).collect(),
        }
    }

    /// Its value, where `value_of` gives that of an unknown.
    pub fn value(&self, value_of: &dyn Fn(char) -> i64) -> Parsed<Constant> {
        let values = |items: &[Self]| items.iter().map(|item| item.value(value_of)).collect::<Parsed<_>>();
        match self {
            Self::List(items) => values(items).map(Constant::List),
            Self::Group(members) => values(members).map(Constant::Group),
            Self::Scalar(term, ty) => {
                let value = term.value(value_of);
                ty.slot(value).map(Constant::Scalar).ok_or_else(|| say::does_not_fit(value, ty.name))
            }
        }
    }
}

/// The value of a param of type `ty`.
pub fn param(text: &str, ty: &Layout) -> Parsed<Template> {
    let is_quoted = text.trim_start().starts_with('"');
    let mut scanner = match ty {
        // The shell has taken the quotes.
        Layout::Str if !is_quoted => return Ok(Template::List(bytes(text.as_bytes(), IntType::U8))),
        _ if is_quoted && matches!(ty, Layout::List(_) | Layout::Array(..)) => Scanner::verbatim(text),
        _ if ty.holds(&|inner| *inner == Layout::Str) => Scanner::verbatim(text),
        _ => Scanner::new(text),
    };
    let template = value(&mut scanner, ty)?;
    if scanner.is_done() { Ok(template) } else { Err(scanner.expected(say::nothing_more())) }
}

/// The bytes of `text`, if it is a word such as `0001` whose quotes are left out, for a param that is a byte string.
pub fn text_param(text: &str) -> Option<Template> {
    let text = text.trim();
    // After a `b`, the shell may have taken the quotes of `b"…"`.
    let is_word = !text.is_empty()
        && !text.starts_with(['[', '&', '"', '\'', 'b'])
        && !text.contains(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    is_word.then(|| Template::List(bytes(text.as_bytes(), IntType::U8)))
}

/// The value of a param from a file, in which a list may also be plain numbers with blanks between them.
pub fn param_in_file(text: &str, ty: &Layout) -> Parsed<Template> {
    let text = text.trim();
    let is_of_integers = matches!(ty, Layout::List(item) | Layout::Array(item, _) if item.is_integer());
    if !is_of_integers || text.starts_with(['[', '&', '"', 'b']) {
        return param(text, ty);
    }
    // Nothing but a number is taken: a letter would be an unknown, and `1-3` two numbers.
    let mut scanner = Scanner::new(text);
    let mut numbers = Vec::new();
    while !scanner.is_done() {
        numbers.push(scanner.integer(false)?.ok_or_else(|| scanner.expected(say::a_number()))?.to_string());
        if !eat_separator(&mut scanner) && !scanner.is_done() {
            return Err(scanner.expected(say::a_blank()));
        }
    }
    param(&format!("[{}]", numbers.join(",")), ty)
}

pub(super) fn value(scanner: &mut Scanner, ty: &Layout) -> Parsed<Template> {
    match ty {
        Layout::Int(ty) => integer(scanner, *ty),
        Layout::Tagged(tagged) => variant(scanner, tagged),
        Layout::Bool => named(scanner, &["false".into(), "true".into()], 0),
        Layout::Enum(known) => named(scanner, known.listed(), known.min),
        Layout::List(item) => list(scanner, item).map(Template::List),
        Layout::Array(item, len) => match list(scanner, item)? {
            items if items.len() == *len => Ok(Template::Group(items)),
            items => Err(say::wrong_list_length(say::values(*len), items.len())),
        },
        Layout::Tuple(members) => tuple(scanner, members),
        Layout::Struct(known) => {
            let missing = scanner.expected(format!("`{} {{ … }}`", known.name));
            let name = path(scanner);
            if !(name.is_empty() || name == known.name) {
                return Err(missing);
            }
            data(scanner, known)
        }
        Layout::Option(optional) => option(scanner, optional),
        Layout::Str => {
            let text = string(scanner)?.ok_or_else(|| scanner.expected(say::a_string()))?;
            Ok(Template::List(bytes(&text, IntType::U8)))
        }
        Layout::Never => Err(scanner.expected(say::nothing_more())),
    }
}

fn integer(scanner: &mut Scanner, ty: IntType) -> Parsed<Template> {
    let term = match scanner.bits() {
        Some(bits) => {
            return ty.slot(bits.into()).map(Template::slot).ok_or_else(|| say::does_not_fit(bits, ty.name));
        }
        None => Term::read(scanner)?,
    };
    if ty.coding != Coding::Flipped {
        return Ok(Template::Scalar(term, ty));
    }
    // A position is its terms, so this one must give the slot.
    let constant = ty.slot(term.constant.into()).ok_or_else(|| say::does_not_fit(term.constant, ty.name))?;
    Ok(Template::Scalar(Term { constant, ..term }, IntType::I64))
}

/// What follows the name of a struct or a variant.
fn data(scanner: &mut Scanner, known: &Struct) -> Parsed<Template> {
    if known.fields.is_empty() {
        return Ok(Template::Group(Vec::new()));
    }
    let [opening, closing] = if known.is_positional() { ["(", ")"] } else { ["{", "}"] };
    expect(scanner, opening)?;
    members(scanner, &known.fields, Some(closing)).map(Template::Group)
}

/// A variant of an enum with data.
fn variant(scanner: &mut Scanner, tagged: &Tagged) -> Parsed<Template> {
    let tag = value(scanner, &tagged.tag)?;
    let code = tag.terms()[0].constant as usize;
    let mut parts = vec![tag];
    for (own, payload) in tagged.payloads.iter().enumerate() {
        parts.push(match payload {
            Layout::Struct(variant) if own == code => data(scanner, variant)?,
            _ => Template::Group(
                tagged.blank[tagged.slots_of(own)].iter().copied().map(Template::slot).collect(),
            ),
        });
    }
    Ok(Template::Group(parts))
}

fn eat_separator(scanner: &mut Scanner) -> bool {
    scanner.eat(&[",", ";"]) || scanner.raw_rest().starts_with(char::is_whitespace)
}

fn expect(scanner: &mut Scanner, sign: &str) -> Parsed<()> {
    if scanner.eat(&[sign]) { Ok(()) } else { Err(scanner.expected(format!("`{sign}`"))) }
}

fn bytes(text: &[u8], ty: IntType) -> Vec<Template> {
    text.iter().map(|&byte| Template::Scalar(Term::number(byte.into()), ty)).collect()
}

/// The bytes of `"…"` or `b"…"`, if that comes next.
fn string(scanner: &mut Scanner) -> Parsed<Option<Vec<u8>>> {
    let rest = scanner.rest();
    let Some(inside) = rest.strip_prefix("b\"").or(rest.strip_prefix('"')) else { return Ok(None) };
    let mut is_escaped = false;
    let is_closing = |letter| {
        let closes = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    };
    let len = inside.find(is_closing).ok_or_else(say::unclosed_string)?;
    let literal = &rest[..rest.len() - inside.len() + len + 1];
    let text = match syn::parse_str(literal) {
        _ if !literal.contains('\\') => inside[..len].into(),
        Ok(syn::Lit::Str(text)) => text.value().into_bytes(),
        Ok(syn::Lit::ByteStr(text)) => text.value(),
        _ => return Err(say::faulty_escape(literal)),
    };
    scanner.skip(literal.len());
    Ok(Some(text))
}

/// `[a, b, …]`, or a byte string.
fn list(scanner: &mut Scanner, item: &Layout) -> Parsed<Vec<Template>> {
    if let Layout::Int(ty) = item
        && let Some(text) = string(scanner)?
    {
        return Ok(bytes(&text, *ty));
    }
    if !scanner.eat(&["[", "&["]) {
        let problem = scanner.expected(say::a_list());
        let lost_quotes = scanner.rest().starts_with('b');
        return Err(if lost_quotes { problem.advise(say::quote_the_string()) } else { problem });
    }
    let mut items = Vec::new();
    while !scanner.eat(&["]"]) {
        items.push(value(scanner, item)?);
        if scanner.rest().starts_with(';') && items.len() == 1 {
            return Err(say::repeat_or_two_items());
        }
        if !eat_separator(scanner) && !scanner.rest().starts_with(']') {
            return Err(scanner.expected(Text::names(&[",", "]"], say::or())));
        }
    }
    Ok(items)
}

fn tuple(scanner: &mut Scanner, types: &[Layout]) -> Parsed<Template> {
    expect(scanner, "(")?;
    let mut members = Vec::new();
    for ty in types {
        members.push(value(scanner, ty)?);
        if !eat_separator(scanner) && members.len() < types.len() {
            return Err(scanner.expected("`,`"));
        }
    }
    expect(scanner, ")").map(|()| Template::Group(members))
}

fn option(scanner: &mut Scanner, optional: &Optional) -> Parsed<Template> {
    let missing = scanner.expected(Text::names(&["None", "Some(…)"], say::or()));
    match path(scanner).to_lowercase().as_str() {
        "none" if optional.is_packed() => Ok(Template::slot(optional.none[0])),
        "none" => Ok(Template::Group(optional.none.iter().copied().map(Template::slot).collect())),
        "some" => {
            expect(scanner, "(")?;
            let payload = value(scanner, &optional.payload)?;
            expect(scanner, ")")?;
            Ok(if optional.is_packed() { payload } else { Template::Group(vec![Template::slot(1), payload]) })
        }
        _ => Err(missing),
    }
}

/// The last word of a path such as `Mark::X`.
fn path(scanner: &mut Scanner) -> String {
    let mut word = scanner.word();
    while scanner.eat(&["::"]) {
        word = scanner.word();
    }
    word
}

/// One of `names`, of which the first has the code `first`. A path before it, and its case, do not matter.
fn named(scanner: &mut Scanner, names: &[String], first: i64) -> Parsed<Template> {
    let before = scanner.clone();
    let word = path(scanner);
    let found = names
        .iter()
        .position(|name| *name == word)
        .or_else(|| names.iter().position(|name| name.to_lowercase() == word.to_lowercase()));
    let at = found.ok_or_else(|| before.expected(Text::names(names, say::or())))?;
    Ok(Template::slot(first + at as i64))
}

/// For a nested array, ` (3 lists of 3)`.
fn shape(ty: &Layout) -> Text {
    let (lengths, _) = ty.shape();
    let nested = lengths.iter().rev().map(Text::of).reduce(|inner, count| say::lists_of(count, inner));
    nested
        .filter(|_| lengths.len() > 1)
        .map_or_else(Text::default, |nested| Text::of(" (").then(nested).then(")"))
}

/// The name in `name=` or `name:`.
fn label(scanner: &mut Scanner) -> Option<String> {
    let mut ahead = scanner.clone();
    let name = ahead.word();
    if name.is_empty() || ahead.rest().starts_with("::") || !ahead.eat(&["=", ":"]) {
        return None;
    }
    *scanner = ahead;
    Some(name)
}

/// Reads each entry up to the `closing` bracket, or to the end, with `read`, which is given its label.
pub(super) fn entries(
    scanner: &mut Scanner,
    closing: Option<&str>,
    mut read: impl FnMut(&mut Scanner, Option<String>) -> Parsed<()>,
) -> Parsed<()> {
    let is_closed =
        |scanner: &Scanner| closing.map_or(scanner.is_done(), |closing| scanner.rest().starts_with(closing));
    while !is_closed(scanner) {
        let label = label(scanner);
        read(scanner, label)?;
        if !eat_separator(scanner) && !is_closed(scanner) || scanner.is_done() && closing.is_some() {
            let signs: Vec<&str> = [","].into_iter().chain(closing).collect();
            let problem = scanner.expected(Text::names(&signs, say::or()));
            return Err(if scanner.is_at_operator() { problem.advise(say::value_forms()) } else { problem });
        }
    }
    scanner.skip(closing.map_or(0, str::len));
    Ok(())
}

/// The values of `fields`, given in order or by name.
pub(super) fn members(
    scanner: &mut Scanner,
    fields: &[Field],
    closing: Option<&str>,
) -> Parsed<Vec<Template>> {
    let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
    let form = || say::position_form(say::values(fields.len()), Text::names(&names, say::and()));
    let mut values = vec![None; fields.len()];
    let mut next = 0;
    entries(scanner, closing, |scanner, label| {
        // In `S=22` the letter is the task's name for the heap, not a field's.
        if let Some(name) = label.filter(|name| name.chars().count() > 1 || names.contains(&name.as_str())) {
            let found = names.iter().position(|known| *known == name);
            next =
                found.ok_or_else(|| say::no_field(&name).advise(say::suggestion(&name, &names, &form())))?;
        }
        let field = fields.get(next).ok_or_else(|| say::too_many_values().advise(form()))?;
        let value = value(scanner, &field.layout);
        let value = value.map_err(|problem| say::for_field(&field.name, shape(&field.layout), problem))?;
        if values[next].replace(value).is_some() {
            return Err(say::given_twice(&field.name));
        }
        next += 1;
        Ok(())
    })?;
    let given = values.into_iter().zip(&names);
    given.map(|(value, name)| value.ok_or_else(|| say::has_no_value(name).advise(form()))).collect()
}
