//! How each kind of value is shown: in words, in JSON, in CSV, in play and on the page.

use crate::catalogue as say;
use crate::output::json;
use crate::report::{Landing, RatedMove, Report};
use crate::text::Text;
use foregone_engine::Outcome;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::model::schema::Schema;
use foregone_engine::table::RawTable;
use foregone_engine::value::Worth;
use foregone_rules::game::Game;
use serde::Serialize;
use serde_json::{Value, json};
use std::cmp::Ordering;

/// The most decimals that an expectation is written with.
const MAX_DECIMALS: usize = 12;

/// How the values of one table are shown.
#[derive(Debug, Clone, Copy)]
pub struct Wording {
    pub kind: ValueKind,
    pub solitaire: bool,
    /// Whether two players take turns, so that a distance can count the winner's own moves.
    alternates: bool,
    /// In a game of chance, how far any value can be off.
    pub error: Option<f64>,
}

/// What each side has gained so far. In a puzzle all of it counts, whoever moves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    pub user: i128,
    pub computer: i128,
}

impl Totals {
    pub fn add(&mut self, is_users: bool, gain: i128) {
        *(if is_users { &mut self.user } else { &mut self.computer }) += gain;
    }
}

/// What a position, a move or an ending is for a player.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Win,
    Loss,
    Plain,
}

impl From<Ordering> for Tone {
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::Win,
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Plain,
        }
    }
}

/// The hint on a move in a match.
#[derive(Debug, Clone, Serialize)]
pub struct Rating {
    pub text: Text,
    /// The same in a few signs, to fit a cell.
    pub badge: String,
    pub tone: Tone,
}

/// How a match has ended for the user.
#[derive(Debug, Clone)]
pub struct Ending {
    pub text: Text,
    pub tone: Tone,
    /// With what the last position is worth.
    pub totals: Totals,
}

impl Wording {
    /// For values of this `kind`, whose `table` may not have been solved.
    pub fn new(kind: ValueKind, game: &Game, table: Option<&RawTable>) -> Self {
        let error = table.map(|table| table.error).filter(|_| kind.has_chance());
        Self { kind, solitaire: game.solitaire, alternates: game.alternates(), error }
    }

    /// Why `command`, which needs wins and losses, cannot take the game called `name`, unless it can.
    pub fn objection(self, command: &str, name: &str) -> Option<Text> {
        match self.kind {
            ValueKind::Outcome | ValueKind::Grundy => None,
            ValueKind::Score => Some(say::has_only_scores(command, name)),
            ValueKind::Probability | ValueKind::ExpectedScore => {
                Some(say::has_only_expectations(command, name))
            }
        }
    }

