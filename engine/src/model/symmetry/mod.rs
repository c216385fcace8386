//! A game's `symmetry` clause. The least member of a class stands for it.
//!
//! [`Group`] and [`Orbit`] find that member as `const fn`s, for lookups and solvers alike.

#[cfg(feature = "alloc")]
mod declared;
mod group;
mod orbit;
#[cfg(feature = "alloc")]
pub(crate) mod orders;

#[cfg(feature = "alloc")]
pub use declared::{Body, Symmetry};
#[cfg(feature = "alloc")]
pub(crate) use group::permute;
pub use group::{Group, Ordered};
pub use orbit::{Orbit, Turn};

/// Most classes have no more members than this, so a search first takes only that much room.
pub const FEW_MEMBERS: usize = 16;

/// The most members that a class may have, apart from `any_order`.
pub const MAX_MEMBERS: usize = 1024;

/// The same for a game with bodies, whose lookups list a class on the stack, in a mebibyte at the most.
pub const fn max_listed_members(width: usize) -> usize {
    let fitting = (1 << 17) / width as u64;
    if fitting < MAX_MEMBERS as u64 { fitting as usize } else { MAX_MEMBERS }
}
