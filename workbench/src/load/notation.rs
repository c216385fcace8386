//! How another crate adds a way to write games. It writes a description for each, which its user never sees.

use super::request::{GameRequest, Words};
use super::{Loaded, Needs};
use crate::error::Result;
use crate::text::Text;
use foregone_engine::model::failure::Witness;
use std::any::Any;
use std::fmt::Debug;

/// Rules as they were typed, in a notation other than Rust.
pub trait Notation: Any + Debug + Send + Sync {
    /// Writes their description and compiles it. `request` is the one that holds them.
    fn load(&self, request: &GameRequest, needs: &Needs) -> Result<Loaded>;

    /// Adds the flags that say them.
    fn add_flags(&self, words: &mut Words);

    /// The same as JSON, under the name of the notation.
    fn json(&self) -> serde_json::Value;

    /// `request` with no more starts than it takes to solve what the position `at` leads to.
    fn only_from(&self, request: &GameRequest, _at: &str) -> GameRequest {
        request.clone()
    }
}

/// The terms in which a loaded game is shown, in place of those of its description.
pub trait Vocabulary: Any + Send + Sync {
    /// What to call the game.
    fn title(&self) -> String;

    /// A sentence or two for each rule.
    fn in_words(&self) -> Vec<Text>;

    /// How many of the fields, from the first, users type and see.
    fn shown_fields(&self) -> usize;

    /// The move with this number in the description.
    fn label(&self, choice: usize, binders: &[i64]) -> Text;

    /// Whether the last mover wins, however play ends.
    fn is_normal_play(&self) -> bool;

    /// Why solving has failed, unless the description tells it as well.
    fn explain(&self, loaded: &Loaded, witness: &Witness) -> Option<Text>;
}
