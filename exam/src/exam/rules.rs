//! Restates the rules and the start as they were read.

use crate::catalogue as say;
use crate::shorthand::Shorthand;
use foregone_engine::model::layout::{Constant, Layout, Node, Style};
use foregone_workbench::session::{Session, tuple};
use foregone_workbench::text::Text;

/// Shorthand in words; or a file's params as set, and its moves and endings as they are written.
pub fn in_words(session: &Session<'_>) -> Vec<Text> {
    let loaded = session.loaded;
    if let Some(rules) = Shorthand::of(loaded) {
        return rules.in_words();
    }
    let params = loaded.game.params.iter().zip(&loaded.settings).filter_map(|(param, setting)| {
        let typed = setting.as_ref().map(|setting| setting.typed.clone());
        // A saved table has params of its own.
        let default = param.default.as_ref().filter(|_| loaded.table.is_none());
        Some(format!(", {} = {}", param.name, typed.or_else(|| spelled(default?, &param.ty))?))
    });
    let heading = say::the_game(&session.schema.name, params.collect::<String>());
    [heading].into_iter().chain(loaded.written_rules.iter().map(|rule| Text::of("  ").then(rule))).collect()
}

/// A param's default. One with a list inside a tuple or a struct is left out.
fn spelled(value: &Constant, ty: &Layout) -> Option<String> {
    let scalar = |slot: &Constant| if let Constant::Scalar(value) = slot { Some(*value) } else { None };
    match (value, ty) {
        (Constant::List(items), Layout::List(item)) => {
            let items = items.iter().map(|value| spelled(value, item)).collect::<Option<Vec<_>>>()?;
            Some(Node::Array(items).spell(Style::Bare))
        }
        (Constant::List(bytes), _) => {
            let bytes: Vec<u8> = bytes.iter().filter_map(scalar).map(|byte| byte as u8).collect();
            Some(format!("{:?}", String::from_utf8_lossy(&bytes)))
        }
        _ => Some(ty.show(&value.slots().into_iter().map(scalar).collect::<Option<Vec<_>>>()?, Style::Bare)),
    }
}

/// The start with its unknowns: `(7, S)`.
pub fn start(session: &Session<'_>) -> String {
    let terms = session.loaded.start.as_deref().unwrap_or_default();
    // An integer's slot is made its own number, by which its term is found.
    let slots = terms.iter().zip(session.schema.leaves()).zip(0..);
    let slots: Vec<i64> =
        slots.map(|((term, leaf), slot)| if leaf.is_integer() { slot } else { term.constant }).collect();
    let values = session.schema.layout().take(session.fields().len()).map(|(field, range)| {
        field.layout.fold(&slots[range], &mut |node| match node {
            Node::Int(_, slot) => terms[slot as usize].to_string(),
            node => node.spell(Style::Bare),
        })
    });
    tuple(&values.collect::<Vec<_>>())
}
