//! The language of this run. It is settled before the arguments are parsed, since help and their errors need it.

use foregone_workbench::{Language, Text};
use std::ffi::OsString;
use std::sync::OnceLock;

static CHOSEN: OnceLock<Language> = OnceLock::new();

/// Takes the language from `--lang`, if that is among the `words`.
pub fn choose(words: &[OsString]) {
    let words: Vec<String> = words.iter().map(|word| word.to_string_lossy().to_lowercase()).collect();
    let is_asked = |code: &str| {
        words.contains(&format!("--lang={code}")) || words.windows(2).any(|pair| pair == ["--lang", code])
    };
    if let Some((_, language)) =
        [("ru", Language::Ru), ("en", Language::En)].into_iter().find(|(code, _)| is_asked(code))
    {
        CHOSEN.get_or_init(|| language);
    }
}

/// The language that was asked for, or else that of the locale.
pub fn language() -> Language {
    *CHOSEN.get_or_init(|| Language::of_locale(&sys_locale::get_locale().unwrap_or_default()))
}

/// `text` in that language.
pub fn local(text: Text) -> String {
    text.get(language()).into()
}
