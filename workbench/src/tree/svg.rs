//! A strategy tree as SVG: a column for each ply and a row for each leaf.

use super::Node;
use crate::svg::{self, LEFT, text_width};
use std::io::{self, Write};

const FONT: f64 = 13.0;
const ROW: f64 = 38.0;
const MARGIN: f64 = 16.0;
const TOP: f64 = 52.0;
/// From a box to where its edges fork.
const STUB: f64 = 14.0;

pub fn write(title: &str, nodes: &[Node], out: &mut dyn Write) -> io::Result<()> {
    // For each ply: the widths of its edges and of its boxes.
    let mut widths = vec![(0.0f64, 0.0f64); nodes.iter().map(|node| node.depth + 1).max().unwrap_or(0)];
    for node in nodes {
        let (edge, position) = &mut widths[node.depth];
        *edge =
            edge.max(if node.parent.is_some() { STUB + text_width(&node.edge, FONT) + 12.0 } else { 0.0 });
        *position = position.max(text_width(&node.position, FONT) + 18.0);
    }
    let lefts = widths.iter().scan(MARGIN, |right, (edge, position)| {
        Some(std::mem::replace(right, *right + edge + position) + edge)
    });
    let lefts: Vec<f64> = lefts.collect();
    let (heights, leaves) = heights(nodes);
    let right = |node: &Node| lefts[node.depth] + widths[node.depth].1;
    let width = nodes
        .iter()
        .map(|node| right(node) + node.ending.as_ref().map_or(0.0, |ending| 8.0 + text_width(ending, FONT)));
    svg::open(
        out,
        width.fold(MARGIN + text_width(title, 15.0), f64::max) + MARGIN,
        TOP + leaves as f64 * ROW,
        title,
    )?;
    svg::text(out, (MARGIN, 22.0), 15.0, &format!(r#"{LEFT} font-weight="bold""#), title)?;
    for (node, &y) in nodes.iter().zip(&heights) {
        let (x, width) = (lefts[node.depth], widths[node.depth].1);
        if let Some(parent) = node.parent {
            let (from, colour) =
                (right(&nodes[parent]), if node.is_winners_move { "#0b5394" } else { "#a34700" });
            let stroke = if node.is_winners_move {
                r#"stroke-width="2.2""#
            } else {
                r#"stroke-width="1.2" stroke-dasharray="5 3""#
            };
            writeln!(
                out,
                r#"<path d="M{from:.1} {:.1}h{STUB}V{y:.1}H{x:.1}" fill="none" stroke="{colour}" {stroke}/>"#,
                heights[parent]
            )?;
            svg::text(
                out,
                ((from + STUB + x) / 2.0, y - 11.0),
                FONT,
                &format!(r#" fill="{colour}""#),
                &node.edge,
            )?;
        }
        let fill = if node.ending.is_some() { "#cfe5f5" } else { "#fff" };
        writeln!(
            out,
            r##"<rect x="{x:.1}" y="{:.1}" width="{width:.1}" height="24" rx="6" fill="{fill}" stroke="#333"/>"##,
            y - 12.0
        )?;
        svg::text(out, (x + width / 2.0, y), FONT, "", &node.position)?;
        if let Some(ending) = &node.ending {
            svg::text(out, (x + width + 8.0, y), FONT, LEFT, ending)?;
        }
    }
    writeln!(out, "</svg>")
}

/// The height of each node, midway between its first and last child, and how many leaves there are.
fn heights(nodes: &[Node]) -> (Vec<f64>, usize) {
    let leaves = nodes.iter().filter(|node| node.ending.is_some()).count();
    let (mut spans, mut heights, mut row) =
        (vec![(f64::MAX, f64::MIN); nodes.len()], vec![0.0; nodes.len()], leaves);
    for (number, node) in nodes.iter().enumerate().rev() {
        heights[number] = if node.ending.is_some() {
            row -= 1;
            TOP + (row as f64 + 0.4) * ROW
        } else {
            spans[number].0.midpoint(spans[number].1)
        };
        if let Some(parent) = node.parent {
            spans[parent] = (spans[parent].0.min(heights[number]), spans[parent].1.max(heights[number]));
        }
    }
    (heights, leaves)
}
