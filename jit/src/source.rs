//! Each routine of a game as one block of IR, in a form that any thread can compile.

use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::interval::Interval;
use foregone_engine::model::rules::ledger;
use foregone_rules::game::{Draw, Game, LoweredMove};
use foregone_rules::ir::{Base, Condition, Expr, Function, Label, Place, Stmt, Var, Variable};
use foregone_rules::optimise::Scope;
use foregone_rules::vm::{Record, Routine};

/// The block that a body leaves in place of returning. Bodies do not nest, and the checker counts labels from 0.
const BODY: Label = Label(usize::MAX);

/// In a routine that [writes records](Routine::writes_records), the position is the record that is being filled in.
/// An `Offer` finishes it, and begins the next as a copy of the position that the routine was given.
pub struct Source {
    /// In the order of [`Routine::number`].
    pub routines: Vec<(Routine, Vec<Stmt>)>,
    /// The values of each slot's type.
    pub limits: Vec<Interval>,
    pub record: Record,
    variables: Vec<Variable>,
    tables: Vec<Vec<i64>>,
    helpers: Vec<Function>,
}

impl Source {
    pub fn of(game: &Game) -> Self {
        let record = Record::of(game);
        let mut variables = game.variables.clone();
        let total = Var(variables.len());
        variables.push(Variable { name: "total".into(), len: None, mutable: true });
        let lister = Lister { record: &record, total };
        let moves = game.moves.iter().enumerate().flat_map(|(number, choice)| lister.walk(number, choice));
        let or_zero = |body: &Option<Vec<Stmt>>| body.clone().unwrap_or(vec![Stmt::Return(Expr::Const(0))]);
        let mut routines = vec![
            (Routine::Judge, game.judge.clone()),
            (Routine::Stuck, game.stuck.clone()),
            (Routine::Worth, game.worth.clone()),
            (Routine::Guess, or_zero(&game.guess)),
            (Routine::AtLeast, or_zero(&game.at_least)),
            (Routine::Moves, moves.collect()),
        ];
        for (number, body) in game.symmetries.iter().enumerate() {
            routines.push((Routine::Symmetry(number), vec![lister.body(body), Stmt::Offer]));
        }
        let tables = game.tables.clone();
        Self {
            routines,
            limits: game.slot_limits(),
            record,
            variables,
            tables,
            helpers: game.helpers.clone(),
        }
    }

    /// What the statements of `routine` refer to.
    pub fn scope<'s>(&'s self, routine: Routine, params: &'s [i64]) -> Scope<'s> {
        Scope {
            variables: &self.variables,
            tables: &self.tables,
            helpers: &self.helpers,
            params: Some(params),
            frame: if routine.writes_records() { self.record.len } else { self.record.width },
        }
    }
}

/// Puts guards and bodies inside their walks.
struct Lister<'r> {
    record: &'r Record,
    /// The weight of the current move's results so far.
    total: Var,
}

impl Lister<'_> {
    fn walk(&self, number: usize, choice: &LoweredMove) -> Vec<Stmt> {
        let mut offer = vec![set(self.record.choice_slot(), Expr::Const(number as i64))];
        for (at, &binder) in choice.binders.iter().enumerate() {
            offer.push(set(self.record.binder_slot(at), binder.into()));
        }
        offer.push(Stmt::Offer);
        let body = self.body(&choice.body);
        let attempt = match &choice.draw {
            Some(draw) => self.results(draw, body, offer),
            None => [vec![body], offer].concat(),
        };
        provided(&choice.gate, around(&choice.walk, &provided(&choice.guard, attempt)))
    }

    /// Runs `body` and then `offer` for each combination that is drawn.
    fn results(&self, draw: &Draw, body: Stmt, offer: Vec<Stmt>) -> Vec<Stmt> {
        let total = || Expr::from(self.total);
        let weight = Expr::Load(Place::new(Base::Position, self.record.width + ledger::WEIGHT));
        let is_first = Expr::equal(total(), Expr::Const(0));
        let result = vec![
            body,
            set(self.record.is_first_slot(), is_first),
            Stmt::Assign(self.total.into(), Expr::apply(Operator::Add, total(), weight, draw.site)),
        ];
        let is_positive = Expr::Within {
            value: Box::new(total()),
            min: 1,
            max: i64::MAX,
            check: draw.check,
            site: draw.site,
        };
        let mut statements = vec![Stmt::Let(self.total, Expr::Const(0))];
        statements.extend(around(&draw.walk, &[result, offer].concat()));
        statements.push(Stmt::Assign(self.total.into(), is_positive));
        statements
    }

    /// Runs `body`, and notes its effect.
    fn body(&self, body: &[Stmt]) -> Stmt {
        let leave = |statement: &Stmt| match statement {
            Stmt::Return(effect) => {
                Some(vec![set(self.record.effect_slot(), effect.clone()), Stmt::Break(BODY)])
            }
            _ => None,
        };
        Stmt::Block(BODY, replaced(body.to_vec(), &leave))
    }
}

fn set(slot: usize, value: Expr) -> Stmt {
    Stmt::Assign(Place::new(Base::Position, slot), value)
}

/// Runs `then` if `condition` holds, or there is none.
fn provided(condition: &Option<Condition>, then: Vec<Stmt>) -> Vec<Stmt> {
    let Some(Condition { setup, holds }) = condition.clone() else { return then };
    [setup, vec![Stmt::If(holds, then, Vec::new())]].concat()
}

/// `walk` with `attempt` for its `Offer`.
fn around(walk: &[Stmt], attempt: &[Stmt]) -> Vec<Stmt> {
    replaced(walk.to_vec(), &|statement| matches!(statement, Stmt::Offer).then(|| attempt.to_vec()))
}

fn replaced(block: Vec<Stmt>, replacement: &dyn Fn(&Stmt) -> Option<Vec<Stmt>>) -> Vec<Stmt> {
    let replace = |mut statement: Stmt| {
        replacement(&statement).unwrap_or_else(|| {
            for inner in statement.blocks_mut() {
                *inner = replaced(std::mem::take(inner), replacement);
            }
            vec![statement]
        })
    };
    block.into_iter().flat_map(replace).collect()
}
