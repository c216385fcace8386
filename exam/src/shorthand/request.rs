//! Shorthand as it is typed. Each field is named after its flag.

use foregone_workbench::load::Notation;
use foregone_workbench::request::Words;
use foregone_workbench::{GameRequest, Loaded, Needs, Result, input};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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

impl ShorthandRequest {
    /// A heap game with these moves and this end.
    pub fn new(moves: &str, end: &str) -> Self {
        Self { moves: moves.into(), end: Some(end.into()), ..Self::default() }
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
        words.add("--moves", [&self.moves]);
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
