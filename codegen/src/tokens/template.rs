//! `code!`, which is written as `quote!` is, and costs far less to compile.
//!
//! `quote!` expands to a call for every token, and every user builds this crate. Here a template stays one string,
//! and only its holes become code.

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};
use std::fmt::Debug;

/// These tokens, with each `#name` replaced by that variable, which is a [`Fragment`].
///
/// `#(… #list …),*` is repeated for each item of the lists in it. Any separator may stand before the star, or none.
macro_rules! code {
    ($($token:tt)*) => { code_at!(proc_macro2::Span::call_site()=> $($token)*) };
}

/// The same, with the template's own tokens at a span.
macro_rules! code_at {
    ($span:expr=> $($token:tt)*) => {{
        let template = &mut $crate::tokens::template::Template::new(stringify!($($token)*));
        holes!(template $($token)*);
        template.filled($span)
    }};
}

/// Gives `$template` each variable that follows a `#`, by looking at every token beside the one before it.
macro_rules! holes {
    ($template:ident $($token:tt)*) => { pairs!($template (_ $($token)*) ($($token)* _)) };
}

macro_rules! pairs {
    ($template:ident ($($before:tt)*) ($($token:tt)*)) => { $(hole!($template $before $token);)* };
}

macro_rules! hole {
    ($template:ident # $name:ident) => { $template.push(&$name) };
    ($template:ident $before:tt ($($token:tt)*)) => { holes!($template $($token)*) };
    ($template:ident $before:tt [$($token:tt)*]) => { holes!($template $($token)*) };
    ($template:ident $before:tt {$($token:tt)*}) => { holes!($template $($token)*) };
    ($template:ident $before:tt $token:tt) => {};
}

/// What can fill a hole. Integers have no suffix, and a list outside a repetition is all its items.
pub trait Fragment {
    /// Appends it, or what it gives in this `turn` of a repetition. False if it is a list that has run out.
    fn write(&self, turn: Option<usize>, output: &mut TokenStream) -> bool;
}

/// `fragment` by itself.
pub fn tokens(fragment: &dyn Fragment) -> TokenStream {
    let mut output = TokenStream::new();
    fragment.write(None, &mut output);
    output
}

/// The tokens of `text`, which has no holes.
pub fn parsed(text: &str) -> TokenStream {
    Template::new(text).filled(Span::call_site())
}

/// What `value` derives for `Debug`, which for numbers, variants and lists of those is Rust.
pub fn debugged(value: &dyn Debug) -> TokenStream {
    parsed(&format!("{value:?}"))
}

macro_rules! fragments {
    ($($ty:ty),* => |$value:ident| $tokens:expr) => {$(
        impl Fragment for $ty {
            fn write(&self, _: Option<usize>, output: &mut TokenStream) -> bool {
                let $value = self;
                $tokens.to_tokens(output);
                true
            }
        }
    )*};
}

fragments!(TokenStream, TokenTree, Group, Ident, Literal, bool, f64, str, String => |value| value);
fragments!(syn::Attribute, syn::Expr, syn::Lifetime, syn::Path, syn::Type, syn::Visibility => |value| value);
fragments!(u8, u16, u32, u64, usize, i64 => |value| Literal::i128_unsuffixed(*value as i128));

impl<T: Fragment + ?Sized> Fragment for &T {
    fn write(&self, turn: Option<usize>, output: &mut TokenStream) -> bool {
        (**self).write(turn, output)
    }
}

impl<T: Fragment> Fragment for Option<T> {
    fn write(&self, turn: Option<usize>, output: &mut TokenStream) -> bool {
        if let Some(fragment) = self { fragment.write(turn, output) } else { true }
    }
}

impl<T: Fragment> Fragment for [T] {
    fn write(&self, turn: Option<usize>, output: &mut TokenStream) -> bool {
        let Some(turn) = turn else {
            for item in self {
                item.write(None, output);
            }
            return true;
        };
        turn < self.len() && self[turn].write(None, output)
    }
}

impl<T: Fragment> Fragment for Vec<T> {
    fn write(&self, turn: Option<usize>, output: &mut TokenStream) -> bool {
        self.as_slice().write(turn, output)
    }
}

/// The text of a `code!`, with what fills its holes in their order.
pub struct Template<'a> {
    text: &'a str,
    fragments: Vec<&'a dyn Fragment>,
    /// How many bytes and holes have been read.
    at: usize,
    hole: usize,
    /// Whether a list has run out in this turn of a repetition.
    has_run_out: bool,
}

