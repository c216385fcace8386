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

/// What is measured of the heaps, as an expression with no spaces and in words. Each is a noun of the neuter gender.
pub fn measure(expression: &str) -> Option<Text> {
    let (english, russian) = match expression {
        "stones" => ("the heap", "количество камней в куче"),
        "first" => ("heap 1", "количество камней в первой куче"),
        "second" => ("heap 2", "количество камней во второй куче"),
        "third" => ("heap 3", "количество камней в третьей куче"),
        "first+second" | "first+second+third" => ("the total", "суммарное количество камней в кучах"),
        "first*second" | "first*second*third" => {
            ("the product of the heaps", "произведение количеств камней в кучах")
        }
        "any" => ("any one heap", "количество камней хотя бы в одной из куч"),
        "first.max(second)" => ("the larger heap", "количество камней в большей куче"),
        "first.min(second)" => ("the smaller heap", "количество камней в меньшей куче"),
        "first.abs_diff(second)" => ("the difference of the heaps", "значение разности между кучами"),
        "first*first+second*second" => ("x² + y²", "значение x² + y²"),
        unknown if unknown.len() == 1 => (unknown, unknown),
        _ => return None,
    };
    Some(Text::new(english, russian))
}

/// "in heap 2", counted from 0.
pub fn in_nth_heap(heap: usize) -> Text {
    let place = ["в первой", "во второй", "в третьей", "в четвёртой", "в пятой", "в шестой"][heap];
    Text::new(format!("in heap {}", heap + 1), format!("{place} куче"))
}

/// «1 камень», «2 камня», «5 камней». English has only the figure.
pub fn stones(count: i64) -> Text {
    Text::new(
        count.to_string(),
        Text::counted(count.unsigned_abs(), [""; 2], ["камень", "камня", "камней"]).ru,
    )
}

/// "*2 on heap 2", counted from 0.
pub fn on_heap(sign: Text, heap: usize) -> Text {
    Text::new(format!("{} on heap {}", sign.en, heap + 1), format!("{} {}", sign.ru, in_nth_heap(heap).ru))
}

/// "2 heaps", with the number in words in Russian.
pub fn so_many_heaps(count: usize) -> Text {
    let spelled = ["одна куча", "две кучи", "три кучи", "четыре кучи", "пять куч", "шесть куч"];
    Text { ru: spelled[count - 1].into(), ..heaps(count) }
}

/// "2 heaps".
pub fn heaps(count: usize) -> Text {
    Text::counted(count as u64, ["heap", "heaps"], ["куча", "кучи", "куч"])
}
