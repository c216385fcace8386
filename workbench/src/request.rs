//! Which game is meant. Values are text, as people type them; each field is named after its flag.

use crate::saved::TableFile;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A game, with its params, starts and limits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRequest {
    pub source: Source,
    /// Each is `name=value`, or `name=@file` for one of `files`.
    pub set: Vec<String>,
    /// The text of each file that `set` names.
    pub files: BTreeMap<String, String>,
    pub start: Option<String>,
    pub range: Vec<String>,
    pub up_to: Option<u32>,
    pub table: Option<TableFile>,
    pub max_positions: Option<u64>,
    pub max_steps: Option<u64>,
    /// `None` is one for each core.
    pub threads: Option<usize>,
    pub check_symmetry: bool,
    pub precision: Option<String>,
    /// The names of the first and the second player, if not Petya and Vanya. No flag sets them.
    pub players: Option<[String; 2]>,
}

/// Where the rules come from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Missing,
    /// Rust with `#[game]` structs, of which `game` names one if there are several.
    File {
        name: String,
        text: String,
        game: Option<String>,
    },
    Shorthand(ShorthandRequest),
    /// A code such as `0.77`.
    Octal(String),
}

/// A heap game in shorthand.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShorthandRequest {
    pub moves: String,
    pub end: Option<String>,
    pub end_if: Option<String>,
    pub lose_if: Option<String>,
    pub only_to: Option<String>,
    pub lose_above: Option<u32>,
    pub last_mover_loses: bool,
    pub no_repeat: Option<Whose>,
}

/// Whose last move may not be repeated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whose {
    Own,
    Opponent,
}

impl Whose {
    /// As the flag spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Opponent => "opponent",
        }
    }
}

impl GameRequest {
    /// A heap game with these moves and this end.
    pub fn shorthand(moves: &str, end: &str) -> Self {
        let rules = ShorthandRequest { moves: moves.into(), end: Some(end.into()), ..Default::default() };
        Self { source: Source::Shorthand(rules), ..Self::default() }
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
            Source::Octal(code) => words.add("--octal", [code]),
            Source::Shorthand(rules) => {
                words.add("--moves", [&rules.moves]);
                words.add("--end", &rules.end);
                words.add("--end-if", &rules.end_if);
                words.add("--lose-if", &rules.lose_if);
                words.add("--only-to", &rules.only_to);
                words.add("--lose-above", rules.lose_above);
                words.0.extend(rules.last_mover_loses.then(|| "--last-mover-loses".into()));
                words.add("--no-repeat", rules.no_repeat.map(Whose::name));
            }
        }
        words.add("--set", &self.set);
        words.add("--start", &self.start);
        words.add("--range", &self.range);
        words.0.extend(self.check_symmetry.then(|| "--check-symmetry".into()));
        words.add("--up-to", self.up_to);
        words.add("--table", self.table.as_ref().map(|table| &table.name));
        words.add("--max-positions", self.max_positions);
        words.add("--max-steps", self.max_steps);
        words.add("--threads", self.threads);
        words.add("--precision", &self.precision);
        words.0
    }
}

#[derive(Default)]
struct Words(Vec<String>);

impl Words {
    fn add(&mut self, flag: &str, values: impl IntoIterator<Item: ToString>) {
        self.0.extend(values.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]));
    }
}
