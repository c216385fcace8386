//! Reads the files in `rules/`.
//!
//! A rule is `name = pattern`, and goes on over indented lines. No rule may lead back to itself.
//!
//! | Pattern | Matches |
//! |---|---|
//! | `куча`, `"<="` | That word or sign. `куча/груда` is either word. |
//! | `куч~`, `добав^`, `округл*` | The stem with the ending of a noun or adjective; of a verb; with anything. |
//! | `a b`, `a \| b`, `[a]`, `{a}`, `(a)` | In turn; either; at most once; any number of times; a group. |
//! | `,` `_` | No word, at a place with punctuation; with none. |
//! | `;` `!` | No word, at a place with a `;` or a list marker; with neither. |
//! | `NUMBER`, `RATIO`, `ORDINAL`, `LETTER`, `PLAYER` | A token of that class, whose value joins the meaning. |
//! | `THING`, `END` | What the heaps are made of; the end of the sentence. |
//! | `STRANGE`, `NAME` | A word that no sentence has; the same with a capital. |
//! | `INITIAL`, `LATIN` | One capital; anything in ASCII but `S` and the signs that compare. |
//! | `Tag(a)`, `Tag`, `2` | What `a` matches, or nothing. The tag or number joins the meaning. |

use super::tags::Tag;
use super::words::Word;
use super::{Meaning, Node};
use crate::statement::text::{Gap, Kind, Token};
use std::collections::HashMap;

pub enum Pattern {
    Words(Vec<Word>),
    /// One token, and what it adds to the meaning.
    Class(fn(&Token) -> Option<Meaning>),
    /// No token, before one with such a gap, or before the end.
    Place(fn(Option<Gap>) -> bool),
    /// By its place in [`Rules::patterns`].
    Rule(usize),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeated(Box<Pattern>),
    Tagged(Tag, Box<Pattern>),
    Constant(i64),
}

const NOTHING: Pattern = Pattern::Sequence(Vec::new());

pub struct Rules {
    pub patterns: Vec<Pattern>,
    pub names: HashMap<&'static str, usize>,
}

impl Rules {
    /// Panics on a mistake in the files, which are part of the program.
    pub fn read(files: &[&'static str]) -> Self {
        let mut names = HashMap::new();
        let mut bodies: Vec<Vec<&'static str>> = Vec::new();
        for line in files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
            let mut body = line;
            if line.starts_with(char::is_alphabetic) {
                let (name, rest) = line.split_once(" = ").expect("a rule is `name = pattern`");
                assert!(names.insert(name, bodies.len()).is_none(), "`{name}` is defined twice");
                bodies.push(Vec::new());
                body = rest;
            }
            if let Some(pieces) = bodies.last_mut() {
                split(body, pieces);
            }
        }
        let patterns =
            bodies.iter().map(|pieces| Reader { pieces, names: &names }.choice_until(None)).collect();
        Self { patterns, names }
    }
}

/// Cuts a line into words and marks. A tag keeps the bracket that opens its pattern.
fn split(mut line: &'static str, pieces: &mut Vec<&'static str>) {
    loop {
        line = line.trim_start();
        let Some(first) = line.chars().next() else { return };
        let length = if first == '"' {
            line[1..].find('"').expect("a sign ends with a quote") + 2
        } else if first.is_alphanumeric() {
            let end = line.find(|c: char| !c.is_alphanumeric() && !"_/~^*".contains(c)).unwrap_or(line.len());
            end + usize::from(first.is_ascii_uppercase() && line[end..].starts_with('('))
        } else {
            first.len_utf8()
        };
        pieces.push(&line[..length]);
        line = &line[length..];
    }
}

struct Reader<'a> {
    pieces: &'a [&'static str],
    names: &'a HashMap<&'static str, usize>,
}

