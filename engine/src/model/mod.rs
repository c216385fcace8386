//! What a game is to the engine: its types, its arithmetic, the interface of its rules, and how they can fail.

pub mod arithmetic;
#[cfg(feature = "alloc")]
pub mod board;
#[cfg(feature = "alloc")]
pub mod bytecode;
#[cfg(feature = "alloc")]
pub mod failure;
#[cfg(feature = "alloc")]
pub mod interval;
#[cfg(feature = "alloc")]
pub mod job;
#[cfg(feature = "alloc")]
pub mod layout;
pub mod move_text;
#[cfg(feature = "alloc")]
pub(crate) mod parallel;
pub mod param_shapes;
pub mod params;
pub mod pointer_width;
pub mod rules;
#[cfg(feature = "alloc")]
pub mod schema;
pub mod symmetry;
