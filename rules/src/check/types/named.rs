//! The structs, enums and aliases of the game's module, and the constructors that paths name.

use crate::check::scope::{Meaning, Section};
use crate::check::{Checked, Checker, Reported};
use crate::diagnostic::{plain, suggest};
use crate::lists::List;
use crate::syntax::{self, Import, ItemKind};
use crate::tokens::{mentions, owner_in};
use crate::tree::{Form, Member, Named, Ty, Types, Variant};
use quote::ToTokens;
use syn::Ident;

/// How many aliases, structs and enums may lie inside each other.
const MAX_NAMED_DEPTH: usize = 16;

impl Checker<'_> {
    /// `Self`, the game's struct, an enum, or a struct or an alias of the module.
    pub(super) fn named_type(&mut self, ident: &Ident) -> Checked<Ty> {
        let name = plain(ident);
        if let Some(owner) = self.scope.owner.filter(|_| name == "Self") {
            return Ok(owner);
        }
        if name == "Ordering"
            && !self.is_module_type(&name)
            && (self.scope.library.is_some() || self.tree.types.number_of(&name).is_none())
        {
            return self.ordering_type(ident);
        }
        if name == "Self" || name == self.game.schema.name {
            if !self.tree.types.named[0].is_declared {
                let message = format!("`{name}` cannot hold itself, or be used in its own fields");
                return Err(self.error(ident, message));
            }
            return Ok(self.tree.types.add(Types::POSITION, &[]));
        }
        if let Some(number) = self.tree.types.number_of(&name) {
            return if self.tree.types.named[number].is_broken {
                Err(Reported)
            } else {
                Ok(self.tree.types.add(Form::Named(number), &[]))
            };
        }
        if !self.is_module_type(&name) {
            let fallback = "the rules know the enums that fields list in `#[values]` or `#[turn]`, and the types of a \
                module round the game: `#[game] mod rules { enum … #[game(…)] struct … }`";
            let mut known = self.items.module.type_names();
            known.append(&mut self.tree.types.named.mapped(|named| named.name.clone()));
            return Err(self
                .error_once(ident, format!("unknown type `{name}`; {}", suggest(&name, &known, fallback))));
        }
        if self.open_types.contains(&name) || self.open_types.len() >= MAX_NAMED_DEPTH {
            let message =
                format!("the type `{name}` holds itself, or lies more than {MAX_NAMED_DEPTH} types deep");
            return Err(self.error_once(ident, message));
        }
        self.open_types.push(name.clone());
        let mut scope = self.new_scope(Section::Constant);
        scope.takes_new_enums = self.scope.takes_new_enums;
        scope.is_template = true;
        let ty = self.within(scope, &mut |checker| checker.module_type(&name));
        self.open_types.pop();
        ty
    }

    fn module_type(&mut self, name: &str) -> Checked<Ty> {
        let module = self.items.module.clone();
        let item = *module.named(name).find(|item| item.is_type()).ok_or(Reported)?;
        if item.kind == ItemKind::Alias {
            let alias: syn::ItemType = self.recorded(item.parse())?;
            // An alias is read at each use, so aliases of aliases could multiply.
            self.size += 64;
            return self.has_room(&alias.ty).and_then(|()| self.read_type(&alias.ty));
        }
        let mut named = Named {
            name: name.into(),
            path: item.ident.to_token_stream(),
            is_declared: true,
            ..Named::default()
        };
        let read = self.read_variants(item, &mut named);
        named.is_broken = read.is_err();
        self.tree.types.named.push(named);
        let ty = self.tree.types.add(Form::Named(self.tree.types.named.len() - 1), &[]);
        read.and_then(|()| self.check_size(ty, crate::diagnostic::Location::of(&item.ident))).map(|()| ty)
    }

    fn read_variants(&mut self, item: &syntax::Item, named: &mut Named) -> Checked<()> {
        let mut written = Vec::new();
        let generics = if item.kind == ItemKind::Enum {
            let item: syn::ItemEnum = self.recorded(item.parse())?;
            named.is_enum = true;
            for variant in item.variants {
                if named.default.is_none()
                    && variant.attrs.any(|attribute| attribute.path().is_ident("default"))
                {
                    named.default = Some(written.len());
                }
                written.push((variant.ident, variant.fields));
            }
            item.generics
        } else {
            let item: syn::ItemStruct = self.recorded(item.parse())?;
            written.push((item.ident, item.fields));
            item.generics
        };
        let is_empty = if named.is_enum { written.is_empty() } else { written[0].1.is_empty() };
        if is_empty || !generics.params.is_empty() {
            let part = if named.is_enum { "variant" } else { "field" };
            let message = format!("`{}` needs at least one {part}, and no generics", named.name);
            return Err(self.error(&item.ident, message));
        }
        for (name, fields) in written {
            let mut errors = Vec::new();
            let members = syntax::members(fields, &mut errors).try_mapped(|(name, field)| {
                Ok(Member {
                    name: name.clone(),
                    ty: Some(self.inner_type(&field.ty)?),
                    written: field.clone(),
                })
            })?;
            if let Some(error) = errors.first() {
                return Err(self.report_once(error.location, error.message.clone()));
            }
            named.variants.push(Variant { name, members });
        }
        Ok(())
    }

    /// `Self::Output`, in an `impl` block.
    pub(super) fn associated_type(&mut self, ident: &Ident) -> Checked<Ty> {
        let module = self.items.module.clone();
        let items = if let Some(block) = self.scope.block { &module.blocks[block].items[..] } else { &[] };
        let Some(item) = items.find(|item| item.kind == ItemKind::Alias && item.name == plain(ident)) else {
            // `IndexMut` has the `Output` of `Index`.
            return if ident == "Output" {
                Ok(self.tree.types.unknown())
            } else {
                Err(self.error(ident, format!("unknown type `Self::{ident}`")))
            };
        };
        let alias: syn::ItemType = self.recorded(item.parse())?;
        let block = self.scope.block.take();
        let ty = self.read_type(&alias.ty);
        self.scope.block = block;
        ty
    }

    /// The struct or the variant that a literal or a pattern with braces names.
    pub(in crate::check) fn struct_named(&mut self, path: &syn::Path) -> Checked<(Ty, usize)> {
        if let Some(found) = self.constructor(path) {
            return found;
        }
        let ty = self.named_type(&path.segments.last().ok_or(Reported)?.ident)?;
        Err(self.error(path, format!("`{}` is not a struct", self.tree.types.show(ty))))
    }

    /// The type and the code of the variant or the struct that `path` names, if it names one.
    pub(in crate::check) fn constructor(&mut self, path: &syn::Path) -> Option<Checked<(Ty, usize)>> {
        let last = &path.segments.last()?.ident;
        let name = plain(last);
        let owner = owner_in(path);
        let is_type = |owner: &Ident| {
            plain(owner).starts_with(char::is_uppercase)
                || self.tree.types.number_of(&plain(owner)).is_some()
                || self.is_module_type(&plain(owner))
        };
        if let Some(owner) = owner.filter(|owner| is_type(owner) && *owner != "Option") {
            return self.variant(owner, last);
        }
        if owner.is_none() {
            if let Some(Meaning::Variant(ty, code)) = self.scope.meaning(&name) {
                return Some(Ok((ty, code)));
            }
            if let Some(imported) = self.imported_variant(last) {
                return Some(imported);
            }
        }
        match name.as_str() {
            _ if self.is_module_type(&name) || name == "Self" || name == self.game.schema.name => {
                let ty = self.named_type(last);
                let is_struct =
                    ty.map_or(true, |ty| self.tree.types.as_named(ty).is_some_and(|named| !named.is_enum));
                if is_struct { Some(ty.map(|ty| (ty, 0))) } else { None }
            }
            // The result of `try_from` is an `Option` too.
            "None" | "Err" => Some(Ok((self.any_option(), 0))),
            "Some" | "Ok" => Some(Ok((self.any_option(), 1))),
            "Reverse" => {
                let inner = self.tree.types.unknown();
                Some(Ok((self.tree.types.add(Form::Reverse, &[inner]), 0)))
            }
            _ => None,
        }
    }

    /// `Owner::Variant`, unless that looks like a function or a constant.
    fn variant(&mut self, owner: &Ident, variant: &Ident) -> Option<Checked<(Ty, usize)>> {
        let name = plain(variant);
        let is_capital = name.starts_with(char::is_uppercase);
        let ty = match self.known_type(owner) {
            Some(ty) => ty,
            None if is_capital => self.named_type(owner),
            None => return None,
        };
        let Ok(ty) = ty else { return Some(Err(Reported)) };
        let named = self.tree.types.as_named(ty).filter(|named| named.is_enum)?;
        let names = named.variant_names();
        let (problem, mend) = match named.code(&name) {
            Some(code) => return Some(Ok((ty, code))),
            None if !is_capital => return None,
            None if named.is_declared => {
                (format!("`{}` has no variant `{name}`", named.name), "declare it there")
            }
            None => (
                format!("no field lists the variant `{}::{name}`", named.name),
                "add it to a field's `#[values]`",
            ),
        };
        Some(Err(self.error_once(variant, format!("{problem}; {}", suggest(&name, &names, mend)))))
    }

    /// The variant that a `use` in the module calls `ident`.
    fn imported_variant(&mut self, ident: &Ident) -> Option<Checked<(Ty, usize)>> {
        let module = self.items.module.clone();
        let name = plain(ident);
        let imports = if self.scope.library.is_none() { &module.imports[..] } else { &[] };
        for Import { owner, one } in imports {
            let variant = match one {
                Some([variant, alias]) if plain(alias) == name => variant,
                Some(_) => continue,
                None => ident,
            };
            // An enum that no game names is not read.
            let is_unrelated = module
                .item(&plain(owner))
                .is_some_and(|item| one.is_none() && !mentions(item.tokens_without(None), &[&name]));
            if is_unrelated
                || owner == "Ordering"
                    && one.is_none()
                    && !["Less", "Equal", "Greater"].contains(&name.as_str())
            {
                continue;
            }
            let Some(ty) = self.known_type(owner) else { continue };
            let Ok(ty) = ty else { return Some(Err(Reported)) };
            if let Some(named) = self.tree.types.as_named(ty)
                && let Some(code) = named.code(&plain(variant))
            {
                return Some(Ok((ty, code)));
            }
        }
        None
    }

    /// A `use` in a block. It matters only if it imports variants.
    pub(in crate::check) fn local_import(&mut self, tree: &syn::UseTree) -> Checked<()> {
        let mut imports = Vec::new();
        Import::push_all(tree, None, &mut imports);
        for Import { owner, one } in &imports {
            if let Some([variant, alias]) = one {
                if let Some((ty, code)) = self.variant(owner, variant).transpose()? {
                    self.scope.add(plain(alias), Meaning::Variant(ty, code));
                }
                continue;
            }
            let ty = self.named_type(owner)?;
            let Some(named) = self.tree.types.as_named(ty) else { continue };
            for (code, variant) in named.variants.iter().enumerate() {
                self.scope.add(plain(&variant.name), Meaning::Variant(ty, code));
            }
        }
        Ok(())
    }
}
