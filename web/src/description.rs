//! A `#[game]` in the editor: what it declares, where it begins, and its counts.

use crate::board::Painter;
use foregone_engine::model::rules::ValueKind;
use foregone_workbench::error::refusal;
use foregone_workbench::{GameRequest, Needs, Result, Session, Source, Text, Wording, catalogue as say};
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
        if names.is_empty() {
            let lack =
                Text::new("no struct here has `#[game(…)]` on it", "здесь нет структуры с `#[game(…)]`");
            return refusal(lack);
        }
        *game = game.take().filter(|game| names.contains(game)).or(names.first().cloned());
    }
    let loaded = load(&request, &needs())?;
    let schema = &loaded.game.schema;
    let kind = if schema.splits { ValueKind::Grundy } else { schema.kind };
    let params = loaded.game.params.iter().zip(&loaded.written_defaults);
    let params = params.map(
        |(param, default)| json!({ "name": param.name, "type": param.ty.to_string(), "default": default }),
    );
    Ok(json!({
        "games": names,
        "name": schema.name,
        "params": params.collect::<Value>(),
        "fields": schema.fields.iter().map(|field| field.name.as_str()).collect::<Value>(),
        "ends": loaded.written_rules.iter().filter_map(|rule| rule.strip_prefix("ends: ")).collect::<Value>(),
        "unit": Wording::new(kind, &loaded.game, None).unit(),
        "solitaire": loaded.game.solitaire,
        "notes": loaded.notes,
    }))
}

pub fn counts(session: &mut Session<'_>) -> Result<Value> {
    if session.is_searched {
        return Ok(json!({ "figures": [], "is_searched": true }));
    }
    let mut figures = solve::run(session, &solve::Request::default())?.summary.figures(session.wording());
    if let Some(longest) = figures.iter_mut().find(|figure| figure.key == "longest") {
        longest.name = say::longest().then(" ").then(say::in_plies());
    }
    Ok(json!({ "figures": figures, "is_searched": false }))
}

/// Where play begins, which is `at` or else the game's own start, and the painter of its boards.
pub fn opening(session: &mut Session<'_>, at: Option<&str>) -> Result<(Value, Painter)> {
    let start = match at {
        Some(at) => Some(session.read_position(at)?),
        None => session.sample()?,
    };
    let Some(start) = start else { return Ok((json!({ "at": "", "plays": [] }), Painter::default())) };
    let (painter, plays) = Painter::study(session, &start)?;
    Ok((json!({ "at": session.show(&start), "plays": plays }), painter))
}
