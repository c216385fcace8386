//! The module's `impl` blocks, and the traits that `==`, `<`, `cmp`, `sort` and `default` need.
//!
//! A trait is derived, or implemented in the module, or else out of sight. There nothing is guessed: the rules are
//! refused, or rustc is left an [`Assumption`] to confirm.

use crate::check::scope::Section;
use crate::check::{Checked, Checker};
use crate::diagnostic::Location;
use crate::game::{Assumed, Assumption};
use crate::lists::List;
use crate::syntax::ItemKind;
use crate::tree::{Form, Trait, Ty};

/// A use of a trait. It is looked into at the end, when the type is known.
#[derive(Clone, Copy)]
pub struct Need {
    ty: Ty,
    wanted: Trait,
    /// Whether it is for `sort`, which takes even a type that has no order.
    is_sort: bool,
    at: Location,
}

/// The name of each [`Trait`], and of its one method that the rules call.
const TRAITS: [(&str, &str); 4] =
    [("PartialEq", "eq"), ("PartialOrd", "partial_cmp"), ("Ord", "cmp"), ("Default", "default")];

impl Checker<'_> {
    /// What `Self` is in the numbered `impl` block.
    pub(in crate::check) fn block_owner(&mut self, block: usize) -> Checked<Ty> {
        let module = self.items.module.clone();
        let scope = self.new_scope(Section::Function);
        self.within(scope, &mut |checker| checker.read_type(&module.blocks[block].owner))
    }

    /// The numbers of the `impl` blocks that give `owner` a function called `name`. Its own hide those of traits.
    pub(in crate::check) fn blocks_with(&mut self, owner: Ty, name: &str) -> Vec<usize> {
        let module = self.items.module.clone();
        let mut found = Vec::new();
        for (number, block) in module.blocks.iter().enumerate() {
            if self.scope.library.is_some() || !block.items.any(|item| item.is_function(name)) {
                continue;
            }
            // A struct or an enum that no game names is not read.
            let is_named = module
                .named(&block.owner_name)
                .any(|item| matches!(item.kind, ItemKind::Struct | ItemKind::Enum));
            let is_owner = match self.tree.types.as_named(owner) {
                Some(named) if named.name == block.owner_name => true,
                _ if is_named || self.tree.types.form(owner) == Form::Unknown => false,
                _ => self
                    .quietly(&mut |checker| checker.block_owner(number))
                    .is_some_and(|own| self.may_be(owner, own)),
            };
            if is_owner && block.implemented.is_none() {
                return vec![number];
            }
            if is_owner {
                found.push(number);
            }
        }
        found
    }

    pub(in crate::check) fn need(&mut self, ty: Ty, wanted: Trait, is_sort: bool, at: Location) {
        if !matches!(self.tree.types.form(ty), Form::Int(_) | Form::Bool) {
            self.items.needs.push(Need { ty, wanted, is_sort, at });
        }
    }

    /// Finds the functions that the needs so far lead to, for a constant that is worked out now.
    pub(in crate::check) fn link_implementations(&mut self) {
        let mut needs = std::mem::take(&mut self.items.needs);
        for &need in &needs {
            let _reported = self.meet(need.ty, need, false);
        }
        needs.append(&mut self.items.needs);
        self.items.needs = needs;
    }

    pub(in crate::check) fn meet_needs(&mut self) {
        self.enter(Section::Condition);
        let mut next = 0;
        while let Some(&need) = self.items.needs.get(next) {
            next += 1;
            let met = self.meet(need.ty, need, true);
            self.kept(met);
        }
    }

    /// Sees to `need` for `ty` and the types inside it. Unless it `is_final`, it only finds what there is.
    fn meet(&mut self, ty: Ty, need: Need, is_final: bool) -> Checked<()> {
        let types = &self.tree.types;
        let mut parts = types.parts(ty).to_vec();
        match types.form(ty) {
            Form::Option | Form::List if need.wanted == Trait::Default => return Ok(()),
            Form::Unknown if need.wanted == Trait::Default && is_final => {
                return Err(self.unknown_type(need.at));
            }
            Form::Sequence | Form::Function | Form::Unchecked(_) if is_final => {
                return Err(self.report_once(need.at, "a closure or a sequence cannot be compared, and has no default; for sequences there is `eq`"));
            }
            Form::Named(number) => {
                if self.implement(number, ty, need)? {
                    return Ok(());
                }
                if is_final {
                    self.require_derived(number, need)?;
                }
                if need.wanted != Trait::PartialEq && need.wanted != Trait::Default {
                    self.find_order(number, need)?;
                }
                let named = &self.tree.types.named[number];
                if need.wanted == Trait::Default && named.is_enum {
                    return Ok(());
                }
                for code in 0..named.variants.len() {
                    parts.append(&mut self.tree.types.members(ty, code));
                }
            }
            _ => {}
        }
        for part in parts {
            self.meet(part, need, is_final)?;
        }
        Ok(())
    }

    /// Finds the function by which the module implements the trait for the numbered type, and says if there is one.
    fn implement(&mut self, number: usize, ty: Ty, need: Need) -> Checked<bool> {
        let (name, method) = TRAITS[need.wanted as usize];
        let module = self.items.module.clone();
        let own = self.tree.types.named[number].name.clone();
        for (index, block) in module.blocks.iter().enumerate() {
            if block.owner_name != own || block.implemented.as_deref() != Some(name) {
                continue;
            }
            let Some(source) = self.module_function(method, Some(index)).transpose()? else { continue };
            if self.open_functions.contains(&source) {
                return Ok(true);
            }
            let instance = self.instance(source)?;
            if !instance.parameters.all(|parameter| self.may_be(ty, parameter.ty)) {
                continue;
            }
            if let Some(other) =
                block.items.find(|item| item.kind == ItemKind::Function && item.name != method)
            {
                let message = format!(
                    "of `{name}` the rules follow only `{method}`; leave `{}` to its default",
                    other.name
                );
                return Err(self.error_once(&other.ident, message));
            }
            self.tree.types.named[number].implementations[need.wanted as usize] = Some(instance.function);
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether the numbered type is seen to derive the trait `name`.
    fn derives(&self, number: usize, name: &str) -> bool {
        let named = &self.tree.types.named[number];
        let items = if named.is_declared {
            Some(&self.items.module)
        } else {
            self.items.file.as_ref().filter(|_| !self.items.is_macro)
        };
        let derives = items.and_then(|items| items.item(&named.name)).map(|item| &item.derives);
        let is_standard = named.is_declared && named.name == "Ordering" && derives.is_none();
        is_standard
            || derives
                .or(Some(&self.items.derives).filter(|_| number == 0))
                .is_some_and(|derives| derives.any(|derived| derived == name))
    }

    /// Finds the discriminants of an enum that derives its order from them.
    fn find_order(&mut self, number: usize, need: Need) -> Checked<()> {
        if self.tree.types.named[number].is_enum
            && (self.derives(number, "PartialOrd") || self.derives(number, "Ord"))
        {
            self.discriminants(number, need.at)?;
            self.tree.types.named[number].is_ordered = true;
        }
        Ok(())
    }

    fn require_derived(&mut self, number: usize, need: Need) -> Checked<()> {
        let (wanted, _) = TRAITS[need.wanted as usize];
        let named = &self.tree.types.named[number];
        let name = named.name.clone();
        let is_visible = named.is_declared || need.is_sort || need.wanted == Trait::PartialEq;
        if is_visible
            && self.derives(number, wanted)
            && (need.wanted != Trait::Default || !named.is_enum || named.default.is_some())
        {
            return Ok(());
        }
        let is_by_hand = matches!(&self.items.file, Some(file) if file.implements(&name, wanted));
        let assumed = match need.wanted {
            _ if is_by_hand => {
                let message = format!(
                    "the rules cannot see how `{name}` implements `{wanted}`; derive it, or put the `impl` with the game in a `#[game]` module"
                );
                return Err(self.report_once(need.at, message));
            }
            Trait::PartialEq => Assumed::DerivedEquality,
            Trait::PartialOrd if need.is_sort => Assumed::ListedOrder,
            // Without `Ord`, `cmp` and `max` are no Rust, and go by `PartialOrd`.
            Trait::Ord if named.is_declared && self.derives(number, "PartialOrd") => Assumed::NoOrd,
            Trait::Default => {
                let mend = if named.is_enum {
                    "a `#[default]` variant, and a `#[game]` module round it"
                } else {
                    "`#[derive(Default)]`, which on the game's struct goes below `#[game]`"
                };
                return Err(self.report_once(need.at, format!("the rules cannot see the default of `{name}`; it needs {mend}, or else write the value out")));
            }
            _ => {
                let message = format!(
                    "`{name}` has no order in the rules; only `==` and `!=` compare it, unless it is in a `#[game]` module and derives `{wanted}`, or implements it there"
                );
                return Err(self.report_once(need.at, message));
            }
        };
        if !self.game.assumptions.any(|known| known.assumed == assumed && known.layout.to_string() == name) {
            let ty = self.tree.types.add(Form::Named(number), &[]);
            self.game.assumptions.push(Assumption {
                assumed,
                layout: self.tree.types.exact_layout(ty),
                location: need.at,
            });
        }
        Ok(())
    }
}
