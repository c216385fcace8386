//! What names mean: the game's declarations, and the variables in scope.

use super::control::Breakable;
use super::{Checked, Checker, Reported, local};
use crate::diagnostic::{Location, plain};
use crate::game::Shadow;
use crate::lists::List;
use crate::tree::{Expr, Kind, Local, Target, Ty, Types};
use std::rc::Rc;
use syn::Ident;

/// The part of a description that is being checked, which decides what is allowed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Section {
    /// A `const`, a param's default or a limit, which see only constants.
    #[default]
    Constant,
    /// A range or a start, named so: there is no position yet.
    Setup(&'static str),
    /// Guards, binders, `legal`, `ends` and `stuck`.
    Condition,
    /// With whether the move has `chance` binders.
    Body(bool),
    Symmetry,
    /// With whether it takes `&self`.
    Helper(bool),
    Query,
    /// A function of the module or of the library, which sees nothing of the rules.
    Function,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Variable(Local),
    /// Its definition has an error.
    Broken,
    /// An index into the checker's constants.
    Constant(usize),
    /// The variant of this enum with this code.
    Variant(Ty, usize),
    /// An index into the checker's sources.
    Function(usize),
    /// A generic parameter.
    Type(Ty),
}

pub struct Name {
    pub text: String,
    pub meaning: Meaning,
}

pub struct Variable {
    pub ident: Option<Ident>,
    pub ty: Ty,
    pub role: Role,
    /// In the library, the user's expression that it stands for.
    pub origin: Option<Location>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Fixed,
    Mutable,
    /// It is declared without a value.
    Late,
    Binder,
    /// `self` in a clause or a helper.
    Position,
}

/// What a helper or a clause has been seen to do.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub reads_fields: bool,
    pub reads_params: bool,
    pub calls_helpers: bool,
    /// Whether it does what only a move's body may.
    pub acts: bool,
    pub plays_again: bool,
}

/// The user's call by which the library has been entered.
pub struct LibraryCall {
    pub name: String,
    pub at: Location,
    /// The message that is given to `expect`, after a colon.
    pub note: String,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub section: Section,
    pub names: Vec<Rc<Name>>,
    /// What `self` is, where fields go by their bare names.
    pub position: Option<Local>,
    /// What `Self` is, if not the game's struct, and the number of the module's `impl` block that says so.
    pub owner: Option<Ty>,
    pub block: Option<usize>,
    pub loops: Vec<Breakable>,
    pub returns: Option<Target>,
    /// The closures round here, each with the first variable that is its own and whether it is `move`.
    pub closures: Vec<(usize, Local, bool)>,
    /// In a query about moves, the first variable that may be assigned.
    pub fence: usize,
    /// The variables that may have no value yet.
    pub unassigned: Vec<Local>,
    /// In a guard, the `chance` binders of its move.
    pub undrawn: Vec<String>,
    /// An index into the checker's usages.
    pub usage: usize,
    pub library: Option<Rc<LibraryCall>>,
    pub is_template: bool,
    /// Whether a field's type is being read, so that an unknown name is taken to be an outside enum.
    pub takes_new_enums: bool,
}

impl Scope {
    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        Some(self.names[self.names.rposition(|known| known.text == name)?].meaning)
    }

    pub fn add(&mut self, name: String, meaning: Meaning) {
        self.names.push(Rc::new(Name { text: name, meaning }));
    }

    /// The names that an item declared here can see.
    pub fn item_names(&self) -> Vec<Rc<Name>> {
        self.names.filter_mapped(|name| {
            if let Meaning::Variable(_) = name.meaning { None } else { Some(name.clone()) }
        })
    }

    pub fn is_in_rules(&self) -> bool {
        self.section != Section::Function
    }
}

