//! What a `use` brings into scope.

use super::Module;
use crate::diagnostic::plain;
use proc_macro2::Ident;

/// `use Owner::*`, or `use Owner::Variant as Name`.
pub struct Import {
    pub owner: Ident,
    /// The variant and the name, unless it is a glob.
    pub one: Option<[Ident; 2]>,
}

impl Import {
    /// What `tree` may import from enums: whatever follows a name in camel case.
    pub fn all_in(tree: &syn::UseTree) -> Vec<Self> {
        let mut imports = Vec::new();
        let mut pending = vec![(None, tree)];
        while let Some((owner, tree)) = pending.pop() {
            let one = match tree {
                syn::UseTree::Path(path) => {
                    pending.push((Some(&path.ident), &path.tree));
                    continue;
                }
                syn::UseTree::Group(group) => {
                    pending.extend(group.items.iter().map(|tree| (owner, tree)));
                    continue;
                }
                syn::UseTree::Name(name) => Some([name.ident.clone(), name.ident.clone()]),
                syn::UseTree::Rename(rename) => Some([rename.ident.clone(), rename.rename.clone()]),
                syn::UseTree::Glob(_) => None,
            };
            let is_variant = one.as_ref().is_none_or(|[variant, _]| variant != "self");
            let owner = owner.filter(|owner| is_variant && plain(owner).starts_with(char::is_uppercase));
            imports.extend(owner.map(|owner| Self { owner: owner.clone(), one }));
        }
        imports
    }
}

/// The names that `tree` brings into scope. Of a glob, only the variants of an enum of `module` are known.
pub fn imported_names(tree: &syn::UseTree, module: &Module) -> Vec<Ident> {
    match tree {
        syn::UseTree::Path(path) if matches!(*path.tree, syn::UseTree::Glob(_)) => {
            let owner = module.item(&plain(&path.ident)).and_then(|item| item.parse::<syn::ItemEnum>().ok());
            owner.into_iter().flat_map(|owner| owner.variants).map(|variant| variant.ident).collect()
        }
        syn::UseTree::Path(path) => {
            let names = imported_names(&path.tree, module).into_iter();
            names.map(|name| if name == "self" { path.ident.clone() } else { name }).collect()
        }
        syn::UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| imported_names(tree, module)).collect()
        }
        syn::UseTree::Name(name) => vec![name.ident.clone()],
        syn::UseTree::Rename(rename) if rename.rename != "_" => vec![rename.rename.clone()],
        syn::UseTree::Rename(_) | syn::UseTree::Glob(_) => Vec::new(),
    }
}
