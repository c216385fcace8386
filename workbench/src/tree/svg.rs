//! A strategy tree as SVG: a column for each ply and a row for each leaf.

use super::{Edge, Node, Tree};
use crate::output::svg::{self, HEADING, LEFT, Point, text_width};
use crate::text::Language;
use std::io::{self, Write};

const FONT: f64 = 13.0;
const TITLE_FONT: f64 = 15.0;
const ROW: f64 = 38.0;
const MARGIN: f64 = 16.0;
const TOP: f64 = 52.0;
/// From a box to where its edges fork.
const STUB: f64 = 14.0;

/// The boxes of one ply.
#[derive(Debug, Clone, Copy, Default)]
struct Column {
    /// The width of the edges that lead to them.
    gap: f64,
    left: f64,
    width: f64,
}

impl Column {
    fn right(self) -> f64 {
        self.left + self.width
    }
}

impl Tree {
    /// As a picture.
    pub fn write_svg(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let title = self.title.get(language);
        let columns = self.columns(language);
        let leaves = self.nodes.iter().filter(|node| node.ending.is_some()).count();
        let heights = heights(&self.nodes, leaves);
        let extents = self.nodes.iter().map(|node| {
            let ending =
                node.ending.as_ref().map_or(0.0, |ending| 8.0 + text_width(ending.get(language), FONT));
            columns[node.depth].right() + ending
        });
        let width = extents.fold(MARGIN + text_width(title, TITLE_FONT), f64::max) + MARGIN;
        svg::open(out, width, TOP + leaves as f64 * ROW, title)?;
        svg::text(out, Point { x: MARGIN, y: 22.0 }, TITLE_FONT, HEADING, title)?;
        for (node, &y) in self.nodes.iter().zip(&heights) {
            let Column { left: x, width, .. } = columns[node.depth];
            if let Some(edge) = &node.edge {
                let from = Point { x: columns[node.depth - 1].right(), y: heights[edge.parent] };
                write_edge(edge, from, Point { x, y }, language, out)?;
            }
            let fill = if node.ending.is_some() { "#cfe5f5" } else { "#fff" };
            let top = y - 12.0;
            writeln!(
                out,
                r##"<rect x="{x:.1}" y="{top:.1}" width="{width:.1}" height="24" rx="6" fill="{fill}" stroke="#333"/>"##
            )?;
            svg::text(out, Point { x: x + width / 2.0, y }, FONT, "", &node.position.text)?;
            if let Some(ending) = &node.ending {
                svg::text(out, Point { x: x + width + 8.0, y }, FONT, LEFT, ending.get(language))?;
            }
        }
        writeln!(out, "</svg>")
    }

    fn columns(&self, language: Language) -> Vec<Column> {
        let mut columns =
            vec![Column::default(); self.nodes.iter().map(|node| node.depth + 1).max().unwrap_or(0)];
        for node in &self.nodes {
            let column = &mut columns[node.depth];
            column.width = column.width.max(text_width(&node.position.text, FONT) + 18.0);
            if let Some(edge) = &node.edge {
                column.gap = column.gap.max(STUB + text_width(edge.caption().get(language), FONT) + 12.0);
            }
        }
        let mut right = MARGIN;
        for column in &mut columns {
            column.left = right + column.gap;
            right = column.right();
        }
        columns
    }
}

fn write_edge(
    edge: &Edge,
    from: Point,
    to: Point,
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    let colour = if edge.is_winners_move { "#0b5394" } else { "#a34700" };
    let stroke = if edge.is_winners_move {
        r#"stroke-width="2.2""#
    } else {
        r#"stroke-width="1.2" stroke-dasharray="5 3""#
    };
    let path = format!("M{:.1} {:.1}h{STUB}V{:.1}H{:.1}", from.x, from.y, to.y, to.x);
    writeln!(out, r#"<path d="{path}" fill="none" stroke="{colour}" {stroke}/>"#)?;
    let middle = Point { x: (from.x + STUB + to.x) / 2.0, y: to.y - 11.0 };
    svg::text(out, middle, FONT, &format!(r#" fill="{colour}""#), edge.caption().get(language))
}

/// The height of each node, midway between its first and last child.
fn heights(nodes: &[Node], leaves: usize) -> Vec<f64> {
    let mut highest_child = vec![f64::MAX; nodes.len()];
    let mut lowest_child = vec![f64::MIN; nodes.len()];
    let mut heights = vec![0.0; nodes.len()];
    let mut row = leaves;
    for (number, node) in nodes.iter().enumerate().rev() {
        heights[number] = if node.ending.is_some() {
            row -= 1;
            TOP + (row as f64 + 0.4) * ROW
        } else {
            highest_child[number].midpoint(lowest_child[number])
        };
        if let Some(Edge { parent, .. }) = node.edge {
            highest_child[parent] = highest_child[parent].min(heights[number]);
            lowest_child[parent] = lowest_child[parent].max(heights[number]);
        }
    }
    heights
}
