//! Types as they are written.

use crate::check::advice::COLLECTIONS;
use crate::check::scope::Meaning;
use crate::check::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain};
use crate::lists::List;
use crate::tokens::owner_in;
use crate::tree::{Form, Ty};
use crate::types::{CHAR, IntType, MAX_VALUES, ungrouped, ungrouped_type};
use foregone_engine::support::lists;
use foregone_engine::support::lists::CollectVec;
use syn::punctuated::Punctuated;
use syn::{GenericArgument, PathArguments, Type, TypeParamBound};

const SUPPORTED: &str = "there are integers, `bool`, arrays, tuples, `Option`, enums, the structs of a \
    `#[game]` module and, in params, `&[T]` and `&str`";

fn only_argument(segment: &syn::PathSegment) -> Option<&Type> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(ty) if arguments.args.len() == 1 => Some(ty),
        _ => None,
    }
}

impl Checker<'_> {
    /// Reads a type. A `&` before anything but a slice is dropped, as it is in expressions.
    pub(in crate::check) fn read_type(&mut self, ty: &Type) -> Checked<Ty> {
        let read = match ungrouped_type(ty) {
            Type::Reference(reference) => {
                let referent = match ungrouped_type(&reference.elem) {
                    Type::Slice(slice) => {
                        let item = self.inner_type(&slice.elem)?;
                        self.tree.types.add(Form::List, &[item])
                    }
                    Type::Path(path) if path.path.is_ident("str") => Ty::STR,
                    other => self.read_type(other)?,
                };
                if reference.mutability.is_some() {
                    self.tree.types.add(Form::Mut, &[referent])
                } else {
                    referent
                }
            }
            Type::Array(array) => {
                let item = self.inner_type(&array.elem)?;
                self.sized(item, &array.len, false)?
            }
            Type::Tuple(tuple) if tuple.elems.is_empty() => Ty::UNIT,
            Type::Tuple(tuple) => {
                let members = tuple.elems.iter().map(|member| self.inner_type(member)).try_collect_vec()?;
                self.tree.types.add(Form::Tuple, &members)
            }
            Type::Path(path) if path.qself.is_none() => self.path_type(&path.path)?,
            Type::ImplTrait(syn::TypeImplTrait { bounds, .. })
            | Type::TraitObject(syn::TypeTraitObject { bounds, .. }) => self.bounded(bounds)?,
            Type::FnPtr(function) => self.function_type(&function.inputs, &function.output)?,
            Type::Infer(_) => self.tree.types.unknown(),
            Type::Never(_) => Ty::NEVER,
            _ => {
                let message = format!("this type is not part of the rule language; {SUPPORTED}");
                return Err(self.error(ty, message));
            }
        };
        if !self.tree.types.parts(read).is_empty() && self.scope.library.is_none() {
            self.check_size(read, Location::of(ty))?;
        }
        Ok(read)
    }

    pub(super) fn inner_type(&mut self, ty: &Type) -> Checked<Ty> {
        match self.read_type(ty)? {
            Ty::UNIT if self.scope.library.is_none() => {
                Err(self.error(ty, "`()` holds nothing, so it cannot be part of a type; use `bool`"))
            }
            inner => Ok(inner),
        }
    }

    pub(in crate::check) fn check_size(&mut self, ty: Ty, at: Location) -> Checked<()> {
        if self.tree.types.is_huge(ty)
            || self.tree.types.layout(ty).size() > MAX_VALUES && !self.is_position(ty)
        {
            let message = format!("a value can hold at most {MAX_VALUES} integers; pack flags into integers");
            return Err(self.report(at, message));
        }
        Ok(())
    }

    /// An array of `item` whose length is `written`.
    pub(in crate::check) fn sized(&mut self, item: Ty, written: &syn::Expr, is_list: bool) -> Checked<Ty> {
        let len = match ungrouped(written) {
            syn::Expr::Infer(_) => Some(self.tree.types.unknown()),
            syn::Expr::Path(path) => path.path.get_ident().and_then(|name| self.generic(&plain(name))),
            _ => None,
        };
        if let Some(len) = len {
            return Ok(self.tree.types.add(Form::Array, &[item, len]));
        }
        let len = usize::try_from(self.constant_integer(written, IntType::I64)?).unwrap_or(0);
        self.array_type(item, len, is_list, self.at(written))
    }

    /// The generic parameter called `name`. In the library any capital letter is one.
    fn generic(&mut self, name: &str) -> Option<Ty> {
        if let Some(Meaning::Type(ty)) = self.scope.meaning(name) {
            return Some(ty);
        }
        if self.scope.library.is_none() || name.len() != 1 {
            return None;
        }
        let owner = self.scope.owner;
        let parts = if let Some(owner) = owner { self.tree.types.parts(owner) } else { &[][..] };
        let ty = match (name, parts) {
            ("T", [item, ..]) => *item,
            ("N", [_, len]) => *len,
            _ => self.tree.types.unknown(),
        };
        self.scope.add(name.into(), Meaning::Type(ty));
        Some(ty)
    }

    /// Brings the generic parameters of a function into scope. `given` are the first of them, if the call says.
    pub(in crate::check) fn declare_generics(
        &mut self,
        generics: &syn::Generics,
        given: &[Ty],
    ) -> Checked<()> {
        let mut number = 0;
        let mut bounded = Vec::new();
        for param in &generics.params {
            let (syn::GenericParam::Type(syn::TypeParam { ident, .. })
            | syn::GenericParam::Const(syn::ConstParam { ident, .. })) = param
            else {
                continue;
            };
            let ty = if number < given.len() { given[number] } else { self.tree.types.unknown() };
            number += 1;
            self.scope.add(plain(ident), Meaning::Type(ty));
            if let syn::GenericParam::Type(param) = param {
                bounded.push((ty, &param.bounds));
            }
        }
        if let Some(clause) = &generics.where_clause {
            for predicate in &clause.predicates {
                if let syn::WherePredicate::Type(predicate) = predicate {
                    bounded.push((self.read_type(&predicate.bounded_ty)?, &predicate.bounds));
                }
            }
        }
        for &(ty, bounds) in &bounded {
            let own = self.bounded(bounds)?;
            self.tree.types.flow(own, ty);
        }
        Ok(())
    }

    pub(in crate::check) fn generic_arguments(
        &mut self,
        written: &syn::AngleBracketedGenericArguments,
    ) -> Checked<Vec<Ty>> {
        let mut types = Vec::new();
        for argument in &written.args {
            let len = match argument {
                GenericArgument::Const(len) => self.constant_integer(len, IntType::I64)?,
                GenericArgument::Type(Type::Path(path))
                    if path
                        .path
                        .get_ident()
                        .is_some_and(|name| self.constant_number(&plain(name)).is_some()) =>
                {
                    self.constant_integer(&syn::parse_quote!(#path), IntType::I64)?
                }
                GenericArgument::Type(ty) => {
                    types.push(self.read_type(ty)?);
                    continue;
                }
                _ => continue,
            };
            types.push(self.tree.types.add(Form::Length(len as usize), &[]));
        }
        Ok(types)
    }

    /// What has these bounds: a closure, a sequence, or else anything.
    fn bounded(&mut self, bounds: &Punctuated<TypeParamBound, syn::Token![+]>) -> Checked<Ty> {
        for bound in bounds {
            let TypeParamBound::Trait(bound) = bound else { continue };
            let Some(last) = bound.path.segments.last() else { continue };
            if let PathArguments::Parenthesized(signature) = &last.arguments {
                return self.function_type(&signature.inputs, &signature.output);
            }
            if plain(&last.ident).ends_with("Iterator") {
                let mut item = self.tree.types.unknown();
                if let PathArguments::AngleBracketed(arguments) = &last.arguments
                    && let Some(GenericArgument::AssocType(binding)) = arguments.args.first()
                {
                    item = self.read_type(&binding.ty)?;
                }
                return Ok(self.tree.types.add(Form::Sequence, &[item]));
            }
        }
        Ok(self.tree.types.unknown())
    }

    fn function_type(
        &mut self,
        inputs: &Punctuated<syn::NamedArg, syn::Token![,]>,
        output: &syn::ReturnType,
    ) -> Checked<Ty> {
        let mut parts = inputs.iter().map(|input| self.read_type(&input.ty)).try_collect_vec()?;
        parts.push(if let syn::ReturnType::Type(_, result) = output {
            self.read_type(result)?
        } else {
            Ty::UNIT
        });
        Ok(self.tree.types.add(Form::Function, &parts))
    }

    fn path_type(&mut self, path: &syn::Path) -> Checked<Ty> {
        let last = path.segments.last().ok_or(Reported)?;
        let name = plain(&last.ident);
        if let Some(generic) = self.generic(&name) {
            return Ok(generic);
        }
        let is_own = path.segments.len() == 1 || path.segments.len() == 2 && path.segments[0].ident == "self";
        let mend = match (name.as_str(), only_argument(last)) {
            _ if path.segments.len() == 2 && path.segments[0].ident == "Self" => {
                return self.associated_type(&last.ident);
            }
            _ if self.is_module_type(&name) && !is_own => {
                "it has the name of an item of the module; rename one"
            }
            _ if self.is_module_type(&name) => return self.named_type(&last.ident),
            ("Item", Some(items)) if self.scope.library.is_some() => {
                return self.read_type(items).and_then(|items| self.item_type(items, self.locate(path)));
            }
            ("Unsigned" | "Signed", _) if self.scope.library.is_some() => {
                return Ok(self.counterpart(name == "Signed"));
            }
            ("Option" | "Result" | "Reverse" | "Range" | "RangeInclusive", Some(inner)) => {
                let form = match name.as_str() {
                    "Reverse" => Form::Reverse,
                    "Range" | "RangeInclusive" => Form::Sequence,
                    _ => Form::Option,
                };
                return self.inner_type(inner).map(|inner| self.tree.types.add(form, &[inner]));
            }
            ("u128" | "i128", _) => "integers have at most 64 bits",
            ("f32" | "f64", _) => "use an integer type",
            ("str" | "String", _) => "use an array of `u8`, or for a param `&str`",
            (name, _) if COLLECTIONS.contains(&name) => self.no_vec(),
            _ if !last.arguments.is_none() => SUPPORTED,
            _ => match self.known_type(&last.ident) {
                Some(known) => return known,
                None if self.scope.takes_new_enums => return Ok(self.outside_enum(path)),
                None => return self.named_type(&last.ident),
            },
        };
        Err(self.error(path, format!("`{name}` is not a type of the rule language; {mend}")))
    }

    /// The integer type as wide as `Self`, with a sign or without.
    fn counterpart(&mut self, is_signed: bool) -> Ty {
        let types = &mut self.tree.types;
        let own =
            self.scope.owner.and_then(|owner| types.node(owner)).and_then(|node| types.integers.known(node));
        let ty = types.integer(own.and_then(|own| {
            IntType::named(&format!("{}{}", if is_signed { 'i' } else { 'u' }, &own.name[1..]))
        }));
        types.prefer(ty, IntType::I64);
        ty
    }

    pub(in crate::check) fn is_module_type(&self, name: &str) -> bool {
        self.scope.library.is_none()
            && name != self.game.schema.name
            && self.items.module.named(name).any(|item| item.is_type())
    }

    /// The type that has the bare name `ident`, if the rules know one.
    pub(in crate::check) fn known_type(&mut self, ident: &syn::Ident) -> Option<Checked<Ty>> {
        let name = plain(ident);
        let integer = if name == "char" { Some(CHAR) } else { IntType::named(&name) };
        let is_named =
            ["Self", "Ordering"].contains(&name.as_str()) || self.tree.types.number_of(&name).is_some();
        match (self.scope.meaning(&name), integer) {
            (Some(Meaning::Type(ty)), _) => Some(Ok(ty)),
            _ if is_named || self.is_module_type(&name) => Some(self.named_type(ident)),
            (_, Some(ty)) => Some(Ok(self.tree.types.declared(ty))),
            _ if name == "bool" => Some(Ok(Ty::BOOL)),
            _ => None,
        }
    }

    /// The integer type before the last name of `path`, if there is one.
    pub(in crate::check) fn integer_owner(&mut self, path: &syn::Path) -> Option<IntType> {
        let owner = self.known_type(owner_in(path)?)?.ok()?;
        self.tree.types.integers.known(self.tree.types.node(owner)?)
    }

    pub(in crate::check) fn any_option(&mut self) -> Ty {
        let payload = self.tree.types.unknown();
        self.tree.types.add(Form::Option, &[payload])
    }

    /// Whether a value of the type `have` might suit `wanted`, as far as is known. Nothing is inferred.
    pub(in crate::check) fn may_be(&self, have: Ty, wanted: Ty) -> bool {
        let types = &self.tree.types;
        let [have, wanted] = [types.referent(have), types.referent(wanted)];
        match (types.form(have), types.form(wanted)) {
            (Form::Unknown, _) | (_, Form::Unknown) => true,
            (Form::Int(own), Form::Int(other)) => {
                match (types.integers.known(own), types.integers.known(other)) {
                    (Some(own), Some(other)) => own == other,
                    _ => true,
                }
            }
            (own, other) => {
                let [parts, others] = [types.parts(have), types.parts(wanted)];
                own == other
                    && parts.len() == others.len()
                    && lists::all(0..parts.len(), &|at| self.may_be(parts[at], others[at]))
            }
        }
    }
}
