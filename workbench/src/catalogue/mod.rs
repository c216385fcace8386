//! Every sentence that a user reads, in English and in Russian, side by side. Import it as `say`.

mod answers;
mod input;
mod refusals;
mod saved;
mod search;
mod totals;

pub use answers::*;
pub use input::*;
pub use refusals::*;
pub use saved::*;
pub use search::*;
pub use totals::*;

use crate::text::{Text, messages};

messages! {
    and() { "and", "и" }
    or() { "or", "или" }
    yes() { "yes", "да" }
    no() { "no", "нет" }
    error() { "error", "ошибка" }
    note() { "note", "примечание" }
    help() { "help", "подсказка" }
    did_you_mean(name) { "did you mean `{name}`?", "может быть, `{name}`?" }
}

/// "did you mean …?" if one of `known` is close to `name`, and otherwise `fallback`.
pub fn suggestion(name: &str, known: &[impl AsRef<str>], fallback: &Text) -> Text {
    let meant = foregone_rules::diagnostic::closest(name, known);
    meant.map_or_else(|| fallback.clone(), did_you_mean)
}

/// "2 values".
pub fn values(count: usize) -> Text {
    Text::counted(count as u64, ["value", "values"], ["значение", "значения", "значений"])
}

/// "2 moves".
pub fn moves(count: u64) -> Text {
    Text::counted(count, ["move", "moves"], ["ход", "хода", "ходов"])
}

/// "2 plies".
pub fn plies(count: u64) -> Text {
    Text::counted(count, ["ply", "plies"], ["полуход", "полухода", "полуходов"])
}

/// "2 unfinished positions", as it stands after "in".
pub fn unfinished_positions(count: usize) -> Text {
    let russian = ["неоконченной позиции", "неоконченных позициях", "неоконченных позициях"];
    Text::counted(count as u64, ["unfinished position", "unfinished positions"], russian)
}
