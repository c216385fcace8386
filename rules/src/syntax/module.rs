//! The items of a `#[game]` module. They are told apart by their tokens, and parsed only if a game names them.

use super::depth;
use super::implementations::{Block, constants_of};
use super::imports::Import;
use crate::diagnostic::{Diagnostic, Location, plain};
use crate::lists::{List, PushSome};
use crate::tokens::{
    begins_with, ends_item, flattened, is_group, is_punct, is_word, parse_within, split_at_commas, stream,
    trees,
};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::ParseStream;

/// What a game can see of the module round it.
#[derive(Default)]
pub struct Module {
    /// False for a game that is in no `#[game]` module.
    pub is_present: bool,
    pub items: Vec<Item>,
    /// The `const`s of its `impl` blocks, each named as `Owner::NAME`.
    pub associated: Vec<Item>,
    pub blocks: Vec<Block>,
    /// What its `use` items may import from its enums.
    pub imports: Vec<Import>,
}

/// One item, as it is written.
pub struct Item {
    pub kind: ItemKind,
    /// Empty if it has none.
    pub name: String,
    pub ident: Option<Ident>,
    /// The type in whose `impl` it is.
    pub owner: Option<Ident>,
    /// The brackets of its attributes.
    pub attributes: Vec<Group>,
    /// What follows those.
    pub rest: Vec<TokenTree>,
    /// The last segment of each path in its `#[derive]`s.
    pub derives: Vec<String>,
    /// Whether an attribute that the macro cannot follow may implement more.
    pub has_other_attributes: bool,
}

/// The kinds of item that matter to the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Const,
    Enum,
    Struct,
    Alias,
    Function,
    Static,
    Impl,
    Trait,
    Use,
    Module,
    Other,
}

const KEYWORDS: [(&str, ItemKind); 12] = [
    ("const", ItemKind::Const),
    ("enum", ItemKind::Enum),
    ("struct", ItemKind::Struct),
    ("type", ItemKind::Alias),
    ("fn", ItemKind::Function),
    ("static", ItemKind::Static),
    ("impl", ItemKind::Impl),
    ("use", ItemKind::Use),
    ("mod", ItemKind::Module),
    ("trait", ItemKind::Trait),
    ("union", ItemKind::Other),
    ("macro_rules", ItemKind::Other),
];

/// The traits that the attribute in `brackets` derives.
pub(super) fn derived(brackets: TokenStream) -> Vec<String> {
    let tokens = flattened(brackets);
    let [name, TokenTree::Group(list)] = &tokens[..] else { return Vec::new() };
    if !is_word(name, "derive") {
        return Vec::new();
    }
    split_at_commas(list.stream())
        .filter_mapped(|path| Some(flattened(path.last()?.clone().into()).last()?.to_string()))
}

/// The first keyword of an item in `head`, from the numbered token on.
fn keyword(head: &[TokenTree], from: usize) -> Option<(usize, ItemKind)> {
    let found = |token| KEYWORDS.find(|(word, _)| is_word(token, word));
    let at = from + head[from..].position(|token| found(token).is_some())?;
    Some((at, found(&head[at])?.1))
}

impl Item {
    /// The items that `tokens` are.
    pub(super) fn all_in(mut tokens: &[TokenTree]) -> Vec<Self> {
        let mut items = Vec::new();
        while !tokens.is_empty() {
            let (item, len) = Self::read(tokens);
            items.push(item);
            tokens = &tokens[len..];
        }
        items
    }

    /// Those of an `impl` block or a trait, which then have its `#[cfg]`s too.
    pub fn inner_items(&self) -> Vec<Self> {
        let Some(TokenTree::Group(body)) = self.rest.last() else { return Vec::new() };
        let mut items = Self::all_in(&trees(body.stream()));
        for item in &mut items {
            item.attributes.append(&mut self.conditions());
        }
        items
    }

