//! What this text calls its players, and what its heaps are made of.

use super::{Gap, Kind, Sentence, Token};
use crate::statement::grammar::{self, Phrase, is_declined};
use std::rc::Rc;

const STONES: [&str; 2] = ["камн", "камен"];
/// Within so many words, a game names what it is played with.
const MAX_SCENE: usize = 200;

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

    /// From a common noun in any case.
    fn from_word(word: &str) -> Self {
        let endings = ["ами", "ов", "ев", "ей", "ах", "а", "я", "у", "е", "ы", "и", "ь"];
        Self::from_stem(endings.iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word))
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
    let pairs = sentences
        .iter()
        .enumerate()
        .filter_map(|(at, sentence)| Some((at, pair(&sentence.tokens, &is_repeated)?)));
    let (mut games, others): (Vec<(usize, Pair)>, Vec<_>) =
        pairs.partition(|(at, _)| Phrase("introduction").occurs_in(&sentences[*at].tokens));
    if games.is_empty() {
        let is_of_players = |(_, pair): &(usize, Pair)| pair.iter().all(|name| is_repeated(&name[0]));
        let usual = (0, ["петя", "ваня"].map(|name| vec![name.into()]));
        games.push(others.into_iter().find(is_of_players).filter(|_| !is_repeated("петя")).unwrap_or(usual));
    }
    for (number, (introduction, pair)) in games.iter().enumerate() {
        let from = if number == 0 { 0 } else { *introduction };
        let to = games.get(number + 1).map_or(sentences.len(), |next| next.0);
        mark_players(&mut sentences[from..to], pair);
        rename_nouns(&mut sentences[*introduction..to]);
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
fn pair(tokens: &[Token], is_repeated: &dyn Fn(&str) -> bool) -> Option<Pair> {
    // Within a sentence, a capital tells «Люба» from «любой».
    let is_name = |token: &Token| {
        token.is_capitalised
            && token.word.chars().count() > 1
            && (token.span != tokens[0].span || !grammar::knows(&token.word))
    };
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

fn tokens_of<'a>(sentences: &'a mut [&mut Sentence]) -> Vec<&'a mut Token> {
    sentences.iter_mut().flat_map(|sentence| &mut sentence.tokens).collect()
}

/// After «Два пирата, Джек и Билл…», a «пират» is an «игрок». Where no heap is named, «в копилке было S» names it.
fn rename_nouns(sentences: &mut [&mut Sentence]) {
    let all: Vec<Token> = sentences.iter().flat_map(|sentence| sentence.tokens.clone()).collect();
    let player = Phrase("other_players").begins(&all).then(|| &all[1]);
    let heap =
        (0..all.len()).find_map(|at| all.get(at + 1).filter(|_| Phrase("other_heap").begins(&all[at..])));
    for (named, stem) in [(player, "игрок"), (heap.filter(|_| !Phrase("heap").occurs_in(&all)), "куч")]
    {
        let Some(noun) = named.map(|named| Noun::from_word(&named.word)) else { continue };
        for token in tokens_of(sentences).into_iter().filter(|token| noun.matches(&token.word)) {
            let ending = token.word.strip_prefix(&noun.stems[0]).unwrap_or_default();
            token.word = format!("{stem}{}", ending.replace('ы', "и").replace('я', "а"));
        }
    }
}

/// Marks stones, and the one other thing that the text plays with: the first that it counts, and names again.
/// A second kind of thing stays unknown.
fn mark_things(sentences: &mut [&mut Sentence], from: usize) {
    let all: Vec<Token> = sentences[from..].iter().flat_map(|sentence| sentence.tokens.clone()).collect();
    let counted = |pair: &[Token]| {
        let counts = matches!(pair[0].kind, Kind::Number(_) | Kind::Letter(_)) || Phrase("heap").begins(pair);
        let is_noun = pair[1].is_strange() && !pair[1].is_capitalised && !pair[1].word.ends_with("ых");
        let noun = (is_noun && counts && pair[1].gap <= Gap::Line).then(|| Noun::from_word(&pair[1].word))?;
        (all.iter().filter(|token| noun.matches(&token.word)).count() > 1).then_some(noun)
    };
    let other = all.windows(2).take_while(|pair| !is_stone(&pair[1].word)).take(MAX_SCENE).find_map(counted);
    for token in tokens_of(sentences).into_iter().filter(|token| token.kind == Kind::Word) {
        if is_stone(&token.word) || other.iter().any(|noun| noun.matches(&token.word)) {
            token.kind = Kind::Thing;
        }
    }
}

pub fn is_stone(word: &str) -> bool {
    STONES.iter().any(|stem| is_declined(word, stem))
}
