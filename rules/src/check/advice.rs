//! The messages for what the rules lack or cannot see, each with the way to say it.

use super::calls::Call;
use super::functions::Home;
use super::scope::Section;
use super::{Checker, Reported};
use crate::diagnostic::{Location, closest, counted, listed, one_slip_from, suggest};
use crate::lists::List;
use crate::syntax::ItemKind;
use crate::tokens::path_names;
use crate::tree::{Expr, Form, Ty};

const NO_VEC: &str = "the rules do not allocate, so use an array of the largest length needed with a count, \
    a param `&[T]` for fixed data, or write the rules in plain Rust with `native`";
const NO_VEC_IN_NATIVE: &str = "a position, a param and a constant have a fixed size, also with `native`, \
    so use an array of the largest length needed with a count, or for a param `&[T]`";
pub const COLLECTIONS: [&str; 8] =
    ["Vec", "VecDeque", "HashSet", "BTreeSet", "HashMap", "BTreeMap", "BinaryHeap", "Box"];

/// Methods of Rust that are spelt nearly as one of the rules is, and so must not be taken for a slip.
const REAL_METHODS: &str = " log log2 log10 powi powf ceil div_floor rsplit_at rsplit split flat take_if unzip lines \
    is_some_or map_err or_default to_uppercase to_lowercase ln exp sub add mul ok_or ";

