//! The items of a `#[game]` module. They are told apart by their tokens, and parsed only if a game names them.

use super::depth;
use super::implementations::{Block, constants_of};
use super::imports::Import;
use super::item::{is_punct, is_word};
use crate::diagnostic::{Diagnostic, plain};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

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

/// The tokens inside any invisible groups, which `macro_rules!` puts round items and attributes.
pub fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    match <[TokenTree; 1]>::try_from(Vec::from_iter(tokens)) {
        Ok([TokenTree::Group(group)]) if group.delimiter() == Delimiter::None => flattened(group.stream()),
        Ok(only) => only.into(),
        Err(several) => several,
    }
}

/// The traits that the attribute in `brackets` derives.
pub(super) fn derived(brackets: TokenStream) -> Vec<String> {
    let tokens = flattened(brackets);
    let [name, TokenTree::Group(list)] = &tokens[..] else { return Vec::new() };
    let paths =
        super::clauses::split_at_commas(list.stream()).into_iter().filter(|_| is_word(name, "derive"));
    paths.filter_map(|path| Some(flattened(path.last()?.clone().into()).last()?.to_string())).collect()
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

impl Item {
    /// The item that `tokens` begin with, and how many of them it takes.
    pub(super) fn read(tokens: &[TokenTree]) -> (Self, usize) {
        let mut attributes = Vec::new();
        let mut rest = tokens;
        while let [hash, TokenTree::Group(brackets), after @ ..] = rest
            && is_punct(hash, '#')
        {
            attributes.push(brackets.clone());
            rest = after;
        }
        let keyword = |token| KEYWORDS.iter().find(|(word, _)| is_word(token, word)).map(|(_, kind)| *kind);
        let head = &rest
            [..rest.iter().position(|token| is_block(token) || is_punct(token, ';')).unwrap_or(rest.len())];
        let mut found = head.iter().enumerate().filter_map(|(at, token)| Some((at, keyword(token)?)));
        let (at, kind) = match found.next() {
            // `const fn`.
            Some((at, ItemKind::Const)) if !head.get(at + 2).is_some_and(|colon| is_punct(colon, ':')) => {
                found.next().unwrap_or((at, ItemKind::Const))
            }
            first => first.unwrap_or((0, ItemKind::Other)),
        };
        let needs_semicolon =
            matches!(kind, ItemKind::Const | ItemKind::Alias | ItemKind::Static | ItemKind::Use);
        let is_inner_attribute =
            matches!(rest, [hash, bang, _, ..] if is_punct(hash, '#') && is_punct(bang, '!'));
        let last = rest.iter().position(|token| is_punct(token, ';') || is_block(token) && !needs_semicolon);
        // An item that is still being typed ends where the attributes of the next begin.
        let next = rest.iter().skip(1).position(|token| is_punct(token, '#'));
        let len = if is_inner_attribute {
            3
        } else {
            last.into_iter().chain(next).min().map_or(rest.len(), |last| last + 1)
        };
        let is_mutable =
            kind == ItemKind::Static && rest.get(at + 1).is_some_and(|next| is_word(next, "mut"));
        let ident = match rest[..len].get(at + 1 + usize::from(is_mutable)) {
            Some(TokenTree::Ident(name))
                if !matches!(kind, ItemKind::Impl | ItemKind::Use) && !is_inner_attribute =>
            {
                Some(name.clone())
            }
            _ => None,
        };
        let is_plain = |brackets: &Group| {
            let first = flattened(brackets.stream()).into_iter().next();
            first.is_some_and(|first| {
                ["doc", "derive", "repr", "allow"].iter().any(|word| is_word(&first, word))
            })
        };
        let derives: Vec<String> =
            attributes.iter().flat_map(|brackets| derived(brackets.stream())).collect();
        let item = Self {
            kind: if is_inner_attribute { ItemKind::Other } else { kind },
            name: ident.as_ref().map(plain).unwrap_or_default(),
            ident,
            owner: None,
            has_other_attributes: !attributes.iter().all(is_plain),
            derives,
            attributes,
            rest: rest[..len].to_vec(),
        };
        (item, tokens.len() - rest.len() + len)
    }

    /// Its `#[cfg]`s.
    pub fn conditions(&self) -> impl Iterator<Item = &Group> {
        let is_cfg = |brackets: &&Group| {
            flattened(brackets.stream()).first().is_some_and(|first| is_word(first, "cfg"))
        };
        self.attributes.iter().filter(is_cfg)
    }

    /// The whole of it, but for the attribute with this number.
    pub fn tokens_without(&self, attribute: Option<usize>) -> TokenStream {
        let kept = self.attributes.iter().enumerate().filter(|(at, _)| Some(*at) != attribute);
        let attributes = kept.map(|(_, brackets)| quote::quote_spanned!(brackets.span()=> # #brackets));
        attributes.chain([self.rest.iter().cloned().collect()]).collect()
    }

    /// Parses a `const`, or a `static` as one.
    pub fn parse_constant(&self) -> Result<syn::ItemConst, Diagnostic> {
        if self.rest.windows(2).any(|pair| is_word(&pair[0], "static") && is_word(&pair[1], "mut")) {
            return Err(Diagnostic::at(&self.ident, "the rules cannot read a `static mut`; make it a param"));
        }
        let as_const = |token: TokenTree| {
            if is_word(&token, "static") { Ident::new("const", token.span()).into() } else { token }
        };
        let keyword = self.rest.iter().position(|token| is_word(token, "const") || is_word(token, "static"));
        let (head, rest) = self.rest.split_at(keyword.map_or(0, |at| at + 1));
        self.parse_as(head.iter().cloned().map(as_const).chain(rest.iter().cloned()).collect())
    }

    /// Parses it, for a game that names it.
    pub fn parse<T: syn::parse::Parse>(&self) -> Result<T, Diagnostic> {
        self.parse_as(self.tokens_without(None))
    }

    fn parse_as<T: syn::parse::Parse>(&self, tokens: TokenStream) -> Result<T, Diagnostic> {
        depth::check(tokens.clone())?;
        let inner = self.rest.iter().cloned().collect();
        if let Some(brackets) = self.conditions().next().cloned().or_else(|| inner_condition(inner)) {
            let message = format!(
                "a game names `{}`, so it cannot have `#[cfg]`, which a macro sees unevaluated; put that on the module",
                self.name
            );
            return Err(Diagnostic::at(&brackets, message));
        }
        // In brackets, so that "unexpected end of input" points at the item.
        let mut bracketed = Group::new(Delimiter::Bracket, tokens);
        bracketed.set_span(self.rest.last().map_or(bracketed.span(), TokenTree::span));
        let parser = |input: syn::parse::ParseStream<'_>| {
            let content;
            syn::bracketed!(content in input);
            content.parse()
        };
        Ok(syn::parse::Parser::parse2(parser, TokenTree::Group(bracketed).into())?)
    }
}

/// A `#[cfg]` on a field, a variant or an element.
fn inner_condition(tokens: TokenStream) -> Option<Group> {
    let mut is_attribute = false;
    tokens.into_iter().find_map(|token| {
        let follows_hash = std::mem::replace(&mut is_attribute, is_punct(&token, '#'));
        let TokenTree::Group(group) = token else { return None };
        let is_cfg =
            follows_hash && flattened(group.stream()).first().is_some_and(|first| is_word(first, "cfg"));
        if is_cfg { Some(group) } else { inner_condition(group.stream()) }
    })
}

impl Module {
    /// Tells apart the items in the `body` of a module. Every token ends up in one.
    pub fn read(body: TokenStream) -> Self {
        let mut tokens = Vec::new();
        for token in body {
            // `$item` and `$visibility` from `macro_rules!`, but not `$expr` or `$ty`.
            let is_between_items = tokens.last().is_none_or(|last| {
                is_punct(last, ';') || matches!(last, TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::Brace | Delimiter::Bracket))
            });
            if is_between_items { tokens.extend(flattened(token.into())) } else { tokens.push(token) }
        }
        let mut module = Self { is_present: true, ..Self::default() };
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            let (item, len) = Item::read(rest);
            if let Some(Ok(import)) = (item.kind == ItemKind::Use).then(|| item.parse::<syn::ItemUse>()) {
                module.imports.extend(Import::all_in(&import.tree));
            }
            module.associated.extend(constants_of(&item));
            module.blocks.extend(Block::read(&item));
            module.items.push(item);
            rest = &rest[len..];
        }
        for block in &mut module.blocks {
            block.inherit(&module.items);
        }
        module
    }

    /// The items called `name`.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Item> {
        self.items.iter().chain(&self.associated).filter(move |item| item.name == name)
    }

    /// The item called `name`. Where a function has a type's or a constant's name, it is not the function.
    pub fn item(&self, name: &str) -> Option<&Item> {
        self.named(name).min_by_key(|item| {
            matches!(item.kind, ItemKind::Function | ItemKind::Module | ItemKind::Trait | ItemKind::Other)
        })
    }

    /// The names of its enums, structs and aliases.
    pub fn type_names(&self) -> Vec<String> {
        let is_type = |item: &&Item| matches!(item.kind, ItemKind::Enum | ItemKind::Struct | ItemKind::Alias);
        self.items.iter().filter(is_type).map(|item| item.name.clone()).collect()
    }

    /// Whether it has an `impl` of the trait `name` for the type `owner`.
    pub fn implements(&self, owner: &str, name: &str) -> bool {
        self.blocks
            .iter()
            .any(|block| block.owner_name == owner && block.implemented.as_deref() == Some(name))
    }
}
