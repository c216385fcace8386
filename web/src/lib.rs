//! The solver of the web page: requests in JSON go to `foregone-workbench`, and its results come back as the
//! page shows them. `page/solver/protocol.ts` has the same shapes.
//!
//! Words go out in both languages, and numbers that may exceed 2⁵³ as text.

mod board;
mod description;
mod exam;
mod picture;
mod play;
mod position;
mod sentences;
mod teaching;

use foregone_exam::statement::{self, Choices};
use foregone_workbench::error::Mistake;
use foregone_workbench::{Error, GameRequest, Needs, Result, Session, Source, Watcher, load, tree};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// So many plies of a tree are shown at a time. The exam looks no further.
const TREE_PLIES: usize = 4;
const MAX_TREE_NODES: u64 = 20_000;
/// So many positions are solved in a few seconds. A game that reaches more is searched.
const MOST_TO_SOLVE: u64 = 1 << 20;
/// The same for a game that is known to be large, or has a clause that only a search reads.
const MOST_TO_TRY: u64 = 1 << 14;
const THINKING: Duration = Duration::from_millis(700);
const SEARCH_MEMORY: u64 = 256 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: Option<f64>);
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Task { text: String, choices: Choices },
    Sentences { text: String, choices: Choices },
    Rules { queries: Vec<String> },
    Python { of: Box<Self>, language: foregone_workbench::Language },
    Variants { of: Box<Self>, count: usize, seed: u64 },
    Marks { text: String, typed: Vec<String> },
    Emit,
    Picture { near: Option<String> },
    Tree { at: String, unfolded: Vec<Vec<usize>> },
    Outline,
    Opening { at: Option<String> },
    Counts { is_large: bool },
    Position { at: String },
    Play(play::Request),
    Table,
}

/// Answers requests about one game, and keeps what it has solved.
///
/// The page gives each game a worker of its own, since only ending a worker gives its memory back. So what a
/// session borrows is simply never freed.
#[wasm_bindgen]
pub struct Solver {
    game: GameRequest,
    watcher: &'static Watcher<'static>,
    session: Option<Session<'static>>,
    picture: Option<picture::Drawn>,
    /// Of a game in the editor, once it has been opened.
    painter: Option<board::Painter>,
    table: Vec<u8>,
}

#[wasm_bindgen]
impl Solver {
    /// For the `GameRequest` that `game` is the JSON of.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str) -> std::result::Result<Self, JsError> {
        let watcher = Watcher {
            on_progress: Box::new(|done, total| {
                report_progress(done as f64, total.map(|total| total as f64))
            }),
            clock: Box::new(|| Duration::from_secs_f64(milliseconds() / 1e3)),
        };
        let game = foregone_exam::game_from_json(game)?;
        Ok(Self {
            game: GameRequest { memory: Some(SEARCH_MEMORY), ..game },
            watcher: Box::leak(Box::new(watcher)),
            session: None,
            picture: None,
            painter: None,
            table: Vec::new(),
        })
    }

    /// Gives `{"value": …}`, or `{"problems": […]}`.
    pub fn ask(&mut self, request: &str) -> std::result::Result<String, JsError> {
        let reply = match self.answer(serde_json::from_str(request)?) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "problems": problems(error) }),
        };
        Ok(reply.to_string())
    }

    /// The file that the last request has made, if it has made one.
    pub fn take_file(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.table)
    }
}

