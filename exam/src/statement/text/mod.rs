//! From pasted text to sentences of tokens.

mod characters;
mod furniture;
mod names;
mod numerals;
mod scan;
mod sentences;
mod slips;

pub use names::is_stone;
pub use sentences::{Label, Piece, Sentence};
pub use slips::respellings;

use std::ops::Range;

/// What stands between a token and the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    /// A new line, which may stand for a comma or for nothing.
    Line,
    /// A comma, colon, dash or bracket.
    Pause,
    /// A semicolon, or the marker of an item in a list.
    Break,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Sign,
    Number(i64),
    Ordinal(i64),
    /// A decimal fraction.
    Ratio {
        times: i64,
        over: i64,
    },
    /// An unknown, as a Latin capital.
    Letter(char),
    /// A player, by their place among the names.
    Player(usize),
    /// What the heaps are made of.
    Thing,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    /// In lower case, with «е» for «ё» and with Cyrillic letters for Latin ones that look the same.
    pub word: String,
    pub gap: Gap,
    /// Where it is in the cleaned text.
    pub span: Range<usize>,
    pub is_capitalised: bool,
    pub stray: Option<Stray>,
    /// The «а» of an «а)» that stands before it.
    pub marker: Option<char>,
    /// The words that it may be a misprint of, where that is being tried.
    pub respellings: Vec<String>,
}

/// A number on a line of its own, which may be a page's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    Alone,
    ByHeader,
}

impl Token {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    /// Whether it is a word that no sentence of the grammar has.
    pub fn is_strange(&self) -> bool {
        self.kind == Kind::Word && !super::grammar::knows(&self.word)
    }

    pub fn is_name(&self) -> bool {
        self.is_capitalised && self.is_strange()
    }

    pub fn is_initial(&self) -> bool {
        self.is_capitalised && self.word.chars().count() == 1 && self.word != "s"
    }

    pub fn is_latin(&self) -> bool {
        self.word.is_ascii() && !self.is(&["s", "<", ">", "<=", ">=", "="])
    }

    pub fn is_player(&self) -> bool {
        matches!(self.kind, Kind::Player(_))
    }

    pub fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

pub struct Document {
    pub pieces: Vec<Piece>,
    /// The headers, credits and the like that were taken out.
    pub furniture: Vec<String>,
}

impl Document {
    pub fn read(pasted: &str) -> Self {
        let text = characters::cleaned(pasted);
        let all = scan::tokens(&text);
        let body = furniture::removed(&all);
        let is_gone =
            |token: &Token| body.binary_search_by_key(&token.span.start, |kept| kept.span.start).is_err();
        let gone = all.chunk_by(|token, next| is_gone(token) == is_gone(next)).filter(|run| is_gone(&run[0]));
        let furniture = gone
            .filter(|run| run.iter().any(|token| token.kind == Kind::Word))
            .map(|run| sentences::on_one_line(&text[run[0].span.start..run[run.len() - 1].span.end]))
            .collect();

        let mut pieces = sentences::split(&text, scan::mend_words(body));
        let mut sentences: Vec<&mut Sentence> = pieces
            .iter_mut()
            .filter_map(|piece| if let Piece::Line(sentence) = piece { Some(sentence) } else { None })
            .collect();
        sentences.iter_mut().for_each(|sentence| numerals::mark(&mut sentence.tokens));
        names::mark(&mut sentences);
        Self { pieces, furniture }
    }
}
