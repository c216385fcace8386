//! Whether patterns cover every value of a type, by splitting the values one column at a time.

use crate::types::Layout;
use foregone_engine::model::layout::{Enum, Node, Style};

/// What a pattern covers.
#[derive(Clone)]
pub(super) enum Shape {
    Any,
    /// Integers, `bool`s or the codes of variants, both ends included.
    Range(i64, i64),
    Either(Vec<Shape>),
    /// One for each member or element.
    Parts(Vec<Shape>),
    Option(Option<Box<Shape>>),
    /// Lists of some lengths, which are not reasoned about.
    Lengths,
}

/// Which values must be covered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rigour {
    /// Those of the declared types. The user must cover these.
    Declared,
    /// All that a slot can hold part-way through a move. What is left of these is a fault.
    Possible,
}

/// Beyond these the search gives up, and a value that no pattern covers is left to be a fault.
const MAX_STEPS: usize = 20_000;
const MAX_DEPTH: usize = 128;

/// The shapes of one pattern that are still to be looked at, the next one last.
type Row<'s> = Vec<&'s Shape>;

pub(super) struct Coverage<'a> {
    rigour: Rigour,
    /// The variants of an enum, in the order of its own codes.
    variants: &'a dyn Fn(&Enum) -> Vec<String>,
    steps: usize,
}

impl<'a> Coverage<'a> {
    pub fn new(rigour: Rigour, variants: &'a dyn Fn(&Enum) -> Vec<String>) -> Self {
        Self { rigour, variants, steps: 0 }
    }

    /// A value of type `ty` that none of `shapes` covers, as a pattern.
    pub fn missing(&mut self, shapes: &[Shape], ty: &Layout) -> Option<String> {
        self.search(shapes.iter().map(|shape| vec![shape]).collect(), vec![ty], 0)?.pop()
    }

    /// The same for several columns. The result is in the order of `types`.
    fn search(&mut self, rows: Vec<Row<'_>>, mut types: Vec<&Layout>, depth: usize) -> Option<Vec<String>> {
        self.steps += 1;
        if rows.iter().any(|row| row.iter().all(|shape| matches!(shape, Shape::Any))) {
            return None;
        }
        let gives_up = self.steps > MAX_STEPS || depth > MAX_DEPTH;
        if rows.is_empty() || gives_up {
            return (rows.is_empty() || self.rigour == Rigour::Possible)
                .then(|| vec!["_".into(); types.len()]);
        }
        let ty = types.pop()?;
        let heads = self.heads(rows);
        let mut attempt = |inner: Vec<&Layout>, opens: &dyn for<'s> Fn(&'s Shape) -> Option<Row<'s>>| {
            let rows = heads.iter().filter_map(|(head, rest)| {
                let parts = if let Shape::Any = head { vec![&Shape::Any; inner.len()] } else { opens(head)? };
                Some(rest.iter().copied().chain(parts.into_iter().rev()).collect())
            });
            let columns = types.iter().chain(inner.iter().rev()).copied().collect();
            let mut rest = self.search(rows.collect(), columns, depth + 1)?;
            let parts: Vec<String> = rest.drain(types.len()..).rev().collect();
            Some((rest, parts))
        };
        let (mut found, text) = match ty {
            _ if heads.iter().all(|(head, _)| matches!(head, Shape::Any)) => {
                (attempt(Vec::new(), &|_| None)?.0, "_".into())
            }
            Layout::Option(optional) => {
                let none = attempt(Vec::new(), &|head| matches!(head, Shape::Option(None)).then(Vec::new));
                let (found, mut parts) = none.or_else(|| {
                    attempt(vec![&optional.payload], &|head| match head {
                        Shape::Option(Some(payload)) => Some(vec![&**payload]),
                        _ => None,
                    })
                })?;
                (found, Node::Option(parts.pop()).spell(Style::Rust))
            }
            Layout::Array(..) | Layout::Tuple(_) | Layout::Struct(_) => {
                let inner =
                    if let Layout::Array(element, len) = ty { vec![&**element; *len] } else { ty.members() };
                let (found, parts) = attempt(inner, &|head| {
                    if let Shape::Parts(parts) = head { Some(parts.iter().collect()) } else { None }
                })?;
                let node = match ty {
                    Layout::Struct(known) => Node::Struct(known, parts),
                    Layout::Tuple(_) => Node::Tuple(parts),
                    _ => Node::Array(parts),
                };
                (found, node.spell(Style::Rust))
            }
            _ => return self.search_values(ty, &heads, &types, depth),
        };
        found.push(text);
        Some(found)
    }

    /// The next shape of each row, with the rest of that row. Alternatives get a row each.
    fn heads<'s>(&self, mut rows: Vec<Row<'s>>) -> Vec<(&'s Shape, Row<'s>)> {
        let mut heads = Vec::new();
        while let Some(mut row) = rows.pop() {
            match row.pop() {
                Some(Shape::Either(cases)) => {
                    rows.extend(cases.iter().map(|case| [&row[..], &[case]].concat()))
                }
                Some(Shape::Lengths) if self.rigour == Rigour::Declared => heads.push((&Shape::Any, row)),
                Some(head) => heads.push((head, row)),
                None => {}
            }
        }
        heads
    }

    /// Tries one value from each stretch that the ranges in `heads` cut a column into.
    fn search_values(
        &mut self,
        ty: &Layout,
        heads: &[(&Shape, Row<'_>)],
        types: &[&Layout],
        depth: usize,
    ) -> Option<Vec<String>> {
        for (value, text) in self.representatives(ty, heads) {
            let covers = |head: &Shape| match head {
                Shape::Range(min, max) => (*min..=*max).contains(&value),
                other => matches!(other, Shape::Any),
            };
            let rows = heads.iter().filter(|(head, _)| covers(head)).map(|(_, rest)| rest.clone());
            if let Some(mut found) = self.search(rows.collect(), types.to_vec(), depth + 1) {
                found.push(text);
                return Some(found);
            }
        }
        None
    }

    /// Those values, with their spelling. Integers that are not negative come first.
    fn representatives(&self, ty: &Layout, heads: &[(&Shape, Row<'_>)]) -> Vec<(i64, String)> {
        let is_declared = self.rigour == Rigour::Declared;
        match ty {
            Layout::Bool => vec![(0, "false".into()), (1, "true".into())],
            Layout::Enum(known) => {
                let variants = (0..).zip((self.variants)(known));
                let wanted = variants.filter(|(_, variant)| !is_declared || known.listed().contains(variant));
                wanted.map(|(code, variant)| (code, format!("{}::{variant}", known.name))).collect()
            }
            Layout::Int(_) => {
                let (min, max) = if is_declared { ty.limits() } else { (i64::MIN, i64::MAX) };
                let mut values = vec![0, min];
                for (head, _) in heads {
                    if let Shape::Range(first, last) = head {
                        values.extend([*first, last.saturating_add(1)]);
                    }
                }
                values.retain(|value| (min..=max).contains(value));
                values.sort_unstable_by_key(|&value| value as u64);
                values.dedup();
                values.into_iter().map(|value| (value, value.to_string())).collect()
            }
            _ => vec![(0, "_".into())],
        }
    }
}
