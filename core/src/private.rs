//! What generated code refers to. None of it is stable.

pub use core::option::Option::{None, Some};
pub use foregone_engine::__with_alloc as with_alloc;
pub use foregone_engine::bytes::Row;
pub use foregone_engine::emitted::StandIn;
pub use foregone_engine::move_text::Reader;
pub use foregone_engine::native;
pub use foregone_engine::param_shapes::Shape;
pub use foregone_engine::pointer_width;
pub use foregone_engine::rules::Status;
pub use foregone_engine::space::symmetry;
pub use foregone_engine::table::RawTable;
pub use foregone_engine::table::saved::Signature;
pub use foregone_engine::value::Nimber;

/// The bytes of a table, placed so that no cell straddles two cache lines.
#[derive(Debug)]
#[repr(align(8))]
pub struct Aligned<const LEN: usize>(pub [u8; LEN]);

/// Imported around the emitted rules, where it shadows whatever the user has called by the same names.
pub mod prelude {
    pub use core::convert::{AsRef, From};
    pub use core::ops::{Fn, FnMut, FnOnce};
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, i64, str, u8, usize};
    pub use core::result::Result::{self, Err, Ok};
    pub use foregone_engine::arithmetic::*;
    pub use foregone_engine::bytes::Row;
    pub use foregone_engine::emitted::{Cursor, Emitted, Step, are_equal, is_passable, part, status_of};
    pub use foregone_engine::params::{Encoder, Param, StoredBy, Unstored};
    pub use foregone_engine::rules::{Effect, Stakes, Status, ValueKind};
    pub use foregone_engine::table::RawTable;
    pub use foregone_engine::value::{
        Cell, Chooser, Ending, Expectation, Nimber, OutcomeCode, Reached, Score, makes_progress,
    };
    pub use foregone_engine::{__ok, Outcome};

    super::with_alloc! { pub use {
        alloc::vec::Vec,
        foregone_engine::bytecode::Bytecode,
        foregone_engine::failure::Failure,
        foregone_engine::layout::{IntType, Layout},
        foregone_engine::emitted::{Task, clamped, framed, offer, offer_certain, offer_drawn, walk},
        foregone_engine::rules::{Offer, Rules, Start, Tuning},
        foregone_engine::schema::{Check, Field, Schema, strings},
        foregone_engine::solve::{Job, solve, solve_values},
    }; }
}

/// The names in emitted bytecode.
pub mod instructions {
    super::with_alloc! {
        pub use foregone_engine::arithmetic::Operator::*;
        pub use foregone_engine::bytecode::Op::*;
    }
}

/// Imported under the name of each of the macro's variables, to hide any `const` or `static` of that name.
pub const fn unbound() {}
