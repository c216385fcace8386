//! The params that a saved table was solved for.

use foregone_engine::model::layout::{Constant, Layout, Node, Style};
use foregone_engine::model::param_shapes::has_shapes;
use foregone_engine::support::bytes::Row;
use foregone_rules::game::Game;

/// Whether the param numbered `param` in `row` has this `value`.
pub fn has_value(game: &Game, row: Row<'_>, param: usize, value: &Constant) -> bool {
    contents_in(game, row, param) == contents(value)
}

/// Its value, as one word of a command line.
pub fn show(game: &Game, row: Row<'_>, param: usize) -> String {
    shown(&game.params[param].ty, &mut contents_in(game, row, param).into_iter())
}

fn contents_in(game: &Game, row: Row<'_>, param: usize) -> Vec<i64> {
    let mut found = Vec::new();
    has_shapes(row, &game.param_shapes(), &mut |owner, slot| found.extend((owner == param).then_some(slot)));
    found
}

/// Its values and lengths, as [`has_shapes`] shows them.
fn contents(value: &Constant) -> Vec<i64> {
    match value {
        Constant::Scalar(value) => vec![*value],
        Constant::Group(members) => members.iter().flat_map(contents).collect(),
        Constant::List(items) => {
            [items.len() as i64].into_iter().chain(items.iter().flat_map(contents)).collect()
        }
    }
}

/// The value of the type `ty` that `contents` begin with.
fn shown(ty: &Layout, contents: &mut std::vec::IntoIter<i64>) -> String {
    let node = match ty {
        Layout::Str => {
            let len = contents.next().unwrap_or(0) as usize;
            let bytes: Vec<u8> = contents.take(len).map(|byte| byte as u8).collect();
            return format!("{:?}", String::from_utf8_lossy(&bytes));
        }
        Layout::List(item) => {
            Node::Array((0..contents.next().unwrap_or(0)).map(|_| shown(item, contents)).collect())
        }
        Layout::Array(item, len) => Node::Array((0..*len).map(|_| shown(item, contents)).collect()),
        Layout::Tuple(members) => Node::Tuple(members.iter().map(|member| shown(member, contents)).collect()),
        Layout::Struct(known) => {
            Node::Struct(known, known.fields.iter().map(|field| shown(&field.layout, contents)).collect())
        }
        Layout::Tagged(_) => return ty.show(&Vec::from_iter(contents.take(ty.size())), Style::Tight),
        Layout::Option(optional) if !optional.is_packed() => {
            let is_present = contents.next() == Some(1);
            Node::Option(Some(shown(&optional.payload, contents)).filter(|_| is_present))
        }
        _ => return ty.show(&[contents.next().unwrap_or(0)], Style::Tight),
    };
    node.spell(Style::Tight)
}
