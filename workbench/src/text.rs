//! Words in Russian and English. The sentences themselves are in the [`catalogue`](crate::catalogue).

use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// A language that results and errors can be shown in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Ru,
    En,
}

impl Language {
    /// The language for a locale such as `ru-RU`.
    pub fn of_locale(locale: &str) -> Self {
        let language = locale.split(['-', '_', '.', '@']).next().unwrap_or(locale);
        if language.eq_ignore_ascii_case("ru") { Self::Ru } else { Self::En }
    }
}

/// One thing said in both languages, so that only whoever shows it has to choose.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Text {
    pub en: String,
    pub ru: String,
}

/// What can stand in a sentence: a [`Text`], or a figure or a name, which is the same in both languages.
pub trait Phrase {
    /// Its words in `language`.
    fn said(&self, language: Language) -> String;
}

impl<T: Display> Phrase for T {
    fn said(&self, _: Language) -> String {
        self.to_string()
    }
}

impl Phrase for Text {
    fn said(&self, language: Language) -> String {
        self.get(language).into()
    }
}

impl Phrase for &Text {
    fn said(&self, language: Language) -> String {
        self.get(language).into()
    }
}

impl Text {
    /// What `say` gives for each language.
    pub fn by(say: impl Fn(Language) -> String) -> Self {
        Self { en: say(Language::En), ru: say(Language::Ru) }
    }

    /// A figure or a name as a text.
    pub fn of(phrase: impl Phrase) -> Self {
        Self::by(|language| phrase.said(language))
    }

    /// Its words in `language`.
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Ru => &self.ru,
        }
    }

    /// This, and right after it `next`.
    pub fn then(self, next: impl Phrase) -> Self {
        Self::by(|language| self.said(language) + &next.said(language))
    }

    /// The same, as a sentence begins.
    pub fn capitalised(&self) -> Self {
        Self::by(|language| {
            let mut letters = self.get(language).chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    /// This problem, and how to mend it.
    pub fn advise(self, advice: impl Phrase) -> Self {
        self.then("; ").then(advice)
    }

    /// The `items`, with `separator` between them.
    pub fn join(items: &[impl Phrase], separator: &str) -> Self {
        Self::by(|language| items.iter().map(|item| item.said(language)).collect::<Vec<_>>().join(separator))
    }

    /// "a, b or c", with `conjunction` in place of "or".
    pub fn list(items: &[impl Phrase], conjunction: Self) -> Self {
        match items {
            [before @ .., last] if !before.is_empty() => Self::join(before, ", ")
                .then(" ")
                .then(conjunction)
                .then(" ")
                .then(Self::by(|language| last.said(language))),
            _ => Self::join(items, ""),
        }
    }

    /// The same for names, each in backquotes.
    pub fn names(names: &[impl AsRef<str>], conjunction: Self) -> Self {
        let quoted: Vec<String> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
        Self::list(&quoted, conjunction)
    }

    /// "3 values", from the forms of the noun that go with 1 and 2 in English, and with 1, 2 and 5 in Russian.
    pub fn counted(count: u64, english: [&str; 2], russian: [&str; 3]) -> Self {
        let form = match count % 10 {
            _ if (11..=14).contains(&(count % 100)) => 2,
            1 => 0,
            2..=4 => 1,
            _ => 2,
        };
        Self {
            en: format!("{count} {}", english[usize::from(count != 1)]),
            ru: format!("{count} {}", russian[form]),
        }
    }
}

/// Declares entries of the catalogue: `name(argument, …) { "English", "Russian" }`, each a function.
///
/// The two are format strings, so rustc checks that every placeholder is an argument and every argument is used.
#[macro_export]
macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) { $english:literal, $russian:literal $(,)? })*) => {$(
        $(#[$doc])*
        #[doc = ""]
        #[doc = concat!("```text\n", $english, "\n```")]
        #[allow(clippy::useless_format)]
        pub fn $name($($argument: impl $crate::text::Phrase),*) -> $crate::text::Text {
            $crate::text::Text::by(|language| {
                $(let $argument = $argument.said(language);)*
                match language {
                    $crate::text::Language::En => format!($english),
                    $crate::text::Language::Ru => format!($russian),
                }
            })
        }
    )*};
}

pub use messages;

#[cfg(test)]
mod tests {
    use crate::catalogue as say;

    #[test]
    fn only_the_language_of_a_locale_counts() {
        use super::Language::{self, En, Ru};
        let locales = ["ru", "ru-RU", "RU_ua.KOI8-U", "ru.UTF-8", "rue_SK", "rup-MK", "tt_RU", ""];
        assert_eq!(locales.map(Language::of_locale), [Ru, Ru, Ru, Ru, En, En, En, En]);
    }

    #[test]
    fn russian_nouns_agree_with_their_numbers() {
        assert_eq!(
            [1, 2, 5, 11, 12, 21, 104, 111].map(|count| say::plies(count).ru),
            [
                "1 полуход",
                "2 полухода",
                "5 полуходов",
                "11 полуходов",
                "12 полуходов",
                "21 полуход",
                "104 полухода",
                "111 полуходов"
            ]
        );
    }
}
