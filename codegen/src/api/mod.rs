//! What users see of a game: its move enum, its params, and the items that its struct gains.

pub mod assertions;
pub mod declarations;
pub mod fallback;
pub mod from_str;
pub mod items;
mod kind_items;