impl Solver {
    fn answer(&mut self, request: Request) -> Result<Value> {
        match request {
            Request::Task { .. } | Request::Rules { .. } => match self.source(request)? {
                teaching::Source::Task(solution) => exam::of_task(*solution, self.watcher),
                teaching::Source::Rules(game, queries) => exam::of_rules(game, queries, self.watcher),
            },
            Request::Python { of, language } => {
                Ok(teaching::python(self.source(*of)?, language, self.watcher)?.into())
            }
            Request::Variants { of, count, seed } => {
                teaching::variants(self.source(*of)?, count, seed, self.watcher)
            }
            Request::Marks { text, typed } => Ok(json!(teaching::marks(&text, &typed, self.watcher)?)),
            Request::Sentences { text, choices } => sentences::of_task(&text, &choices),
            Request::Emit => Ok(load(&self.game, &Needs::default())?.emitted.into()),
            Request::Picture { near } => {
                let drawn = match &mut self.picture {
                    Some(drawn) => drawn,
                    none => none.insert(picture::Drawn::of(&self.game, self.watcher)?),
                };
                Ok(drawn.page(near.as_deref()))
            }
            Request::Tree { at, unfolded } => {
                self.game = self.game.only_from(&at);
                let folding = Some(tree::Folding { plies: TREE_PLIES, unfolded });
                let request = tree::Request { at: Some(at), max_nodes: MAX_TREE_NODES, folding };
                Ok(json!(tree::run(self.session(request.needs())?, &request)?))
            }
            Request::Outline => description::outline(&self.game),
            Request::Opening { at } => {
                let (opening, painter) =
                    description::opening(self.session(description::needs())?, at.as_deref())?;
                self.painter = Some(painter);
                Ok(opening)
            }
            Request::Counts { is_large } => {
                description::counts(self.settled(description::needs(), is_large)?)
            }
            Request::Position { at } => position::describe(self.session(description::needs())?, &at),
            Request::Play(mut request) => {
                self.game = self.game.only_from(request.start.at.as_deref().unwrap_or_default());
                let is_described = matches!(self.game.source, Source::File { .. });
                let needs = if is_described { description::needs() } else { request.start.needs() };
                let painter = self.painter.clone();
                let session = self.settled(needs, false)?;
                request.start.think = session.is_searched.then_some(THINKING);
                play::replay(session, painter.as_ref(), &request)
            }
            Request::Table => {
                self.table = self.session(description::needs())?.save()?.bytes;
                Ok(Value::Null)
            }
        }
    }

    /// The session, with its game solved unless it is to be searched. Where the user has set a limit, meeting that is
    /// an error.
    fn settled(&mut self, needs: Needs, is_large: bool) -> Result<&mut Session<'static>> {
        let has_limits = self.game.max_positions.or(self.game.max_steps).is_some();
        let session = self.session(needs)?;
        let game = &session.loaded.game;
        if has_limits {
            session.table(session.analysis.main_kind())?;
        } else if is_large || game.guess.is_some() || game.at_least.is_some() {
            session.solve_or_search(None, Some(MOST_TO_TRY))?;
        } else {
            session.solve_or_search(None, Some(MOST_TO_SOLVE))?;
        }
        Ok(session)
    }

    /// The pasted task that `request` gives, or else this game's rules.
    fn source(&self, request: Request) -> Result<teaching::Source<'_>> {
        Ok(match request {
            Request::Task { text, choices } => {
                teaching::Source::Task(Box::new(statement::solve_with(&text, &choices, self.watcher)?))
            }
            Request::Rules { queries } => teaching::Source::Rules(&self.game, queries),
            _ => teaching::Source::Rules(&self.game, Vec::new()),
        })
    }

    /// The one session, which is opened with the `needs` of the first request. So a heap game is played from one
    /// position only.
    fn session(&mut self, needs: Needs) -> Result<&mut Session<'static>> {
        Ok(match &mut self.session {
            Some(session) => session,
            none => none.insert(open(&self.game, &needs, self.watcher)?),
        })
    }
}

fn open(game: &GameRequest, needs: &Needs, watcher: &'static Watcher<'static>) -> Result<Session<'static>> {
    Session::open(Box::leak(Box::new(load(game, needs)?)), watcher)
}

fn problems(error: Error) -> Value {
    match error {
        Error::Usage(text) | Error::Unbounded(text) | Error::Refusal(text) => json!([{ "text": text }]),
        Error::Input { flag, value, problem } => {
            json!([{ "text": problem, "input": flag.trim_start_matches('-'), "quote": value }])
        }
        Error::Closed => json!([]),
        Error::Located(mistakes) => mistakes.iter().map(located).collect(),
    }
}

fn located(mistake: &Mistake) -> Value {
    if mistake.is_in_flag {
        let input = mistake.origin.trim_start_matches('-');
        return json!({ "text": mistake.problem, "help": mistake.help, "input": input, "quote": *mistake.source });
    }
    let before = |bytes: usize| mistake.source.get(..bytes).unwrap_or_default();
    // JavaScript counts in UTF-16.
    let place = json!({
        "from": before(mistake.bytes.start).encode_utf16().count(),
        "to": before(mistake.bytes.end).encode_utf16().count(),
        "line": before(mistake.bytes.start).matches('\n').count() + 1,
    });
    json!({ "text": mistake.problem, "help": mistake.help, "place": place })
}
