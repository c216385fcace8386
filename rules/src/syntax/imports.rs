//! What a `use` brings into scope.

use super::{Item, Module};
use crate::diagnostic::plain;
use proc_macro2::Ident;

/// `use Owner::*`, or `use Owner::Variant as Name`.
pub struct Import {
    pub owner: Ident,
    /// The variant and the name, unless it is a glob.
    pub one: Option<[Ident; 2]>,
}

impl Import {
    /// Appends what `tree`, which follows `owner`, may import from enums: whatever follows a name in camel case.
    pub fn push_all(tree: &syn::UseTree, owner: Option<&Ident>, imports: &mut Vec<Self>) {
        let one = match tree {
            syn::UseTree::Path(path) => return Self::push_all(&path.tree, Some(&path.ident), imports),
            syn::UseTree::Group(group) => {
                for at in (0..group.items.len()).rev() {
                    Self::push_all(&group.items[at], owner, imports);
                }
                return;
            }
            syn::UseTree::Name(name) => Some([name.ident.clone(), name.ident.clone()]),
            syn::UseTree::Rename(rename) => Some([rename.ident.clone(), rename.rename.clone()]),
            syn::UseTree::Glob(_) => None,
        };
        if let Some(owner) = owner
            && plain(owner).starts_with(char::is_uppercase)
            && !matches!(&one, Some([variant, _]) if variant == "self")
        {
            imports.push(Self { owner: owner.clone(), one });
        }
    }
}

impl Module {
    /// The names that its `use` items bring into scope. Of a glob, only the variants of its own enums are known.
    pub fn imported_names(&self) -> Vec<Ident> {
        let mut names = Vec::new();
        for item in &self.items {
            if let Some(import) = item.import() {
                self.push_names(&import.tree, None, &mut names);
            }
        }
        names
    }

    fn push_names(&self, tree: &syn::UseTree, owner: Option<&Ident>, names: &mut Vec<Ident>) {
        match (tree, owner) {
            (syn::UseTree::Path(path), _) => self.push_names(&path.tree, Some(&path.ident), names),
            (syn::UseTree::Group(group), _) => {
                for tree in &group.items {
                    self.push_names(tree, owner, names);
                }
            }
            (syn::UseTree::Glob(_), Some(owner)) => {
                let Some(Ok(owner)) = self.item(&plain(owner)).map(Item::parse::<syn::ItemEnum>) else {
                    return;
                };
                for variant in &owner.variants {
                    names.push(variant.ident.clone());
                }
            }
            (syn::UseTree::Name(name), Some(owner)) if name.ident == "self" => names.push(owner.clone()),
            (syn::UseTree::Name(name), _) => names.push(name.ident.clone()),
            (syn::UseTree::Rename(rename), _) if rename.rename != "_" => names.push(rename.rename.clone()),
            (syn::UseTree::Rename(_) | syn::UseTree::Glob(_), _) => {}
        }
    }
}
