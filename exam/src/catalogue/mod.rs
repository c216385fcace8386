//! The workbench's catalogue, and the sentences about heaps and the exam. Import it as `say`.

mod answers;
mod refusals;
mod shorthand;
pub mod statement;
pub mod teaching;

pub use answers::*;
pub use foregone_workbench::catalogue::*;
pub use refusals::*;
pub use shorthand::*;

use foregone_workbench::Text;

/// What is measured of the heaps, as expressions spell it and in Russian. Each is a noun of the neuter gender.
pub const MEASURES_IN_RUSSIAN: [(&str, &str); 6] = [
    ("stones", "число камней в куче"),
    ("first", "число камней в первой куче"),
    ("second", "число камней во второй куче"),
    ("third", "число камней в третьей куче"),
    ("(first + second)", "общее число камней"),
    ("(first * first + second * second)", "значение x² + y²"),
];

/// "in heap 2", counted from 0.
pub fn in_nth_heap(heap: usize) -> Text {
    let place = ["в первой", "во второй", "в третьей", "в четвёртой", "в пятой", "в шестой"][heap];
    Text::new(format!("in heap {}", heap + 1), format!("{place} куче"))
}

/// "*2 on heap 2", counted from 0.
pub fn on_heap(sign: Text, heap: usize) -> Text {
    Text::new(format!("{} on heap {}", sign.en, heap + 1), format!("{} {}", sign.ru, in_nth_heap(heap).ru))
}

/// "2 heaps", at the start of a sentence.
pub fn so_many_heaps(count: usize) -> Text {
    let spelled = ["Одна куча", "Две кучи", "Три кучи", "Четыре кучи", "Пять куч", "Шесть куч"];
    Text { ru: spelled[count - 1].into(), ..heaps(count) }
}

/// "2 heaps".
pub fn heaps(count: usize) -> Text {
    Text::counted(count as u64, ["heap", "heaps"], ["куча", "кучи", "куч"])
}
