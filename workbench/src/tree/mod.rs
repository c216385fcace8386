//! Every game under the winning strategy, with one move for the winner and all of the loser's.

mod svg;
mod text;

use crate::analysis::{Analysis, Successor};
use crate::board::Board;
use crate::catalogue as say;
use crate::error::{Result, refusal};
use crate::load::Needs;
use crate::session::{Position, Session, after_best};
use crate::text::Text;
use foregone_engine::Outcome;
use foregone_engine::model::failure::Failure;
use serde::Serialize;

/// Which tree.
#[derive(Debug, Clone)]
pub struct Request {
    /// The root. The default is the game's only start.
    pub at: Option<String>,
    pub max_nodes: u64,
    /// The default is the whole tree.
    pub folding: Option<Folding>,
}

/// Which part of a tree is wanted.
#[derive(Debug, Clone)]
pub struct Folding {
    /// How many plies are shown below the root, and below each unfolded node.
    pub plies: usize,
    /// For each unfolded node, the numbers of the branches that lead to it.
    pub unfolded: Vec<Vec<usize>>,
}

/// A strategy.
#[derive(Debug, Clone, Serialize)]
pub struct Tree {
    /// Who wins, and how soon.
    pub title: Text,
    /// In the order of a depth-first walk, so a parent comes before its children.
    pub nodes: Vec<Node>,
}

/// One position of a tree.
#[derive(Debug, Clone, Serialize)]
pub struct Node {
    /// How it was reached. The root has none.
    pub edge: Option<Edge>,
    pub depth: usize,
    pub position: Position,
    /// Its drawing, if the game has a picture.
    #[serde(skip)]
    pub board: Option<Board>,
    /// At a leaf, who has won.
    pub ending: Option<Text>,
    /// Whether it has branches that are left out.
    pub is_folded: bool,
}

/// The move into a node.
#[derive(Debug, Clone, Serialize)]
pub struct Edge {
    pub parent: usize,
    pub is_last_child: bool,
    pub player: Text,
    pub label: Text,
    pub is_winners_move: bool,
}

/// A node that is yet to be added.
struct Pending {
    node: Node,
    outcome: Outcome,
    is_first_to_move: bool,
    /// The numbers of the branches that lead to it, if the tree is folded.
    path: Vec<usize>,
}

impl Request {
    /// What to load the game with.
    pub fn needs(&self) -> Needs {
        Needs { takes_values: false, ..Needs::around("tree", self.at.as_slice()) }
    }
}

impl Folding {
    fn folds(&self, path: &[usize]) -> bool {
        !path.is_empty()
            && path.len().is_multiple_of(self.plies)
            && !self.unfolded.iter().any(|open| open == path)
    }
}

impl Edge {
    /// `Petya: +1`.
    pub fn caption(&self) -> Text {
        self.player.clone().then(": ").then(&self.label)
    }
}

/// Answers `request`, with whose needs the session's game must have been loaded.
pub fn run(session: &mut Session<'_>, request: &Request) -> Result<Tree> {
    let root = session.root(request.at.as_deref())?;
    let outcome = session.outcome_by_any_means(&root)?;
    if session.schema.solitaire && !outcome.is_win() {
        return refusal(say::unsolvable_has_no_tree(session.show(&root)));
    }
    if outcome.is_draw() {
        return refusal(say::draw_has_no_tree(session.show(&root)));
    }
    Ok(Tree { title: session.verdict(&root, outcome), nodes: grow(session, root, outcome, request)? })
}

/// The moves that the tree shows from a position, each with the outcome after it.
fn branches(
    analysis: &mut Analysis<'_>,
    position: &[i64],
    outcome: Outcome,
) -> std::result::Result<Vec<(Successor, Outcome)>, Failure> {
    let Outcome::Loss { plies } = outcome else {
        let best = analysis.best_move(position, outcome)?;
        return Ok(Vec::from_iter(best.map(|best| (best.clone(), after_best(outcome, best.keeps_turn)))));
    };
    let rated = analysis.successors(position)?.into_iter().map(|step| {
        let after = analysis.outcome_within(&step.position, u64::from(plies) - 1)?;
        Ok((step, after.unwrap_or(Outcome::Draw)))
    });
    rated.collect()
}

fn grow(session: &mut Session<'_>, root: Vec<i64>, outcome: Outcome, request: &Request) -> Result<Vec<Node>> {
    let folding = request.folding.as_ref();
    let limit = request.max_nodes;
    let bare =
        |edge, depth, position| Node { edge, depth, position, board: None, ending: None, is_folded: false };
    let node = bare(None, 0, session.position(root));
    let mut nodes = Vec::new();
    let mut pending = vec![Pending { node, outcome, is_first_to_move: true, path: Vec::new() }];
    while let Some(Pending { mut node, outcome, is_first_to_move, path }) = pending.pop() {
        node.board = session.picture(&node.position.slots)?;
        if outcome.plies() != Some(0) && folding.is_some_and(|folding| folding.folds(&path)) {
            nodes.push(Node { is_folded: true, ..node });
            continue;
        }
        let slots = &node.position.slots;
        let branches = session.ask(|analysis| branches(analysis, slots, outcome))?;
        if (nodes.len() + pending.len() + branches.len()) as u64 >= limit {
            return refusal(say::too_many_nodes(limit));
        }
        node.ending = branches.is_empty().then(|| session.result(slots, outcome, is_first_to_move));
        let count = branches.len();
        for (number, (step, after)) in branches.into_iter().enumerate().rev() {
            let step = session.named(step);
            let edge = Edge {
                parent: nodes.len(),
                is_last_child: number + 1 == count,
                player: session.mover(slots, is_first_to_move),
                label: step.label,
                is_winners_move: outcome.is_win(),
            };
            pending.push(Pending {
                node: bare(Some(edge), node.depth + 1, step.position),
                outcome: after,
                is_first_to_move: is_first_to_move == step.keeps_turn,
                path: if folding.is_some() { [&path[..], &[number]].concat() } else { Vec::new() },
            });
        }
        nodes.push(node);
    }
    Ok(nodes)
}