impl<'a> Template<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, fragments: Vec::new(), at: 0, hole: 0, has_run_out: false }
    }

    pub fn push(&mut self, fragment: &'a dyn Fragment) {
        self.fragments.push(fragment);
    }

    pub fn filled(&mut self, span: Span) -> TokenStream {
        self.group(span, None)
    }

    /// The tokens up to the closing bracket or the end.
    fn group(&mut self, span: Span, turn: Option<usize>) -> TokenStream {
        let mut output = TokenStream::new();
        while self.token(span, turn, &mut output) {}
        output
    }

    /// Appends the next token. False at the end of a group.
    fn token(&mut self, span: Span, turn: Option<usize>, output: &mut TokenStream) -> bool {
        let start = self.at;
        self.at += 1;
        let mut token: TokenTree = match self.text.as_bytes().split_at(start).1 {
            [] | [b')' | b']' | b'}', ..] => return false,
            [b' ' | b'\n', ..] => return true,
            [b'#', after @ ..] if matches!(after.trim_ascii_start(), [b'(' | b'a'..=b'z' | b'_', ..]) => {
                self.at = self.text.len() - after.trim_ascii_start().len();
                self.fill(span, turn, output);
                return true;
            }
            [b'(', ..] => Group::new(Delimiter::Parenthesis, self.group(span, turn)).into(),
            [b'[', ..] => Group::new(Delimiter::Bracket, self.group(span, turn)).into(),
            [b'{', ..] => Group::new(Delimiter::Brace, self.group(span, turn)).into(),
            [b'"', ..] => self.string(start, 1),
            [b'r', b'"', ..] => self.string(start, 2),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => {
                Literal::i128_unsuffixed(self.word(start).parse().expect("a plain number")).into()
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ident::new(self.word(start), span).into(),
            [sign, after @ ..] => {
                let is_joined = match (sign, after) {
                    (b':' | b'.' | b'&' | b'|', [next, ..]) if sign == next => true,
                    (b'\'', _) | (b'-' | b'=', [b'>', ..]) | (_, [b'=', ..]) => true,
                    _ => false,
                };
                Punct::new(*sign as char, if is_joined { Spacing::Joint } else { Spacing::Alone }).into()
            }
        };
        token.set_span(span);
        output.append(token);
        true
    }

    /// Appends what the name or the repetition after a `#` stands for.
    fn fill(&mut self, span: Span, turn: Option<usize>, output: &mut TokenStream) {
        if self.word(self.at).is_empty() {
            return self.repeat(span, output);
        }
        self.has_run_out |= !self.fragments[self.hole].write(turn, output);
        self.hole += 1;
    }

    /// The text from `start` to the end of the letters and digits here.
    fn word(&mut self, start: usize) -> &'a str {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len()
            && matches!(bytes[self.at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
        {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    /// A string without escapes, whose text begins after `opening` bytes. Doc comments are such strings.
    fn string(&mut self, start: usize, opening: usize) -> TokenTree {
        self.at = start + opening;
        while self.text.as_bytes()[self.at] != b'"' {
            self.at += 1;
        }
        self.at += 1;
        Literal::string(&self.text[start + opening..self.at - 1]).into()
    }

    /// Appends the turns of the repetition whose parenthesis is next.
    fn repeat(&mut self, span: Span, output: &mut TokenStream) {
        let start = (self.at + 1, self.hole);
        for turn in 0.. {
            (self.at, self.hole) = start;
            let item = self.group(span, Some(turn));
            let mut separator = TokenStream::new();
            while self.text.as_bytes()[self.at] != b'*' {
                self.token(span, None, &mut separator);
            }
            self.at += 1;
            if std::mem::take(&mut self.has_run_out) {
                return;
            }
            if turn > 0 {
                output.extend(separator);
            }
            output.extend(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use quote::{format_ident, quote};

    macro_rules! assert_same {
        ($($token:tt)*) => {
            let written = |tokens| prettyplease::unparse(&syn::parse2(tokens).expect("the tokens are a file"));
            assert_eq!(written(code!($($token)*)), written(quote!($($token)*)))
        };
    }

    #[test]
    fn a_template_gives_what_quote_gives() {
        let name = format_ident!("take");
        let names = vec![format_ident!("a"), format_ident!("b")];
        let texts = vec!["{", "\""];
        let empty: Vec<bool> = Vec::new();
        let absent: Option<bool> = None;
        assert_same! {
            /// Its doc, with `(` in it.
            #[inline(always)]
            fn #name<'a>(#(#names: &'a [Option<Vec<i64>>]),*) -> bool {
                #(let #names = (#name, #texts).0;)*
                'block: for _ in 0..=9 { x += ::core::f(")" #(, #empty)* #absent)[..2]; }
                match x { y @ 1.. if #(!#names)&&* || y <= -3 => |&z| z != 0 }
            }
        }
    }
}
