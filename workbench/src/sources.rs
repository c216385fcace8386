//! The texts that tokens come from, and errors shown in them.

use crate::error::{Error, Result, refusal, usage};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use foregone_rules::diagnostic::{Diagnostic, Location};
use proc_macro2::{Span, TokenStream};
use std::io::Read;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_ERRORS: usize = 20;

struct Source {
    /// What `Span::file` gives for its tokens.
    id: String,
    name: String,
    text: String,
    is_flag: bool,
}

#[derive(Default)]
pub struct Sources(Vec<Source>);

/// The text of a file, as UTF-8 or as Windows saves "Unicode". Other bytes are harmless in comments.
pub fn read_file(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    if let Err(error) =
        std::fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
    {
        return usage(format!("cannot read {}: {error}", path.display()));
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return refusal(format!(
            "{} is larger than the limit of 4 MiB; put the #[game] struct in a file of its own",
            path.display()
        ));
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // A first line such as `#!/usr/bin/env rust-script` is not made of tokens.
    Ok(if text.starts_with("#!/") { format!("//{}", &text[2..]) } else { text })
}

impl Sources {
    /// Splits `text` into tokens, and keeps it for errors to quote.
    pub fn tokens(&mut self, name: &str, text: &str, is_flag: bool) -> Result<TokenStream> {
        let tokens = text.parse::<TokenStream>();
        let span = tokens.as_ref().map_or_else(
            |error| Some(error.span()),
            |tokens| tokens.clone().into_iter().next().map(|first| first.span()),
        );
        self.0.push(Source {
            id: span.map(|span| span.file()).unwrap_or_default(),
            name: name.into(),
            text: text.into(),
            is_flag,
        });
        tokens.map_err(|error| {
            let message =
                "this is not Rust; look for a bracket or a quote without its partner, or a typographic sign"
                    .into();
            self.render(&[Diagnostic { location: error.span().into(), message }])
        })
    }

    fn source(&self, span: Span) -> Option<&Source> {
        self.0.iter().find(|source| source.id == span.file())
    }

    /// The text at `location`, on one line.
    pub fn quote(&self, location: Location) -> String {
        let range = location.first.byte_range().start..location.last.byte_range().end;
        let text = self.source(location.first).and_then(|source| source.text.get(range)).unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn render(&self, errors: &[Diagnostic]) -> Error {
        let groups = errors.iter().take(MAX_ERRORS).map(|error| {
            let (problem, mend) = split_advice(&error.message);
            let (first, last) = (error.location.first.byte_range(), error.location.last.byte_range());
            // "Unexpected end of input" has no token, and is about the text that was read last.
            let found = self
                .source(error.location.first)
                .map(|source| (source, first.start..last.end.max(first.end)));
            let snippet = found
                .or(self.0.last().map(|source| (source, source.text.len()..source.text.len())))
                .map(|(source, range)| {
                    Snippet::source(&source.text)
                        .path(&source.name)
                        .annotation(AnnotationKind::Primary.span(range))
                });
            let group = Group::with_title(Level::ERROR.primary_title(problem)).elements(snippet);
            Renderer::styled().render(&[group.elements(mend.map(|mend| Level::HELP.message(mend)))])
        });
        let more = errors
            .len()
            .checked_sub(MAX_ERRORS)
            .filter(|&more| more > 0)
            .map(|more| format!("and {more} more"));
        let is_usage = errors.iter().all(|error| {
            self.source(error.location.first).or(self.0.last()).is_some_and(|source| source.is_flag)
        });
        Error::Rendered { text: groups.chain(more).collect::<Vec<_>>().join("\n\n"), is_usage }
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
