//! The grammar of exam tasks. It turns the tokens of a sentence into a small tree of tags and values, which
//! `facts` then reads. A word that no rule takes in makes the whole sentence fail: nothing is skipped.

mod matcher;
mod notation;
mod tags;
mod words;

pub use tags::Tag;
pub use words::is_declined;

use super::text::Token;
use matcher::Matcher;
use notation::{Pattern, Rules};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;
use words::Word;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    Rules::read(&[
        include_str!("words.grammar"),
        include_str!("conditions.grammar"),
        include_str!("setting.grammar"),
        include_str!("moves.grammar"),
        include_str!("rounding.grammar"),
        include_str!("limits.grammar"),
        include_str!("endings.grammar"),
        include_str!("starts.grammar"),
        include_str!("examples.grammar"),
        include_str!("questions.grammar"),
        include_str!("claims.grammar"),
        include_str!("forms.grammar"),
        include_str!("furniture.grammar"),
    ])
});

/// The words that sentences are made of, by stem.
static VOCABULARY: LazyLock<HashMap<&str, Vec<Word>>> = LazyLock::new(|| {
    let mut vocabulary: HashMap<_, Vec<_>> = HashMap::new();
    let mut is_seen = vec![false; RULES.patterns.len()];
    let mut waiting = vec![&RULES.patterns[RULES.names["sentence"].0]];
    while let Some(pattern) = waiting.pop() {
        match pattern {
            Pattern::Words(words) => {
                words.iter().for_each(|word| vocabulary.entry(word.stem).or_default().push(*word))
            }
            Pattern::Rule(rule) if !std::mem::replace(&mut is_seen[rule.0], true) => {
                waiting.push(&RULES.patterns[rule.0])
            }
            Pattern::Sequence(parts) | Pattern::Choice(parts) => waiting.extend(parts),
            Pattern::Optional(inner) | Pattern::Repeated(inner) | Pattern::Tagged(_, inner) => {
                waiting.push(inner)
            }
            _ => {}
        }
    }
    vocabulary
});

pub type Meaning = Vec<Node>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Tagged(Tag, Rc<[Node]>),
    Number(i64),
    Letter(char),
    /// A player, by their place among the names.
    Player(usize),
}

/// The rules that are matched on their own, outside a sentence.
#[derive(Debug, Clone, Copy)]
pub enum Phrase {
    Furniture,
    SiteLine,
    AfterYear,
    CreditWord,
    CreditFiller,
    QuestionWord,
    SoughtWord,
    KnownWord,
    WinWord,
    RuleWord,
    Heap,
}

impl Phrase {
    /// How many tokens its longest match at the start of `tokens` takes.
    pub fn length(self, tokens: &[Token]) -> Option<usize> {
        let name = match self {
            Self::Furniture => "furniture",
            Self::SiteLine => "site_line",
            Self::AfterYear => "after_year",
            Self::CreditWord => "credit_word",
            Self::CreditFiller => "credit_filler",
            Self::QuestionWord => "question_word",
            Self::SoughtWord => "sought_word",
            Self::KnownWord => "known_word",
            Self::WinWord => "win_word",
            Self::RuleWord => "rule_word",
            Self::Heap => "heap",
        };
        let mut patience = 10_000;
        Matcher::new(&RULES, tokens, &mut patience)
            .rule(RULES.names[name], 0)
            .iter()
            .map(|found| found.end)
            .max()
    }

    pub fn begins(self, tokens: &[Token]) -> bool {
        self.length(tokens).is_some()
    }

    pub fn occurs_in(self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|at| self.begins(&tokens[at..]))
    }
}

/// All that a sentence could mean.
pub struct Parses {
    pub meanings: Vec<Meaning>,
    /// How many of its tokens made sense.
    pub furthest: usize,
}

/// Takes steps from `patience`, and gives `None` if they run out.
pub fn parse(tokens: &[Token], patience: &mut usize) -> Option<Parses> {
    let mut matcher = Matcher::new(&RULES, tokens, patience);
    let matches = matcher.rule(RULES.names["sentence"], 0);
    let whole = matches.iter().filter(|found| found.end == tokens.len());
    let parses =
        Parses { meanings: whole.map(|found| found.meaning.clone()).collect(), furthest: matcher.furthest };
    (*patience > 0).then_some(parses)
}

/// Whether some sentence could hold this word, which is in lower case.
pub fn knows(word: &str) -> bool {
    let mut stems = word.char_indices().take(24).map(|(at, letter)| &word[..at + letter.len_utf8()]);
    stems.any(|stem| VOCABULARY.get(stem).is_some_and(|words| words.iter().any(|known| known.matches(word))))
}
