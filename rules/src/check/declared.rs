//! Types as they are written, with the aliases and structs of the game's module.

use super::typing::is_unit;
use super::{Checked, Checker, Reported};
use crate::diagnostic::{plain, suggest};
use crate::syntax::{self, ItemKind};
use crate::types::{CHAR, IntType, Layout, MAX_VALUES, ungrouped_type};
use foregone_engine::model::layout::Field;
use quote::ToTokens;
use syn::Type;

const SUPPORTED: &str = "there are integers, `bool`, enums without fields, arrays, tuples, `Option`, the structs of a \
                         `#[game]` module and, in params, `&[T]` and `&str`";

/// How many aliases and structs may lie inside each other.
const MAX_NAMED_DEPTH: usize = 16;

fn only_argument(segment: &syn::PathSegment) -> Option<&Type> {
    let syn::PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    first_type(arguments).filter(|_| arguments.args.len() == 1)
}

pub(super) fn first_type(arguments: &syn::AngleBracketedGenericArguments) -> Option<&Type> {
    if let syn::GenericArgument::Type(ty) = arguments.args.first()? { Some(ty) } else { None }
}

impl Checker<'_> {
    /// Reads a type, in the canonical layout. A `&` before anything but a slice is dropped, as it is in expressions.
    pub(super) fn read_type(&mut self, ty: &Type) -> Checked<Layout> {
        self.spend(ty)?;
        let layout = match ungrouped_type(ty) {
            Type::Reference(reference) => match ungrouped_type(&reference.elem) {
                Type::Slice(slice) => Layout::list(self.inner_type(&slice.elem)?),
                Type::Path(path) if path.path.is_ident("str") => Layout::Str,
                other => self.read_type(other)?,
            },
            Type::Array(array) => {
                let element = self.inner_type(&array.elem);
                let len = self.array_len(&array.len);
                self.array_type(element?, len?, &array.len)?
            }
            Type::Tuple(tuple) => Layout::Tuple(
                tuple.elems.iter().map(|member| self.inner_type(member)).collect::<Checked<_>>()?,
            ),
            Type::Path(path) if path.qself.is_none() => self.path_type(&path.path)?,
            Type::Infer(_) | Type::Never(_) => Layout::Never,
            _ => {
                return Err(
                    self.error(ty, format!("this type is not part of the rule language; {SUPPORTED}"))
                );
            }
        };
        self.check_size(&layout, ty).map(|()| layout)
    }

    fn inner_type(&mut self, ty: &Type) -> Checked<Layout> {
        match self.read_type(ty)? {
            unit if is_unit(&unit) => {
                Err(self.error(ty, "`()` holds nothing, so it cannot be part of a type; use `bool`"))
            }
            layout => Ok(layout),
        }
    }

    pub(super) fn check_size(&mut self, ty: &Layout, written: &dyn ToTokens) -> Checked<()> {
        if ty.size() <= MAX_VALUES || self.is_position(ty) {
            return Ok(());
        }
        Err(self.error(
            written,
            format!("a value can hold at most {MAX_VALUES} integers; pack flags into integers"),
        ))
    }

    /// The length of an array.
    pub(super) fn array_len(&mut self, len: &syn::Expr) -> Checked<usize> {
        Ok(usize::try_from(self.constant_integer(len)?).unwrap_or(0))
    }

    /// The integer type that `ty` is, if it is one. Nothing is reported.
    pub(super) fn integer_type(&mut self, ty: &Type) -> Option<IntType> {
        let Type::Path(path) = ungrouped_type(ty) else { return None };
        self.integer_type_named(&path.path.segments.last()?.ident)
    }

    pub(super) fn integer_type_named(&mut self, name: &syn::Ident) -> Option<IntType> {
        IntType::named(&plain(name)).or_else(|| match self.aliased(name)? {
            Layout::Int(ty) => Some(ty),
            _ => None,
        })
    }

    /// What the module's alias `name` stands for.
    pub(super) fn aliased(&mut self, name: &syn::Ident) -> Option<Layout> {
        self.game.symbols.module.item(&plain(name)).filter(|item| item.kind == ItemKind::Alias)?;
        self.named_type(name).ok()
    }

    fn path_type(&mut self, path: &syn::Path) -> Checked<Layout> {
        let Some(last) = path.segments.last() else { return Err(self.error(path, "expected a type")) };
        let name = plain(&last.ident);
        let is_own = path.segments.len() == 1 || path.segments.len() == 2 && path.segments[0].ident == "self";
        let mend = match (name.as_str(), only_argument(last)) {
            _ if self.is_module_item(&name) && !is_own => {
                "it has the name of an item of the module; rename one"
            }
            _ if self.is_module_item(&name) => return self.named_type(&last.ident),
            ("bool", _) => return Ok(Layout::Bool),
            ("char", _) => return Ok(Layout::Int(CHAR)),
            ("Option", Some(payload)) => return self.inner_type(payload).map(Layout::option),
            ("u128" | "i128", _) => "integers have at most 64 bits",
            ("f32" | "f64", _) => "use an integer type",
            ("str" | "String", _) => "use an array of `u8`, or for a param `&str`",
            ("Vec" | "VecDeque" | "HashSet" | "BTreeSet" | "HashMap" | "BTreeMap", _) => {
                super::unsupported::NO_VEC
            }
            _ if !last.arguments.is_none() => SUPPORTED,
            _ => match IntType::named(&name) {
                Some(ty) => return Ok(Layout::Int(ty)),
                None if self.takes_new_enums && !self.is_own_name(&name) => {
                    return Ok(self.outside_enum(path));
                }
                None => return self.named_type(&last.ident),
            },
        };
        Err(self.error(path, format!("`{name}` is not a type of the rule language; {mend}")))
    }

    fn is_own_name(&self, name: &str) -> bool {
        name == "Self" || name == self.game.schema.name
    }

    pub(super) fn is_module_item(&self, name: &str) -> bool {
        self.game.symbols.module.item(name).is_some() && name != self.game.schema.name
    }

    /// The game's struct, an enum, or a struct or an alias of the module.
    pub(super) fn named_type(&mut self, ident: &syn::Ident) -> Checked<Layout> {
        let name = plain(ident);
        if self.is_own_name(&name) {
            if self.takes_new_enums || self.game.schema.fields.is_empty() {
                return Err(
                    self.error(ident, format!("`{name}` cannot hold itself, or be used in its own fields"))
                );
            }
            return Ok(self.canonical(&self.position_type()));
        }
        if let Some(known) = self.game.symbols.enums.iter().find(|known| known.name == name) {
            return if known.is_broken { Err(Reported) } else { Ok(known.layout()) };
        }
        match self.game.symbols.module.item(&name).map(|item| item.kind) {
            Some(ItemKind::Enum) => self.off_trial(|checker| checker.module_enum(ident)),
            Some(ItemKind::Struct | ItemKind::Alias) => self.nested_type(ident),
            _ if name == "Ordering" => self.ordering_type(ident),
            _ => {
                let fallback = "the rules know the enums that fields list in `#[values]` or `#[turn]`, and the types of a \
                                module round the game: `#[game] mod rules { enum … #[game(…)] struct … }`";
                let enums = self.game.symbols.enums.iter().map(|known| known.name.clone());
                let mend = suggest(&name, enums.chain(self.game.symbols.module.type_names()), fallback);
                Err(self.error_once(ident, format!("unknown type `{name}`; {mend}")))
            }
        }
    }

    fn nested_type(&mut self, ident: &syn::Ident) -> Checked<Layout> {
        let name = plain(ident);
        if self.open_types.contains(&name) || self.open_types.len() >= MAX_NAMED_DEPTH {
            let message =
                format!("the type `{name}` holds itself, or lies more than {MAX_NAMED_DEPTH} types deep");
            return Err(self.error_once(ident, message));
        }
        self.open_types.push(name.clone());
        let layout = self.expanded(Vec::new(), None, None, &mut |checker| {
            if checker.game.symbols.module.item(&name).is_some_and(|item| item.kind == ItemKind::Alias) {
                let alias: syn::ItemType = checker.module_item(ident)?;
                return checker.read_type(&alias.ty);
            }
            let written = checker.struct_fields(ident)?;
            let fields = written
                .iter()
                .map(|field| Ok(Field::new(&plain(&field.name), checker.inner_type(&field.ty)?)));
            Ok(Layout::structure(&name, fields.collect::<Checked<_>>()?))
        });
        self.open_types.pop();
        layout
    }

    /// Parses the module's item `name`.
    pub(super) fn module_item<T: syn::parse::Parse>(&mut self, name: &syn::Ident) -> Checked<T> {
        self.item_called(&plain(name))
    }

    pub(super) fn item_called<T: syn::parse::Parse>(&mut self, name: &str) -> Checked<T> {
        let parsed = self.game.symbols.module.item(name).ok_or(Reported)?.parse();
        parsed.map_err(|error| self.report_once(error.location, error.message))
    }

    /// The fields of the module's struct `name`.
    pub(super) fn struct_fields(&mut self, name: &syn::Ident) -> Checked<Vec<syntax::Field>> {
        let mut item: syn::ItemStruct = self.module_item(name)?;
        let mut errors = Vec::new();
        let fields = syntax::named_fields(&mut item, "a struct in the rules", &mut errors);
        let mut checked = Ok(fields);
        for error in errors {
            checked = Err(self.report_once(error.location, error.message));
        }
        checked
    }

    /// The struct that a literal or a pattern names.
    pub(super) fn struct_named(&mut self, path: &syn::Path) -> Checked<Layout> {
        let last = &path.segments.last().ok_or(Reported)?.ident;
        match self.named_type(last)? {
            ty @ Layout::Struct(_) => Ok(ty),
            other => Err(self.error(path, format!("`{other}` is not a struct with named fields"))),
        }
    }

    /// Whether the struct or the enum `name` is seen to derive a trait.
    pub(super) fn derives(&self, name: &str, wanted: &str) -> bool {
        let symbols = &self.game.symbols;
        let derives = symbols.module.item(name).map_or(&symbols.derives, |item| &item.derives);
        (self.is_module_item(name) || name == self.game.schema.name)
            && derives.iter().any(|derived| derived == wanted)
    }

    /// A type inside `ty` for which the module implements a trait by hand.
    pub(super) fn with_own_impl(&self, ty: &Layout, wanted: &str) -> Option<String> {
        let is_inside = |name: &String| {
            ty.holds(&|inner| {
                matches!(inner, Layout::Struct(_) | Layout::Enum(_)) && inner.to_string() == *name
            })
        };
        self.game.symbols.module.implementors(wanted).find(is_inside)
    }
}
