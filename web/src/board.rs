//! Boards as the user sees them: from one side of the table, whoever is to move.

use foregone_workbench::{Result, Session};
use serde::Serialize;
use std::ops::Range;

/// So many games of random play, of at most so many plies, show how a board behaves.
const PLAYS: u64 = 3;
const PLIES: usize = 24;
/// A longer play of a large board would take long to draw.
const CELLS_OF_A_PLAY: usize = 1 << 14;
/// The most fields that are tried in pairs.
const MAX_FIELDS: usize = 16;

#[derive(Clone, Serialize)]
pub struct Grid {
    name: String,
    /// A blank cell has no text.
    rows: Vec<Vec<String>>,
}

impl Grid {
    fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }
}

pub type Board = Vec<Grid>;

/// A position of random play, and whether the first player is to move in it.
type Ply = (Vec<i64>, bool);

/// Draws the positions of one game.
///
/// Many games keep a position as the mover sees it, in fields such as `mine` and `theirs` that change places with
/// the turn. Drawn as it is, such a board would flip after every move. Nothing declares those pairs, so they are
/// found by trial: they are the ones that, put back, make the moves of random play change fewer cells.
#[derive(Clone, Default)]
pub struct Painter {
    /// The slots of each pair of fields.
    pairs: Vec<(Range<usize>, Range<usize>)>,
    /// The rows and columns of each grid at the start. One that shrinks keeps them, so that no cell moves.
    sizes: Vec<(usize, usize)>,
}

impl Painter {
    /// The painter of the game that begins at `start`, and its boards of some random play from there.
    pub fn study(session: &mut Session<'_>, start: &[i64]) -> Result<(Self, Vec<Vec<Board>>)> {
        let mut painter = Self::default();
        let first = painter.paint(session, start, true)?;
        painter.sizes = first.iter().map(|grid| (grid.rows.len(), grid.columns())).collect();
        let plies = PLIES.min(CELLS_OF_A_PLAY / size(&first).max(1));
        let plays: Vec<_> = (0..PLAYS).map(|seed| random_play(session, start, plies, seed)).collect();
        let mut boards = painter.paint_all(session, &plays)?;
        for (one, other) in pairs_of_fields(session) {
            if painter
                .pairs
                .iter()
                .any(|pair| [&pair.0, &pair.1].iter().any(|&used| *used == one || *used == other))
            {
                continue;
            }
            painter.pairs.push((one, other));
            // With the wrong pair a position may be one that cannot be drawn.
            match painter.paint_all(session, &plays) {
                Ok(calmer) if changes(&calmer) < changes(&boards) => boards = calmer,
                _ => drop(painter.pairs.pop()),
            }
        }
        Ok((painter, boards))
    }

    pub fn paint(&self, session: &mut Session<'_>, position: &[i64], is_users_turn: bool) -> Result<Board> {
        let mut slots = position.to_vec();
        if !is_users_turn {
            for (one, other) in &self.pairs {
                slots[one.clone()].copy_from_slice(&position[other.clone()]);
                slots[other.clone()].copy_from_slice(&position[one.clone()]);
            }
        }
        // Whose turn it is, the page says in words.
        let turn = session.loaded.game.turn.map(|slot| session.schema.leaf(slot).name);
        let board = session.board(&slots)?;
        let grids = board.grids().iter().filter(|grid| Some(&grid.name) != turn.as_ref()).map(|grid| {
            let is_figure = grid.rows.len() == 1 && grid.rows[0].len() == 1 && !grid.name.is_empty();
            let text = |cell: &String| match foregone_workbench::board::is_blank(cell) && !is_figure {
                true => String::new(),
                false => cell.clone(),
            };
            let rows = grid.rows.iter().map(|cells| cells.iter().map(text).collect());
            Grid { name: grid.name.clone(), rows: rows.collect() }
        });
        let mut grids: Board = grids.collect();
        for (grid, &(rows, columns)) in grids.iter_mut().zip(&self.sizes) {
            let columns = columns.max(grid.columns());
            grid.rows.resize(rows.max(grid.rows.len()), Vec::new());
            grid.rows.iter_mut().for_each(|cells| cells.resize(columns, String::new()));
        }
        Ok(grids)
    }

    fn paint_all(&self, session: &mut Session<'_>, plays: &[Vec<Ply>]) -> Result<Vec<Vec<Board>>> {
        let mut paint = |(position, is_first): &Ply| self.paint(session, position, *is_first);
        plays.iter().map(|play| play.iter().map(&mut paint).collect()).collect()
    }
}

/// The number of its cells.
pub fn size(board: &Board) -> usize {
    cells(board).count()
}

fn cells(board: &Board) -> impl Iterator<Item = &String> {
    board.iter().flat_map(|grid| grid.rows.iter().flatten())
}

/// How many cells all the moves of `plays` change.
fn changes(plays: &[Vec<Board>]) -> usize {
    let moves = plays.iter().flat_map(|play| play.windows(2));
    moves
        .map(|pair| cells(&pair[0]).zip(cells(&pair[1])).filter(|(before, after)| before != after).count())
        .sum()
}

/// The slots of each two fields of one type, in a game whose positions do not say who is to move.
fn pairs_of_fields(session: &Session<'_>) -> Vec<(Range<usize>, Range<usize>)> {
    let mut pairs = Vec::new();
    if session.loaded.game.turn.is_some() || session.schema.solitaire {
        return pairs;
    }
    let mut earlier = Vec::new();
    let mut end = 0;
    for field in session.fields().iter().take(MAX_FIELDS) {
        let slots = end..end + field.size();
        end = slots.end;
        for (layout, other) in &earlier {
            if *layout == &field.layout {
                pairs.push((Range::clone(other), slots.clone()));
            }
        }
        earlier.push((&field.layout, slots));
    }
    pairs
}

/// A fault in the rules only ends the play: solving reports it.
fn random_play(session: &mut Session<'_>, start: &[i64], plies: usize, seed: u64) -> Vec<Ply> {
    const STEPS_OF_A_PLY: u64 = 1 << 22;
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut play = vec![(start.to_vec(), true)];
    while let Some((position, is_first)) = play.last().filter(|_| play.len() <= plies) {
        let moves = session.analysis.on_the_side(STEPS_OF_A_PLY, |analysis| analysis.successors(position));
        let whole = moves.unwrap_or_default().into_iter().filter(|step| step.position.len() == start.len());
        let Some(step) = dice.choice(whole.collect::<Vec<_>>()) else { break };
        play.push((step.position, *is_first == step.keeps_turn));
    }
    play
}
