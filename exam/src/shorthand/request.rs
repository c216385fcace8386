//! Shorthand as it is typed. Each field is named after its flag.

use super::{HeapMove, reading};
use crate::catalogue as say;
use foregone_workbench::error::{in_flag, usage};
use foregone_workbench::load::Notation;
use foregone_workbench::request::Words;
use foregone_workbench::{GameRequest, Loaded, Needs, Result, input};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fmt;

/// A heap game in shorthand.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShorthandRequest {
    pub moves: Moves,
    pub end: Option<String>,
    pub end_if: Option<String>,
    pub lose_if: Option<String>,
    pub only_to: Option<String>,
    pub lose_above: Option<u32>,
    pub last_mover_loses: bool,
    pub no_repeat: Option<Whose>,
}

/// The moves. As text, and so in JSON, they are one list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Moves {
    /// The values of `--moves` and of each `--move`.
    Typed {
        list: Option<String>,
        singles: Vec<String>,
    },
    Built(Vec<HeapMove>),
}

impl Moves {
    /// Those of a game with so many `heaps`.
    pub fn read(&self, heaps: usize) -> Result<Vec<HeapMove>> {
        let mut moves = Vec::new();
        match self {
            Self::Built(built) => reading::extend(&mut moves, built.clone(), heaps).or_else(usage)?,
            Self::Typed { list, singles } => {
                let singles = singles.iter().map(|text| ("--move", text));
                for (flag, text) in list.iter().map(|text| ("--moves", text)).chain(singles) {
                    let added = reading::moves(text, heaps).and_then(|more| match more.len() {
                        2.. if flag == "--move" => Err(say::one_move_to_a_flag()),
                        _ => reading::extend(&mut moves, more, heaps),
                    });
                    in_flag(flag, text, added)?;
                }
            }
        }
        if moves.is_empty() { usage(say::no_moves().advise(say::moves_form())) } else { Ok(moves) }
    }

    /// The values of `--moves` and of each `--move`.
    fn as_flags(&self) -> (Option<String>, Vec<String>) {
        match self {
            Self::Typed { list, singles } => (list.clone(), singles.clone()),
            Self::Built(moves) => {
                let spelled = |has_condition| {
                    let chosen = moves.iter().filter(|choice| choice.condition().is_some() == has_condition);
                    chosen.map(HeapMove::to_string).collect::<Vec<_>>()
                };
                (Some(spelled(false).join(" ")).filter(|list| !list.is_empty()), spelled(true))
            }
        }
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::Built(Vec::new())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, singles) = self.as_flags();
        f.write_str(&list.into_iter().chain(singles).collect::<Vec<_>>().join("; "))
    }
}

impl From<String> for Moves {
    fn from(list: String) -> Self {
        Self::Typed { list: Some(list), singles: Vec::new() }
    }
}

impl From<Moves> for String {
    fn from(moves: Moves) -> Self {
        moves.to_string()
    }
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

impl ShorthandRequest {
    /// A heap game with these moves and this end.
    pub fn new(moves: &str, end: &str) -> Self {
        Self { moves: moves.to_owned().into(), end: Some(end.into()), ..Self::default() }
    }
}

/// The game that `json` was serialised from, be it a file or shorthand.
pub fn game_from_json(json: &str) -> serde_json::Result<GameRequest> {
    let mut game: Value = serde_json::from_str(json)?;
    let Some(rules) = game.pointer_mut("/source/shorthand").map(Value::take) else {
        return serde_json::from_value(game);
    };
    game["source"] = "missing".into();
    let source = GameRequest::of(serde_json::from_value::<ShorthandRequest>(rules)?).source;
    Ok(GameRequest { source, ..serde_json::from_value(game)? })
}

impl Notation for ShorthandRequest {
    fn load(&self, request: &GameRequest, needs: &Needs) -> Result<Loaded> {
        super::load::load(self, request, needs)
    }

    fn add_flags(&self, words: &mut Words) {
        let (list, singles) = self.moves.as_flags();
        words.add("--moves", list);
        words.add("--move", singles);
        words.add("--end", &self.end);
        words.add("--end-if", &self.end_if);
        words.add("--lose-if", &self.lose_if);
        words.add("--only-to", &self.only_to);
        words.add("--lose-above", self.lose_above);
        words.switch("--last-mover-loses", self.last_mover_loses);
        words.add("--no-repeat", self.no_repeat.map(Whose::name));
    }

    fn json(&self) -> Value {
        json!({ "shorthand": self })
    }

    /// The starts stay if `at` has another number of heaps, which loading then reports.
    fn only_from(&self, request: &GameRequest, at: &str) -> GameRequest {
        let heaps = |text| input::values_of(text).map(|heaps| heaps.len());
        let start = request.start.as_deref().unwrap_or("S");
        if heaps(at) == heaps(start) {
            GameRequest { start: Some(at.into()), range: Vec::new(), ..request.clone() }
        } else {
            GameRequest { start: Some(start.into()), ..request.clone() }
        }
    }
}
