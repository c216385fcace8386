//! Damaged descriptions are accepted or refused, but never cause a panic or a hang.
//!
//! `FOREGONE_MUTATIONS=100000` tries more of them.

use crate::errors;
use fastrand::Rng;
use foregone_rules::syntax;
use proc_macro2::{Group, TokenStream, TokenTree};

#[test]
fn mutated_and_cut_off_descriptions_never_panic() {
    let file: TokenStream = include_str!("valid_games.txt").parse().unwrap();
    let tokens = Vec::from_iter(file);
    let modules = tokens.split_inclusive(|token| token.to_string() == ";");
    let modules: Vec<TokenStream> = modules.map(|module| module.iter().cloned().collect()).collect();
    let mut words = Vec::new();
    for module in &modules {
        let source = syntax::find_games(module.clone()).remove(0);
        assert!(errors(source.parse()).is_ok(), "{:?}", errors(source.parse()));
        push_tokens(module.clone(), &mut words);
    }

    let count = std::env::var("FOREGONE_MUTATIONS").map_or(1000, |count| count.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let module = rng.choice(&modules).unwrap();
        let mut own = Vec::new();
        push_tokens(module.clone(), &mut own);
        let donors = if rng.bool() { &own } else { &words };
        let text = mutated(module.clone(), &mut rng.usize(..own.len()), donors, rng).to_string();
        let outcome = std::panic::catch_unwind(|| {
            let games = syntax::find_games(text.parse().unwrap_or_default());
            games.iter().filter(|source| errors(source.parse()).is_ok()).count() as u64
        });
        accepted += outcome.unwrap_or_else(|_| panic!("seed {seed}: {text}"));
    }
    assert!(accepted > count / 50 && accepted < count / 2, "{accepted} of {count} were accepted");
}

/// Appends every token, at any depth.
fn push_tokens(tokens: TokenStream, all: &mut Vec<TokenTree>) {
    for token in tokens {
        all.push(token.clone());
        if let TokenTree::Group(group) = token {
            push_tokens(group.stream(), all);
        }
    }
}

/// Deletes, repeats, swaps or replaces the token that `before` others precede, or cuts its group short there.
fn mutated(tokens: TokenStream, before: &mut usize, donors: &[TokenTree], rng: &mut Rng) -> TokenStream {
    let mut tokens = Vec::from_iter(tokens);
    for at in 0..tokens.len() {
        *before = before.wrapping_sub(1);
        if *before == usize::MAX {
            let other = rng.usize(..tokens.len());
            // A token of the same kind is likelier to get past the parser.
            let alike = Vec::from_iter(donors.iter().filter(|donor| is_alike(donor, &tokens[at])));
            match rng.u8(..10) {
                0 => drop(tokens.remove(at)),
                1 => tokens.insert(at, tokens[other].clone()),
                2 => tokens.swap(at, other),
                3 => tokens.truncate(at),
                _ => tokens[at] = rng.choice(alike).unwrap().clone(),
            }
            break;
        }
        if let TokenTree::Group(group) = &tokens[at] {
            tokens[at] = Group::new(group.delimiter(), mutated(group.stream(), before, donors, rng)).into();
        }
    }
    tokens.into_iter().collect()
}

fn is_alike(left: &TokenTree, right: &TokenTree) -> bool {
    match (left, right) {
        (TokenTree::Group(left), TokenTree::Group(right)) => left.delimiter() == right.delimiter(),
        (TokenTree::Punct(_), other) | (other, TokenTree::Punct(_)) => matches!(other, TokenTree::Punct(_)),
        (TokenTree::Group(_), _) | (_, TokenTree::Group(_)) => false,
        _ => true,
    }
}
