//! Boards as the user sees them: from one side of the table, whoever is to move.

use foregone_workbench::board::is_blank;
use foregone_workbench::{Result, Session};
use serde::Serialize;
use std::ops::Range;

/// So many games of random play, of at most so many plies, show how a board behaves.
const PLAYS: u64 = 3;
const PLIES: usize = 24;
const STEPS_OF_A_PLAY: u64 = 1 << 26;
/// A longer play of a large board would take long to draw.
const CELLS_OF_A_PLAY: usize = 1 << 14;
/// The most fields that are tried in pairs.
const MAX_FIELDS: usize = 16;

#[derive(Clone, Serialize)]
pub struct Grid {
    name: String,
    /// A blank cell has no text.
    rows: Vec<Vec<String>>,
    columns: usize,
}

impl Grid {
    /// Fills its rows with blanks, and makes it at least this large.
    fn pad(&mut self, rows: usize, columns: usize) {
        self.columns = self.columns.max(columns);
        self.rows.resize(self.rows.len().max(rows), Vec::new());
        self.rows.iter_mut().for_each(|cells| cells.resize(self.columns, String::new()));
    }
}

pub type Board = Vec<Grid>;

/// A position, with what else its drawing depends on.
#[derive(Clone)]
pub struct View {
    position: Vec<i64>,
    is_users_turn: bool,
    /// The blank columns after each part of a sum, where that is not one.
    gaps: Vec<usize>,
}

impl View {
    pub fn new(position: Vec<i64>, is_users_turn: bool) -> Self {
        Self { position, is_users_turn, gaps: Vec::new() }
    }

    /// After a move in this `part`. What it leaves of the part keeps to both its ends, so that no other cell moves.
    pub fn after(
        &self,
        session: &mut Session<'_>,
        part: usize,
        position: Vec<i64>,
        is_users_turn: bool,
    ) -> Result<Self> {
        let mut gaps = self.gaps.clone();
        if session.schema.splits {
            let width = session.schema.width();
            let count = 1 + (position.len() - self.position.len()) / width;
            let mut columns = |part: &[i64]| Ok(grids(session, part)?.first().map_or(0, |grid| grid.columns));
            let had = columns(&self.position[part * width..][..width])?;
            let left: usize =
                position.chunks(width).skip(part).take(count).map(columns).sum::<Result<_>>()?;
            gaps.resize(self.position.len() / width, 1);
            gaps.splice(part..part, vec![1; count - 1]);
            gaps[part] = (gaps[part] + had).saturating_sub(left + count - 1).max(1);
        }
        Ok(Self { position, is_users_turn, gaps })
    }
}

/// Draws the positions of one game.
///
/// Many games keep a position as the mover sees it, in fields such as `mine` and `theirs` that change places with
/// the turn. Drawn as it is, such a board would flip after every move. Nothing declares those pairs, so they are
/// found by trial: they are the ones that, put back, make the moves of random play change fewer cells.
#[derive(Clone, Default)]
pub struct Painter {
    /// The slots of each pair of fields.
    pairs: Vec<[Range<usize>; 2]>,
    /// The rows and columns of each grid at the start. One that shrinks keeps them, so that no cell moves.
    sizes: Vec<(usize, usize)>,
}

impl Painter {
    /// The painter of the game that begins at `start`, and its boards of some random play from there.
    pub fn study(session: &mut Session<'_>, start: &[i64]) -> Result<(Self, Vec<Vec<Board>>)> {
        let mut painter = Self::default();
        let first = painter.paint(session, &View::new(start.to_vec(), true))?;
        painter.sizes = first.iter().map(|grid| (grid.rows.len(), grid.columns)).collect();
        let plies = PLIES.min(CELLS_OF_A_PLAY / size(&first).max(1));
        let play = |seed| {
            let play = session
                .analysis
                .on_the_side(STEPS_OF_A_PLAY, |analysis| analysis.random_play(start, plies, seed));
            play.into_iter().map(|(position, is_first)| View::new(position, is_first)).collect()
        };
        let plays: Vec<_> = (0..PLAYS).map(play).collect();
        let mut boards = painter.paint_all(session, &plays)?;
        for pair in pairs_of_fields(session) {
            if painter.pairs.iter().flatten().any(|used| pair.contains(used)) {
                continue;
            }
            painter.pairs.push(pair);
            // With the wrong pair a position may be one that cannot be drawn.
            match painter.paint_all(session, &plays) {
                Ok(calmer) if changes(&calmer) < changes(&boards) => boards = calmer,
                _ => drop(painter.pairs.pop()),
            }
        }
        Ok((painter, boards))
    }

    /// The parts of a sum stand side by side.
    pub fn paint(
        &self,
        session: &mut Session<'_>,
        View { position, is_users_turn, gaps }: &View,
    ) -> Result<Board> {
        let mut slots = position.clone();
        for [one, other] in self.pairs.iter().filter(|_| !is_users_turn) {
            slots[one.clone()].copy_from_slice(&position[other.clone()]);
            slots[other.clone()].copy_from_slice(&position[one.clone()]);
        }
        let (first, others) = slots.split_at(session.schema.width());
        let mut board = grids(session, first)?;
        for (before, part) in others.chunks(first.len()).enumerate() {
            for (whole, grid) in board.iter_mut().zip(grids(session, part)?) {
                whole.columns += gaps.get(before).unwrap_or(&1);
                whole.pad(grid.rows.len(), 0);
                whole.columns += grid.columns;
                whole.rows.iter_mut().zip(grid.rows).for_each(|(row, cells)| row.extend(cells));
                whole.pad(0, 0);
            }
        }
        for (grid, &(rows, columns)) in board.iter_mut().zip(&self.sizes) {
            grid.pad(rows, columns);
        }
        Ok(board)
    }

    fn paint_all(&self, session: &mut Session<'_>, plays: &[Vec<View>]) -> Result<Vec<Vec<Board>>> {
        plays.iter().map(|play| play.iter().map(|view| self.paint(session, view)).collect()).collect()
    }
}

/// Those of one position, but for whose turn it is, which the page says in words.
fn grids(session: &mut Session<'_>, position: &[i64]) -> Result<Board> {
    let turn = session.loaded.game.turn.map(|slot| session.schema.leaf(slot).name);
    let grids = session.board(position)?.grids.into_iter().filter(|grid| Some(&grid.name) != turn.as_ref());
    let drawn = grids.map(|mut grid| {
        let columns = grid.rows.first().map_or(0, Vec::len);
        let is_figure = grid.rows.len() * columns == 1 && !grid.name.is_empty();
        grid.rows.iter_mut().flatten().filter(|cell| is_blank(cell) && !is_figure).for_each(String::clear);
        Grid { name: grid.name, rows: grid.rows, columns }
    });
    Ok(drawn.collect())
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
fn pairs_of_fields(session: &Session<'_>) -> Vec<[Range<usize>; 2]> {
    let mut pairs = Vec::new();
    if session.loaded.game.turn.is_none() && !session.schema.solitaire {
        let fields: Vec<_> = session.schema.layout().take(MAX_FIELDS).collect();
        for (at, (field, slots)) in fields.iter().enumerate() {
            let alike = fields[..at].iter().filter(|(earlier, _)| earlier.layout == field.layout);
            pairs.extend(alike.map(|(_, other)| [other.clone(), slots.clone()]));
        }
    }
    pairs
}
