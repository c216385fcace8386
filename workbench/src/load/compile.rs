//! From the text of a description to a game with the request's queries in it.

use super::request::GameRequest;
use super::{Loaded, Needs, Scope, USUAL_STEPS};
use crate::catalogue as say;
use crate::error::{Result, in_flag, refusal, usage};
use crate::input::Ranges;
use crate::query::Query;
use crate::sources::{Origin, Sources};
use crate::text::Text;
use crate::wording::Wording;
use foregone_engine::model::rules::is_precision;
use foregone_rules::check::{Purpose, Symbols, check};
use foregone_rules::diagnostic::Location;
use foregone_rules::game::Game;
use foregone_rules::syntax::{self, Clauses};
use foregone_rules::vm::Program;
use proc_macro2::{TokenStream, TokenTree};

/// Rust with a `#[game]` in it.
#[derive(Clone, Copy)]
pub struct Description<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub origin: Origin,
    /// Which of its games is meant.
    pub game: Option<&'a str>,
}

impl<'a> Description<'a> {
    pub fn emitted(text: &'a str) -> Self {
        Self { name: "--emit", text, origin: Origin::Emitted, game: None }
    }

    /// The game, as yet with no params set and no unknowns.
    pub fn compile(self, request: &GameRequest, needs: &Needs, purpose: Purpose) -> Result<Loaded> {
        let mut sources = Sources::default();
        let tokens = sources.tokens(self.name, self.text, self.origin)?;
        let source = self.choose(syntax::find_games(tokens.clone()))?;
        let mut description = source.parse().map_err(|error| sources.locate(&[error]))?;
        if needs.grundy && description.clauses.kind().has_outcomes() {
            description.clauses.grundy.get_or_insert(description.name.span().into());
        }
        let (game, mut symbols) = check(&description, purpose).map_err(|errors| sources.locate(&errors))?;
        let fields = game.schema.fields.iter().map(|field| field.name.clone());
        sources.names = fields.chain(game.params.iter().map(|param| param.name.clone())).collect();
        let max_steps = request.max_steps.unwrap_or(game.max_steps.unwrap_or(0).max(USUAL_STEPS));
        let mut loaded = Loaded {
            notes: Vec::new(),
            written_rules: written_rules(&game, &description.clauses, &sources),
            written_defaults: written_defaults(&description.clauses, &sources),
            written_start: written_start(tokens, &source.name),
            program: Program::compile(&game),
            settings: vec![None; game.params.len()],
            precision: precision(request, &game)?,
            game,
            sources,
            needs: needs.clone(),
            vocabulary: None,
            emitted: self.text.into(),
            start: None,
            has_given_starts: purpose == Purpose::GivenStarts,
            ranges: Ranges::default(),
            queries: Vec::new(),
            over_ranges: None,
            table: None,
            may_be_infinite: false,
            max_positions: request.max_positions,
            request: request.clone(),
            max_steps,
        };
        loaded.add_queries(&mut symbols)?;
        Ok(loaded)
    }

    fn choose(&self, mut games: Vec<syntax::Source>) -> Result<syntax::Source> {
        let names: Vec<String> = games.iter().map(|game| game.name.clone()).collect();
        let holds = say::it_has(Text::names(&names, say::and()));
        games.retain(|game| self.game.is_none_or(|wanted| game.name == wanted));
        match (games.len(), self.game) {
            _ if self.text.contains('\0') && names.is_empty() => refusal(say::not_text(self.name)),
            _ if names.is_empty() => refusal(say::file_without_a_game(self.name)),
            (1, _) => Ok(games.remove(0)),
            (_, None) => usage(say::choose_a_game(self.name).advise(holds)),
            (0, Some(wanted)) => {
                usage(say::no_such_game(self.name, wanted).advise(say::suggestion(wanted, &names, &holds)))
            }
            (_, Some(wanted)) => refusal(say::games_share_a_name(self.name, wanted)),
        }
    }
}

impl Loaded {
    /// Refuses a game that lacks the kind of value that the command needs.
    pub fn require_its_kind(&self) -> Result<()> {
        let schema = &self.game.schema;
        let command = self.needs.outcomes_for.unwrap_or(if self.needs.grundy { "grundy" } else { "plot" });
        let objection = Wording::new(schema.kind, &self.game, None).objection(command, &schema.name);
        if let Some(objection) = objection.filter(|_| !self.needs.takes_values) {
            return refusal(objection);
        }
        match self.needs.outcomes_for {
            Some(command) if self.game.schema.splits && !self.may_only_save() => {
                refusal(say::has_only_grundy_values(command, &self.game.schema.name))
            }
            _ => Ok(()),
        }
    }

    fn add_queries(&mut self, symbols: &mut Symbols) -> Result<()> {
        if self.needs.queries.is_empty() {
            return Ok(());
        }
        self.require_its_kind()?;
        // The exam shows which move decides a query, and for that asks its parts.
        let has_parts = self.needs.scope == Scope::Starts;
        for text in &self.needs.queries {
            let add = &mut |query: &syn::Expr| symbols.add_query(&mut self.game, query);
            self.queries.push(Query::read(text, add, &mut self.sources, has_parts)?);
        }
        self.program = Program::compile(&self.game);
        Ok(())
    }
}

fn written_rules(game: &Game, clauses: &Clauses, sources: &Sources) -> Vec<String> {
    let moves = game.moves.iter().map(|choice| sources.quote(choice.location));
    let ends = clauses.ends.iter().map(|arm| format!("ends: {}", sources.quote(arm.location())));
    let stuck = clauses.stuck.iter().map(|arm| format!("stuck: {}", sources.quote(arm.location())));
    let legal = clauses.legal.iter().map(|legal| format!("legal: {}", sources.quote(Location::of(legal))));
    moves.chain(ends).chain(stuck).chain(legal).collect()
}

fn written_defaults(clauses: &Clauses, sources: &Sources) -> Vec<Option<String>> {
    let defaults = clauses.params.iter().map(|param| param.default.as_ref());
    defaults.map(|default| default.map(|value| sources.quote(Location::of(value)))).collect()
}

/// The fields of `const START: Game = Game { … }` at the top of a file, with their braces.
fn written_start(tokens: TokenStream, game: &str) -> Option<String> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.windows(7).find_map(|item| match item {
        [TokenTree::Ident(keyword), head @ .., TokenTree::Group(fields)] if keyword == "const" => {
            let is_start = head.iter().map(ToString::to_string).eq(["START", ":", game, "=", game]);
            is_start.then(|| fields.to_string().replace(" :: ", "::"))
        }
        _ => None,
    })
}

/// The value of `--precision`.
fn precision(request: &GameRequest, game: &Game) -> Result<Option<f64>> {
    let Some(text) = &request.precision else { return Ok(None) };
    if !game.schema.kind.has_chance() {
        return usage(say::precision_without_chance(&game.schema.name));
    }
    let number = text.trim().parse().ok().filter(|&precision| is_precision(precision));
    in_flag("--precision", text, number.map(Some).ok_or_else(say::bad_precision))
}
