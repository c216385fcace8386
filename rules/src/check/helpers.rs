//! The `helpers` clause.
//!
//! Each helper is checked by itself, and is usually a function of the IR. See `inlining` for those that are not.

use super::names::{LocalKind, Returns, Section};
use super::typing::has_holes;
use super::value::{Owner, Value, variable_len};
use super::{Checked, Checker, Reported};
use crate::diagnostic::plain;
use crate::ir::{Expr, Function, Stmt, Var};
use crate::types::{Layout, ungrouped_type};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::rc::Rc;
use syn::{FnArg, ItemFn, Pat, ReturnType, Type};

/// rustc's `const` evaluator stops at 128 frames, and the generated API takes a few.
const MAX_CALL_DEPTH: usize = 100;

pub(super) struct HelperSymbol {
    pub name: String,
    pub written: Rc<ItemFn>,
    /// `None` if it had an error.
    pub signature: Option<Rc<Signature>>,
    pub progress: Progress,
    pub reads_fields: bool,
    /// Whether it does what only a move's body may.
    pub acts: bool,
    /// Whether it cannot be a function of the IR.
    pub is_inlined: bool,
    /// The helpers that it calls.
    calls: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Unchecked,
    Open,
    Checked,
    Broken,
}

pub(super) struct Signature {
    pub parameters: Vec<Parameter>,
    /// [`Layout::Never`] for `impl Iterator` and its like.
    pub result: Layout,
    /// Whether it takes `mut self`, a copy of the position.
    pub copies_position: bool,
    is_shared: bool,
}

pub(super) struct Parameter {
    /// [`Layout::Never`] for `impl Fn` and its like.
    pub ty: Layout,
    pub is_reference: bool,
}

fn is_mutable_reference(ty: &Type) -> bool {
    matches!(ungrouped_type(ty), Type::Reference(reference) if reference.mutability.is_some())
}

/// The patterns of a helper's parameters.
pub(super) fn patterns(helper: &ItemFn) -> impl Iterator<Item = &Pat> {
    helper
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(&*typed.pat) } else { None })
}

