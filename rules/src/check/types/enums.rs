//! The enums that are known only by the variants that the rules list, and the discriminants of all.

use crate::check::scope::Section;
use crate::check::{Checked, Checker};
use crate::diagnostic::{Location, closest, plain};
use crate::game::{Discriminants, EnumName};
use crate::lists::List;
use crate::syntax::{self, ItemKind};
use crate::tokens::{last_name, trees};
use crate::tree::{Form, Named, Ty};
use crate::types::IntType;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// Every `Owner::Variant` in `tokens`, where both are in camel case. It goes into at most `depth` groups.
fn variant_paths(tokens: TokenStream, depth: u8, found: &mut Vec<[Ident; 2]>) {
    use TokenTree::{Group, Ident as Word, Punct};
    let is_camel = |name: &Ident| plain(name).starts_with(char::is_uppercase);
    let tokens = trees(tokens);
    for at in 0..tokens.len() {
        match &tokens[at..] {
            [Word(owner), Punct(first), Punct(second), Word(variant), ..]
                if [first.as_char(), second.as_char()] == [':'; 2] =>
            {
                let name = plain(variant);
                if is_camel(owner)
                    && is_camel(variant)
                    && (name.len() == 1 || name.contains(char::is_lowercase))
                {
                    found.push([owner.clone(), variant.clone()]);
                }
            }
            [Group(group), ..] if depth > 0 => variant_paths(group.stream(), depth - 1, found),
            _ => {}
        }
    }
}

impl Checker<'_> {
    /// A new enum at `path`, of which no variant is known yet.
    pub(super) fn outside_enum(&mut self, path: &syn::Path) -> Ty {
        let name = last_name(path);
        self.tree.types.named.push(Named {
            name,
            path: path.to_token_stream(),
            is_enum: true,
            ..Named::default()
        });
        self.tree.types.add(Form::Named(self.tree.types.named.len() - 1), &[])
    }

    /// Declares the outside enums that binders go over and no field lists, by the variants that the rules name.
    pub(in crate::check) fn declare_binder_enums(&mut self, moves: &[syntax::Move]) {
        let mut owners = Vec::new();
        for choice in moves {
            for binder in &choice.all_binders() {
                variant_paths(binder.values.to_token_stream(), u8::MAX, &mut owners);
            }
        }
        let mut named = Vec::new();
        variant_paths(self.items.clauses.clone(), u8::MAX, &mut named);
        for [owner, _] in &owners {
            let name = plain(owner);
            let is_known = closest(&name, &self.tree.types.named[1..].mapped(|known| known.name.as_str()))
                .is_some()
                || self.tree.types.number_of(&name).is_some();
            if is_known
                || self.items.module.item(&name).is_some()
                || ["Self", "Option", "Ordering"].contains(&name.as_str())
            {
                continue;
            }
            let mut own = Named { name, path: owner.to_token_stream(), is_enum: true, ..Named::default() };
            for [other, variant] in &named {
                if other == owner {
                    own.add(variant);
                }
            }
            self.tree.types.named.push(own);
        }
    }

    /// `core::cmp::Ordering`.
    pub(super) fn ordering_type(&mut self, written: &dyn ToTokens) -> Checked<Ty> {
        let mut ordering = Named {
            name: "Ordering".into(),
            path: quote!(::core::cmp::Ordering),
            is_enum: true,
            is_declared: true,
            is_ordered: true,
            discriminants: Some(vec![-1, 0, 1]),
            ..Named::default()
        };
        for name in &["Less", "Equal", "Greater"] {
            ordering.add(&Ident::new(name, Span::call_site()));
        }
        let types = &mut self.tree.types;
        let number = types.number_of("Ordering").unwrap_or(types.named.len());
        let is_the_users = self.items.module.item("Ordering").is_some()
            || matches!(types.named.get(number), Some(known) if !known.is_declared);
        if is_the_users {
            return Err(self
                .error_once(written, "`cmp` cannot be used beside an `Ordering` of your own; rename yours"));
        }
        if number == types.named.len() {
            types.named.push(ordering);
        }
        Ok(types.add(Form::Named(number), &[]))
    }

    /// The discriminants of the numbered enum by code, which what is at `at` needs. rustc is to confirm them.
    pub(in crate::check) fn discriminants(&mut self, number: usize, at: Location) -> Checked<Vec<i64>> {
        if let Some(known) = &self.tree.types.named[number].discriminants {
            return Ok(known.clone());
        }
        let numbers = self.find_discriminants(number, at)?;
        let named = &mut self.tree.types.named[number];
        named.discriminants = Some(numbers.clone());
        if !named.has_data() {
            let name = named.name.clone();
            self.game.discriminants.push(Discriminants {
                name,
                numbers: numbers.clone(),
                is_assumed: !named.is_declared,
                location: at,
            });
        }
        Ok(numbers)
    }

    /// The declaration of an enum, if just one is in sight.
    pub(in crate::check) fn declaration(&self, named: &Named) -> Option<syn::ItemEnum> {
        let items = if named.is_declared { &self.items.module } else { self.items.file.as_ref()? };
        let declarations = items
            .named(&named.name)
            .filter_mapped(|&item| if item.kind == ItemKind::Enum { Some(item) } else { None });
        if let [only] = declarations[..] { only.parse().ok() } else { None }
    }

    fn find_discriminants(&mut self, number: usize, at: Location) -> Checked<Vec<i64>> {
        let named = &self.tree.types.named[number];
        if !named.is_declared && self.items.is_macro && self.items.listed_enums.contains(&number) {
            return Ok(named.variants.enumerated(|code, _| code as i64));
        }
        let mut numbers = vec![None; named.variants.len()];
        let mut next = 0;
        let variants =
            if let Some(item) = self.declaration(named) { item.variants } else { Default::default() };
        for variant in &variants {
            if let Some((_, written)) = &variant.discriminant {
                let scope = self.new_scope(Section::Constant);
                next = self.within(scope, &mut |checker| checker.constant_integer(written, IntType::I64))?;
            }
            if let Some(code) = self.tree.types.named[number].code(&plain(&variant.ident)) {
                numbers[code] = Some(next);
            }
            next = next.wrapping_add(1);
        }
        numbers.try_mapped(|found| found.ok_or(())).map_err(|()| {
            let name = &self.tree.types.named[number].name;
            let message = format!(
                "`as` needs the discriminants of `{name}`, whose one declaration is not in sight; put it with the game in a `#[game]` module, or use `match`"
            );
            self.report_once(at, message)
        })
    }

    /// Tells the back ends how to name each enum.
    pub(in crate::check) fn export_enums(&mut self) {
        for named in &self.tree.types.named {
            if !named.is_enum || named.is_broken {
                continue;
            }
            let variants = named.variants.mapped(|variant| variant.name.clone());
            self.game.enums.push(EnumName { name: named.name.clone(), path: named.path.clone(), variants });
        }
    }
}