impl Checker<'_> {
    /// A scope for something that is checked by itself.
    pub(super) fn new_scope(&mut self, section: Section) -> Scope {
        self.items.usages.push(Usage::default());
        let position = if section == Section::Function { None } else { Some(Local::POSITION) };
        Scope { section, position, usage: self.items.usages.len() - 1, ..Scope::default() }
    }

    /// Begins an entry of a clause.
    pub(super) fn enter(&mut self, section: Section) {
        self.scope = self.new_scope(section);
    }

    pub(super) fn within<T>(&mut self, scope: Scope, check: &mut dyn FnMut(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = check(self);
        self.scope = outer;
        result
    }

    pub(super) fn usage(&mut self) -> &mut Usage {
        &mut self.items.usages[self.scope.usage]
    }

    /// A variable that is not yet in scope.
    pub(super) fn variable(&mut self, ident: Option<&Ident>, ty: Ty, role: Role) -> Local {
        self.tree.locals.push(ident.map_or("value".into(), plain));
        self.items.variables.push(Variable { ident: ident.cloned(), ty, role, origin: None });
        Local(self.tree.locals.len() - 1)
    }

    /// The number of the field called `name`, where fields are in sight.
    pub(super) fn field(&self, name: &str) -> Option<usize> {
        self.tree.types.fields().position(|field| field.name == name && self.scope.is_in_rules())
    }

    pub(super) fn param(&self, name: &str) -> Option<usize> {
        self.items.params.position(|(known, _)| known == name && self.scope.is_in_rules())
    }

    /// Whether `name` is a variable, a field or a param.
    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.scope.meaning(name).is_some() || self.field(name).or(self.param(name)).is_some()
    }

    /// A use of `variable`, which each closure between here and its declaration captures.
    pub(super) fn captured(&mut self, variable: Local, at: Location) -> Expr {
        let Variable { ty, role, origin, .. } = self.items.variables[variable.0];
        for &(closure, first, is_move) in &self.scope.closures {
            let closure = &mut self.tree.closures[closure];
            if variable.0 < first.0 && !closure.captures.contains(&variable) {
                closure.captures.push(variable);
                if is_move && role != Role::Position {
                    closure.moved.push(variable);
                }
            }
        }
        local(variable, ty, origin.unwrap_or(at))
    }

    /// `self` in the rules, of which `what` is read.
    pub(super) fn position(&mut self, what: &str, at: Location) -> Checked<Expr> {
        let message = match (self.scope.section, self.scope.position) {
            (Section::Setup(section), _) => format!("{section} cannot depend on {what}; it may use params"),
            (Section::Constant, _) | (_, None) => format!("a constant cannot depend on {what}"),
            (_, Some(position)) => {
                self.usage().reads_fields = true;
                return Ok(self.captured(position, at));
            }
        };
        Err(self.report(at, message))
    }

    /// A field or a param by its bare name, if there is one.
    pub(super) fn own_name(&mut self, name: &str, at: Location) -> Option<Checked<Expr>> {
        if let Some(number) = self.field(name) {
            let Some(ty) = self.tree.types.fields()[number].ty else {
                return Some(Err(Reported));
            };
            let position = self.position(&format!("the field `{name}`"), at);
            let member = |position| Expr { kind: Kind::Member(Box::new(position), number), ty, at };
            return Some(position.map(member));
        }
        let number = self.param(name)?;
        if self.scope.section == Section::Constant {
            let message = format!(
                "a constant cannot depend on the param `{name}`; for an array, use the largest length needed"
            );
            return Some(Err(self.report(at, message)));
        }
        self.usage().reads_params = true;
        Some(self.items.params[number].1.map(|ty| Expr { kind: Kind::Param(number), ty, at }).ok_or(Reported))
    }

    /// A variable, a field, a param or `self`, if `ident` is one.
    pub(super) fn variable_named(&mut self, ident: &Ident, at: Location) -> Option<Checked<Expr>> {
        let name = plain(ident);
        match self.scope.meaning(&name) {
            Some(Meaning::Variable(variable)) => {
                self.note_shadow(ident, variable);
                Some(Ok(self.captured(variable, at)))
            }
            Some(Meaning::Broken) => Some(Err(Reported)),
            Some(_) => None,
            None if name == "self" && self.scope.is_in_rules() => Some(self.position("`self`", at)),
            None => self.own_name(&name, at),
        }
    }

    /// Names are compared as they are spelt, but a `macro_rules!` template has names of its own. So where `variable`
    /// hides something else, rustc is to confirm that `ident` means it.
    fn note_shadow(&mut self, ident: &Ident, variable: Local) {
        let name = plain(ident);
        let is_namesake = |known: &Rc<Name>| known.text == name;
        let hides = self.scope.names.position(is_namesake) != self.scope.names.rposition(is_namesake)
            || self.field(&name).or(self.param(&name)).is_some();
        let is_plain = name != "self" && !name.contains(char::is_uppercase) && !name.starts_with("__");
        if let Some(declared) = &self.items.variables[variable.0].ident
            && hides
            && is_plain
            && self.scope.library.is_none()
        {
            let shadows = &mut self.game.shadows;
            match shadows.rposition(|shadow| shadow.variable == variable.0) {
                Some(known) => shadows[known].uses.push(ident.clone()),
                None => shadows.push(Shadow {
                    variable: variable.0,
                    declared: declared.clone(),
                    uses: vec![ident.clone()],
                }),
            }
        }
    }

    pub(super) fn is_position(&self, ty: Ty) -> bool {
        self.tree.types.form(ty) == Types::POSITION
    }
}
