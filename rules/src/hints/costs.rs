//! Whether anything in a puzzle with scores can gain. If not, a search may stop at the cheapest goal that it reaches.

use crate::game::Game;
use crate::ir::{Base, Expr, Place, Stmt};
use crate::syntax::Clauses;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::rules::{Gains, ledger};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

/// The signs that a value may have besides 0, as a set of these bits.
type Signs = u8;
const NEGATIVE: Signs = 1;
const POSITIVE: Signs = 2;
const ANY: Signs = NEGATIVE | POSITIVE;

pub(super) fn gains(clauses: &Clauses, game: &Game) -> Gains {
    if !game.schema.solitaire {
        Gains::Possible
    } else if clauses.native.is_some() {
        let mut tokens = TokenStream::new();
        for choice in &clauses.moves {
            choice.body.to_tokens(&mut tokens);
        }
        for arm in clauses.ends.iter().chain(&clauses.stuck) {
            arm.verdict.to_tokens(&mut tokens);
        }
        if has_only_literal_costs(tokens) { Gains::None } else { Gains::Possible }
    } else if !may_gain(game, ANY) {
        Gains::None
    } else if !may_gain(game, POSITIVE) {
        Gains::ByNegativeParams
    } else {
        Gains::Possible
    }
}

/// Whether every `gain` and `Score` is given a literal with a minus. `native` rules show no more than their words.
fn has_only_literal_costs(tokens: TokenStream) -> bool {
    let mut wants_amount = false;
    for token in tokens {
        let is_cost = match &token {
            TokenTree::Group(group) if wants_amount => group
                .stream()
                .to_string()
                .strip_prefix('-')
                .is_some_and(|rest| rest.trim().parse::<u64>().is_ok()),
            TokenTree::Group(group) => has_only_literal_costs(group.stream()),
            _ => !wants_amount,
        };
        if !is_cost {
            return false;
        }
        wants_amount = matches!(&token, TokenTree::Ident(name) if ["gain", "r#gain", "Score", "r#Score"].contains(&&*name.to_string()));
    }
    !wants_amount
}

/// The signs of all that is ever stored in each place, whatever the order.
struct Flow<'g> {
    game: &'g Game,
    /// One for each variable, then for each helper's result, and then those named below.
    signs: Vec<Signs>,
    params: Signs,
    has_changed: bool,
}

fn may_gain(game: &Game, params: Signs) -> bool {
    let mut flow = Flow {
        game,
        signs: vec![0; game.variables.len() + game.helpers.len() + 3],
        params,
        has_changed: true,
    };
    let [position, gained, ignored] = flow.others();
    let is_signed = game.schema.leaves().iter().any(|leaf| leaf.limits().0 < 0);
    flow.signs[position] = if is_signed { ANY } else { POSITIVE };
    while std::mem::take(&mut flow.has_changed) {
        for (number, helper) in game.helpers.iter().enumerate() {
            flow.run(&helper.body, game.variables.len() + number);
        }
        for choice in &game.moves {
            flow.run(&choice.walk, ignored);
            if let Some(guard) = &choice.guard {
                flow.run(&guard.setup, ignored);
            }
            flow.run(&choice.body, ignored);
        }
        flow.run(&game.worth, gained);
    }
    flow.signs[gained] & POSITIVE != 0
}

fn signs_of(value: i64) -> Signs {
    Signs::from(value < 0) * NEGATIVE + Signs::from(value > 0) * POSITIVE
}

fn negated(signs: Signs) -> Signs {
    (signs << 1 | signs >> 1) & ANY
}

impl Flow<'_> {
    /// The entries for the position, for what is gained, and for results that do not matter.
    fn others(&self) -> [usize; 3] {
        let first = self.signs.len() - 3;
        [first, first + 1, first + 2]
    }

    fn store(&mut self, entry: usize, signs: Signs) {
        self.has_changed |= signs & !self.signs[entry] != 0;
        self.signs[entry] |= signs;
    }

    fn entry(&self, place: &Place) -> usize {
        let [position, gained, _] = self.others();
        match place.base {
            Base::Var(var) => var.0,
            _ if place.offset.known() == Some((self.game.schema.width() + ledger::GAIN) as i64) => gained,
            _ => position,
        }
    }

    fn run(&mut self, block: &[Stmt], result: usize) {
        for statement in block {
            let (entry, signs) = match statement {
                Stmt::Let(var, value) => (var.0, self.of(value)),
                Stmt::Assign(place, value) => (self.entry(place), self.of(value)),
                Stmt::Return(value) => (result, self.of(value)),
                Stmt::Loop { counter: var, body, .. } | Stmt::Turn { seen: var, body, .. } => {
                    self.run(body, result);
                    (var.0, POSITIVE)
                }
                Stmt::If(_, then, otherwise) => {
                    self.run(then, result);
                    self.run(otherwise, result);
                    continue;
                }
                Stmt::Block(_, body) => {
                    self.run(body, result);
                    continue;
                }
                Stmt::Rewind(_) | Stmt::Break(_) | Stmt::Offer => continue,
            };
            self.store(entry, signs);
        }
    }

    /// A call whose value is not looked at here decides no amount, since helpers change nothing.
    fn of(&mut self, expr: &Expr) -> Signs {
        match expr {
            Expr::Const(value) => signs_of(*value),
            Expr::Load(Place { base: Base::Params, .. }) => self.params,
            Expr::Load(Place { base: Base::Table(table), .. }) => {
                self.game.tables[*table].iter().fold(0, |signs, &value| signs | signs_of(value))
            }
            Expr::Load(place) => self.signs[self.entry(place)],
            Expr::Whole(var) => self.signs[var.0],
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Index { .. } => POSITIVE,
            Expr::Select(_, then, otherwise) => self.of(then) | self.of(otherwise),
            Expr::Within { value, min, max, .. } => self.of(value) & (signs_of(*min) | signs_of(*max)),
            Expr::Call(helper, arguments) => {
                for (var, argument) in self.game.helpers[*helper].arguments.iter().zip(arguments) {
                    let signs = self.of(argument);
                    self.store(var.0, signs);
                }
                self.signs[self.game.variables.len() + helper]
            }
            Expr::Apply(operator, left, right, _) => {
                let left = self.of(left);
                let right = self.of(right);
                match operator {
                    // Lowering drops the check of a sum that cannot overflow.
                    Operator::Add | Operator::Offset | Operator::Min | Operator::Max => left | right,
                    Operator::Sub | Operator::Difference => left | negated(right),
                    Operator::Neg => negated(left),
                    Operator::Mul | Operator::Scale | Operator::Div => {
                        (if right & POSITIVE == 0 { 0 } else { left })
                            | if right & NEGATIVE == 0 { 0 } else { negated(left) }
                    }
                    Operator::Rem | Operator::Shr | Operator::ShrSigned | Operator::Signum => left,
                    Operator::Abs
                    | Operator::AbsDiff
                    | Operator::CountOnes
                    | Operator::RemEuclid
                    | Operator::Isqrt => POSITIVE,
                    Operator::And if left & right & NEGATIVE == 0 => POSITIVE,
                    Operator::Or | Operator::Xor | Operator::Pow if (left | right) & NEGATIVE == 0 => {
                        POSITIVE
                    }
                    _ => ANY,
                }
            }
            Expr::Ask(..) => ANY,
        }
    }
}
