//! What a front end can offer its user to choose from: the games of a file, and positions to look at.

use crate::error::Result;
use crate::request::{GameRequest, Source};
use crate::session::Session;
use crate::sources::{Origin, Sources};
use foregone_engine::value::Worth;
use foregone_rules::syntax;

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

impl Session<'_> {
    /// A position worth a first look: the opening, or else the last of those that are furthest from the end. Where values
    /// have no distance, it is the first unfinished one, or the last of a game that splits.
    pub fn sample(&mut self) -> Result<Option<Vec<i64>>> {
        if let Some(opening) = self.opening()? {
            return Ok(Some(opening));
        }
        let kind = self.analysis.main_kind();
        let has_totals = !self.wording().marks_ties();
        let mut slots = vec![0; self.schema.width()];
        self.ask(|analysis| {
            let table = analysis.main_table()?;
            let mut scan = table.scan();
            let cells = (0..table.cells.count()).map(|place| (place, scan.cell(place)));
            // A draw is no further than a win in one, but before what is finished.
            let distance = |cell| Some(Worth::read(kind, cell)?.outcome()?.plies().unwrap_or(1));
            let furthest = cells.filter(|(_, cell)| !cell.is_mark()).max_by_key(|&(_, cell)| distance(cell));
            let Some((furthest, _)) = furthest else { return Ok(None) };
            let mut next = if has_totals { 0 } else { furthest };
            while let Some(place) = analysis.main_table()?.seek(next, &mut slots) {
                if !analysis.is_over(&slots)? {
                    break;
                }
                next = place + 1;
            }
            Ok(Some(slots))
        })
    }
}
