//! What names mean: the game's declarations, and the variables in scope.

use super::constants::ConstantSymbol;
use super::enums::EnumSymbol;
use super::helpers::HelperSymbol;
use super::jumps::Exit;
use super::value::{Owner, Value, is_scalar};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{closest, listed, plain};
use crate::ir::{Base, Expr, Label, Place, Stmt, Var};
use crate::syntax::Module;
use crate::types::Layout;
use std::rc::Rc;
use syn::Ident;

/// The declarations of a game.
#[derive(Default)]
pub(crate) struct Symbols {
    /// The `#[game]` module round the game, which is empty if there is none.
    pub(super) module: Rc<Module>,
    /// On the command line, the enums of the whole file.
    pub(super) file: Option<Rc<Module>>,
    /// What the game's struct derives, as far as the macro sees.
    pub(super) derives: Vec<String>,
    pub(super) enums: Vec<EnumSymbol>,
    pub(super) fields: Vec<FieldSymbol>,
    pub(super) helpers: Vec<HelperSymbol>,
    pub(super) constants: Vec<ConstantSymbol>,
    /// For each label, whether something breaks to it.
    pub(super) labels: Vec<bool>,
}

impl std::fmt::Debug for Symbols {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Symbols").finish_non_exhaustive()
    }
}

pub(super) struct FieldSymbol {
    pub name: String,
    pub is_turn: bool,
    /// Whether its declaration had an error, so that its uses should stay quiet.
    pub is_broken: bool,
}

/// The part of a description that is being checked, which decides what is allowed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Section {
    /// A `const`, a param's default or a limit, which see only constants.
    #[default]
    Constant,
    /// A range or a start, named so: there is no position yet.
    Setup(&'static str),
    /// Guards, binders, `legal`, `ends` and `stuck`.
    Condition,
    Body,
    /// A helper by itself, which may take `&self`.
    Helper {
        is_shared: bool,
    },
    Query,
}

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
    Constant,
}

/// A loop, or a labelled block.
#[derive(Clone)]
pub(super) struct Breakable {
    pub name: Option<String>,
    pub exit: Exit,
    /// Where `continue` goes, in a loop.
    pub next: Option<Label>,
}

/// Where `return` goes.
#[derive(Clone, Default)]
pub(super) enum Returns {
    #[default]
    Nowhere,
    /// Out of a helper that is a function of the IR, and has this result.
    FromFunction(Layout),
    To(Exit),
}

