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
        include_str!("rules/words.grammar"),
        include_str!("rules/conditions.grammar"),
        include_str!("rules/setting.grammar"),
        include_str!("rules/moves.grammar"),
        include_str!("rules/limits.grammar"),
        include_str!("rules/endings.grammar"),
        include_str!("rules/starts.grammar"),
        include_str!("rules/examples.grammar"),
        include_str!("rules/questions.grammar"),
        include_str!("rules/claims.grammar"),
        include_str!("rules/forms.grammar"),
        include_str!("rules/furniture.grammar"),
        include_str!("rules/asides.grammar"),
    ])
});

/// The words that sentences are made of, by stem.
static VOCABULARY: LazyLock<HashMap<&str, Vec<Word>>> = LazyLock::new(|| {
    let mut vocabulary: HashMap<_, Vec<_>> = HashMap::new();
    let mut is_seen = vec![false; RULES.patterns.len()];
    let mut waiting = vec![&RULES.patterns[RULES.names["sentence"]]];
    while let Some(pattern) = waiting.pop() {
        match pattern {
            Pattern::Words(words) => {
                words.iter().for_each(|word| vocabulary.entry(word.stem).or_default().push(*word))
            }
            Pattern::Rule(rule) if !std::mem::replace(&mut is_seen[*rule], true) => {
                waiting.push(&RULES.patterns[*rule])
            }
            Pattern::Sequence(parts) | Pattern::Choice(parts) => waiting.extend(parts),
            Pattern::Repeated(inner) | Pattern::Tagged(_, inner) => waiting.push(inner),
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

/// A rule that is matched on its own, outside a sentence, by its name.
#[derive(Debug, Clone, Copy)]
pub struct Phrase(pub &'static str);

impl Phrase {
    /// How many tokens its longest match at the start of `tokens` takes.
    pub fn length(self, tokens: &[Token]) -> Option<usize> {
        let mut patience = 100_000;
        Matcher::new(&RULES, tokens, &mut patience)
            .rule(RULES.names[self.0], 0)
            .iter()
            .map(|found| found.end)
            .max()
    }

    pub fn begins(self, tokens: &[Token]) -> bool {
        self.length(tokens).is_some()
    }

    pub fn is_all(self, tokens: &[Token]) -> bool {
        self.length(tokens) == Some(tokens.len())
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
    let mut matcher = Matcher::new(&RULES, tokens, patience).remembering();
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
