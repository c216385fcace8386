//! `--set`.

use super::Loaded;
use super::request::GameRequest;
use crate::catalogue as say;
use crate::error::{Parsed, Result, in_flag};
use crate::input::{self, Template, file_name};
use crate::text::Text;
use foregone_engine::model::layout::Layout;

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

/// A setting, or none, for each param of the game.
pub fn read(loaded: &Loaded, request: &GameRequest) -> Result<Vec<Option<Setting>>> {
    let mut settings = vec![None; loaded.game.params.len()];
    request
        .set
        .iter()
        .try_for_each(|flag| in_flag("--set", flag, apply(flag, loaded, request, &mut settings)))?;
    Ok(settings)
}

fn apply(flag: &str, loaded: &Loaded, request: &GameRequest, settings: &mut [Option<Setting>]) -> Parsed<()> {
    let game = &loaded.game;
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
    let text = match file_name(typed) {
        Some(file) => {
            input::value_in_file(file, request.files.get(file).ok_or_else(|| say::file_not_given(file))?)?
        }
        None => typed,
    };
    // Only its default tells a byte string from a list of small numbers.
    let is_byte_string = matches!(ty, Layout::List(_))
        && loaded.written_defaults[at].as_ref().is_some_and(|default| default.starts_with("b\""));
    let value = match input::text_param(text).filter(|_| is_byte_string) {
        Some(bytes) => bytes,
        None if file_name(typed).is_some() => input::param_in_file(text, ty)?,
        None => input::param(text, ty)?,
    };
    match settings[at].replace(Setting { typed: typed.trim().into(), value }) {
        Some(_) => Err(say::set_twice(name)),
        None => Ok(()),
    }
}