impl Checker<'_> {
    pub(super) fn check_helpers(&mut self, helpers: &[Rc<ItemFn>]) {
        for helper in helpers {
            let name = plain(&helper.sig.ident);
            if self.helper(&name).is_some() {
                self.error(&helper.sig.ident, format!("the helper `{name}` is declared twice; rename one"));
            }
            let signature = self.signature(&helper.sig).ok().map(Rc::new);
            let body = vec![Stmt::Return(Expr::Const(0))];
            self.game.helpers.push(Function { name: name.clone(), body, ..Function::default() });
            self.game.symbols.helpers.push(HelperSymbol {
                name,
                written: helper.clone(),
                signature,
                progress: Progress::Unchecked,
                reads_fields: false,
                acts: false,
                is_inlined: false,
                calls: Vec::new(),
            });
        }
        for number in self.callees_first() {
            self.check_helper(number);
        }
        self.check_depths();
    }

    /// The helpers, each after those that it seems to call.
    fn callees_first(&self) -> Vec<usize> {
        let helpers = &self.game.symbols.helpers;
        let mut is_seen = vec![false; helpers.len()];
        let mut order = Vec::new();
        let mut pending: Vec<(usize, bool)> =
            (0..helpers.len()).rev().map(|number| (number, false)).collect();
        while let Some((number, is_ready)) = pending.pop() {
            if is_ready {
                order.push(number);
            } else if !std::mem::replace(&mut is_seen[number], true) {
                pending.push((number, true));
                let mut named = Vec::new();
                self.named_helpers(helpers[number].written.block.to_token_stream(), &mut named);
                pending.extend(named.into_iter().map(|callee| (callee, false)));
            }
        }
        order
    }

    /// Appends the helpers whose names stand in `tokens`.
    pub(super) fn named_helpers(&self, tokens: TokenStream, named: &mut Vec<usize>) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => named.extend(self.helper(&plain(&name))),
                TokenTree::Group(group) => self.named_helpers(group.stream(), named),
                _ => {}
            }
        }
    }

    fn signature(&mut self, signature: &syn::Signature) -> Checked<Signature> {
        let is_generic =
            signature.generics.params.iter().any(|param| !matches!(param, syn::GenericParam::Lifetime(_)));
        if is_generic || signature.asyncness.is_some() || signature.variadic.is_some() {
            let message =
                "a helper is a plain `fn`, without generics or `async`; it may take a slice, or `impl Fn`";
            return Err(self.error(&signature.ident, message));
        }
        let mut read = |ty: &Type| match ungrouped_type(ty) {
            Type::ImplTrait(_) => Ok(Layout::Never),
            _ => self.read_type(ty),
        };
        let result = match &signature.output {
            ReturnType::Type(_, result) => read(result),
            ReturnType::Default => Ok(Layout::UNIT),
        };
        let mut known =
            Signature { parameters: Vec::new(), result: result?, copies_position: false, is_shared: false };
        for input in &signature.inputs {
            match input {
                FnArg::Typed(typed) => known
                    .parameters
                    .push(Parameter { ty: read(&typed.ty)?, is_reference: is_mutable_reference(&typed.ty) }),
                FnArg::Receiver(receiver) => {
                    known.copies_position = receiver.mutability.is_some();
                    known.is_shared = matches!(
                        receiver.kind,
                        syn::ReceiverKind::Reference(_, _, None) | syn::ReceiverKind::Value
                    );
                }
            }
        }
        Ok(known)
    }

    /// Checks a helper, unless that has been begun.
    pub(super) fn check_helper(&mut self, number: usize) {
        let symbol = &mut self.game.symbols.helpers[number];
        let written = symbol.written.clone();
        let Some(signature) = symbol.signature.clone().filter(|_| symbol.progress == Progress::Unchecked)
        else {
            return;
        };
        if signature.parameters.iter().any(|parameter| has_holes(&parameter.ty)) {
            // What it does depends on the closure or the sequence that it is given, so it is checked at each call.
            symbol.progress = Progress::Checked;
            symbol.is_inlined = true;
            return;
        }
        symbol.progress = Progress::Open;
        self.open_helpers.push(number);
        let section = Section::Helper { is_shared: signature.is_shared };
        let (body, (arguments, outcome, context)) = self.in_section(section, |checker| {
            let parameters = patterns(&written).zip(&signature.parameters);
            let arguments =
                parameters.map(|(pattern, parameter)| checker.parameter(pattern, parameter)).collect();
            let outcome = checker.helper_body(&written, &signature);
            (arguments, outcome, std::mem::take(&mut checker.context))
        });
        self.open_helpers.pop();
        let symbol = &mut self.game.symbols.helpers[number];
        symbol.progress = if outcome.is_ok() { Progress::Checked } else { Progress::Broken };
        symbol.reads_fields = context.reads_fields;
        symbol.acts = context.acts;
        symbol.calls = context.calls;
        symbol.is_inlined = context.acts
            || context.gives_view
            || signature.result.size() == 0
            || has_holes(&signature.result)
            || signature
                .parameters
                .iter()
                .any(|parameter| parameter.is_reference || parameter.ty.size() == 0);
        if !symbol.is_inlined {
            let result_len = variable_len(&signature.result);
            self.game.helpers[number] =
                Function { name: symbol.name.clone(), arguments, result_len, call_depth: 1, body };
        }
    }

    fn helper_body(&mut self, helper: &ItemFn, signature: &Signature) -> Checked<()> {
        self.context.returns = Returns::FromFunction(signature.result.clone());
        if signature.copies_position {
            self.copy_receiver(&helper.sig.ident)?;
        }
        let value = self.block(&helper.block, Some(&signature.result))?;
        let last: &dyn ToTokens = helper.block.stmts.last().map_or(&helper.block, |last| last);
        if signature.result.size() == 0 && !super::typing::is_valueless(&value.ty) {
            let name = plain(&helper.sig.ident);
            return Err(self.error(
                last,
                format!("`{name}` gives a value, so it needs a type for it; add `-> {}`", value.ty),
            ));
        }
        self.return_value(value, last)
    }

    /// Makes `self` a copy of what it is, which may be assigned.
    pub(super) fn copy_receiver(&mut self, at: &syn::Ident) -> Checked<()> {
        let position = self.own_value(at)?;
        self.context.receiver = Some(self.copy("position", position, true).owned_by(Owner::Borrower));
        Ok(())
    }

    fn parameter(&mut self, pattern: &Pat, Parameter { ty, is_reference }: &Parameter) -> Var {
        if let (Pat::Ident(name @ syn::PatIdent { subpat: None, .. }), false) = (pattern, is_reference) {
            let is_mutable = name.mutability.is_some();
            let var = self.variable(&plain(&name.ident), variable_len(ty), is_mutable);
            let kind = if is_mutable { LocalKind::Mutable } else { LocalKind::Fixed };
            self.declare(&name.ident, Some(Value::stored(ty.clone(), var)), kind);
            return var;
        }
        let var = self.variable("argument", variable_len(ty), *is_reference);
        let value = match ty {
            // Any array stands for the one that the caller will lend.
            Layout::List(item) if *is_reference => {
                let array = self.temporary("items", &Layout::array((**item).clone(), 1));
                self.suited(array, Some(ty))
            }
            _ => Value::stored(ty.clone(), var),
        };
        let _reported = self
            .bind(pattern, Ok(value.owned_by(if *is_reference { Owner::Reference } else { Owner::Nobody })));
        var
    }

    /// Reports that the helper `number`, which is being checked, is called from inside itself.
    pub(super) fn recursion(&mut self, number: usize) -> Reported {
        let helpers = &self.game.symbols.helpers;
        let cycle = self.open_helpers.iter().skip_while(|&&open| open != number).chain([&number]);
        let mut names: Vec<String> = cycle.map(|&helper| format!("`{}`", helpers[helper].name)).collect();
        if names.len() == 1 {
            names.push("itself in the end".into());
        }
        let message = format!(
            "helpers cannot be recursive, but {}; use a loop, with an array for a stack, or write the rules in plain Rust with `native`",
            names.join(" calls ")
        );
        let at = helpers[number].written.sig.ident.span();
        self.report_once(at.into(), message)
    }

    /// Refuses long chains of calls.
    fn check_depths(&mut self) {
        let helpers = &self.game.symbols.helpers;
        let mut depths: Vec<Option<usize>> = vec![None; helpers.len()];
        for depth in 1..=MAX_CALL_DEPTH {
            let is_ready = |helper: &usize| {
                depths[*helper].is_none()
                    && helpers[*helper].calls.iter().all(|&callee| depths[callee].is_some())
            };
            for helper in (0..helpers.len()).filter(is_ready).collect::<Vec<_>>() {
                depths[helper] = Some(depth);
                self.game.helpers[helper].call_depth = depth;
            }
        }
        if let Some(first) = depths.iter().position(Option::is_none) {
            let message = format!(
                "`{}` begins a chain of calls deeper than the limit of {MAX_CALL_DEPTH}; merge some helpers",
                helpers[first].name
            );
            self.report(helpers[first].written.sig.ident.span().into(), message);
        }
    }
}