impl Checker<'_> {
    pub(super) fn no_vec(&self) -> &'static str {
        if self.items.is_native { NO_VEC_IN_NATIVE } else { NO_VEC }
    }

    pub(super) fn mismatch(&mut self, found: &Expr, wanted: Ty) -> Reported {
        let types = &self.tree.types;
        let is_enum = matches!(types.as_named(found.ty), Some(named) if named.is_enum);
        let mend = match (types.form(wanted), types.form(found.ty)) {
            (Form::Verdict, _) | (_, Form::Verdict) => {
                return self.report(found.at, "every branch must end with a verdict");
            }
            (Form::Function, form) if form != Form::Function => {
                return self.wrong_closure(types.parts(wanted).len() - 1, found.at);
            }
            (Form::Function, _) => "; what it takes or gives has another type",
            (Form::Sequence, _) => "; write for example `0..n` or `[1, 3]`",
            (_, Form::Sequence) => {
                "; end it with `sum`, `count`, `any` or the like, or loop over it with `for`"
            }
            (_, Form::Function | Form::Unchecked(_)) => "; call it",
            (Form::Bool, Form::Int(_)) => "; compare it, as in `x != 0`",
            (Form::Bool, _) if is_enum => {
                "; compare it with `==`, and choose another variant with `if` or `match`"
            }
            (Form::Int(_), Form::Bool) if self.scope.library.is_some() => {
                "; to count, write `filter(…).count()`"
            }
            (Form::Int(_), form) if is_enum || form == Form::Bool => "; convert it with `as i64`",
            (Form::Bool, _) if types.is_unit(found.ty) => {
                "; `=` assigns and `==` compares, and a block's last line takes no `;`"
            }
            _ if types.is_unit(found.ty) => "; a block's last line takes no `;`, and an `if` needs an `else`",
            _ if types.is_unit(wanted) => "; to change a field, assign it with `=`, `+=` and the like",
            (Form::Option, _) if self.may_be(found.ty, types.inner(wanted)) => "; wrap it in `Some(…)`",
            (_, Form::Option) if self.may_be(types.inner(found.ty), wanted) => {
                "; take the value out with `unwrap`, `unwrap_or` or `if let`"
            }
            (Form::List, Form::Str) => "; add `.as_bytes()`",
            _ => "",
        };
        let wanted = if types.is_unit(wanted) { "a statement".into() } else { types.describe(wanted) };
        self.report(found.at, format!("expected {wanted}, found {}{mend}", types.describe(found.ty)))
    }

    /// For what is not a closure of `count` parameters.
    pub(super) fn wrong_closure(&mut self, count: usize, at: Location) -> Reported {
        let form = ["|| …", "|x| …", "|a, b| …"][count.min(2)];
        self.report(at, format!("expected a closure of {}, as in `{form}`", counted(count, "parameter")))
    }
    pub(super) fn unknown_type(&mut self, at: Location) -> Reported {
        let message =
            "the type of this is not known yet; declare it, as in `let mut best: Option<(u8, u8)> = None`";
        self.report(at, message)
    }

    pub(super) fn unsupported(&mut self, expr: &syn::Expr) -> Reported {
        let message = match expr {
            syn::Expr::Let(_) => {
                "`let` goes only at the start of a statement, or in a condition, joined by `&&`; use `matches!`"
            }
            syn::Expr::Infer(_) => {
                "`_` stands only for a whole condition of `ends` or `stuck`, or in a pattern"
            }
            _ => {
                "this kind of expression is not part of the rule language; with `native` the rules are plain Rust"
            }
        };
        self.error(expr, message)
    }

    pub(super) fn unknown_macro(&mut self, name: &str, at: Location) -> Reported {
        let others = "the macros are `matches!`, `assert!`, `panic!` and `unreachable!`, and `foregone solve` shows positions";
        let message = format!(
            "`{name}!` is not part of the rule language; {}",
            if name == "vec" { self.no_vec() } else { others }
        );
        self.report(at, message)
    }

    /// How to let the rules see `name`, which is none of their own.
    pub(super) fn outside_advice(&self, name: &str) -> String {
        match self.items.module.item(name) {
            Some(_) => "this item of the module is no constant".into(),
            None if !self.scope.is_in_rules() && self.items.params.any(|(param, _)| param == name) => {
                "a function outside `helpers` sees no params, so pass it as an argument".into()
            }
            None if self.items.module.is_present => {
                "the rules see only what their `#[game]` module declares, so move it there, or declare it in `params` or `helpers`".into()
            }
            None => format!(
                "the rules cannot see items outside `#[game]`, so declare it in `params` or `helpers`, or put it with the game in a module: `#[game] mod rules {{ const {name}: … = …; #[game(…)] struct … }}`"
            ),
        }
    }

    /// How to let the rules call a function that is none of their own.
    fn outside_function(&self) -> &'static str {
        if self.items.module.is_present {
            "the rules call only what their `#[game]` module declares, so move it there, or write the rules in plain Rust with `native`"
        } else {
            "the rules cannot call functions outside `#[game]`, so declare it in `helpers`, put it with the game in a `#[game]` module, or write the rules in plain Rust with `native`"
        }
    }

    /// `Enum::Variant`, if some enum has a variant called `name`.
    pub(super) fn qualified_variant(&self, name: &str) -> Option<String> {
        let owner = self.tree.types.named.find(|named| named.is_enum && named.code(name).is_some())?;
        Some(format!("{}::{name}", owner.name))
    }

    pub(super) fn unknown_path(&mut self, path: &syn::Path) -> Reported {
        let names = path_names(path);
        let message = match &names[..] {
            [name] => return self.unknown_name(name, self.locate(path)),
            [.., owner, name] if self.integer_owner(path).is_some() => {
                format!(
                    "`{owner}::{name}` is not part of the rule language; there are `MIN`, `MAX` and `BITS`"
                )
            }
            [.., owner, name] => format!("unknown name `{owner}::{name}`; {}", self.outside_advice(name)),
            [] => "expected a name".into(),
        };
        self.error_once(path, message)
    }

    fn unknown_name(&mut self, name: &str, at: Location) -> Reported {
        if self.scope.undrawn.any(|binder| binder == name) {
            let message = format!(
                "the guard cannot see `{name}`, a `chance` binder, which is drawn once the move is chosen; test it in the body, where `weight(0)` rules a value out"
            );
            return self.report_once(at, message);
        }
        let fields = self.tree.types.fields().mapped(|field| field.name.clone());
        let mut known = self.scope.names.mapped(|known| known.text.clone());
        known.append(&mut self.items.constants.mapped(|constant| constant.name.clone()));
        if self.scope.is_in_rules() {
            known.extend_from_slice(&fields);
            known.append(&mut self.items.params.mapped(|(param, _)| param.clone()));
        }
        // A constant is no misspelling of a variable, whose value would be another.
        let is_constant = |name: &str| !name.contains(char::is_lowercase);
        known.retain(|known| is_constant(known) == is_constant(name) || name.len() == 1);
        let mend = if let Some(variant) = self.qualified_variant(name) {
            format!("write the variant as `{variant}`")
        } else if name == "play_again" {
            "write `play_again();`".into()
        } else if self.helper(name).is_some()
            || super::clauses::is_query(name) && self.scope.section == Section::Query
        {
            format!("call it, as in `{name}(…)`")
        } else if !self.scope.is_in_rules() && fields.any(|field| field == name) {
            format!(
                "outside `helpers` a function sees no field, so write `self.{name}` in a method, or pass it"
            )
        } else if let Some(meant) = closest(name, &known).filter(|_| self.items.module.item(name).is_none()) {
            format!("did you mean `{meant}`?")
        } else {
            match self.scope.section {
                Section::Query => {
                    format!("a query sees the params and the position, which is {}", listed(&fields, "and"))
                }
                Section::Setup(_) | Section::Constant | Section::Function => self.outside_advice(name),
                _ if is_constant(name) => self.outside_advice(name),
                _ => format!(
                    "the rules know names such as {}; {}",
                    listed(&fields, "and"),
                    self.outside_advice(name)
                ),
            }
        };
        // However the advice differs from place to place, this is one mistake.
        let beginning = format!("unknown name `{name}`;");
        if self.has_reported(&beginning) { Reported } else { self.report(at, format!("{beginning} {mend}")) }
    }

    pub(super) fn unknown_function(&mut self, path: &syn::Path, call: &Call<'_>) -> Reported {
        let name = &call.name;
        let names = path_names(path);
        let position = self.items.variables[0].ty;
        let mend = if names.any(|owner| COLLECTIONS.contains(&owner.as_str()) || owner == "String") {
            self.no_vec().into()
        } else if names.len() > 1 {
            self.outside_function().into()
        } else if !self.blocks_with(position, name).is_empty() {
            format!("it is in an `impl`, so write `self.{name}(…)` or `Self::{name}(…)`")
        } else if !self.scope.is_in_rules()
            && (self.source_named(name, Home::Helpers).is_some()
                || super::clauses::EFFECTS.contains(&name.as_str()))
        {
            "only the clauses and `helpers` can call it, since rustc compiles this function too".into()
        } else if super::methods::is_for_integers(name) {
            format!("it is a method, as in `x.{name}(…)`")
        } else if self.is_declared(name) {
            format!("index it with square brackets, as in `{name}[i]`")
        } else {
            let mut known = match self.scope.section {
                Section::Query => super::clauses::query_names(),
                Section::Body(_) => super::clauses::EFFECTS.to_vec(),
                _ => Vec::new(),
            };
            for source in &self.items.sources {
                if source.home == Home::Helpers {
                    known.push(&source.name);
                }
            }
            for item in &self.items.module.items {
                if item.kind == ItemKind::Function {
                    known.push(&item.name);
                }
            }
            suggest(name, &known, self.outside_function())
        };
        self.error_once(path, format!("unknown function `{}`; {mend}", names.join("::")))
    }

    /// For a method that a value of the type `ty`, whose methods are `known`, does not have.
    pub(super) fn unknown_method(&mut self, call: &Call<'_>, ty: Ty, known: &[&str]) -> Reported {
        let name = call.name.as_str();
        let types = &self.tree.types;
        if let Some(named) = types.as_named(ty).filter(|named| named.name != "Ordering") {
            let mut own = Vec::new();
            for block in &self.items.module.blocks {
                own.append(&mut block.items.mapped(|item| item.name.clone()));
            }
            own.retain(|own| own != name);
            let mend = suggest(name, &own, self.outside_function());
            let message = format!("the rules see no method `{name}` of `{}`; {mend}", named.name);
            return self.report_once(call.at, message);
        }
        let receiver = match types.form(ty) {
            Form::Unknown => return self.unknown_type(call.at),
            Form::Sequence => "a sequence".into(),
            Form::Array | Form::List => "an array or a list".into(),
            Form::Option => "an `Option`".into(),
            Form::Str => "a string".into(),
            _ => types.describe(ty),
        };
        let fallback = format!("it has {}, and with `native` the rules are plain Rust", listed(known, "and"));
        let mend = match name {
            "collect" | "to_vec" | "push" | "pop" | "concat" | "remove" | "retain" | "extend" | "dedup"
            | "to_string" => self.no_vec().into(),
            "peekable" => "bind the sequence with `let mut`, and look ahead with `clone().next()`".into(),
            "sqrt" => "the rules have no fractions; `isqrt` gives the root rounded down".into(),
            _ if REAL_METHODS.contains(&format!(" {name} ")) => fallback,
            _ => one_slip_from(name, known).map_or(fallback, |meant| format!("did you mean `{meant}`?")),
        };
        self.report(call.at, format!("{receiver} has no method `{name}` in the rule language; {mend}"))
    }
}
