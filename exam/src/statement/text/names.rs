//! What this text calls its players, and what its heaps are made of.

use super::{Kind, Token};
use crate::statement::grammar::{self, Phrase, is_declined};

const STONES: [&str; 2] = ["камн", "камен"];
/// Things that are known without being introduced by «куча …».
const THINGS: [&str; 16] = [
    "конфет",
    "палочк",
    "спичк",
    "фишк",
    "монет",
    "монетк",
    "орех",
    "шарик",
    "шар",
    "камешк",
    "камушк",
    "карандаш",
    "яблок",
    "кубик",
    "предмет",
    "жетон",
];

/// A noun that may be met in any case.
struct Noun {
    stems: Vec<String>,
}

impl Noun {
    /// From any of its forms. A vowel may come and go before the last letter: «Павел, Павла», «спички, спичек».
    fn from_stem(stem: &str) -> Self {
        let mut letters: Vec<char> = stem.chars().collect();
        let mut stems = vec![stem.to_owned()];
        if let [.., _, _, before, last] = letters[..] {
            letters.truncate(letters.len() - if "ео".contains(before) { 2 } else { 1 });
            let head: String = letters.into_iter().collect();
            let endings: &[&str] = if "ео".contains(before) {
                &[""]
            } else if last == 'к' {
                &["е", "о"]
            } else {
                &[]
            };
            stems.extend(endings.iter().map(|vowel| format!("{head}{vowel}{last}")));
        }
        Self { stems }
    }

    fn matches(&self, word: &str) -> bool {
        self.stems.iter().any(|stem| is_declined(word, stem))
    }
}

/// Marks the players' names, and gives them as they are first written.
pub fn mark_players(sentences: &mut [&mut Vec<Token>]) -> [String; 2] {
    let names =
        sentences.iter().find_map(|tokens| introduced(tokens)).unwrap_or(["петя", "ваня"].map(String::from));
    let nouns =
        names.each_ref().map(|name| Noun::from_stem(name.strip_suffix(['а', 'я', 'й', 'ь']).unwrap_or(name)));
    for token in sentences.iter_mut().flat_map(|tokens| tokens.iter_mut()) {
        // A form that both names have, as «Александра» may be, is left unknown.
        let fits = nouns.each_ref().map(|noun| noun.matches(&token.word));
        if fits[0] != fits[1] && (token.is_capitalised || !grammar::knows(&token.word)) {
            token.kind = Kind::Player(usize::from(fits[1]));
        }
    }
    names.map(|name| name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect())
}

/// The names in «Два игрока, Паша и Витя, играют…».
fn introduced(tokens: &[Token]) -> Option<[String; 2]> {
    // Within a sentence, a capital tells «Люба» from «любой».
    let is_name = |token: &Token| {
        token.is_capitalised
            && token.word.chars().count() > 1
            && (token.span != tokens[0].span || !grammar::knows(&token.word))
    };
    let is_about_play =
        tokens.iter().any(|token| token.word.contains("игр") || token.word.contains("очеред"));
    let pair =
        tokens.windows(3).find(|words| is_name(&words[0]) && words[1].is(&["и"]) && is_name(&words[2]))?;
    is_about_play.then(|| [pair[0].word.clone(), pair[2].word.clone()])
}

/// Marks stones, and the one other thing that the text plays with. A second kind of thing stays unknown.
pub fn mark_things(sentences: &mut [&mut Vec<Token>]) {
    let other =
        sentences.iter().find_map(|tokens| (0..tokens.len()).find_map(|at| first_thing(&tokens[at..])));
    for token in
        sentences.iter_mut().flat_map(|tokens| tokens.iter_mut()).filter(|token| token.kind == Kind::Word)
    {
        if is_stone(&token.word) || other.iter().flatten().any(|noun| noun.matches(&token.word)) {
            token.kind = Kind::Thing;
        }
    }
}

fn is_stone(word: &str) -> bool {
    STONES.iter().any(|stem| is_declined(word, stem))
}

/// The thing that `tokens` begin by naming, if they do. Stones need no noun.
fn first_thing(tokens: &[Token]) -> Option<Option<Noun>> {
    if is_stone(&tokens[0].word) {
        return Some(None);
    }
    if let Some(noun) = THINGS.into_iter().map(Noun::from_stem).find(|noun| noun.matches(&tokens[0].word)) {
        return Some(Some(noun));
    }
    let word = &tokens.get(1).filter(|next| next.kind == Kind::Word && !grammar::knows(&next.word))?.word;
    let stem = ["ов", "ев", "ей"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    (Phrase::Heap.begins(tokens) && !is_stone(word)).then(|| Some(Noun::from_stem(stem)))
}