#[derive(Default)]
pub(super) struct Context {
    pub section: Section,
    pub locals: Vec<Rc<Local>>,
    pub loops: Vec<Breakable>,
    pub returns: Returns,
    /// What `self` is in a helper that is called on a copy of the position.
    pub receiver: Option<Value>,
    /// Inside the closure of an adapter, or a query about moves: how many of `locals` lie outside it.
    pub closure: Option<usize>,
    /// Whether the pattern being lowered may fail, so that a capital name in it must be a mistake.
    pub is_matching: bool,
    pub reads_fields: bool,
    /// Whether the code so far changes the position, or does anything else that only a move's body may.
    pub acts: bool,
    /// Whether a helper has returned something that no variable can hold.
    pub gives_view: bool,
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

impl Checker<'_> {
    /// Runs `lower` as a function of its own, and gives its statements.
    pub(super) fn in_section<T>(
        &mut self,
        section: Section,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Stmt>, T) {
        let outer = std::mem::replace(&mut self.context, Context { section, ..Context::default() });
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
    pub(super) fn in_closure(
        &mut self,
        lower: &mut dyn FnMut(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        let locals = self.context.locals.clone();
        let fence = Some(locals.len());
        self.expanded(locals, self.context.receiver.clone(), fence, lower)
    }

    pub(super) fn declare(&mut self, name: &Ident, value: Option<Value>, kind: LocalKind) {
        self.context.locals.push(Rc::new(Local { name: plain(name), value, kind }));
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.context.locals.iter().rposition(|local| local.name == name)
    }

    pub(super) fn is_local(&self, name: &Ident) -> bool {
        self.local(&plain(name)).is_some()
    }

    /// Whether `name` is a variable, a field or a param.
    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.local(name).or(self.field(name)).or(self.param(name)).is_some()
    }

    /// The number of the field that `name` means here.
    pub(super) fn field(&self, name: &str) -> Option<usize> {
        self.game
            .symbols
            .fields
            .iter()
            .position(|field| field.name == name)
            .filter(|_| self.local(name).is_none())
    }

    pub(super) fn param(&self, name: &str) -> Option<usize> {
        self.game.params.iter().position(|param| param.name == name)
    }

    pub(super) fn helper(&self, name: &str) -> Option<usize> {
        self.game.symbols.helpers.iter().position(|helper| helper.name == name)
    }

    /// The game's struct, as the position holds it.
    pub(super) fn position_type(&self) -> Layout {
        Layout::structure(&self.game.schema.name, self.game.schema.fields.clone())
    }

    pub(super) fn is_position(&self, ty: &Layout) -> bool {
        matches!(ty, Layout::Struct(known) if known.name == self.game.schema.name)
    }

    /// The numbered field of the position.
    pub(super) fn field_value(&mut self, number: usize) -> Checked<Value> {
        let (field, slots) = self.game.schema.layout().nth(number).ok_or(Reported)?;
        if self.game.symbols.fields[number].is_broken {
            return Err(Reported);
        }
        let ty = field.layout.clone();
        Ok(self.at(&ty, Place::new(Base::Position, slots.start)).owned_by(Owner::Field(number)))
    }

    /// Requires that there is a position here, of which `ident` reads `what`.
    fn read_position(&mut self, ident: &Ident, what: &str) -> Checked<()> {
        let message = match self.context.section {
            Section::Setup(section) => format!("{section} cannot depend on {what}; it may use params"),
            Section::Constant => format!("a constant cannot depend on {what}"),
            _ => {
                self.context.reads_fields = true;
                return Ok(());
            }
        };
        Err(self.error(ident, message))
    }

    /// `self`.
    pub(super) fn own_value(&mut self, ident: &Ident) -> Checked<Value> {
        if let Some(receiver) = &self.context.receiver {
            return Ok(receiver.clone());
        }
        self.read_position(ident, "`self`")?;
        Ok(Value::stored(self.position_type(), Place::new(Base::Position, 0)).owned_by(Owner::Position))
    }

    /// `self.name`, or a bare name that is no variable: a field, or else a param.
    pub(super) fn own_name(&mut self, ident: &Ident) -> Checked<Value> {
        let name = plain(ident);
        if let Some(number) = self.game.symbols.fields.iter().position(|field| field.name == name) {
            if let Some(receiver) =
                self.context.receiver.clone().filter(|_| !self.game.symbols.fields[number].is_broken)
            {
                return Ok(self.member(&receiver, number));
            }
            self.read_position(ident, &format!("the field `{name}`"))?;
            return self.field_value(number);
        }
        let Some(number) = self.param(&name) else {
            let position = self.position_type();
            return self.member_number(&position, &syn::Member::Named(ident.clone())).map(|_| Value::NEVER);
        };
        let ty = self.game.params[number].ty.clone();
        let slot = Place::new(Base::Params, number);
        let value = match ty {
            Layout::Never => return Err(Reported),
            _ if self.context.section == Section::Constant => {
                let message = format!(
                    "a constant cannot depend on the param `{name}`; for an array, use the largest length needed"
                );
                return Err(self.error(ident, message));
            }
            _ if is_scalar(&ty) => Value::computed(ty, Expr::Load(slot)),
            _ => Value::stored(ty, Place { base: Base::Params, offset: Box::new(Expr::Load(slot)) }),
        };
        Ok(value.owned_by(Owner::Param(number)))
    }

    /// The value of a name.
    pub(super) fn name(&mut self, ident: &Ident) -> Checked<Value> {
        let name = plain(ident);
        if let Some(at) = self.local(&name) {
            let value = self.as_refined(self.context.locals[at].value.clone().ok_or(Reported)?);
            return Ok(if value.is_reference() { value } else { value.owned_by(Owner::Local(at)) });
        }
        if self.is_declared(&name) {
            return self.own_name(ident);
        }
        if name == "self" {
            return self.own_value(ident);
        }
        self.pattern_constant(ident).unwrap_or_else(|| Err(self.unknown_name(ident)))
    }

    /// What `ident` stands for even in a pattern: a `const`, an imported variant or `None`.
    pub(super) fn pattern_constant(&mut self, ident: &Ident) -> Option<Checked<Value>> {
        let name = plain(ident);
        let mut constants = self.context.locals.iter().filter(|local| local.kind == LocalKind::Constant);
        if let Some(local) = constants.rfind(|local| local.name == name) {
            return Some(local.value.clone().ok_or(Reported));
        }
        let found = self.named_constant(ident).or_else(|| self.imported_variant(ident));
        found.or_else(|| (name == "None").then(|| Ok(Value::none())))
    }

    /// How to let the rules see `name`, which is none of their own.
    pub(super) fn outside_advice(&self, name: &str) -> String {
        match self.game.symbols.module.item(name) {
            Some(item) => item.kind.advice().into(),
            None if self.game.symbols.module.is_present => {
                "the rules see only what their `#[game]` module declares, so move it there, or declare it in `params` or `helpers`".into()
            }
            None => format!(
                "the rules cannot see items outside `#[game]`, so declare it in `params` or `helpers`, or put it with the game in a module: `#[game] mod rules {{ const {name}: … = …; #[game(…)] struct … }}`"
            ),
        }
    }

    fn unknown_name(&mut self, ident: &Ident) -> Reported {
        let name = plain(ident);
        let symbols = &self.game.symbols;
        if self.context.undrawn.contains(&name) {
            let message = format!(
                "the guard cannot see `{name}`, a `chance` binder, which is drawn once the move is chosen; test it in the body, where `weight(0)` rules a value out"
            );
            return self.error_once(ident, message);
        }
        let fields = || symbols.fields.iter().map(|field| field.name.clone());
        let known = (self.context.locals.iter().map(|local| local.name.clone()))
            .chain(fields())
            .chain(self.game.params.iter().map(|param| param.name.clone()))
            .chain(symbols.constants.iter().map(|constant| constant.name.clone()));
        // A constant is no misspelling of a variable, whose value would be another.
        let is_constant = |name: &str| !name.contains(char::is_lowercase);
        let mend = if let Some(variant) = self.qualified_variant(&name) {
            format!("write the variant as `{variant}`")
        } else if symbols.module.item(&name).is_some() {
            self.outside_advice(&name)
        } else if name == "play_again" {
            "write `play_again();`".into()
        } else if self.helper(&name).is_some()
            || super::queries::is_query(&name) && self.context.section == Section::Query
        {
            format!("call it, as in `{name}(…)`")
        } else if let Some(meant) =
            closest(&name, known.filter(|known| is_constant(known) == is_constant(&name) || name.len() == 1))
        {
            format!("did you mean `{meant}`?")
        } else {
            match self.context.section {
                Section::Query => {
                    format!("a query sees the params and the position, which is {}", listed(fields(), "and"))
                }
                Section::Setup(_) | Section::Constant => self.outside_advice(&name),
                _ if is_constant(&name) => self.outside_advice(&name),
                _ => format!(
                    "the rules know names such as {}; {}",
                    listed(fields(), "and"),
                    self.outside_advice(&name)
                ),
            }
        };
        // However the advice differs from place to place, this is one mistake.
        if self.errors.iter().any(|error| error.message.starts_with(&format!("unknown name `{name}`;"))) {
            return Reported;
        }
        self.error(ident, format!("unknown name `{name}`; {mend}"))
    }
}