    /// The item that `tokens` begin with, and how many of them it takes.
    fn read(tokens: &[TokenTree]) -> (Self, usize) {
        let mut attributes = Vec::new();
        let mut rest = tokens;
        while let [hash, TokenTree::Group(brackets), after @ ..] = rest
            && is_punct(hash, '#')
        {
            attributes.push(brackets.clone());
            rest = after;
        }
        let head = &rest[..rest.position(ends_item).unwrap_or(rest.len())];
        let (at, kind) = match keyword(head, 0) {
            // `const fn`.
            Some((at, ItemKind::Const)) if !matches!(head.get(at + 2), Some(colon) if is_punct(colon, ':')) => {
                keyword(head, at + 1).unwrap_or((at, ItemKind::Const))
            }
            first => first.unwrap_or((0, ItemKind::Other)),
        };
        let needs_semicolon =
            matches!(kind, ItemKind::Const | ItemKind::Alias | ItemKind::Static | ItemKind::Use);
        let is_inner_attribute =
            matches!(rest, [hash, bang, _, ..] if is_punct(hash, '#') && is_punct(bang, '!'));
        let last = rest
            .position(|token| is_punct(token, ';') || is_group(token, Delimiter::Brace) && !needs_semicolon);
        // An item that is still being typed ends where the attributes of the next begin.
        let next = rest.get(1..).unwrap_or_default().position(|token| is_punct(token, '#'));
        let end = last.unwrap_or(rest.len()).min(next.unwrap_or(rest.len()));
        let len = if is_inner_attribute { 3 } else { rest.len().min(end + 1) };
        let is_mutable =
            kind == ItemKind::Static && matches!(rest.get(at + 1), Some(next) if is_word(next, "mut"));
        let ident = match rest[..len].get(at + 1 + usize::from(is_mutable)) {
            Some(TokenTree::Ident(name))
                if !matches!(kind, ItemKind::Impl | ItemKind::Use) && !is_inner_attribute =>
            {
                Some(name.clone())
            }
            _ => None,
        };
        let is_plain = |brackets: &Group| {
            begins_with(&flattened(brackets.stream()), &["doc", "derive", "repr", "allow"])
        };
        let mut derives = Vec::new();
        for brackets in &attributes {
            derives.append(&mut derived(brackets.stream()));
        }
        let item = Self {
            kind: if is_inner_attribute { ItemKind::Other } else { kind },
            name: ident.as_ref().map(plain).unwrap_or_default(),
            ident,
            owner: None,
            has_other_attributes: !attributes.all(is_plain),
            derives,
            attributes,
            rest: rest[..len].to_vec(),
        };
        (item, tokens.len() - rest.len() + len)
    }

    /// Its `#[cfg]`s.
    pub fn conditions(&self) -> Vec<Group> {
        self.attributes.filter_mapped(|brackets| if is_cfg(brackets) { Some(brackets.clone()) } else { None })
    }

