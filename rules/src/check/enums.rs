//! Enums: those of the game's module, and those that are known only by the variants that the rules list.

use super::names::LocalKind;
use super::value::{Value, look_up};
use super::{Checked, Checker, Reported};
use crate::diagnostic::{Location, plain, suggest};
use crate::game::{Discriminants, EnumName};
use crate::ir::Expr;
use crate::syntax::{Import, ItemKind};
use crate::types::Layout;
use foregone_engine::model::layout::Enum;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;

#[derive(Default)]
pub(super) struct EnumSymbol {
    pub name: String,
    /// How the game's struct names it.
    path: TokenStream,
    /// Every variant that the rules know, by code.
    pub variants: Vec<Ident>,
    /// By code, once they are needed.
    pub discriminants: Option<Vec<i64>>,
    /// The code of its `#[default]` variant.
    pub default: Option<i64>,
    /// Whether its declaration has been read, so that `variants` are all that it has.
    pub is_declared: bool,
    /// Whether a field lists its variants, as opposed to only a binder naming some.
    pub is_listed: bool,
    /// Whether Rust orders it by code.
    pub is_ordered: bool,
    pub is_broken: bool,
}

impl EnumSymbol {
    pub fn names(&self) -> Vec<String> {
        self.variants.iter().map(plain).collect()
    }

    pub fn layout(&self) -> Layout {
        let max = self.variants.len() as i64 - 1;
        Layout::Enum(Box::new(Enum { name: self.name.clone(), variants: self.names(), min: 0, max }))
    }

    pub fn code(&self, variant: &str) -> Option<i64> {
        self.variants.iter().position(|known| plain(known) == variant).map(|code| code as i64)
    }

    pub fn add(&mut self, variant: &Ident) {
        if self.code(&plain(variant)).is_none() {
            self.variants.push(variant.clone());
        }
    }
}

/// Every `Owner::Variant` in `tokens`, where both are in camel case.
fn variant_paths(tokens: TokenStream, found: &mut Vec<[Ident; 2]>) {
    let is_camel = |name: &Ident| plain(name).starts_with(char::is_uppercase);
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        match &tokens[at..] {
            [
                TokenTree::Ident(owner),
                TokenTree::Punct(first),
                TokenTree::Punct(second),
                TokenTree::Ident(variant),
                ..,
            ] if [first.as_char(), second.as_char()] == [':'; 2] && is_camel(owner) && is_camel(variant) => {
                let name = plain(variant);
                found.extend(
                    (name.len() == 1 || name.contains(char::is_lowercase))
                        .then(|| [owner.clone(), variant.clone()]),
                );
            }
            _ => {
                if let TokenTree::Group(group) = token {
                    variant_paths(group.stream(), found);
                }
            }
        }
    }
}

const NO_SUCH_CONSTANT: &str =
    "of an `impl` the rules see only the `const`s, and only in their `#[game]` module";

