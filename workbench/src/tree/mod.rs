//! `foregone tree`: every game under the winning strategy, with one move for the winner and all of the loser's.

mod svg;

use crate::args::{Tree, TreeFormat};
use crate::commands::{require_outcomes, with_game};
use crate::error::{Result, refusal};
use crate::language::Language;
use crate::load::Request;
use crate::session::{Session, after_best};
use crate::style::BOLD;
use foregone_engine::Outcome;
use foregone_rules::run::Successor;
use std::io::{self, Write};

/// The nodes are kept in the order of a depth-first walk, so a parent comes before its children.
struct Node {
    parent: Option<usize>,
    depth: usize,
    is_last_child: bool,
    /// Who made which move to get here.
    edge: String,
    is_winners_move: bool,
    position: String,
    /// At a leaf, who has won.
    ending: Option<String>,
}

/// A node that is yet to be added.
struct Pending {
    node: Node,
    slots: Vec<i64>,
    outcome: Outcome,
    is_first_to_move: bool,
}

pub fn run(args: &Tree, out: &mut dyn Write) -> Result<()> {
    let request = Request { at: args.at.as_slice(), is_local: true, ..Request::default() };
    with_game(&args.game, &request, out, |session, out| {
        require_outcomes(&session.loaded.game, "tree")?;
        let (root, language) = (session.root(args.at.as_deref())?, Language::or_locale(args.lang));
        let outcome = session.outcome_by_any_means(&root)?;
        if outcome.is_draw() {
            return refusal(format!(
                "{} is a draw, so neither player has a winning strategy to draw; `solve --at` shows a line",
                session.show(&root)
            ));
        }
        let title = session.verdict(&root, outcome, language);
        let nodes = grow(session, root, outcome, args.max_nodes, language)?;
        Ok(match args.format {
            TreeFormat::Text => write_text(&title, &nodes, out),
            TreeFormat::Dot => write_dot(&title, &nodes, out),
            TreeFormat::Svg => svg::write(&title, &nodes, out),
        }?)
    })
}

/// The moves that the tree shows from a position, each with the outcome after it.
fn branches(
    session: &mut Session<'_>,
    position: &[i64],
    outcome: Outcome,
) -> Result<Vec<(Successor, Outcome)>> {
    session.ask(|analysis| match outcome {
        Outcome::Loss { plies } => {
            let rated = analysis.successors(position)?.into_iter().map(|step| {
                let after = analysis.outcome_within(&step.position, u64::from(plies) - 1)?;
                Ok((step, after.unwrap_or(Outcome::Draw)))
            });
            rated.collect()
        }
        _ => Ok(Vec::from_iter(
            analysis
                .best_move(position, outcome)?
                .map(|best| (best.clone(), after_best(outcome, best.keeps_turn))),
        )),
    })
}

fn grow(
    session: &mut Session<'_>,
    root: Vec<i64>,
    outcome: Outcome,
    limit: u64,
    language: Language,
) -> Result<Vec<Node>> {
    let node = Node {
        parent: None,
        depth: 0,
        is_last_child: true,
        edge: String::new(),
        is_winners_move: false,
        position: session.show(&root),
        ending: None,
    };
    let (mut nodes, mut pending) =
        (Vec::new(), vec![Pending { node, slots: root, outcome, is_first_to_move: true }]);
    while let Some(Pending { mut node, slots, outcome, is_first_to_move }) = pending.pop() {
        let (mover, branches) =
            (session.mover(&slots, is_first_to_move, language), branches(session, &slots, outcome)?);
        if (nodes.len() + pending.len() + branches.len()) as u64 >= limit {
            return refusal(format!(
                "the tree has more nodes than the limit of {limit}; begin nearer the end with --at, or raise the limit with --max-nodes"
            ));
        }
        node.ending =
            branches.is_empty().then(|| session.result(&slots, outcome, is_first_to_move, language));
        for (number, (step, after)) in branches.into_iter().rev().enumerate() {
            let node = Node {
                parent: Some(nodes.len()),
                depth: node.depth + 1,
                is_last_child: number == 0,
                edge: format!("{mover}: {}", session.label(&step, language)),
                is_winners_move: outcome.is_win(),
                position: session.show(&step.position),
                ending: None,
            };
            pending.push(Pending {
                node,
                slots: step.position,
                outcome: after,
                is_first_to_move: is_first_to_move == step.keeps_turn,
            });
        }
        nodes.push(node);
    }
    Ok(nodes)
}

fn write_text(title: &str, nodes: &[Node], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    let mut rails: Vec<&str> = Vec::new();
    for node in nodes {
        let ending = node.ending.as_ref().map_or(String::new(), |ending| format!("  {BOLD}{ending}{BOLD:#}"));
        if node.parent.is_none() {
            writeln!(out, "{}{ending}", node.position)?;
            continue;
        }
        rails.truncate(node.depth - 1);
        writeln!(
            out,
            "{}{} {} → {}{ending}",
            rails.concat(),
            if node.is_last_child { "└─" } else { "├─" },
            node.edge,
            node.position
        )?;
        rails.push(if node.is_last_child { "   " } else { "│  " });
    }
    Ok(())
}

fn write_dot(title: &str, nodes: &[Node], out: &mut dyn Write) -> io::Result<()> {
    let quoted =
        |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"));
    writeln!(
        out,
        "digraph strategy {{\n  label={};\n  labelloc=t;\n  rankdir=LR;\n  node [shape=box, style=rounded];",
        quoted(title)
    )?;
    for (number, node) in nodes.iter().enumerate() {
        match &node.ending {
            Some(ending) => writeln!(
                out,
                "  n{number} [label={}, peripheries=2];",
                quoted(&format!("{}\n{ending}", node.position))
            )?,
            None => writeln!(out, "  n{number} [label={}];", quoted(&node.position))?,
        }
        if let Some(parent) = node.parent {
            writeln!(
                out,
                "  n{parent} -> n{number} [label={}, style={}];",
                quoted(&node.edge),
                if node.is_winners_move { "bold" } else { "dashed" }
            )?;
        }
    }
    writeln!(out, "}}")
}
