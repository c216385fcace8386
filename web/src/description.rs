//! A `#[game]` in the editor: what it declares, and its counts.

use foregone_engine::model::rules::ValueKind;
use foregone_workbench::{GameRequest, Needs, Result, Session, Source, Text, catalogue as say};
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
    let request = solve::Request::default();
    let figures = if session.schema.splits {
        vec![figure("positions", say::count_of_positions(), session.table(ValueKind::Grundy)?.len)]
    } else if session.has_values() {
        let solution = solve::values::run(session, &request)?;
        let mut figures = vec![figure("positions", say::count_of_positions(), solution.positions)];
        if solution.without_value > 0 {
            figures.push(figure("without_value", say::count_without_value(), solution.without_value));
        }
        let extreme = |key, name, worth: Option<_>| Some(figure(key, name, session.number(worth?)));
        figures.extend(extreme("least", say::least_value(), solution.least.worth));
        figures.extend(extreme("greatest", say::greatest_value(), solution.greatest.worth));
        figures.extend(solution.error_bound().map(|bound| figure("error", say::error_bound(), bound)));
        figures
    } else {
        let counts = solve::run(session, &request)?.counts;
        vec![
            figure("positions", say::count_of_positions(), counts.positions),
            figure("wins", say::count_of_wins(), counts.wins),
            figure("losses", say::count_of_losses(), counts.losses),
            figure("draws", say::count_of_draws(), counts.draws),
            figure("longest", say::longest().then(" ").then(say::in_plies()), counts.longest),
        ]
    };
    let sample = session.sample()?.map(|slots| session.show(&slots));
    Ok(json!({ "figures": figures, "sample": sample }))
}

/// `key` is the figure's key in the command's JSON.
fn figure(key: &str, name: Text, value: impl ToString) -> Value {
    json!({ "key": key, "name": name, "value": value.to_string() })
}
