//! Which game is meant. Values are text, as people type them; each field is named after its flag.

use super::Notation;
use super::saved::TableFile;
use foregone_rules::vm::Compiler;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A game, with its params, starts and limits.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRequest {
    pub source: Source,
    /// Each is `name=value`, or `name=@file` for one of `files`.
    pub set: Vec<String>,
    /// The text of each file that `set` names.
    #[serde(skip)]
    pub files: BTreeMap<String, Arc<str>>,
    pub start: Option<String>,
    pub range: Vec<String>,
    /// The moves that lead from each position given, or from the opening, to the one that is asked about.
    pub after: Option<String>,
    pub up_to: Option<u32>,
    #[serde(skip)]
    pub table: Option<TableFile>,
    pub max_positions: Option<u64>,
    pub max_steps: Option<u64>,
    /// `None` is one for each core.
    pub threads: Option<usize>,
    /// The most bytes that a search takes.
    pub memory: Option<u64>,
    pub check_symmetry: bool,
    pub precision: Option<String>,
    /// The names of the first and the second player, if not Petya and Vanya. No flag sets them.
    pub players: Option<[String; 2]>,
    /// Without one the rules are only interpreted.
    #[serde(skip)]
    pub compiler: Option<Compiler>,
}

/// Where the rules come from.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Missing,
    /// Rust with `#[game]` structs, of which `game` names one if there are several.
    File { name: String, text: String, game: Option<String> },
    /// Rules in a notation that another crate reads.
    #[serde(untagged, skip_deserializing, serialize_with = "serialize_notation")]
    Notation(Arc<dyn Notation>),
}

fn serialize_notation<S: serde::Serializer>(rules: &Arc<dyn Notation>, to: S) -> Result<S::Ok, S::Error> {
    rules.json().serialize(to)
}

impl GameRequest {
    /// The game with these `rules`, and nothing else said.
    pub fn of(rules: impl Notation) -> Self {
        Self { source: Source::Notation(Arc::new(rules)), ..Self::default() }
    }

    /// Its rules, if they are in the notation `N`.
    pub fn rules<N: Notation>(&self) -> Option<&N> {
        let Source::Notation(rules) = &self.source else { return None };
        (&**rules as &dyn std::any::Any).downcast_ref()
    }

    /// The words of a command line that asks for this game.
    pub fn flags(&self) -> Vec<String> {
        let mut words = Words::default();
        match &self.source {
            Source::Missing => {}
            Source::File { name, game, .. } => {
                words.0.push(name.clone());
                words.add("--game", game);
            }
            Source::Notation(rules) => rules.add_flags(&mut words),
        }
        words.add("--set", &self.set);
        words.add("--start", &self.start);
        words.add("--range", &self.range);
        words.switch("--check-symmetry", self.check_symmetry);
        words.add("--up-to", self.up_to);
        words.add("--table", self.table.as_ref().map(|table| &table.name));
        words.add("--max-positions", self.max_positions);
        words.add("--max-steps", self.max_steps);
        words.add("--threads", self.threads);
        words.add("--precision", &self.precision);
        words.0
    }
}

/// The words of a command line.
#[derive(Default)]
pub struct Words(Vec<String>);

impl Words {
    /// Adds `flag`, if it `is_set`.
    pub fn switch(&mut self, flag: &str, is_set: bool) {
        self.0.extend(is_set.then(|| flag.into()));
    }

    /// Adds `flag` with each of `values`.
    pub fn add(&mut self, flag: &str, values: impl IntoIterator<Item: ToString>) {
        self.0.extend(values.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]));
    }
}
