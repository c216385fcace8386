//! A strategy tree as text, and for Graphviz.

use super::Tree;
use crate::board;
use crate::output::style::BOLD;
use crate::text::Language;
use std::io::{self, Write};

impl Tree {
    /// With a line for each node, and under it its board if the game has one.
    pub fn write_text(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{BOLD}{}{BOLD:#}", self.title.get(language))?;
        let mut rails: Vec<&str> = Vec::new();
        for node in &self.nodes {
            let mut words = Vec::new();
            if let Some(edge) = &node.edge {
                rails.truncate(node.depth - 1);
                let fork = if edge.is_last_child { "└─" } else { "├─" };
                words.push(format!("{}{fork} {}", rails.concat(), edge.caption().get(language)));
                rails.push(if edge.is_last_child { "   " } else { "│  " });
            }
            words.extend(node.board.is_none().then(|| node.position.text.clone()));
            let ending =
                node.ending.as_ref().map(|ending| format!("  {BOLD}{}{BOLD:#}", ending.get(language)));
            let line = words.join(" → ") + &ending.unwrap_or_default();
            if !line.is_empty() {
                writeln!(out, "{line}")?;
            }
            let Some(board) = &node.board else { continue };
            let before = node.edge.as_ref().and_then(|edge| self.nodes[edge.parent].board.as_ref());
            let marked = before.map(|before| board::changes(board, before)).unwrap_or_default();
            let rail = if node.ending.is_some() { " " } else { "│" };
            for row in board::text(board, &marked).lines() {
                writeln!(out, "{}{rail} {row}", rails.concat())?;
            }
        }
        Ok(())
    }

    /// In the DOT language.
    pub fn write_dot(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
        };
        writeln!(out, "digraph strategy {{\n  label={};", quoted(self.title.get(language)))?;
        writeln!(out, "  labelloc=t;\n  rankdir=LR;\n  node [shape=box, style=rounded];")?;
        for (number, node) in self.nodes.iter().enumerate() {
            let position = &node.position.text;
            match &node.ending {
                Some(ending) => {
                    let label = quoted(&format!("{position}\n{}", ending.get(language)));
                    writeln!(out, "  n{number} [label={label}, peripheries=2];")?;
                }
                None => writeln!(out, "  n{number} [label={}];", quoted(position))?,
            }
            if let Some(edge) = &node.edge {
                let label = quoted(edge.caption().get(language));
                let style = if edge.is_winners_move { "bold" } else { "dashed" };
                writeln!(out, "  n{} -> n{number} [label={label}, style={style}];", edge.parent)?;
            }
        }
        writeln!(out, "}}")
    }
}
