//! The JSON forms that several commands share.

use foregone_engine::Outcome;
use foregone_engine::model::layout::{Node, Struct};
use foregone_engine::model::schema::Schema;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};
use std::io::{self, Write};

/// `win`, `loss` or `draw`.
pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win { .. } => "win",
        Outcome::Loss { .. } => "loss",
        Outcome::Draw => "draw",
    }
}

/// `{"result": "win", "plies": 3}`.
pub fn outcome(outcome: Outcome) -> Value {
    match outcome.plies() {
        Some(plies) => json!({ "result": result(outcome), "plies": plies }),
        None => json!({ "result": result(outcome) }),
    }
}

/// An object with a key for each field.
pub fn position(schema: &Schema, position: &[i64]) -> Value {
    let fields = schema.layout().map(|(field, slots)| {
        let value = field.layout.fold(&position[slots], &mut |node: Node<'_, Value>| match node {
            Node::Int(ty, slot) if ty.is_wide_unsigned() && ty.value(slot) >= 0 => {
                json!(ty.value(slot) as u64)
            }
            Node::Int(_, value) => json!(value),
            Node::Bool(truth) => json!(truth),
            Node::Variant(_, name) => json!(name),
            Node::Option(None) => Value::Null,
            // `Some(None)` must not read as `None`.
            Node::Option(Some(inner)) if inner.is_null() || inner.get("Some").is_some() => {
                json!({ "Some": inner })
            }
            Node::Option(Some(inner)) => inner,
            Node::Array(items) | Node::Tuple(items) => Value::Array(items),
            Node::Struct(known, members) => structure(known, members),
            Node::Tagged(_, variant, members) if members.is_empty() => json!(variant.name),
            Node::Tagged(_, variant, members) => json!({ &variant.name: structure(variant, members) }),
        });
        (field.name.clone(), value)
    });
    Value::Object(fields.collect())
}

fn structure(known: &Struct, members: Vec<Value>) -> Value {
    if known.is_positional() {
        return Value::Array(members);
    }
    Value::Object(known.fields.iter().map(|field| field.name.clone()).zip(members).collect())
}

/// An array whose items are made as they are written, since there may be millions.
pub struct Items<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The same for an object, from its keys and values.
pub struct Entries<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Entries<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

/// Writes the object `head` on one line, with the entries of `long` after its own.
pub fn write<'k, T: Serialize>(
    out: &mut dyn Write,
    head: &Value,
    long: impl IntoIterator<Item = (&'k str, T)>,
) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = serializer.serialize_map(None)?;
    head.as_object().into_iter().flatten().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
    long.into_iter().try_for_each(|(key, value)| object.serialize_entry(key, &value))?;
    object.end()?;
    writeln!(out)
}
