//! Numbers in words, in any case.

use super::{Gap, Kind, Token};
use crate::statement::grammar::is_declined;

/// Forms that are listed whole, since they change their stems.
const IRREGULAR: [(i64, &str); 17] = [
    (0, "ноль нуль нуля нулю ноля нолю"),
    (1, "один одна одно одну одного одной одному одним одном"),
    (2, "два две двух двум двумя"),
    (3, "три трех трем тремя"),
    (4, "четыре четырех четырем четырьмя"),
    (8, "восемь восьми восемью"),
    (40, "сорок сорока"),
    (50, "пятьдесят пятидесяти"),
    (60, "шестьдесят шестидесяти"),
    (70, "семьдесят семидесяти"),
    (80, "восемьдесят восьмидесяти"),
    (90, "девяносто девяноста"),
    (100, "сто ста"),
    (200, "двести двухсот"),
    (300, "триста трехсот"),
    (400, "четыреста четырехсот"),
    (500, "пятьсот пятисот"),
];
/// Stems that make a number with -ь, -и or -ью, and an ordinal with the ending of an adjective.
const REGULAR: [(i64, &str); 16] = [
    (5, "пят"),
    (6, "шест"),
    (7, "сем"),
    (9, "девят"),
    (10, "десят"),
    (11, "одиннадцат"),
    (12, "двенадцат"),
    (13, "тринадцат"),
    (14, "четырнадцат"),
    (15, "пятнадцат"),
    (16, "шестнадцат"),
    (17, "семнадцат"),
    (18, "восемнадцат"),
    (19, "девятнадцат"),
    (20, "двадцат"),
    (30, "тридцат"),
];
const SCALES: [(i64, &str); 2] = [(1000, "тысяч"), (1_000_000, "миллион")];
const ORDINALS: [(i64, &str); 6] =
    [(1, "перв"), (2, "втор"), (3, "треть"), (4, "четверт"), (7, "седьм"), (8, "восьм")];

pub fn mark(tokens: &mut Vec<Token>) {
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word) {
        token.kind = numeral(&token.word).unwrap_or(Kind::Word);
    }
    // «сто двадцать пять» is one number, and so is «пять тысяч».
    tokens.dedup_by(|next, last| {
        let scale = SCALES.iter().find(|(_, stem)| is_declined(&next.word, stem));
        if let (Some((scale, _)), Some(count @ ..1000)) = (scale, last.number()) {
            last.kind = Kind::Number(count * scale);
            return true;
        }
        let Some(high) = last.number() else { return false };
        let Some(low) = next.number() else { return false };
        let fits =
            high >= 100 && high % 100 == 0 && low < 100 || high % 100 >= 20 && high % 10 == 0 && low < 10;
        let is_one_number = fits && next.gap <= Gap::Line && !last.word.is_ascii() && !next.word.is_ascii();
        if is_one_number {
            last.kind = Kind::Number(high + low);
        }
        is_one_number
    });
}

pub fn numeral(word: &str) -> Option<Kind> {
    let is_cardinal =
        |stem: &str| word.strip_prefix(stem).is_some_and(|ending| ["ь", "и", "ью"].contains(&ending));
    let irregular = IRREGULAR.iter().find(|(_, forms)| forms.split(' ').any(|form| form == word));
    let cardinal = irregular.or_else(|| REGULAR.iter().find(|(_, stem)| is_cardinal(stem)));
    let ordinal = || ORDINALS.iter().chain(&REGULAR).find(|(_, stem)| is_declined(word, stem));
    match word {
        "полтора" => Some(Kind::Ratio { times: 3, over: 2 }),
        "третий" => Some(Kind::Ordinal(3)),
        "треть" | "четверть" | "четверти" => None,
        _ => cardinal.map(|(number, _)| Kind::Number(*number)).or_else(|| Some(Kind::Ordinal(ordinal()?.0))),
    }
}
