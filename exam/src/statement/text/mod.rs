//! From pasted text to sentences of tokens.

mod characters;
mod furniture;
mod misprints;
mod names;
mod numerals;
mod scan;
mod sentences;

pub use sentences::{Piece, Sentence};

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
}

/// A number on a line of its own, which may be a page's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    Alone,
    ByHeader,
}

impl Token {
    fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    fn number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

pub struct Document {
    pub pieces: Vec<Piece>,
    /// The two players, in the order in which the text names them.
    pub names: [String; 2],
}

impl Document {
    pub fn read(pasted: &str) -> Self {
        let text = characters::cleaned(pasted);
        let tokens = scan::mend_words(furniture::removed(&scan::tokens(&text)));
        let mut pieces = sentences::split(&text, tokens);
        let mut sentences: Vec<&mut Vec<Token>> = pieces
            .iter_mut()
            .filter_map(
                |piece| if let Piece::Sentence(sentence) = piece { Some(&mut sentence.tokens) } else { None },
            )
            .collect();
        sentences.iter_mut().for_each(|tokens| numerals::mark(tokens));
        let names = names::mark_players(&mut sentences);
        names::mark_things(&mut sentences);
        sentences.iter_mut().flat_map(|tokens| tokens.iter_mut()).for_each(misprints::mend);
        Self { pieces, names }
    }
}
