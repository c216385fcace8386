//! `--set`.

use crate::catalogue as say;
use crate::error::{Parsed, Result, in_flag};
use crate::input::{self, Template};
use crate::request::GameRequest;
use crate::text::Text;
use foregone_rules::game::Game;

/// What a request gives a param.
#[derive(Debug, Clone)]
pub struct Setting {
    pub typed: String,
    pub value: Template,
}

impl GameRequest {
    /// The names of the files that `set` refers to, whose texts belong in `files`.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.set.iter().filter_map(|flag| file_name(flag.split_once('=')?.1))
    }
}

fn file_name(value: &str) -> Option<&str> {
    value.trim().strip_prefix('@')
}

/// A setting, or none, for each param of `game`.
pub fn read(game: &Game, request: &GameRequest) -> Result<Vec<Option<Setting>>> {
    let mut settings = vec![None; game.params.len()];
    request
        .set
        .iter()
        .try_for_each(|flag| in_flag("--set", flag, apply(flag, game, request, &mut settings)))?;
    Ok(settings)
}

fn apply(flag: &str, game: &Game, request: &GameRequest, settings: &mut [Option<Setting>]) -> Parsed<()> {
    let (name, typed) = flag.split_once('=').ok_or_else(say::set_form)?;
    let name = name.trim();
    let names: Vec<&str> = game.params.iter().map(|param| param.name.as_str()).collect();
    let Some(at) = names.iter().position(|known| *known == name) else {
        let all = match names[..] {
            [] => say::game_has_no_params(),
            _ => say::game_has_params(Text::names(&names, say::and())),
        };
        return Err(say::no_param(name).advise(say::suggestion(name, &names, &all)));
    };
    let ty = &game.params[at].ty;
    let value = match file_name(typed) {
        Some(file) => match request.files.get(file) {
            Some(text) if text.contains(['\0', char::REPLACEMENT_CHARACTER]) => Err(say::not_utf8(file)),
            Some(text) => input::param_in_file(text, ty),
            None => Err(say::file_not_given(file)),
        },
        None => input::param(typed, ty),
    }?;
    match settings[at].replace(Setting { typed: typed.trim().into(), value }) {
        Some(_) => Err(say::set_twice(name)),
        None => Ok(()),
    }
}