    /// The whole of it, but for the attribute with this number.
    pub fn tokens_without(&self, attribute: Option<usize>) -> TokenStream {
        let mut tokens = TokenStream::new();
        for (at, brackets) in self.attributes.iter().enumerate() {
            if Some(at) != attribute {
                tokens.extend(quote::quote_spanned!(brackets.span()=> # #brackets));
            }
        }
        tokens.extend(stream(&self.rest));
        tokens
    }

    /// Parses it, if it is a `use`.
    pub(super) fn import(&self) -> Option<syn::ItemUse> {
        if self.kind == ItemKind::Use { self.parse().ok() } else { None }
    }

    /// Whether it is an enum, a struct or an alias.
    pub fn is_type(&self) -> bool {
        matches!(self.kind, ItemKind::Enum | ItemKind::Struct | ItemKind::Alias)
    }

    /// Whether it is the function `name`.
    pub fn is_function(&self, name: &str) -> bool {
        self.kind == ItemKind::Function && self.name == name
    }

    /// Parses a `const`, or a `static` as one.
    pub fn parse_constant(&self) -> Result<syn::ItemConst, Diagnostic> {
        let mut tokens = self.rest.clone();
        if let Some(at) = tokens.position(|token| is_word(token, "const") || is_word(token, "static")) {
            if is_word(&tokens[at], "static") && begins_with(&tokens[at + 1..], &["mut"]) {
                let message = "the rules cannot read a `static mut`; make it a param";
                return Err(Diagnostic::at(&self.ident, message));
            }
            tokens[at] = Ident::new("const", tokens[at].span()).into();
        }
        self.parse_as(stream(&tokens))
    }

    /// Parses it, for a game that names it.
    pub fn parse<T: syn::parse::Parse>(&self) -> Result<T, Diagnostic> {
        self.parse_as(self.tokens_without(None))
    }

    fn parse_as<T: syn::parse::Parse>(&self, tokens: TokenStream) -> Result<T, Diagnostic> {
        let mut parsed = None;
        self.parse_by(tokens, &mut |input| {
            parsed = Some(input.parse()?);
            Ok(())
        })?;
        Ok(parsed.expect("the parser has run"))
    }

    fn parse_by(
        &self,
        tokens: TokenStream,
        parse: &mut dyn FnMut(ParseStream<'_>) -> syn::Result<()>,
    ) -> Result<(), Diagnostic> {
        depth::check(tokens.clone())?;
        if let Some(brackets) = condition_in(self.tokens_without(None)) {
            let message = format!(
                "a game names `{}`, so it cannot have `#[cfg]`, which a macro sees unevaluated; put that on the module",
                self.name
            );
            return Err(Diagnostic::at(&brackets, message));
        }
        Ok(parse_within(tokens, Location::of(&self.rest.last()).last, parse)?)
    }
}

/// A `#[cfg]` on a field, a variant or an element.
fn is_cfg(brackets: &Group) -> bool {
    begins_with(&flattened(brackets.stream()), &["cfg"])
}

/// The first `#[cfg]` in `tokens`, at any depth.
fn condition_in(tokens: TokenStream) -> Option<Group> {
    let mut is_attribute = false;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let found = if is_attribute && is_cfg(group) {
                Some(group.clone())
            } else {
                condition_in(group.stream())
            };
            if found.is_some() {
                return found;
            }
        }
        is_attribute = is_punct(&token, '#');
    }
    None
}

impl Module {
    /// Tells apart the items in the `body` of a module. Every token ends up in one.
    pub fn read(body: TokenStream) -> Self {
        let mut tokens = Vec::new();
        for token in body {
            // `$item` and `$visibility` from `macro_rules!`, but not `$expr` or `$ty`.
            let is_between_items =
                tokens.last().is_none_or(|last| ends_item(last) || is_group(last, Delimiter::Bracket));
            if is_between_items { tokens.append(&mut flattened(token.into())) } else { tokens.push(token) }
        }
        let mut module = Self { is_present: true, items: Item::all_in(&tokens), ..Self::default() };
        for item in &module.items {
            if let Some(import) = item.import() {
                Import::push_all(&import.tree, None, &mut module.imports);
            }
            module.associated.append(&mut constants_of(item));
            module.blocks.push_some(Block::read(item));
        }
        for block in &mut module.blocks {
            block.inherit(&module.items);
        }
        module
    }

    /// Its items, and then the associated constants.
    pub fn all_items(&self) -> Vec<&Item> {
        let mut items = self.items.mapped(|item| item);
        items.append(&mut self.associated.mapped(|item| item));
        items
    }

    /// Those called `name`.
    pub fn named(&self, name: &str) -> Vec<&Item> {
        let items = if name.contains(':') { &self.associated } else { &self.items };
        items.filter_mapped(|item| if item.name == name { Some(item) } else { None })
    }

    /// The item called `name`. Where a function has a type's or a constant's name, it is not the function.
    pub fn item(&self, name: &str) -> Option<&Item> {
        use ItemKind::{Function, Module, Other, Trait};
        let named = self.named(name);
        named.find(|item| !matches!(item.kind, Function | Module | Trait | Other)).or(named.first()).copied()
    }

    /// The names of its enums, structs and aliases.
    pub fn type_names(&self) -> Vec<String> {
        self.items.filter_mapped(|item| if item.is_type() { Some(item.name.clone()) } else { None })
    }

    /// Whether it has an `impl` of the trait `name` for the type `owner`.
    pub fn implements(&self, owner: &str, name: &str) -> bool {
        self.blocks.any(|block| block.owner_name == owner && block.implemented.as_deref() == Some(name))
    }
}
