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
pub struct Phrase(&'static str);

impl Phrase {
    pub const FURNITURE: Self = Self("furniture");
    pub const SITE_LINE: Self = Self("site_line");
    pub const AFTER_YEAR: Self = Self("after_year");
    pub const CREDIT_WORD: Self = Self("credit_word");
    pub const CREDIT_FILLER: Self = Self("credit_filler");
    pub const HEAP: Self = Self("heap");
    pub const INTRODUCTION: Self = Self("introduction");
    pub const AFTER_THE_MOVE: Self = Self("after_the_move");
    pub const EXAMPLE_MARK: Self = Self("example_mark");
    pub const EXAMPLE_GOES_ON: Self = Self("example_goes_on");
    pub const EXAMPLE_WORD: Self = Self("example_word");
    pub const FILLER: Self = Self("filler");
    pub const QUESTION_WORD: Self = Self("question_word");
    pub const SOUGHT_WORD: Self = Self("sought_word");
    pub const KNOWN_WORD: Self = Self("known_word");
    pub const WIN_WORD: Self = Self("win_word");
    pub const RULE_WORD: Self = Self("rule_word");
    pub const BINDING_WORD: Self = Self("binding_word");
    pub const PLAY_WORD: Self = Self("play_word");
    pub const GAME_WORD: Self = Self("game_word");
    pub const FOR_ALL_TASKS: Self = Self("for_all_tasks");
    pub const SOLUTION: Self = Self("solution");
    pub const KEY: Self = Self("key");
    pub const ADVICE_MARK: Self = Self("advice_mark");
    pub const ADVICE_WORD: Self = Self("advice_word");
    pub const RISING_ORDER: Self = Self("rising_order");
    pub const FALLING_ORDER: Self = Self("falling_order");
    pub const WRITE_UP_MARK: Self = Self("write_up_mark");
    pub const WRITE_UP_WORD: Self = Self("write_up_word");

    /// How many tokens its longest match at the start of `tokens` takes.
    pub fn length(self, tokens: &[Token]) -> Option<usize> {
        let mut patience = 10_000;
        Matcher::new(&RULES, tokens, &mut patience)
            .rule(RULES.names[self.0], 0)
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