impl Checker<'_> {
    fn enum_number(&self, name: &str) -> Option<usize> {
        self.game.symbols.enums.iter().position(|known| known.name == name)
    }

    pub(super) fn enum_of(&self, layout: &Enum) -> &EnumSymbol {
        &self.game.symbols.enums
            [self.enum_number(&layout.name).expect("an enum's layout comes from its symbol")]
    }

    pub(super) fn enum_named(&mut self, name: &str) -> Option<&mut EnumSymbol> {
        self.game.symbols.enums.iter_mut().find(|known| known.name == name)
    }

    /// The enum at `path`, of which no variant may be known yet.
    pub(super) fn outside_enum(&mut self, path: &syn::Path) -> Layout {
        let name = path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
        let number = self.enum_number(&name).unwrap_or_else(|| {
            self.game.symbols.enums.push(EnumSymbol {
                name,
                path: path.to_token_stream(),
                ..EnumSymbol::default()
            });
            self.game.symbols.enums.len() - 1
        });
        self.game.symbols.enums[number].layout()
    }

    /// Declares the outside enums that binders go over and no field lists, by the variants that `rules` name.
    pub(super) fn declare_binder_enums(&mut self, binders: TokenStream, rules: &TokenStream) {
        let mut paths = Vec::new();
        variant_paths(binders, &mut paths);
        for [owner, _] in paths {
            let name = plain(&owner);
            let known = self.game.symbols.enums.iter().map(|known| &known.name);
            let is_known =
                crate::diagnostic::closest(&name, known).is_some() || self.enum_number(&name).is_some();
            if is_known
                || self.is_module_item(&name)
                || ["Self", "Option", "Ordering"].contains(&name.as_str())
            {
                continue;
            }
            let mut named = Vec::new();
            variant_paths(rules.clone(), &mut named);
            let mut symbol = EnumSymbol { name, path: owner.to_token_stream(), ..EnumSymbol::default() };
            named.iter().filter(|[other, _]| *other == owner).for_each(|[_, variant]| symbol.add(variant));
            self.game.symbols.enums.push(symbol);
        }
    }

    /// Reads the module's enum `ident`, which has no symbol yet.
    pub(super) fn module_enum(&mut self, ident: &Ident) -> Checked<Layout> {
        let name = plain(ident);
        let number = self.game.symbols.enums.len();
        self.game.symbols.enums.push(EnumSymbol {
            name: name.clone(),
            is_broken: true,
            ..EnumSymbol::default()
        });
        let item: syn::ItemEnum = self.module_item(ident)?;
        self.check_enum(&item)?;
        let is_default = |variant: &syn::Variant| {
            variant.attrs.iter().any(|attribute| attribute.path().is_ident("default"))
        };
        // Discriminants that the macro cannot work out matter only to `as` and to order.
        let (discriminants, _) = self.on_trial(|checker| checker.discriminants_of(&item).ok());
        self.game.symbols.enums[number] = EnumSymbol {
            path: item.ident.to_token_stream(),
            variants: item.variants.iter().map(|variant| variant.ident.clone()).collect(),
            default: item.variants.iter().position(is_default).map(|code| code as i64),
            is_declared: true,
            is_ordered: self.derives(&name, "PartialOrd")
                && discriminants.is_some_and(|numbers| numbers.is_sorted()),
            name,
            ..EnumSymbol::default()
        };
        Ok(self.game.symbols.enums[number].layout())
    }

    fn check_enum(&mut self, item: &syn::ItemEnum) -> Checked<()> {
        let name = plain(&item.ident);
        if let Some(variant) = item.variants.iter().find(|variant| !variant.fields.is_empty()) {
            let message = format!(
                "the rules know only enums without fields, but `{name}::{}` has some; use an `Option`, a tuple or a struct, or for a binder `native`",
                plain(&variant.ident)
            );
            return Err(self.error(&variant.fields, message));
        }
        if item.variants.is_empty() || !item.generics.params.is_empty() {
            return Err(
                self.error(&item.ident, format!("`{name}` needs at least one variant, and no generics"))
            );
        }
        Ok(())
    }

    fn discriminants_of(&mut self, item: &syn::ItemEnum) -> Checked<Vec<i64>> {
        let mut numbers: Vec<i64> = Vec::new();
        for variant in &item.variants {
            numbers.push(match &variant.discriminant {
                Some((_, written)) => {
                    self.expanded(Vec::new(), None, None, &mut |checker| checker.constant_integer(written))?
                }
                None => numbers.last().map_or(0, |last| last.wrapping_add(1)),
            });
        }
        Ok(numbers)
    }

    /// `core::cmp::Ordering`.
    pub(super) fn ordering_type(&mut self, written: &dyn ToTokens) -> Checked<Layout> {
        let symbol = EnumSymbol {
            name: "Ordering".into(),
            path: quote::quote!(::core::cmp::Ordering),
            variants: ["Less", "Equal", "Greater"]
                .map(|name| Ident::new(name, proc_macro2::Span::call_site()))
                .into(),
            discriminants: Some(vec![-1, 0, 1]),
            is_declared: true,
            is_ordered: true,
            ..EnumSymbol::default()
        };
        let layout = symbol.layout();
        match self.enum_number("Ordering") {
            Some(number) if self.game.symbols.enums[number].layout() == layout => {}
            None if !self.is_module_item("Ordering") => self.game.symbols.enums.push(symbol),
            _ => {
                return Err(self.error(
                    written,
                    "`cmp` cannot be used beside an `Ordering` of your own; use `<` and `>`",
                ));
            }
        }
        Ok(layout)
    }

    /// `Owner::Variant`.
    pub(super) fn variant(&mut self, owner: &Ident, variant: &Ident) -> Checked<Value> {
        let name = plain(variant);
        let ty = self.named_type(owner)?;
        let Layout::Enum(layout) = &ty else {
            let message = format!("unknown name `{owner}::{name}`; {NO_SUCH_CONSTANT}");
            return Err(self.error_once(variant, message));
        };
        let known = self.enum_of(layout);
        let message = match known.code(&name) {
            Some(code) => return Ok(Value::computed(ty, Expr::Const(code))),
            None if known.is_declared => {
                let mend = suggest(&name, known.names(), NO_SUCH_CONSTANT);
                format!("`{}` has no variant `{name}`; {mend}", known.name)
            }
            None => {
                let mend = suggest(&name, known.names(), "add it to a field's `#[values]`");
                format!("no field lists the variant `{}::{name}`; {mend}", known.name)
            }
        };
        Err(self.error_once(variant, message))
    }

    /// `Enum::Variant`, if some enum has a variant called `name`.
    pub(super) fn qualified_variant(&self, name: &str) -> Option<String> {
        let owner = self.game.symbols.enums.iter().find(|known| known.code(name).is_some())?;
        Some(format!("{}::{name}", owner.name))
    }

    /// The variant that a `use` in the module calls `ident`.
    pub(super) fn imported_variant(&mut self, ident: &Ident) -> Option<Checked<Value>> {
        let module = self.game.symbols.module.clone();
        module.imports.iter().find_map(|import| {
            let (variant, _) = self.on_trial(|checker| {
                checker
                    .imported(import)
                    .ok()?
                    .into_iter()
                    .find(|(name, _)| name == ident)
                    .map(|(_, value)| value)
            });
            variant.map(Ok)
        })
    }

    /// The variants that `import` brings into scope, with their names there.
    fn imported(&mut self, import: &Import) -> Checked<Vec<(Ident, Value)>> {
        let Some([variant, name]) = &import.one else {
            let Layout::Enum(layout) = self.named_type(&import.owner)? else { return Ok(Vec::new()) };
            let variants = self.enum_of(&layout).variants.clone();
            return variants
                .into_iter()
                .map(|name| Ok((name.clone(), self.variant(&import.owner, &name)?)))
                .collect();
        };
        Ok(vec![(name.clone(), self.variant(&import.owner, variant)?)])
    }

    /// A `use` in a block. It matters only if it imports variants.
    pub(super) fn local_import(&mut self, tree: &syn::UseTree) -> Checked<()> {
        for import in Import::all_in(tree) {
            for (name, value) in self.imported(&import)? {
                self.declare(&name, Some(value), LocalKind::Constant);
            }
        }
        Ok(())
    }

    /// The names of an enum's codes, for a fault to show. Other types have none.
    pub(super) fn variant_names(&self, ty: &Layout) -> Vec<String> {
        let Layout::Enum(layout) = ty else { return Vec::new() };
        self.enum_of(layout).names().iter().map(|variant| format!("{}::{variant}", layout.name)).collect()
    }

    /// The discriminant of the variant with this `code`, for the cast at `at`.
    pub(super) fn discriminant(&mut self, layout: &Enum, code: Expr, at: Location) -> Checked<Expr> {
        let number = self.enum_number(&layout.name).ok_or(Reported)?;
        let numbers = match self.game.symbols.enums[number].discriminants.clone() {
            Some(numbers) => numbers,
            None => {
                let numbers = self.find_discriminants(number, at)?;
                self.game.symbols.enums[number].discriminants = Some(numbers.clone());
                let is_assumed = !self.game.symbols.enums[number].is_declared;
                self.game.discriminants.push(Discriminants {
                    name: layout.name.clone(),
                    numbers: numbers.clone(),
                    is_assumed,
                    location: at,
                });
                numbers
            }
        };
        Ok(match code.known() {
            Some(code) => Expr::Const(numbers[code as usize]),
            None if numbers.iter().copied().eq(0..numbers.len() as i64) => code,
            None => look_up(self.table(numbers), code),
        })
    }

    fn find_discriminants(&mut self, number: usize, at: Location) -> Checked<Vec<i64>> {
        let symbols = &self.game.symbols;
        let symbol = &symbols.enums[number];
        let name = symbol.name.clone();
        let variants = symbol.names();
        let declarations: Vec<_> = match &symbols.file {
            _ if symbol.is_declared => symbols.module.named(&name).collect(),
            Some(file) => file.named(&name).filter(|item| item.kind == ItemKind::Enum).collect(),
            None if symbol.is_listed => return Ok((0..variants.len() as i64).collect()),
            None => Vec::new(),
        };
        let numbers = match declarations[..] {
            [only] => only.parse::<syn::ItemEnum>().ok(),
            _ => None,
        };
        let numbers = numbers.map(|item| Ok((self.discriminants_of(&item)?, item))).transpose()?.and_then(
            |(numbers, item)| {
                let place =
                    |name: &String| item.variants.iter().position(|variant| plain(&variant.ident) == *name);
                variants.iter().map(|name| Some(numbers[place(name)?])).collect()
            },
        );
        numbers.ok_or_else(|| {
            let message = format!(
                "`as` needs the discriminants of `{name}`, whose one declaration is not in sight; put it with the game in a `#[game]` module, or use `match`"
            );
            self.report_once(at, message)
        })
    }

    /// Tells the back ends how to name each enum.
    pub(super) fn export_enums(&mut self) {
        let enums = self.game.symbols.enums.iter().filter(|known| !known.is_broken);
        let names = enums.map(|known| EnumName {
            name: known.name.clone(),
            path: known.path.clone(),
            variants: known.variants.clone(),
        });
        self.game.enums = names.collect();
    }
}
