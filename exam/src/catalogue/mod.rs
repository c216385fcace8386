//! The workbench's catalogue, and the sentences about heaps and the exam. Import it as `say`.

mod answers;
mod refusals;
mod shorthand;
pub mod statement;

pub use answers::*;
pub use foregone_workbench::catalogue::*;
pub use refusals::*;
pub use shorthand::*;

use foregone_workbench::Text;

/// "2 heaps".
pub fn heaps(count: usize) -> Text {
    Text::counted(count as u64, ["heap", "heaps"], ["куча", "кучи", "куч"])
}
