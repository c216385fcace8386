//! Refuses input that is deep enough to overflow the stack of a recursive parser. It runs before syn.

use crate::diagnostic::Diagnostic;
use crate::lists::List;
use crate::tokens::{is_punct, trees};
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

const MAX_NESTING: usize = 128;
const MAX_CHAIN: usize = 1024;
/// For chains inside chains, whose lengths add up in the syntax tree.
const MAX_HEIGHT: usize = 2 * MAX_CHAIN;

/// Binary operators from the loosest to the tightest, then `as` and whatever follows an operand.
const LEVELS: [&[&str]; 12] = [
    &["else"],
    &["||"],
    &["&&"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
    &["as"],
    &[".", "?", "["],
];

pub(super) fn check(tokens: TokenStream) -> Result<(), Diagnostic> {
    height(tokens, 0).map(drop)
}

/// What is open in the expression being scanned.
#[derive(Default)]
struct Open {
    /// Prefix operators on the current operand.
    prefixes: usize,
    /// Assignments, closures, `return` and the like, which take in all the rest.
    greedy: usize,
    /// `if`, `match` and loops that have not reached their block.
    heads: usize,
    /// `<` that may have opened generic arguments.
    angles: usize,
    in_closure_head: bool,
    after_operand: bool,
    chains: [usize; LEVELS.len()],
    longest: [usize; LEVELS.len()],
    /// The sum of `longest`.
    tallest_chains: usize,
    tallest_group: usize,
}

impl Open {
    fn nesting(&self) -> usize {
        self.prefixes + self.greedy + self.heads + self.angles
    }

    fn height(&self) -> usize {
        self.tallest_chains + self.tallest_group
    }

    fn link(&mut self, operator: &str) {
        let Some(level) = LEVELS.position(|level| level.contains(&operator)) else { return };
        self.chains[level] += 1;
        self.chains[level + 1..].fill(0);
        if self.chains[level] > self.longest[level] {
            self.longest[level] += 1;
            self.tallest_chains += 1;
        }
        if level + 1 < LEVELS.len() {
            self.prefixes = 0;
        }
    }

    fn word(&mut self, word: &str) {
        match word {
            "if" | "match" | "while" | "for" => (self.heads, self.angles) = (self.heads + 1, 0),
            "return" | "break" | "yield" | "become" | "box" | "let" | "mod" | "use" => self.greedy += 1,
            "else" | "as" => self.link(word),
            "in" | "mut" | "const" | "move" | "dyn" | "impl" | "raw" => {}
            _ => return self.after_operand = true,
        }
        self.after_operand = false;
    }

    fn operator(&mut self, operator: &str) {
        let is_binary = std::mem::replace(&mut self.after_operand, operator == "?");
        match operator {
            "|" if self.in_closure_head => self.in_closure_head = false,
            "," if !self.in_closure_head => *self = Self { angles: self.angles, ..Self::default() },
            ";" | "=>" => *self = Self::default(),
            "|" | "||" if !is_binary => {
                (self.greedy, self.in_closure_head) = (self.greedy + 1, operator == "|")
            }
            "<" | "<<" => {
                self.angles += 1;
                self.link(operator);
            }
            ">" | ">>" => {
                self.angles = self.angles.saturating_sub(operator.len());
                self.link(operator);
            }
            "-" | "!" | "*" | "&" | "&&" if !is_binary => self.prefixes += operator.len(),
            "&&" | "||" | "|" | "^" => {
                self.angles = 0;
                self.link(operator);
            }
            "==" | "!=" | "<=" | ">=" => self.link(operator),
            ".." | "@" | "->" => self.greedy += 1,
            _ if operator.ends_with('=') => self.greedy += 1,
            _ => self.link(operator),
        }
    }
}

/// The operator that `tokens` begin with.
fn operator_at(tokens: &[TokenTree]) -> String {
    const LONG: [&str; 23] = [
        "<<=", ">>=", "..=", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "+=", "-=", "*=", "/=", "%=",
        "^=", "&=", "|=", "=>", "->", "..", "::",
    ];
    let mut text = String::new();
    for token in &tokens[..tokens.len().min(3)] {
        let TokenTree::Punct(punct) = token else { break };
        text.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    text.truncate(LONG.find(|long| text.starts_with(*long)).map_or(1, |long| long.len()));
    text
}

/// A bound on the height of the syntax tree of `tokens`, which stand `outer` levels deep.
fn height(tokens: TokenStream, outer: usize) -> Result<usize, Diagnostic> {
    let tokens = trees(tokens);
    let mut open = Open::default();
    let mut tallest = 0;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        at += 1;
        match token {
            TokenTree::Literal(_) => open.after_operand = true,
            TokenTree::Ident(word) => open.word(&word.to_string()),
            TokenTree::Punct(_) => {
                let operator = operator_at(&tokens[at - 1..]);
                at += operator.len() - 1;
                open.operator(&operator);
            }
            TokenTree::Group(group) => {
                let is_block = group.delimiter() == Delimiter::Brace;
                let is_method_call = at >= 3 && is_punct(&tokens[at - 3], '.');
                if is_block {
                    open.heads = open.heads.saturating_sub(1);
                } else if open.after_operand
                    && !(is_method_call && group.delimiter() == Delimiter::Parenthesis)
                {
                    open.link("[");
                }
                let inside = outer + open.nesting() + 1;
                check_nesting(inside, group.span_open())?;
                open.tallest_group = open.tallest_group.max(height(group.stream(), inside)?);
                open.after_operand = true;
                tallest = tallest.max(open.height());
                let next_is_new =
                    matches!(tokens.get(at), Some(TokenTree::Ident(next)) if next != "else" && next != "as");
                if is_block && open.heads == 0 && next_is_new {
                    open = Open::default();
                }
            }
        }
        check_nesting(outer + open.nesting(), token.span())?;
        tallest = tallest.max(open.height());
        if tallest > MAX_HEIGHT || open.chains.any(|&chain| chain > MAX_CHAIN) {
            let message = format!(
                "this chain of operators or method calls is longer than the limit of {MAX_CHAIN}; \
                 put the values in a list and use `contains`, `any` or `sum`, or split it into helpers"
            );
            return Err(Diagnostic { location: token.span().into(), message });
        }
    }
    Ok(tallest)
}

fn check_nesting(nesting: usize, span: Span) -> Result<(), Diagnostic> {
    if nesting <= MAX_NESTING {
        return Ok(());
    }
    let message = format!(
        "brackets and prefix operators are nested deeper than the limit of {MAX_NESTING}; name the inner parts with `let` or helpers"
    );
    Err(Diagnostic { location: span.into(), message })
}
