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
    /// For a complaint, what could mend it. The words above name no flag, so that any front can show them.
    #[serde(flatten)]
    pub advice: Option<Box<Advice>>,
}

/// What could mend a complaint. Each front says so in terms of its own controls.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Advice {
    pub remedies: Vec<Remedy>,
    /// What the command adds to the complaint.
    #[serde(skip)]
    with_flags: Text,
}

/// An input that the user could change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    /// Which game of a file is meant.
    Game,
    Params,
    Position,
    Starts,
    Range,
    Moves,
    End,
    MaxPositions,
    MaxSteps,
    MaxNodes,
}

/// What can stand in a sentence: a [`Text`], or a figure or a name, which is the same in both languages.
pub trait Phrase {
    /// Its words in `language`.
    fn said(&self, language: Language) -> String;

    /// What a sentence that holds it takes over.
    fn advice(&self) -> Option<&Advice> {
        None
    }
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

    fn advice(&self) -> Option<&Advice> {
        self.advice.as_deref()
    }
}

impl Phrase for &Text {
    fn said(&self, language: Language) -> String {
        self.get(language).into()
    }

    fn advice(&self) -> Option<&Advice> {
        self.advice.as_deref()
    }
}

impl Text {
    pub fn new(en: impl Into<String>, ru: impl Into<String>) -> Self {
        Self { en: en.into(), ru: ru.into(), advice: None }
    }

    /// An entry of the catalogue. `say` gives its words, and then those for the command if it has any.
    #[doc(hidden)]
    pub fn entry(
        say: &dyn Fn(Language) -> Vec<String>,
        remedies: &[Remedy],
        inner: &[Option<&Advice>],
    ) -> Self {
        let mut texts =
            say(Language::En).into_iter().zip(say(Language::Ru)).map(|(en, ru)| Self::new(en, ru));
        let text = texts.next().unwrap_or_default();
        let own = texts.next().map(|with_flags| Advice { remedies: remedies.into(), with_flags });
        inner.iter().copied().chain([own.as_ref()]).fold(text, Self::adding)
    }

    fn adding(mut self, more: Option<&Advice>) -> Self {
        if let Some(more) = more {
            let advice = self.advice.get_or_insert_default();
            advice.remedies.extend(&more.remedies);
            advice.with_flags = std::mem::take(&mut advice.with_flags).then(&more.with_flags);
        }
        self
    }

    /// As the command says it: with the flags that could mend it.
    pub fn with_flags(&self, language: Language) -> String {
        self.said(language) + self.advice.as_ref().map_or("", |advice| advice.with_flags.get(language))
    }

    /// What `say` gives for each language.
    pub fn by(say: impl Fn(Language) -> String) -> Self {
        Self::new(say(Language::En), say(Language::Ru))
    }

    /// A figure or a name as a text.
    pub fn of(phrase: impl Phrase) -> Self {
        Self::by(|language| phrase.said(language)).adding(phrase.advice())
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
            .adding(self.advice())
            .adding(next.advice())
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
        let is_for_the_command = advice.said(Language::En).is_empty();
        self.then(if is_for_the_command { "" } else { "; " }).then(advice)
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
        Self::new(
            format!("{count} {}", english[usize::from(count != 1)]),
            format!("{count} {}", russian[form]),
        )
    }
}

/// At most `most` characters of `text`, and an ellipsis for any more.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// Declares entries of the catalogue: `name(argument, …) { "English", "Russian" }`, each a function.
///
/// A complaint may go on with `=> [Remedy, …] { "English", "Russian" }`: the inputs that could mend it, and what the
/// command adds to say so with its flags.
///
/// All are format strings, so rustc checks that every placeholder is an argument and every argument is used.
#[macro_export]
macro_rules! messages {
    ($(
        $(#[$doc:meta])* $name:ident($($argument:ident),*) { $english:literal, $russian:literal $(,)? }
        $(=> [$($remedy:ident),*] { $english_flags:literal, $russian_flags:literal $(,)? })?
    )*) => {$(
        $(#[$doc])*
        #[doc = ""]
        #[doc = concat!("```text\n", $english, "\n```")]
        #[allow(clippy::useless_format)]
        pub fn $name($($argument: impl $crate::text::Phrase),*) -> $crate::text::Text {
            let say = |language| {
                $(let $argument = $argument.said(language);)*
                match language {
                    $crate::text::Language::En => vec![format!($english) $(, format!($english_flags))?],
                    $crate::text::Language::Ru => vec![format!($russian) $(, format!($russian_flags))?],
                }
            };
            $crate::text::Text::entry(&say, &[$($($crate::text::Remedy::$remedy),*)?], &[$($argument.advice()),*])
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
    fn a_complaint_keeps_its_remedies_inside_another_and_only_the_command_hears_of_flags() {
        let complaint =
            say::for_param("goal", say::param_lacks_default("goal")).advise(say::quote_the_string());
        assert_eq!(complaint.en, "for the param `goal`, the param `goal` has no default");
        assert_eq!(serde_json::json!(complaint)["remedies"], serde_json::json!(["params"]));
        assert!(
            complaint
                .with_flags(super::Language::En)
                .contains("default; give it a value with --set goal=…; if the shell")
        );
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
