//! Russian and English.

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// Russian
    Ru,
    /// English
    En,
}

impl Language {
    /// The language asked for, or else that of the locale.
    pub fn or_locale(asked: Option<Self>) -> Self {
        asked.unwrap_or_else(|| {
            let is_russian =
                sys_locale::get_locale().is_some_and(|locale| locale.to_lowercase().starts_with("ru"));
            if is_russian { Self::Ru } else { Self::En }
        })
    }

    pub fn pick<T>(self, english: T, russian: T) -> T {
        if self == Self::En { english } else { russian }
    }

    /// The first player, or the second.
    pub fn player(self, is_first: bool) -> &'static str {
        if is_first { self.pick("Petya", "Петя") } else { self.pick("Vanya", "Ваня") }
    }

    /// "a, b or c".
    pub fn alternatives(self, items: &[String]) -> String {
        match items {
            [before @ .., last] if !before.is_empty() => {
                format!("{} {} {last}", before.join(", "), self.pick("or", "или"))
            }
            _ => items.concat(),
        }
    }
}
