//! Saved tables. A file is untrusted: whatever loads can be read without a panic.

mod audit;
mod error;
#[cfg(feature = "std")]
mod file;
mod open;

pub use audit::{Examiner, audit};
pub use error::{LoadError, LoadErrorKind};
#[cfg(feature = "std")]
pub use file::{read_file, read_table, replace_file};
pub use open::{Signature, kind_of};

use super::{GameTable, RawTable};
use crate::Game;
use crate::api::emitted::Emitted;
use crate::model::params::Encoder;
use crate::support::bytes::Bytes;
use crate::value::Value;

impl<G: Game, V: Value> GameTable<G, V> {
    /// The table in `bytes`, if they are whole and agree with the rules.
    pub fn open(bytes: Bytes) -> Result<Self, LoadError> {
        let table = Self::new(RawTable::open(bytes, V::KIND, &G::__Emitted::SIGNATURE)?);
        audit::<V>(&table.raw, &mut audit::NativeExaminer::new(&table))?;
        Ok(table)
    }

    pub fn has_params(&self, params: G::Params<'_>) -> bool {
        G::__Emitted::list_params(params, |params| Encoder::gives(params, self.raw.params()))
    }

    /// The table as a file, unless memory runs out.
    #[cfg(feature = "alloc")]
    pub fn to_bytes(&self) -> Option<alloc::vec::Vec<u8>> {
        let identity = G::__Emitted::SIGNATURE.identity(V::KIND);
        Some(self.raw.to_small(identity).ok()?.0)
    }
}
