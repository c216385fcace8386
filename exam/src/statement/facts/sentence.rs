//! Finds the one thing that a sentence can mean, where the page may have broken its lines and put its number in it.

use super::{Asked, Claim, Fact, Rule, of_meaning};
use crate::statement::grammar;
use crate::statement::text::{Gap, Stray, Token};

/// A longer sentence is not read.
const MAX_TOKENS: usize = 400;
/// The most numbers in one sentence that are tried both as a page's and as the task's.
const MAX_STRAYS: usize = 3;

/// Why a sentence gave no facts.
#[derive(Debug, Clone, PartialEq)]
pub enum Unread {
    /// It made sense up to this token.
    At(usize),
    Senseless,
    Ambiguous,
    TooLong,
}

/// Reads `tokens` as they are, taking steps from `patience`.
pub fn as_written(tokens: &[Token], patience: &mut usize) -> Result<Vec<Fact>, Unread> {
    if tokens.len() > MAX_TOKENS || tokens.iter().filter(|token| token.stray.is_some()).count() > MAX_STRAYS {
        return Err(Unread::TooLong);
    }
    // The likelier view is tried first: no comma is lost, and a number by a header is the page's.
    let has_lines = tokens.iter().skip(1).any(|token| token.gap == Gap::Line);
    let has_header = tokens.iter().any(|token| token.stray == Some(Stray::ByHeader));
    let mut failure = Unread::Senseless;
    for trusts_headers in [true, false].into_iter().filter(|&trusts| trusts || has_header) {
        for lost in [Lost::Nowhere, Lost::AtLines, Lost::Anywhere] {
            if lost == Lost::AtLines && !has_lines {
                continue;
            }
            match (View { tokens, lost, trusts_headers }).facts(patience) {
                Err(unread @ (Unread::At(_) | Unread::Senseless)) if trusts_headers => failure = unread,
                Err(Unread::At(_) | Unread::Senseless) => {}
                settled => return settled,
            }
        }
    }
    Err(failure)
}

/// Where commas may have been lost.
#[derive(Clone, Copy, PartialEq)]
enum Lost {
    Nowhere,
    AtLines,
    Anywhere,
}

/// The facts that matter, and without their foes. It does not matter which of two claims that are sure anyway has «при любой игре Пети».
fn gist(facts: &[Fact]) -> Vec<Fact> {
    let without_foe = |fact: &Fact| match fact {
        Fact::Asked(Asked::Claim(claim)) => Fact::Asked(Asked::Claim(Claim { foe: None, ..*claim })),
        other => other.clone(),
    };
    let mut gist: Vec<Fact> =
        facts.iter().filter(|fact| **fact != Fact::Rule(Rule::Players)).map(without_foe).collect();
    gist.dedup();
    gist
}

/// «14 один камень» is rather a page's number in the text than a list that has lost its comma.
fn are_unlike_numbers(first: &Token, second: &Token) -> bool {
    first.number().and(second.number()).is_some() && first.word.is_ascii() != second.word.is_ascii()
}

struct View<'a> {
    tokens: &'a [Token],
    lost: Lost,
    trusts_headers: bool,
}

impl View<'_> {
    fn facts(&self, patience: &mut usize) -> Result<Vec<Fact>, Unread> {
        let mut readings: Vec<Vec<Fact>> = Vec::new();
        let mut failure = Unread::Senseless;
        for places in self.selections() {
            let mut from = 0;
            let token_at = |&at: &usize| {
                // Punctuation before a number that is left out stays.
                let gaps =
                    self.tokens[std::mem::replace(&mut from, at + 1)..=at].iter().map(|token| token.gap);
                let gap = match (gaps.max().unwrap_or(Gap::Space), self.lost) {
                    (Gap::Line, Lost::Nowhere) => Gap::Space,
                    (Gap::Space, Lost::Anywhere)
                        if at == 0 || !are_unlike_numbers(&self.tokens[at - 1], &self.tokens[at]) =>
                    {
                        Gap::Line
                    }
                    (gap, _) => gap,
                };
                Token { gap, ..self.tokens[at].clone() }
            };
            let tokens: Vec<Token> = places.iter().map(token_at).collect();
            let parses = grammar::parse(&tokens, patience).ok_or(Unread::TooLong)?;
            failure = places.get(parses.furthest).map_or(Unread::Senseless, |&at| Unread::At(at));
            for facts in parses.meanings.iter().filter_map(|meaning| of_meaning(meaning)) {
                if !readings.iter().any(|known| gist(known) == gist(&facts)) {
                    readings.push(facts);
                }
            }
        }
        if readings.len() > 1 {
            return Err(Unread::Ambiguous);
        }
        readings.pop().ok_or(failure)
    }

    /// The places of the tokens, with and without each number that may be a page's.
    fn selections(&self) -> Vec<Vec<usize>> {
        let mut selections = vec![Vec::new()];
        for (at, token) in self.tokens.iter().enumerate() {
            let without = match token.stray {
                Some(Stray::ByHeader) if self.trusts_headers => continue,
                Some(_) => selections.clone(),
                None => Vec::new(),
            };
            selections.iter_mut().for_each(|places| places.push(at));
            selections.extend(without);
        }
        selections
    }
}
