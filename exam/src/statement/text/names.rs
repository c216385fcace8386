//! What this text calls its players, and what its heaps are made of.

use super::{Gap, Kind, Sentence, Token};
use crate::statement::grammar::{self, Phrase, is_declined};
use std::rc::Rc;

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

    /// From a name as it stands before its verb.
    fn from_name(name: &str) -> Self {
        let endings = ["ая", "яя", "ый", "ой", "а", "я", "й", "ь"];
        let mut noun =
            Self::from_stem(endings.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name));
        noun.stems.extend(name.strip_suffix("ий").map(String::from));
        noun.stems.extend((name == "лев").then(|| "льв".into()));
        noun
    }

    fn matches(&self, word: &str) -> bool {
        self.stems.iter().any(|stem| is_declined(word, stem))
    }
}

/// The words of each player's name, in lower case.
type Pair = [Vec<String>; 2];

/// Marks the players and the things. Each game of a text has its own, from where its players are introduced.
pub fn mark(sentences: &mut [&mut Sentence]) {
    let is_repeated = |word: &str| {
        let noun = Noun::from_name(word);
        let tokens = sentences.iter().flat_map(|sentence| sentence.tokens.iter().skip(1));
        tokens.filter(|token| token.is_capitalised && noun.matches(&token.word)).count() > 1
    };
    let introduce =
        |(at, sentence): (usize, &&mut Sentence)| Some((at, introduced(&sentence.tokens, &is_repeated)?));
    let mut games: Vec<(usize, Pair)> = sentences.iter().enumerate().filter_map(introduce).collect();
    if games.is_empty() {
        games.push((0, ["петя", "ваня"].map(|name| vec![name.into()])));
    }
    for (number, (introduction, pair)) in games.iter().enumerate() {
        let from = if number == 0 { 0 } else { *introduction };
        let to = games.get(number + 1).map_or(sentences.len(), |next| next.0);
        mark_players(&mut sentences[from..to], pair);
        mark_things(&mut sentences[from..to], introduction - from);
    }
}

fn mark_players(sentences: &mut [&mut Sentence], pair: &Pair) {
    let nouns =
        pair.each_ref().map(|words| words.iter().map(|word| Noun::from_name(word)).collect::<Vec<_>>());
    let mut is_named = false;
    for sentence in sentences.iter_mut() {
        for token in &mut sentence.tokens {
            // A form that both names have, as «Александра» may be, is left unknown.
            let fits = nouns.each_ref().map(|nouns| nouns.iter().any(|noun| noun.matches(&token.word)));
            if fits[0] != fits[1] && (token.is_capitalised || !grammar::knows(&token.word)) {
                token.kind = Kind::Player(usize::from(fits[1]));
                is_named = true;
            }
        }
        sentence.tokens.dedup_by(|next, last| {
            let Kind::Player(player) = last.kind else { return false };
            next.kind == last.kind && next.gap <= Gap::Line && !nouns[player][0].matches(&next.word)
        });
    }
    let written =
        pair.each_ref().map(|words| words.iter().map(|word| capitalised(word)).collect::<Vec<_>>().join(" "));
    let names = Rc::new(if is_named { written } else { ["Первый", "Второй"].map(String::from) });
    sentences.iter_mut().for_each(|sentence| sentence.names = names.clone());
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// The names in «Два игрока, Паша и Дядя Фёдор, играют…».
fn introduced(tokens: &[Token], is_repeated: &dyn Fn(&str) -> bool) -> Option<Pair> {
    // Within a sentence, a capital tells «Люба» from «любой».
    let is_name = |token: &Token| {
        token.is_capitalised
            && token.word.chars().count() > 1
            && (token.span != tokens[0].span || !grammar::knows(&token.word))
    };
    if !Phrase::INTRODUCTION.occurs_in(tokens) {
        return None;
    }
    let joint = 1 + tokens
        .windows(3)
        .position(|words| is_name(&words[0]) && words[1].is(&["и"]) && is_name(&words[2]))?;
    // A neighbour with a capital is part of the name if the text goes on using it.
    let is_part =
        |pair: &&[Token]| pair[1].gap <= Gap::Line && is_name(&pair[0]) && is_repeated(&pair[0].word);
    let before = tokens[..joint].windows(2).rev().take(2).take_while(is_part).count();
    let after = tokens[joint + 2..]
        .iter()
        .take(2)
        .take_while(|token| token.gap <= Gap::Line && is_name(token))
        .count();
    let words = |name: &[Token]| name.iter().map(|token| token.word.clone()).collect();
    Some([words(&tokens[joint - 1 - before..joint]), words(&tokens[joint + 1..joint + 2 + after])])
}

/// Marks stones, and the one other thing that the text plays with. A second kind of thing stays unknown.
fn mark_things(sentences: &mut [&mut Sentence], from: usize) {
    let mut named = sentences[from..].iter().map(|sentence| &sentence.tokens);
    let other = named.find_map(|tokens| (0..tokens.len()).find_map(|at| first_thing(&tokens[at..])));
    for token in sentences
        .iter_mut()
        .flat_map(|sentence| &mut sentence.tokens)
        .filter(|token| token.kind == Kind::Word)
    {
        if is_stone(&token.word) || other.iter().flatten().any(|noun| noun.matches(&token.word)) {
            token.kind = Kind::Thing;
        }
    }
}

pub fn is_stone(word: &str) -> bool {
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
    (Phrase::HEAP.begins(tokens) && !is_stone(word)).then(|| Some(Noun::from_stem(stem)))
}
