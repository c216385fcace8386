//! Finds every way in which a rule matches, so that a sentence with two meanings is noticed.

use super::notation::{Pattern, Rules};
use super::{Meaning, Node};
use crate::statement::text::{Kind, Token};

/// No sentence of a real task comes near this many partial matches at once.
const MAX_MATCHES: usize = 400;

/// A match from some token up to `end`.
#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    pub end: usize,
    pub meaning: Meaning,
}

pub struct Matcher<'a> {
    rules: &'a Rules,
    tokens: &'a [Token],
    /// The matches of each rule from each token, as far as they have been sought. A short phrase does without.
    known: Vec<Vec<Option<Vec<Match>>>>,
    /// The steps that are left for the whole text. Once it is 0, matches are missing and must not be trusted.
    patience: &'a mut usize,
    /// How many tokens the longest attempt took in.
    pub furthest: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(rules: &'a Rules, tokens: &'a [Token], patience: &'a mut usize) -> Self {
        Self { rules, tokens, known: Vec::new(), patience, furthest: 0 }
    }

    /// The same, for a rule that leads to others many times over.
    pub fn remembering(self) -> Self {
        Self { known: vec![Vec::new(); self.rules.patterns.len()], ..self }
    }

    pub fn rule(&mut self, rule: usize, at: usize) -> Vec<Match> {
        if let Some(Some(matches)) = self.known.get(rule).and_then(|row| row.get(at)) {
            return matches.clone();
        }
        let matches = self.matches(&self.rules.patterns[rule], at);
        if let Some(row) = self.known.get_mut(rule) {
            row.resize(row.len().max(at + 1), None);
            row[at] = Some(matches.clone());
        }
        matches
    }

    fn matches(&mut self, pattern: &Pattern, at: usize) -> Vec<Match> {
        if *self.patience == 0 {
            return Vec::new();
        }
        *self.patience -= 1;
        let token = self.tokens.get(at);
        let here = || Match { end: at, meaning: Vec::new() };
        match pattern {
            Pattern::Words(words) => {
                let fits = |spelling: &str| words.iter().any(|word| word.matches(spelling));
                let is_there = token.is_some_and(|token| {
                    fits(&token.word)
                        || token.respellings.iter().any(|other| fits(other))
                        || in_words(token).iter().any(|other| fits(other))
                });
                self.step(at, is_there.then(Vec::new))
            }
            Pattern::Class(class) => self.step(at, token.and_then(class)),
            Pattern::Rule(rule) => self.rule(*rule, at),
            Pattern::Sequence(parts) => {
                let Some((first, rest)) = parts.split_first() else { return vec![here()] };
                let mut matches = self.matches(first, at);
                for part in rest {
                    if matches.is_empty() {
                        break;
                    }
                    matches = self.extended(&matches, part);
                }
                matches
            }
            Pattern::Choice(choices) => {
                let mut all = Vec::new();
                for choice in choices {
                    for found in self.matches(choice, at) {
                        self.keep(found, &mut all);
                    }
                }
                all
            }
            Pattern::Repeated(inner) => {
                let mut all = vec![here()];
                let mut done = 0;
                while done < all.len() {
                    let from = all[done].end;
                    for longer in self.extended(&all[done..=done], inner) {
                        if longer.end > from {
                            self.keep(longer, &mut all);
                        }
                    }
                    done += 1;
                }
                all
            }
            Pattern::Tagged(tag, inner) => {
                let wrap = |found: Match| Match {
                    end: found.end,
                    meaning: vec![Node::Tagged(*tag, found.meaning.into())],
                };
                self.matches(inner, at).into_iter().map(wrap).collect()
            }
            Pattern::Constant(number) => vec![Match { end: at, meaning: vec![Node::Number(*number)] }],
            Pattern::Place(fits) => Vec::from_iter(fits(token.map(|token| token.gap)).then(here)),
        }
    }

    fn step(&mut self, at: usize, meaning: Option<Meaning>) -> Vec<Match> {
        let Some(meaning) = meaning else { return Vec::new() };
        self.furthest = self.furthest.max(at + 1);
        vec![Match { end: at + 1, meaning }]
    }

    fn extended(&mut self, matches: &[Match], pattern: &Pattern) -> Vec<Match> {
        let mut all = Vec::new();
        for before in matches {
            for after in self.matches(pattern, before.end) {
                let meaning = [&before.meaning[..], &after.meaning].concat();
                self.keep(Match { end: after.end, meaning }, &mut all);
            }
        }
        all
    }

    fn keep(&mut self, found: Match, all: &mut Vec<Match>) {
        *self.patience = self.patience.saturating_sub(1 + (all.len() + found.meaning.len()) / 8);
        if all.len() == MAX_MATCHES {
            *self.patience = 0;
        } else if !all.contains(&found) {
            all.push(found);
        }
    }
}

/// The words that a small figure may stand for in a set phrase, as in «за 1 ход».
fn in_words(token: &Token) -> &'static [&'static str] {
    match (token.kind, token.word.as_str()) {
        (Kind::Number(_), "1") => &["один", "одну", "одного"],
        (Kind::Number(_), "2") => &["два", "две", "двух"],
        (Kind::Number(_), "3") => &["три", "трех"],
        (Kind::Ordinal(_), "1") => &["первый", "первым"],
        (Kind::Ordinal(_), "2") => &["второй", "вторым"],
        (Kind::Ordinal(_), "3") => &["третий", "третьим"],
        _ => &[],
    }
}
