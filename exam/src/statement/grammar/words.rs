//! A word of the grammar: a stem, and the endings that it may take.

const NOMINAL: &[&str] = &[
    "", "а", "я", "у", "ю", "е", "и", "ы", "о", "ь", "й", "ой", "ей", "ом", "ем", "ам", "ям", "ах", "ях",
    "ов", "ев", "ами", "ями", "ью", "ый", "ий", "ая", "яя", "ое", "ее", "ые", "ие", "ого", "его", "ому",
    "ему", "ым", "им", "ых", "их", "ую", "юю", "ыми", "ими", "м", "х", "ми",
];
/// Infinitives and finite forms. Participles are left out: «удвоить, добавив один» is not two moves.
const VERBAL: [&str; 8] = ["ть", "ет", "ит", "ют", "ят", "л", "ла", "ло"];
/// What may stand between a verb's stem and that ending.
const THEMES: [&str; 6] = ["", "и", "а", "я", "ива", "ыва"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Endings {
    None,
    Nominal,
    Verbal,
    Any,
}

#[derive(Debug, Clone, Copy)]
pub struct Word {
    pub stem: &'static str,
    endings: Endings,
}

impl Word {
    pub fn exact(stem: &'static str) -> Self {
        Self { stem, endings: Endings::None }
    }

    pub fn read(written: &'static str) -> Self {
        let endings = match written.chars().last() {
            Some('~') => Endings::Nominal,
            Some('^') => Endings::Verbal,
            Some('*') => Endings::Any,
            _ => Endings::None,
        };
        Self { stem: written.trim_end_matches(['~', '^', '*']), endings }
    }

    pub fn matches(&self, word: &str) -> bool {
        // Most words differ in their first letter, which in Cyrillic the second byte tells.
        if let ([_, own, ..], [_, other, ..]) = (self.stem.as_bytes(), word.as_bytes())
            && own != other
        {
            return false;
        }
        word.strip_prefix(self.stem).is_some_and(|ending| match self.endings {
            Endings::None => ending.is_empty(),
            Endings::Nominal => NOMINAL.contains(&ending),
            Endings::Verbal => {
                let ending = ending.trim_end_matches("ся").trim_end_matches("сь");
                THEMES
                    .iter()
                    .filter_map(|theme| ending.strip_prefix(theme))
                    .any(|rest| VERBAL.contains(&rest))
            }
            Endings::Any => true,
        })
    }
}

/// Whether `word` is `stem` in some case.
pub fn is_declined(word: &str, stem: &str) -> bool {
    word.strip_prefix(stem).is_some_and(|ending| NOMINAL.contains(&ending))
}
