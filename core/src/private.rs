//! What generated code refers to. None of it is stable.

pub use core::option::Option::{None, Some};
pub use foregone_engine::__with_alloc as with_alloc;
pub use foregone_engine::api::emitted::StandIn;
pub use foregone_engine::api::native;
pub use foregone_engine::model::move_text::Reader;
pub use foregone_engine::model::param_shapes::Shape;
pub use foregone_engine::model::pointer_width;
pub use foregone_engine::model::rules::Status;
pub use foregone_engine::model::symmetry;
pub use foregone_engine::support::bytes::Row;
pub use foregone_engine::table::RawTable;
pub use foregone_engine::table::saved::{Fingerprint, Signature};

with_alloc! { pub use foregone_engine::model::board::Grid; }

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
    pub use foregone_engine::api::emitted::{
        Cursor, Emitted, Step, are_equal, clamped, is_passable, part, status_of,
    };
    pub use foregone_engine::model::arithmetic::*;
    pub use foregone_engine::model::params::{Encoder, Param, StoredBy, Unstored};
    pub use foregone_engine::model::rules::{Effect, Needs, Stakes, Status, ValueKind};
    pub use foregone_engine::support::bytes::Row;
    pub use foregone_engine::table::RawTable;
    pub use foregone_engine::value::{BestMove, Cell, Ending, Nimber, OutcomeCode, Reached, Worth};
    pub use foregone_engine::{__ok, Outcome};

    super::with_alloc! { pub use {
        alloc::vec::Vec,
        foregone_engine::model::bytecode::Bytecode,
        foregone_engine::model::failure::Failure,
        foregone_engine::model::layout::{IntType, Layout},
        foregone_engine::api::emitted::{Task, framed, offer,  offer_drawn, walk},
        foregone_engine::model::rules::{Gains, Hints, Offer, Rules, Start, Tuning},
        foregone_engine::model::schema::{Check, Field, Schema, strings},
        foregone_engine::solve::{Job, solve},
    }; }
}

/// The names in emitted bytecode.
pub mod instructions {
    super::with_alloc! {
        pub use foregone_engine::model::arithmetic::Operator::*;
        pub use foregone_engine::model::bytecode::Op::*;
    }
}

/// Imported under the name of each of the macro's variables, to hide any `const` or `static` of that name.
pub const fn unbound() {}
