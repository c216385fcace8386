//! What a front end can offer its user to choose from: the games of a file, their params, and positions to look at.

use crate::error::Result;
use crate::load::Loaded;
use crate::request::{GameRequest, Source};
use crate::session::Session;
use crate::sources::{Origin, Sources};
use foregone_engine::value::Worth;
use foregone_rules::syntax;
use serde::Serialize;

/// A param, as it is declared.
#[derive(Debug, Clone, Serialize)]
pub struct Param {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub default: Option<String>,
}

/// The names of the games in the file called `name`.
pub fn game_names(name: &str, text: &str) -> Result<Vec<String>> {
    let tokens = Sources::default().tokens(name, text, Origin::File)?;
    Ok(syntax::find_games(tokens).into_iter().map(|game| game.name).collect())
}

impl GameRequest {
    /// The same game with no more starts than it takes to solve what the position `at` leads to.
    pub fn only_from(&self, at: &str) -> Self {
        match &self.source {
            Source::Notation(rules) => rules.only_from(self, at),
            _ => self.clone(),
        }
    }
}

impl Loaded {
    /// The params, in order.
    pub fn params(&self) -> Vec<Param> {
        let params = self.game.params.iter().zip(&self.written_defaults).map(|(param, default)| Param {
            name: param.name.clone(),
            ty: param.ty.to_string(),
            default: default.clone(),
        });
        params.collect()
    }
}

impl Session<'_> {
    /// The start that these `values` of the unknowns give, as it is typed. There is none if they set a param too.
    pub fn start_at(&self, values: &[i64]) -> Option<String> {
        let start: Vec<i64> = Self::start_for(self.loaded, values).collect();
        self.loaded.unknowns_in_params().is_empty().then(|| self.show(&start))
    }

    /// A position worth a first look: the only start, or else the last of those that are furthest from the end.
    pub fn sample(&mut self) -> Result<Option<Vec<i64>>> {
        if self.schema.has_start
            && let Some(start) = self.ask(|analysis| analysis.arbiter.only_start())?
        {
            return Ok(Some(start));
        }
        let kind = self.analysis.main_kind();
        let mut slots = vec![0; self.schema.width()];
        self.ask(|analysis| {
            let table = analysis.main_table()?;
            let mut scan = table.scan();
            let cells = (0..table.cells.count()).map(|place| (place, scan.cell(place)));
            let plies = |cell| Worth::read(kind, cell)?.outcome()?.plies();
            let furthest = cells.filter(|(_, cell)| !cell.is_mark()).max_by_key(|&(_, cell)| plies(cell));
            Ok(furthest.map(|(place, _)| {
                table.scan().position(place, &mut slots);
                slots
            }))
        })
    }
}
