//! Forgives one slip of the keys in the long words that every task has.

use super::{Kind, Token};
use crate::statement::grammar;

/// No word that could change a rule is within one letter of these.
const STEMS: [&str; 22] = [
    "возрастани",
    "выигрышн",
    "выиграть",
    "выигрыва",
    "выполняют",
    "гарантир",
    "заверша",
    "количеств",
    "максимальн",
    "минимальн",
    "наибольш",
    "наименьш",
    "независим",
    "неограниченн",
    "одновременно",
    "победител",
    "позволяющ",
    "противник",
    "следующ",
    "становится",
    "стратеги",
    "суммарн",
];

pub fn mend(token: &mut Token) {
    if token.kind != Kind::Word || grammar::knows(&token.word) {
        return;
    }
    let splits = || token.word.char_indices().map(|(at, _)| at).chain([token.word.len()]);
    let respelled = |stem: &str| {
        let near = splits().filter(|at| at.abs_diff(stem.len()) <= 'я'.len_utf8());
        near.map(|at| token.word.split_at(at))
            .filter(|(head, _)| strsim::osa_distance(head, stem) == 1)
            .map(|(_, ending)| format!("{stem}{ending}"))
            .find(|word| grammar::knows(word))
    };
    if let Some(word) = STEMS.into_iter().find_map(respelled) {
        token.word = word;
    }
}
