//! A `#[game]` in the editor: what it declares, and its counts.

use foregone_workbench::{GameRequest, Needs, Result, Session, Source, catalogue as say};
use foregone_workbench::{load, outline, solve};
use serde_json::{Value, json};

/// Any kind of game will do, and its table may be downloaded.
pub fn needs() -> Needs {
    Needs { saves: true, ..solve::Request::default().needs() }
}

/// The games of the text, and the params of the chosen one, or else of the first. Nothing is solved.
pub fn outline(request: &GameRequest) -> Result<Value> {
    let mut request = request.clone();
    let mut names = Vec::new();
    if let Source::File { name, text, game } = &mut request.source {
        names = outline::game_names(name, text)?;
        *game = game.take().filter(|game| names.contains(game)).or(names.first().cloned());
    }
    let loaded = load(&request, &needs())?;
    let schema = &loaded.game.schema;
    Ok(json!({
        "games": names,
        "name": schema.name,
        "params": loaded.params(),
        "fields": schema.fields.iter().map(|field| field.name.as_str()).collect::<Value>(),
        "splits": schema.splits,
        "solitaire": loaded.game.solitaire,
        "notes": loaded.notes,
    }))
}

pub fn counts(session: &mut Session<'_>) -> Result<Value> {
    let mut figures = solve::run(session, &solve::Request::default())?.summary.figures(session.wording());
    if let Some(longest) = figures.iter_mut().find(|figure| figure.key == "longest") {
        longest.name = say::longest().then(" ").then(say::in_plies());
    }
    let sample = session.sample()?.map(|slots| session.show(&slots));
    Ok(json!({ "figures": figures, "sample": sample }))
}
