//! The texts that tokens come from, and the places of mistakes in them.

use crate::catalogue as say;
use crate::error::{Error, Mistake, Result};
use crate::input::plain_signs;
use crate::text::Text;
use foregone_rules::diagnostic::{Diagnostic, Location, closest};
use foregone_rules::syntax;
use proc_macro2::{Span, TokenStream};
use std::sync::Arc;

/// Whose text it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Flag,
    /// The description that shorthand or an octal code stands for, which its user has not seen.
    Emitted,
}

struct Source {
    /// What `Span::file` gives for its tokens.
    id: String,
    name: String,
    text: Arc<str>,
    origin: Origin,
}

/// Every text that has been read, in order.
#[derive(Default)]
pub struct Sources {
    texts: Vec<Source>,
    /// The fields and params that an expression in a flag may name.
    pub names: Vec<String>,
}

impl Sources {
    /// Splits `text` into tokens, and keeps it for errors to quote.
    pub fn tokens(&mut self, name: &str, text: &str, origin: Origin) -> Result<TokenStream> {
        // A first line such as `#!/usr/bin/env rust-script` is not made of tokens.
        let tokens = match text.strip_prefix("#!/") {
            Some(rest) => format!("// {rest}").parse::<TokenStream>(),
            None => text.parse(),
        };
        let span = match &tokens {
            Ok(tokens) => tokens.clone().into_iter().next().map(|first| first.span()),
            Err(error) => Some(error.span()),
        };
        let id = span.map(|span| span.file()).unwrap_or_default();
        self.texts.push(Source { id, name: name.into(), text: text.into(), origin });
        tokens.map_err(|error| {
            let mut mistake = self.mistake(error.span().into());
            // Bytes that could not be decoded are harmless in comments, so they are blamed only here.
            let line = text.get(mistake.bytes.start..).unwrap_or_default().lines().next().unwrap_or_default();
            if text.contains('\0') || line.contains(char::REPLACEMENT_CHARACTER) {
                return Error::Refusal(say::not_text(name));
            }
            mistake.problem = say::not_rust();
            mistake.help = Some(say::look_for_a_bracket());
            Error::Located(vec![mistake])
        })
    }

    /// Reads the expression that is the value of `flag`.
    pub fn expression(&mut self, flag: &str, text: &str) -> Result<syn::Expr> {
        let tokens = self.tokens(flag, plain_signs(text).trim(), Origin::Flag)?;
        syntax::parse_query(tokens).map_err(|error| self.locate(&[error]))
    }

    fn source(&self, span: Span) -> Option<&Source> {
        self.texts.iter().find(|source| source.id == span.file())
    }

    /// The text at `location`, on one line.
    pub fn quote(&self, location: Location) -> String {
        let range = location.first.byte_range().start..location.last.byte_range().end;
        let text = self.source(location.first).and_then(|source| source.text.get(range)).unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A mistake at `location`, as yet without words.
    fn mistake(&self, location: Location) -> Mistake {
        let first = location.first.byte_range();
        let found = self.source(location.first);
        // "Unexpected end of input" has no token, and is about the text that was read last.
        let source = found.or(self.texts.last()).expect("a diagnostic comes from a text");
        let bytes = match found {
            Some(_) => first.start..location.last.byte_range().end.max(first.end),
            None => source.text.len()..source.text.len(),
        };
        Mistake {
            problem: Text::default(),
            help: None,
            origin: source.name.clone(),
            is_in_flag: source.origin == Origin::Flag,
            source: Arc::clone(&source.text),
            bytes,
        }
    }

    /// The error for what the parser, the checker or the solver has found.
    pub fn locate(&self, errors: &[Diagnostic]) -> Error {
        let is_emitted = |error: &&Diagnostic| {
            self.source(error.location.first).is_some_and(|source| source.origin == Origin::Emitted)
        };
        if let Some(error) = errors.iter().find(is_emitted) {
            return Error::Refusal(say::in_the_emitted_rules(&error.message));
        }
        let located = errors.iter().map(|error| {
            let mut mistake = self.mistake(error.location);
            let (problem, help) = split_advice(&error.message);
            mistake.problem = Text::of(problem);
            mistake.help = help.map(Text::of);
            if mistake.is_in_flag {
                self.add_russian(&mut mistake);
            }
            mistake
        });
        Error::Located(located.collect())
    }

    /// The checker speaks only English, so a pupil is told from the place alone what an expression may hold.
    fn add_russian(&self, mistake: &mut Mistake) {
        let word = mistake.source.get(mistake.bytes.clone()).unwrap_or_default();
        let known = Vec::from_iter(self.names.iter().map(String::as_str).chain(crate::estimate::FUNCTIONS));
        let is_unknown = word.starts_with(char::is_alphabetic)
            && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && !known.contains(&word);
        let problem = if is_unknown { say::unknown_name(word) } else { say::faulty_expression() };
        let help = match closest(word, &known).filter(|_| is_unknown) {
            Some(meant) => say::did_you_mean(meant),
            None => say::expression_forms(Text::names(&self.names, say::and())),
        };
        mistake.problem.ru = problem.ru;
        mistake.help.get_or_insert_default().ru = help.ru;
    }
}

/// A message is its problem, then `; ` and how to mend it. One in code, as in `[u8; 3]`, does not count.
fn split_advice(message: &str) -> (&str, Option<&str>) {
    let is_outside_code = |&(at, _): &(usize, &str)| message[..at].matches('`').count().is_multiple_of(2);
    match message.match_indices("; ").find(is_outside_code) {
        Some((at, _)) => (&message[..at], Some(&message[at + 2..])),
        None => (message, None),
    }
}
