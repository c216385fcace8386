//! The sentences of a pasted task, for the user to set aside or to put back.

use foregone_exam::statement::{self, Aside, Choices, Passage};
use foregone_workbench::Result;
use serde_json::{Value, json};

pub fn of_task(text: &str, choices: &Choices) -> Result<Value> {
    let (passages, mended) = statement::passages(text, choices)?;
    let shown = |passage: &Passage| {
        json!({
            "text": passage.text,
            "aside": passage.aside.map(Aside::wording),
            "is_understood": passage.is_understood,
            "is_fixed": passage.aside == Some(Aside::Furniture),
        })
    };
    Ok(json!({ "sentences": passages.iter().map(shown).collect::<Value>(), "mended": mended }))
}
