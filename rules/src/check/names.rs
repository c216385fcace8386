//! What names mean: the game's declarations, and the variables in scope.

use super::value::{Data, Recoding, Ty, Value};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{closest, listed, plain};
use crate::ir::{Base, Expr, Label, Place, Stmt, Var};
use syn::Ident;

/// The declarations of a game. A missing type means that the declaration had an error.
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    pub(super) enums: Vec<EnumSymbol>,
    pub(super) fields: Vec<FieldSymbol>,
    pub(super) params: Vec<(String, Option<Ty>)>,
    pub(super) helpers: Vec<HelperSymbol>,
    /// For each label, whether something breaks to it.
    pub(super) labels: Vec<bool>,
}

#[derive(Debug)]
pub(super) struct EnumSymbol {
    pub name: String,
    /// Every variant that some field lists, by code.
    pub variants: Vec<String>,
    pub is_broken: bool,
}

#[derive(Debug)]
pub(super) struct FieldSymbol {
    pub name: String,
    pub ty: Option<Ty>,
    pub slot: usize,
    pub recoding: Option<Recoding>,
    pub is_turn: bool,
    /// For an enum, the codes of the variants that it lists.
    pub listed: Vec<i64>,
}

#[derive(Debug)]
pub(super) struct HelperSymbol {
    pub name: String,
    /// The types of its arguments and of its result.
    pub signature: Option<(Vec<Ty>, Ty)>,
    pub reads_fields: bool,
}

/// The part of a description that is being checked, which decides what is allowed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Section {
    /// A param's default or a limit: no names at all.
    Constant,
    /// A range or a start, named so: there is no position yet.
    Setup(&'static str),
    /// Guards, binders, `legal`, `ends` and `stuck`.
    Condition,
    Body,
    /// With the type of its result.
    Helper(Ty),
    Query,
}

#[derive(Debug)]
pub(super) struct Local {
    pub name: String,
    /// `None` if its definition had an error.
    pub value: Option<Value>,
    pub kind: LocalKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LocalKind {
    Fixed,
    Mutable,
    Binder,
}

#[derive(Debug)]
pub(super) struct LoopLabels {
    pub name: Option<String>,
    pub exit: Label,
    pub next: Label,
}

#[derive(Debug)]
pub(super) struct Context {
    pub section: Section,
    pub locals: Vec<Local>,
    pub loops: Vec<LoopLabels>,
    /// Inside a closure or a query about moves: how many of `locals` lie outside it.
    pub closure: Option<usize>,
    /// How many assignments the user's code has made so far.
    pub assignments: usize,
    pub reads_fields: bool,
    /// The helpers called so far.
    pub calls: Vec<usize>,
    /// Whether the body is a symmetry's, which may assign the turn.
    pub is_symmetry: bool,
    /// In a move's body, the variable that `play_again()` sets.
    pub effect: Option<Var>,
    /// In a move's body, the expressions after which nothing runs.
    pub tails: Vec<*const syn::Expr>,
    /// In a guard, the `chance` binders of its move.
    pub undrawn: Vec<String>,
    /// Whether this is the body of a move with `chance` binders.
    pub has_drawn: bool,
    pub verdicts: Option<super::verdicts::Leaves>,
}

impl Context {
    pub fn new(section: Section) -> Self {
        let (locals, loops, calls, tails) = Default::default();
        Self {
            section,
            locals,
            loops,
            closure: None,
            assignments: 0,
            reads_fields: false,
            calls,
            is_symmetry: false,
            effect: None,
            tails,
            undrawn: Vec::new(),
            has_drawn: false,
            verdicts: None,
        }
    }
}

impl FieldSymbol {
    /// The field in the position that begins at `first`.
    pub fn value_in(&self, first: &Place) -> Checked<Value> {
        let place = first.shifted(Expr::Const(self.slot as i64));
        Ok(Value { ty: self.ty.clone().ok_or(Reported)?, data: Data::Stored(place, self.recoding) })
    }

    pub fn value(&self) -> Checked<Value> {
        self.value_in(&Place::new(Base::Position, 0))
    }
}

impl Checker<'_> {
    /// Runs `lower` as a function of its own, and gives its statements.
    pub(super) fn in_section<T>(
        &mut self,
        section: Section,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Stmt>, T) {
        let outer = std::mem::replace(&mut self.context, Context::new(section));
        let result = self.capture(lower);
        self.context = outer;
        result
    }

