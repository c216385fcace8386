//! Positions and the values of params. The declared type decides how each value is read.

use super::Scanner;
use foregone_engine::layout::{Field, Layout};
use foregone_rules::diagnostic::{counted, listed, suggest};
use foregone_rules::game::Constant;
use std::fmt;

/// A number, or `factor * unknown + constant`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub unknown: Option<char>,
    pub factor: i64,
    pub constant: i64,
}

/// The value of a param, which may hold unknowns.
#[derive(Debug, Clone)]
pub enum Template {
    Scalar(Term),
    List(Vec<Template>),
}

impl Term {
    pub fn number(constant: i64) -> Self {
        Self { unknown: None, factor: 0, constant }
    }

    pub fn bare(unknown: char) -> Self {
        Self { unknown: Some(unknown), factor: 1, constant: 0 }
    }

    /// Its value, where `value_of` gives that of an unknown.
    pub fn value(&self, value_of: impl Fn(char) -> i64) -> i128 {
        i128::from(self.factor) * i128::from(self.unknown.map_or(0, value_of)) + i128::from(self.constant)
    }

    /// `7`, `-1`, `S`, `2*S`, `2S`, `S*2` or `S+1`.
    pub fn read(scanner: &mut Scanner) -> Result<Self, String> {
        let missing = |scanner: &Scanner| scanner.expected("a number, or one letter for an unknown");
        let times = |scanner: &mut Scanner| {
            let mut after = scanner.raw_rest().chars();
            let is_letter_x = after.next().is_some_and(|letter| "xх".contains(letter))
                && after.next().is_some_and(char::is_alphanumeric);
            scanner.eat(if is_letter_x { &["x", "х"] } else { &["*"] })
        };
        let mut term = match scanner.integer(false)? {
            Some(factor) if times(scanner) || scanner.raw_rest().starts_with(char::is_alphabetic) => {
                Self { factor, ..Self::bare(scanner.unknown().ok_or_else(|| missing(scanner))?) }
            }
            Some(constant) => return Ok(Self::number(constant)),
            None => Self::bare(scanner.unknown().ok_or_else(|| missing(scanner))?),
        };
        if term.factor == 1 && scanner.eat(&["*"]) {
            term.factor = scanner.number(false)?.ok_or_else(|| scanner.expected("a number"))?;
        }
        term.constant = if scanner.rest().starts_with(['+', '-']) {
            scanner.integer(false)?.ok_or_else(|| scanner.expected("a number"))?
        } else {
            0
        };
        Ok(term)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(unknown) = self.unknown else { return self.constant.fmt(f) };
        if self.factor != 1 {
            write!(f, "{} * ", self.factor)?;
        }
        match self.constant {
            0 => write!(f, "{unknown}"),
            constant => {
                write!(f, "{unknown} {} {}", if constant < 0 { '-' } else { '+' }, constant.unsigned_abs())
            }
        }
    }
}

