//! The shape of the source: a room imports only from rooms above it, and no folder is crowded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Folders whose modules are rooms, with the order of those that have one. The others may only form no circle.
const FOLDERS: &[(&str, &[&str])] = &[
    ("engine/src", &["support", "model", "value", "space", "table", "probe", "solve", "search", "api"]),
    ("engine/src/space", &["index", "bounds", "symmetry", "keys", "build"]),
    ("engine/src/solve", &["valuation", "sweep", "lines", "outcomes", "grundy", "parts", "scores", "chance"]),
    ("engine/src/solve/outcomes", &["standing", "cells", "graph", "retrograde", "work", "paths"]),
    ("rules/src", &["syntax", "ir", "tree", "optimise", "vm", "lower", "check", "query"]),
    ("codegen/src", &["tokens", "tables", "rules", "native", "api"]),
    ("workbench/src", &[]),
    ("exam/src", &[]),
    ("jit/src", &[]),
    ("cli/src", &[]),
    ("web/src", &[]),
];

const MAX_FILES: usize = 15;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return entries(path).iter().flat_map(|entry| sources(entry)).collect();
    }
    path.extension().filter(|&extension| extension == "rs").map(|_| path.to_owned()).into_iter().collect()
}

/// The words and signs of a file, without its comments and its tests.
fn tokens(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("mod tests {").next().unwrap().lines().map(|line| line.split("//").next().unwrap());
    let mut spaced = String::new();
    for letter in code.flat_map(|line| line.chars().chain([' '])) {
        if letter.is_alphanumeric() || letter == '_' {
            spaced.push(letter)
        } else {
            spaced.extend([' ', letter, ' '])
        }
    }
    spaced.replace(":  :", "::").split_whitespace().map(str::to_owned).collect()
}

/// Reads the path or the tree of paths that `tokens` begin with, and gives the tokens after it.
fn read_paths<'a>(
    mut tokens: &'a [String],
    mut path: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) -> &'a [String] {
    while tokens[0] != "{" {
        path.push(tokens[0].clone());
        if tokens[1] != "::" {
            paths.push(path);
            return &tokens[if tokens[1] == "as" { 3 } else { 1 }..];
        }
        tokens = &tokens[2..];
    }
    while tokens[0] != "}" && tokens[1] != "}" {
        tokens = read_paths(&tokens[1..], path.clone(), paths);
    }
    &tokens[1 + usize::from(tokens[0] != "}")..]
}

/// The path of the module that a file or a folder holds, from the root of its crate.
fn module_of(path: &Path) -> Vec<String> {
    let path = path.strip_prefix(root()).unwrap().with_extension("");
    let names = path.iter().skip(2).map(|name| name.to_str().unwrap().to_owned());
    names.filter(|name| !["mod", "lib", "main"].contains(&name.as_str())).collect()
}

/// Each path that a file names through `crate` or `super`, from the root of its crate.
fn imports(file: &Path) -> Vec<Vec<String>> {
    let tokens = tokens(file);
    let mut paths = Vec::new();
    for at in 1..tokens.len().saturating_sub(1) {
        if ["crate", "super"].contains(&tokens[at].as_str())
            && tokens[at - 1] != "::"
            && tokens[at + 1] == "::"
        {
            read_paths(&tokens[at..], module_of(file), &mut paths);
        }
    }
    let resolved = |path: Vec<String>| {
        path.into_iter().fold(Vec::new(), |mut resolved, name| {
            match name.as_str() {
                "crate" => resolved.clear(),
                "super" => drop(resolved.pop()),
                _ => resolved.push(name),
            }
            resolved
        })
    };
    paths.into_iter().map(resolved).collect()
}

/// The module that each name comes from that the head of `folder` imports.
fn origins(folder: &Path) -> BTreeMap<String, String> {
    let mut paths = Vec::new();
    for head in
        ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name)).iter().filter(|head| head.exists())
    {
        let tokens = tokens(head);
        for at in (0..tokens.len()).filter(|&at| tokens[at] == "use") {
            read_paths(&tokens[at + 1..], Vec::new(), &mut paths);
        }
    }
    paths.into_iter().map(|path| (path[path.len() - 1].clone(), path[0].clone())).collect()
}

/// For each two rooms of which the first uses the second, a file where it does.
fn uses(folder: &Path) -> BTreeMap<(String, String), PathBuf> {
    let prefix = module_of(folder);
    let origins = origins(folder);
    let mut uses = BTreeMap::new();
    for file in sources(folder) {
        let Some(room) = module_of(&file).get(prefix.len()).cloned() else { continue };
        for path in imports(&file) {
            let Some([name, ..]) = path.strip_prefix(prefix.as_slice()) else { continue };
            let used = origins.get(name).unwrap_or(name);
            if *used != room {
                uses.insert((room.clone(), used.clone()), file.strip_prefix(root()).unwrap().to_owned());
            }
        }
    }
    uses
}

#[test]
fn no_room_imports_from_one_below_it_or_in_a_circle() {
    let mut faults = Vec::new();
    for &(folder, order) in FOLDERS {
        let mut uses = uses(&root().join(folder));
        assert!(!uses.is_empty(), "no imports were found in {folder}");
        for ((room, used), file) in &uses {
            let [own, other] = [room, used].map(|name| order.iter().position(|listed| listed == name));
            if own.is_some() && own < other {
                faults.push(format!("{} uses `{used}`, which is below `{room}`", file.display()));
            }
        }
        // What is left when rooms that use none, or that none uses, are taken away lies on circles or between them.
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.keys().cloned().unzip();
            let before = uses.len();
            uses.retain(|(from, to), _| used.contains(from) && users.contains(to));
            if uses.len() == before {
                break;
            }
        }
        faults.extend(
            uses.iter().map(|((_, used), file)| format!("{} uses `{used}`, in a circle", file.display())),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_folder_is_crowded() {
    let mut counts = BTreeMap::new();
    for file in FOLDERS.iter().flat_map(|(folder, _)| sources(&root().join(folder))).collect::<BTreeSet<_>>()
    {
        *counts.entry(file.parent().unwrap().to_owned()).or_insert(0) += 1;
    }
    counts.retain(|_, &mut files| files > MAX_FILES);
    assert!(counts.is_empty(), "{counts:#?}");
}

#[test]
fn the_architecture_page_names_only_paths_that_exist() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let quoted = page.split('`').skip(1).step_by(2).filter(|text| !text.contains([' ', '\n']));
    let paths: Vec<_> = quoted.filter(|text| text.contains("/src/") || text.starts_with("tests/")).collect();
    let missing: Vec<_> = paths.iter().filter(|path| !root().join(path).exists()).collect();
    assert!(paths.len() > 30 && missing.is_empty(), "{missing:?}");
}