    /// Runs `lower`, then forgets the variables that it declared.
    pub(super) fn in_scope<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.locals.len();
        let result = lower(self);
        self.context.locals.truncate(outer);
        result
    }

    /// Runs `lower` where it can neither assign nor jump to anything outside.
    pub(super) fn in_closure<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let closure = self.context.closure.replace(self.context.locals.len());
        let loops = std::mem::take(&mut self.context.loops);
        let result = self.in_scope(lower);
        (self.context.closure, self.context.loops) = (closure, loops);
        result
    }

    pub(super) fn declare(&mut self, name: &Ident, value: Option<Value>, kind: LocalKind) {
        self.context.locals.push(Local { name: plain(name), value, kind });
    }

    fn local(&self, name: &str) -> Option<(usize, &Local)> {
        self.context.locals.iter().enumerate().rfind(|(_, local)| local.name == name)
    }

    /// The field that `name` means here.
    pub(super) fn field(&self, name: &str) -> Option<&FieldSymbol> {
        self.game
            .symbols
            .fields
            .iter()
            .find(|field| field.name == name)
            .filter(|_| self.local(name).is_none())
    }

    pub(super) fn param(&self, name: &str) -> Option<usize> {
        self.game.symbols.params.iter().position(|(param, _)| param == name)
    }

    pub(super) fn helper(&self, name: &str) -> Option<usize> {
        self.game.symbols.helpers.iter().position(|helper| helper.name == name)
    }

    /// The value of a name.
    pub(super) fn name(&mut self, ident: &Ident) -> Checked<Value> {
        let name = plain(ident);
        if let Some((_, local)) = self.local(&name) {
            return local.value.clone().ok_or(Reported);
        }
        if self.context.section == Section::Constant {
            let message =
                format!("`{name}` cannot be used here: the macro sees no `const`s, so write the value out");
            return Err(self.error(ident, message));
        }
        if let Some(field) = self.field(&name) {
            let value = field.value();
            if let Section::Setup(what) = self.context.section {
                return Err(self
                    .error(ident, format!("{what} cannot depend on the field `{name}`; it may use params")));
            }
            self.context.reads_fields = true;
            return value;
        }
        match self.param(&name) {
            Some(number) => {
                let ty = self.game.symbols.params[number].1.clone().ok_or(Reported)?;
                Ok(Value::computed(ty, Expr::param(Expr::Const(number as i64))))
            }
            None => Err(self.unknown_name(ident)),
        }
    }

    /// `Enum::Variant`, if some enum has a variant called `name`.
    pub(super) fn qualified_variant(&self, name: &str) -> Option<String> {
        let owner = self
            .game
            .symbols
            .enums
            .iter()
            .find(|known| known.variants.iter().any(|variant| variant == name))?;
        Some(format!("{}::{name}", owner.name))
    }

    fn unknown_name(&mut self, ident: &Ident) -> Reported {
        let (name, symbols) = (plain(ident), &self.game.symbols);
        if self.context.undrawn.contains(&name) {
            let message = format!(
                "the guard cannot see `{name}`, a `chance` binder, which is drawn once the move is chosen; test it in the body, where `weight(0)` rules a value out"
            );
            return self.error_once(ident, message);
        }
        let locals = self.context.locals.iter().map(|local| &local.name);
        let known = locals
            .chain(symbols.fields.iter().map(|field| &field.name))
            .chain(symbols.params.iter().map(|(name, _)| name));
        let mend = if name == "self" {
            "write a field by its bare name".into()
        } else if let Some(variant) = self.qualified_variant(&name) {
            format!("write the variant as `{variant}`")
        } else if name == "play_again" {
            "write `play_again();`".into()
        } else if self.helper(&name).is_some()
            || super::queries::is_query(&name) && self.context.section == Section::Query
        {
            format!("call it, as in `{name}(…)`")
        } else if let Some(meant) = closest(&name, known) {
            format!("did you mean `{meant}`?")
        } else {
            let fields = listed(symbols.fields.iter().map(|field| &field.name), "and");
            let outside = "they cannot see items outside `#[game]`, so declare it in `params` or `helpers`";
            match self.context.section {
                Section::Query => format!("a query sees the params and the position, which is {fields}"),
                Section::Setup(_) => format!("the rules see only their own names: {outside}"),
                _ => format!("the rules see only their own names, such as {fields}: {outside}"),
            }
        };
        // However the advice differs from place to place, this is one mistake.
        if self.errors.iter().any(|error| error.message.starts_with(&format!("unknown name `{name}`;"))) {
            return Reported;
        }
        self.error(ident, format!("unknown name `{name}`; {mend}"))
    }

    /// Requires that the rules may assign `ident` here.
    pub(super) fn check_assignable(&mut self, ident: &Ident) -> Checked<()> {
        let name = plain(ident);
        let outside_closure = |at: usize| self.context.closure.is_some_and(|first_inside| at < first_inside);
        let problem = match (self.local(&name), self.field(&name)) {
            (Some((_, Local { value: None, .. })), _) => return Err(Reported),
            (Some((_, Local { kind: LocalKind::Fixed, .. })), _) => {
                format!("`{name}` is not mutable; declare it with `let mut`")
            }
            (Some((_, Local { kind: LocalKind::Binder, .. })), _) => {
                format!("the binder `{name}` cannot be assigned; copy it with `let mut {name} = {name};`")
            }
            (Some((at, _)), _) if outside_closure(at) => {
                format!("a closure or a query cannot assign the outer `{name}`; use a `for` loop")
            }
            (Some(_), _) => return Ok(()),
            (_, Some(field)) if field.is_turn && !self.context.is_symmetry => {
                format!(
                    "`{name}` flips by itself after each move and cannot be assigned; `play_again();` keeps the turn"
                )
            }
            (_, Some(_)) if matches!(self.context.section, Section::Helper(_)) => {
                format!(
                    "a helper cannot change the field `{name}`; return the new value, and assign it in the move"
                )
            }
            (_, Some(_)) if self.context.section != Section::Body => {
                format!("only a move's body can change the field `{name}`; to compare, write `==`")
            }
            (_, Some(_)) if self.context.closure.is_some() => {
                format!("a closure cannot assign the field `{name}`; use a `for` loop")
            }
            (_, Some(_)) => return Ok(()),
            _ if self.param(&name).is_some() => {
                format!("the param `{name}` cannot be assigned; make it a field if it changes during play")
            }
            _ => return Err(self.unknown_name(ident)),
        };
        Err(self.error(ident, problem))
    }
}