impl Reader<'_> {
    fn choice_until(&mut self, close: Option<&str>) -> Pattern {
        let mut choices = Vec::new();
        let mut sequence = Vec::new();
        loop {
            let piece = self.pieces.split_off_first().copied();
            if piece != close && piece != Some("|") {
                sequence.push(self.pattern(piece.expect("a bracket is left open")));
                continue;
            }
            choices.push(unwrapped(std::mem::take(&mut sequence), Pattern::Sequence));
            if piece == close {
                return unwrapped(choices, Pattern::Choice);
            }
        }
    }

    fn pattern(&mut self, piece: &'static str) -> Pattern {
        match piece {
            "(" => self.choice_until(Some(")")),
            "[" => Pattern::Choice(vec![self.choice_until(Some("]")), NOTHING]),
            "{" => Pattern::Repeated(Box::new(self.choice_until(Some("}")))),
            "," => Pattern::Place(|gap| gap > Some(Gap::Space)),
            ";" => Pattern::Place(|gap| gap == Some(Gap::Break)),
            "!" => Pattern::Place(|gap| gap != Some(Gap::Break)),
            "_" => Pattern::Place(|gap| matches!(gap, Some(Gap::Space | Gap::Line))),
            "END" => Pattern::Place(|gap| gap.is_none()),
            "NUMBER" => Pattern::Class(|token| token.number().map(|_| values(token))),
            "RATIO" => {
                Pattern::Class(|token| matches!(token.kind, Kind::Ratio { .. }).then(|| values(token)))
            }
            "ORDINAL" => {
                Pattern::Class(|token| matches!(token.kind, Kind::Ordinal(_)).then(|| values(token)))
            }
            "LETTER" => Pattern::Class(|token| matches!(token.kind, Kind::Letter(_)).then(|| values(token))),
            "PLAYER" => Pattern::Class(|token| token.is_player().then(|| values(token))),
            "THING" => Pattern::Class(|token| (token.kind == Kind::Thing).then(Vec::new)),
            "STRANGE" => Pattern::Class(|token| token.is_strange().then(Vec::new)),
            "NAME" => Pattern::Class(|token| token.is_name().then(Vec::new)),
            "INITIAL" => Pattern::Class(|token| token.is_initial().then(Vec::new)),
            "LATIN" => Pattern::Class(|token| token.is_latin().then(Vec::new)),
            _ if piece.starts_with('"') => Pattern::Words(vec![Word::exact(piece.trim_matches('"'))]),
            _ if piece.starts_with(|c: char| c.is_ascii_uppercase()) => self.tagged(piece),
            _ if piece.starts_with(|c: char| c.is_ascii_lowercase()) && !piece.contains('/') => {
                Pattern::Rule(*self.names.get(piece).unwrap_or_else(|| panic!("`{piece}` is not defined")))
            }
            _ if piece.starts_with(char::is_alphabetic) => {
                Pattern::Words(piece.split('/').map(Word::read).collect())
            }
            _ => Pattern::Constant(piece.parse().unwrap_or_else(|_| panic!("`{piece}` is out of place"))),
        }
    }

    fn tagged(&mut self, piece: &str) -> Pattern {
        let name = piece.trim_end_matches('(');
        let tag = Tag::named(name).unwrap_or_else(|| panic!("`{name}` is not a tag"));
        let inner = if name == piece { NOTHING } else { self.choice_until(Some(")")) };
        Pattern::Tagged(tag, Box::new(inner))
    }
}

fn values(token: &Token) -> Meaning {
    match token.kind {
        Kind::Number(number) | Kind::Ordinal(number) => vec![Node::Number(number)],
        Kind::Ratio { times, over } => vec![Node::Number(times), Node::Number(over)],
        Kind::Letter(letter) => vec![Node::Letter(letter)],
        Kind::Player(player) => vec![Node::Player(player)],
        Kind::Word | Kind::Sign | Kind::Thing => Vec::new(),
    }
}

fn unwrapped(mut patterns: Vec<Pattern>, wrap: fn(Vec<Pattern>) -> Pattern) -> Pattern {
    if patterns.len() == 1 { patterns.remove(0) } else { wrap(patterns) }
}