impl From<&Constant> for Template {
    fn from(constant: &Constant) -> Self {
        match constant {
            Constant::Scalar(value) => Self::Scalar(Term::number(*value)),
            Constant::List(items) | Constant::Group(items) => {
                Self::List(items.iter().map(Into::into).collect())
            }
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(term) => term.fmt(f),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Template {
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Scalar(term) => vec![*term],
            Self::List(items) => items.iter().flat_map(Self::terms).collect(),
        }
    }

    /// Its value, which must fit `ty`.
    pub fn value(&self, ty: &Layout, value_of: &dyn Fn(char) -> i64) -> Result<Constant, String> {
        match (self, ty) {
            (Self::List(items), Layout::List(item)) => items
                .iter()
                .map(|value| value.value(item, value_of))
                .collect::<Result<_, _>>()
                .map(Constant::List),
            (Self::Scalar(term), Layout::Int(ty)) => {
                let value = term.value(value_of);
                i64::try_from(value)
                    .ok()
                    .filter(|&value| ty.holds(value))
                    .map(Constant::Scalar)
                    .ok_or_else(|| format!("{value} does not fit `{}`", ty.name))
            }
            _ => Ok(Constant::Scalar(self.terms().first().map_or(0, |term| term.constant))),
        }
    }
}

fn eat_separator(scanner: &mut Scanner) -> bool {
    scanner.eat(&[",", ";"]) || scanner.raw_rest().starts_with(' ')
}

/// `[a, b, …]`, or a byte string.
fn list(
    scanner: &mut Scanner,
    holds_integers: bool,
    item: &mut dyn FnMut(&mut Scanner) -> Result<Template, String>,
) -> Result<Vec<Template>, String> {
    if holds_integers && scanner.eat(&["b\"", "\""]) {
        let text =
            scanner.raw_rest().split_once('"').ok_or("a byte string lacks its closing quote")?.0.to_owned();
        scanner.skip(text.trim_start().len() + 1);
        return Ok(text.bytes().map(|byte| Template::Scalar(Term::number(byte.into()))).collect());
    }
    if !scanner.eat(&["[", "&["]) {
        let quoting = if scanner.rest().starts_with('b') {
            "; if the shell took the quotes off b\"…\", put single quotes round it all"
        } else {
            ""
        };
        return Err(scanner.expected("a list such as [1,3]") + quoting);
    }
    let mut items = Vec::new();
    while !scanner.eat(&["]"]) {
        items.push(item(scanner)?);
        if scanner.rest().starts_with(';') && items.len() == 1 {
            return Err("`[a;b]` could be two items or a repeat; write every item out, with commas".into());
        }
        if !eat_separator(scanner) && !scanner.rest().starts_with(']') {
            return Err(scanner.expected("`,` or `]`"));
        }
    }
    Ok(items)
}

/// One of `names`, as its index. A path before it, and its case, do not matter.
fn named(scanner: &mut Scanner, names: &[String], first: i64) -> Result<Template, String> {
    let missing = scanner.expected(&listed(names, "or"));
    let mut word = scanner.word();
    while scanner.eat(&["::"]) {
        word = scanner.word();
    }
    let found = names
        .iter()
        .position(|name| *name == word)
        .or_else(|| names.iter().position(|name| name.to_lowercase() == word.to_lowercase()));
    found.map(|at| Template::Scalar(Term::number(first + at as i64))).ok_or(missing)
}

/// The value of a param of type `ty`.
pub fn param(text: &str, ty: &Layout) -> Result<Template, String> {
    fn value(scanner: &mut Scanner, ty: &Layout) -> Result<Template, String> {
        match ty {
            Layout::List(item) => {
                list(scanner, matches!(**item, Layout::Int(_)), &mut |scanner| value(scanner, item))
                    .map(Template::List)
            }
            Layout::Bool => named(scanner, &["false".into(), "true".into()], 0),
            _ => Term::read(scanner).map(Template::Scalar),
        }
    }
    // The scanner would take the quotes of a bare string for those of the shell.
    let is_string = matches!(ty, Layout::List(_)) && text.trim_start().starts_with('"');
    let mut scanner =
        Scanner::new(&if is_string { format!("b{}", text.trim_start()) } else { text.to_owned() });
    let template = value(&mut scanner, ty)?;
    if scanner.is_done() { Ok(template) } else { Err(scanner.expected("nothing more")) }
}

fn field_value(scanner: &mut Scanner, layout: &Layout) -> Result<Template, String> {
    let (element, len) = match layout {
        Layout::Array(element, len) => (element, *len),
        Layout::Bool => return named(scanner, &["false".into(), "true".into()], 0),
        Layout::Enum(known) => return named(scanner, known.listed(), known.min),
        _ => return Term::read(scanner).map(Template::Scalar),
    };
    let items = list(scanner, element.is_integer(), &mut |scanner| field_value(scanner, element))?;
    if items.len() == len {
        Ok(Template::List(items))
    } else {
        Err(format!("expected {} in the list, not {}", counted(len, "value"), items.len()))
    }
}

/// For a nested array, ` (3 lists of 3)`.
fn shape(dims: &[usize]) -> String {
    let lengths: Vec<String> = dims.iter().map(usize::to_string).collect();
    if dims.len() > 1 { format!(" ({})", lengths.join(" lists of ")) } else { String::new() }
}

/// Opens `(7, S)`, `Heap { stones: 7 }` and, where no array is expected, `[7, S]`. Gives the closing bracket.
fn open(scanner: &mut Scanner, may_be_square: bool) -> Option<&'static str> {
    let mut ahead = scanner.clone();
    ahead.word();
    if ahead.eat(&["{"]) {
        *scanner = ahead;
        return Some("}");
    }
    if scanner.eat(&["("]) { Some(")") } else { (may_be_square && scanner.eat(&["["])).then_some("]") }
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

/// Reads each value of a position with `value`, which is given its label.
fn entries(
    text: &str,
    may_be_square: bool,
    mut value: impl FnMut(&mut Scanner, Option<String>) -> Result<(), String>,
) -> Result<(), String> {
    let scanner = &mut Scanner::new(text);
    let closing = open(scanner, may_be_square);
    let is_closed =
        |scanner: &Scanner| closing.map_or(scanner.is_done(), |closing| scanner.rest() == closing);
    while !is_closed(scanner) {
        let label = label(scanner);
        value(scanner, label)?;
        if !eat_separator(scanner) && !is_closed(scanner) || scanner.is_done() && closing.is_some() {
            let wanted = closing.map_or("`,`".into(), |closing| format!("`,` or `{closing}`"));
            let forms =
                if scanner.is_at_operator() { "; a value is written like 7, S, 2*S or S+1" } else { "" };
            return Err(scanner.expected(&wanted) + forms);
        }
    }
    Ok(())
}

/// How many heaps a position in shorthand has.
pub fn count_values(text: &str) -> Result<usize, String> {
    let mut count = 0;
    entries(text, true, |scanner, _| Term::read(scanner).map(|_| count += 1))?;
    Ok(count)
}

/// The slots of a position of `fields`, given in order or by name.
pub fn position(text: &str, fields: &[Field]) -> Result<Vec<Term>, String> {
    let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
    let form = format!("a position here has {}: {}", counted(fields.len(), "value"), listed(&names, "and"));
    let (mut values, mut next) = (vec![None; fields.len()], 0);
    entries(text, !matches!(fields[0].layout, Layout::Array(..)), |scanner, label| {
        // In `S=22` the letter is the task's name for the heap, not a field's.
        if let Some(name) = label.filter(|name| name.chars().count() > 1 || names.contains(&name.as_str())) {
            next = names
                .iter()
                .position(|known| *known == name)
                .ok_or_else(|| format!("there is no field `{name}`; {}", suggest(&name, &names, &form)))?;
        }
        let field = fields.get(next).ok_or_else(|| format!("too many values; {form}"))?;
        let value = field_value(scanner, &field.layout).map_err(|problem| {
            format!("for `{}`{}, {problem}", field.name, shape(&field.layout.shape().0))
        })?;
        if values[next].replace(value).is_some() {
            return Err(format!("`{}` is given twice", field.name));
        }
        next += 1;
        Ok(())
    })?;
    match values.iter().position(Option::is_none) {
        Some(missing) => Err(format!("`{}` has no value; {form}", names[missing])),
        None => Ok(values.iter().flatten().flat_map(Template::terms).collect()),
    }
}