    /// The page's name for what the badges of [`rating`](Self::rating) count.
    pub fn unit(self) -> &'static str {
        match self.kind {
            ValueKind::Outcome if self.solitaire => "puzzle",
            ValueKind::Outcome => "moves",
            ValueKind::Grundy => "sum",
            ValueKind::Score => "score",
            ValueKind::Probability | ValueKind::ExpectedScore => "chance",
        }
    }

    /// "win in 3 plies", "score 4".
    pub fn text(self, worth: impl Into<Option<Worth>>) -> Text {
        let Some(worth) = worth.into() else { return say::unproved_value() };
        let number = || self.number(worth).unwrap_or_default();
        match worth {
            Worth::Outcome(Outcome::Win { plies: 0 }) if self.solitaire => say::already_solved(),
            Worth::Outcome(Outcome::Win { plies }) if self.solitaire => {
                say::solved_in(say::moves(plies.into()))
            }
            Worth::Outcome(_) if self.solitaire => say::unsolvable(),
            Worth::Outcome(Outcome::Win { plies }) => say::win_in(say::plies(plies.into())),
            Worth::Outcome(Outcome::Loss { plies }) => say::loss_in(say::plies(plies.into())),
            Worth::Outcome(Outcome::Draw) => say::draw(),
            Worth::Grundy(value) => say::grundy_value(value),
            Worth::Score(score) => say::a_score(score),
            Worth::Expected(_) if self.kind.is_scored() => say::an_expected_score(number()),
            Worth::Expected(_) if self.solitaire => say::a_chance_of_solving(number()),
            Worth::Expected(_) => say::a_chance_of_winning(number()),
            Worth::Unsolvable if self.kind.has_chance() => say::cannot_surely_be_solved(),
            Worth::Unsolvable => say::unsolvable(),
        }
    }

    /// Whether best moves make a line: each leads to one position.
    pub fn has_lines(self) -> bool {
        matches!(self.kind, ValueKind::Outcome | ValueKind::Score)
    }

    /// "shortest solutions: 92".
    pub fn lines(self, count: Text) -> Text {
        match (self.solitaire, self.kind.is_scored()) {
            (true, true) => say::cheapest_solutions(count),
            (true, false) => say::shortest_solutions(count),
            (false, _) => say::perfect_lines(count),
        }
    }

    /// How much a move that gives `got` throws away in a position with this `worth`, and the words for that. A win that
    /// only takes longer is no slip.
    pub fn slip(self, worth: Worth, got: Worth) -> Option<(f64, Text)> {
        let (had, got) = match (worth, got) {
            _ if self.solitaire && worth.solves() && !got.solves() => {
                return Some((f64::INFINITY, say::made_it_unsolvable()));
            }
            (Worth::Outcome(had), Worth::Outcome(got)) if had.is_win() && !got.is_win() => {
                return Some((f64::INFINITY, say::threw_the_win_away()));
            }
            (Worth::Grundy(1..), Worth::Grundy(1..)) => {
                return Some((f64::INFINITY, say::threw_the_win_away()));
            }
            (Worth::Outcome(Outcome::Draw), Worth::Outcome(Outcome::Loss { .. })) if !self.solitaire => {
                return Some((1.0, say::threw_the_draw_away()));
            }
            (Worth::Score(had), Worth::Score(got)) if got < had => {
                return Some((had.abs_diff(got) as f64, say::cost_points(had.abs_diff(got))));
            }
            (Worth::Expected(had), Worth::Expected(got)) => (had, got),
            _ => return None,
        };
        let cost = had - got;
        let shown = self.number(Worth::Expected(cost))?;
        (cost > 2.0 * self.error? + 1e-12 * had.abs()).then(|| (cost, say::cost_on_average(shown)))
    }

    /// Whether every move that is as good as the best one is marked. Among others a tie may circle.
    pub fn marks_ties(self) -> bool {
        self.kind.has_outcomes()
    }

    /// The bare number, if it is one. An expectation has only the decimals that the table's error leaves.
    pub fn number(self, worth: Worth) -> Option<String> {
        let Worth::Expected(expected) = worth else {
            return Some(self.json(worth)).filter(Value::is_number).map(|number| number.to_string());
        };
        let doubt = self.error.unwrap_or(0.0).max(expected.abs() * 1e-14);
        let decimals =
            (0..=MAX_DECIMALS).rfind(|&decimals| doubt * 10_f64.powi(decimals as i32) <= 0.5).unwrap_or(0);
        let text = format!("{expected:.decimals$}");
        let text = if decimals == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') };
        Some(match text {
            // A tiny chance is not none.
            "0" | "-0" if expected.abs() > 1e3 * doubt => format!("{expected:.2e}"),
            "-0" => "0".into(),
            _ => text.into(),
        })
    }

    /// The name of a value in JSON.
    pub fn key(self) -> &'static str {
        match self.kind {
            ValueKind::Outcome => "outcome",
            ValueKind::Grundy => "grundy",
            ValueKind::Score => "score",
            ValueKind::Probability | ValueKind::ExpectedScore => "expected",
        }
    }

    /// What stands under that name.
    pub fn json(self, worth: impl Into<Option<Worth>>) -> Value {
        let Some(worth) = worth.into() else { return Value::Null };
        match worth {
            Worth::Outcome(outcome) => json::outcome(outcome),
            Worth::Grundy(value) => value.into(),
            Worth::Score(score) => score.into(),
            Worth::Expected(expected) => expected.into(),
            Worth::Unsolvable => Value::Null,
        }
    }

    /// The keys of a report, all but the line.
    pub fn report_json(self, schema: &Schema, report: &Report) -> Value {
        let result = |result: &Landing| {
            json!({
                "probability": result.probability,
                "drawn": result.drawn,
                "gain": result.stakes.gain,
                "position": json::position(schema, &result.position.slots),
                "kept_turn": result.keeps_turn,
            })
        };
        let moves = report.moves.iter().map(|rated| {
            let mut entry = json!({ "move": rated.label.en });
            if self.kind.has_chance() {
                entry["results"] = rated.results.iter().map(result).collect();
            } else {
                entry["position"] = json::position(schema, &rated.results[0].position.slots);
                if self.kind.is_scored() {
                    entry["gain"] = rated.results[0].stakes.gain.into();
                }
            }
            entry[self.key()] = self.json(rated.worth);
            entry
        });
        json!({
            "position": json::position(schema, &report.position.slots),
            self.key(): self.json(report.worth),
            "moves": moves.collect::<Value>(),
            "best_move": report.best().map(|best| &best.label.en),
        })
    }

    /// The headings of a value in CSV.
    pub fn columns(self) -> Vec<&'static str> {
        if self.kind == ValueKind::Outcome { vec!["result", "plies"] } else { vec![self.key()] }
    }

    /// What stands under them.
    pub fn cells(self, worth: Worth) -> Vec<String> {
        match worth {
            Worth::Outcome(outcome) => {
                vec![
                    json::result(outcome).into(),
                    outcome.plies().map_or(String::new(), |plies| plies.to_string()),
                ]
            }
            Worth::Unsolvable => vec![String::new()],
            number => vec![self.json(number).to_string()],
        }
    }

    /// What a move gives a player who has gained `lead` more than the other so far, since it is the whole game that is
    /// won or lost.
    pub fn rating(self, rated: &RatedMove, lead: i128) -> Rating {
        let plain = self.text(rated.worth);
        let (text, badge, tendency) = match rated.worth {
            None => (plain, if rated.is_best { "" } else { "?" }.into(), Ordering::Equal),
            Some(worth) if !worth.solves() && self.solitaire => (plain, "×".into(), Ordering::Less),
            Some(Worth::Outcome(Outcome::Win { plies })) if self.solitaire => {
                (plain, plies.to_string(), Ordering::Equal)
            }
            Some(Worth::Outcome(outcome)) => {
                let sign = if outcome.is_win() { '+' } else { '−' };
                let badge = match if self.alternates { outcome.winner_moves() } else { outcome.plies() } {
                    None => "=".into(),
                    Some(0) => sign.into(),
                    Some(moves) => format!("{sign}{moves}"),
                };
                (self.in_moves(outcome), badge, outcome.cmp(&Outcome::Draw))
            }
            Some(Worth::Grundy(0)) => (say::a_win(), "+".into(), Ordering::Greater),
            Some(Worth::Grundy(_) | Worth::Unsolvable) => (say::a_loss(), "−".into(), Ordering::Less),
            Some(Worth::Score(score)) => {
                let total = lead + i128::from(score);
                let text = match total {
                    _ if self.solitaire => say::with_a_total(say::solved(), total),
                    1.. => say::by_a_margin(say::a_win(), total),
                    0 => say::draw(),
                    _ => say::by_a_margin(say::a_loss(), -total),
                };
                let badge = if total == 0 { "0".into() } else { format!("{total:+}").replace('-', "−") };
                (text, badge, total.cmp(&0))
            }
            Some(Worth::Expected(score)) if self.kind.is_scored() => {
                let total = lead as f64 + score;
                (say::an_expected_score(format!("{total:.3}")), format!("{total:+.1}"), total.total_cmp(&0.0))
            }
            Some(Worth::Expected(chance)) => {
                (plain, format!("{:.0}%", 100.0 * chance), chance.total_cmp(&0.5))
            }
        };
        // With no opponent, a move that keeps the puzzle solvable is good only if none is better.
        let tone = if self.solitaire && rated.worth.is_some_and(Worth::solves) {
            if rated.is_best { Tone::Win } else { Tone::Plain }
        } else {
            tendency.into()
        };
        Rating { text, badge, tone }
    }

    /// What a move of this `worth` gives its maker, in a terminal. Russian counts moves as the exam does.
    pub fn hint(self, worth: Option<Worth>) -> Text {
        match worth.and_then(Worth::outcome).filter(|_| !self.solitaire) {
            Some(outcome) => Text { ru: self.in_moves(outcome).ru, ..self.text(worth) },
            None => self.text(worth),
        }
    }

    /// As the exam would put it, which counts the winner's own moves if the players take turns.
    fn in_moves(self, outcome: Outcome) -> Text {
        let result = if outcome.is_win() { say::a_win() } else { say::a_loss() };
        match outcome.plies().zip(outcome.winner_moves()) {
            Some((plies, _)) if !self.alternates => say::hint_in_all(result, plies),
            Some((_, 0)) => say::hint_at_once(result),
            Some((_, moves)) if outcome.is_win() => say::hint_of_a_win(moves),
            Some((_, moves)) => say::hint_of_a_loss(moves),
            None => say::draw(),
        }
    }

    /// What has been gained so far, in a game that keeps totals.
    pub fn totals(self, Totals { user, computer }: Totals) -> Option<Text> {
        let totals = if self.solitaire {
            say::total_so_far(user + computer)
        } else {
            say::totals_so_far(user, computer)
        };
        self.kind.is_scored().then_some(totals)
    }

    /// The result of a game that ends with this `worth` for the player to move.
    pub fn ending(self, worth: Worth, is_users_turn: bool, mut totals: Totals) -> Ending {
        let is_scored = self.kind.is_scored();
        let last_gain = match worth {
            Worth::Score(score) => score.into(),
            Worth::Expected(score) if is_scored => score as i128,
            Worth::Expected(chance) => chance.total_cmp(&0.5) as i128,
            Worth::Outcome(_) | Worth::Grundy(_) | Worth::Unsolvable => worth.sign().unwrap_or(0).into(),
        };
        if self.solitaire {
            totals.add(is_users_turn, last_gain);
        } else {
            // What the last position is worth goes to the side that it favours.
            totals.add(is_users_turn == (last_gain > 0), last_gain.abs());
        }
        let lead = totals.user - totals.computer;
        let winner = if lead > 0 { say::you_win() } else { say::the_computer_wins() };
        let (text, tone) = match (self.solitaire, is_scored) {
            (true, true) if worth.solves() => {
                (say::with_a_total(say::solved(), totals.user + totals.computer), Tone::Win)
            }
            (true, false) if last_gain > 0 => (say::solved(), Tone::Win),
            (true, _) => (say::not_solved(), Tone::Loss),
            _ if lead == 0 => (say::a_draw(), Tone::Plain),
            (false, true) => (say::by_a_margin(winner, lead.abs()), lead.cmp(&0).into()),
            (false, false) => (winner, lead.cmp(&0).into()),
        };
        Ending { text: text.then("."), tone, totals }
    }

    /// What play that never ends is worth, in a game without chance.
    pub fn endless(self) -> Worth {
        match (self.kind.is_scored(), self.solitaire) {
            (false, _) => Worth::Outcome(Outcome::Draw),
            (true, false) => Worth::Score(0),
            (true, true) => Worth::Unsolvable,
        }
    }

    /// Whether best moves can go on for ever from a position of this value.
    pub fn may_circle(self, worth: Worth) -> bool {
        match worth {
            Worth::Outcome(outcome) => outcome.is_draw(),
            Worth::Grundy(_) => false,
            Worth::Score(score) => score == 0 && !self.solitaire,
            Worth::Expected(chance) => chance == 0.0 && self.solitaire && !self.kind.is_scored(),
            Worth::Unsolvable => true,
        }
    }
}
