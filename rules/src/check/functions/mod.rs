//! Functions: helpers, those of the module and of its `impl` blocks, nested ones, and the library's.
//!
//! Each is checked when it is first called. One that is generic, as all of the library is, is checked at each call.

mod arguments;

use super::calls::Call;
use super::scope::{LibraryCall, Meaning, Name, Role, Scope, Section, Usage};
use super::{Checked, Checker, all};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::tokens::mentions;
use crate::tree::{Binding, Expr, Form, Function, Pattern, Test, Ty, Types};
use crate::types::ungrouped_type;
use quote::ToTokens;
use std::rc::Rc;
use syn::{FnArg, ItemFn, ReceiverKind};

/// Where a function is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Helpers,
    /// The module, or its numbered `impl` block.
    Module(Option<usize>),
    /// The numbered part of the library.
    Library(usize),
}

pub struct Source {
    pub name: String,
    pub home: Home,
    pub written: Rc<ItemFn>,
    /// Whether it is in a block, of which it sees `names`.
    pub is_nested: bool,
    pub names: Vec<Rc<Name>>,
    /// Unless it is generic, once it has been checked.
    checked: Option<Checked<Rc<Instance>>>,
}

/// How a function takes an argument.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub ty: Ty,
    /// Whether it is written with `&`, and so needs no copy.
    pub is_shared: bool,
}

/// A function with its types.
pub struct Instance {
    /// With `self` first, but not for a helper.
    pub parameters: Vec<Parameter>,
    pub result: Ty,
    /// An index into the tree's functions.
    pub function: usize,
    pub usage: Usage,
}

/// What the body of a function is checked with.
pub struct Signature {
    pub scope: Scope,
    pub parameters: Vec<Parameter>,
    pub result: Ty,
}

impl Source {
    pub fn has_receiver(&self) -> bool {
        self.home != Home::Helpers && self.written.sig.receiver().is_some()
    }

    fn is_generic(&self) -> bool {
        let signature = &self.written.sig;
        matches!(self.home, Home::Library(_))
            || signature.generics.params.iter().any(|param| !matches!(param, syn::GenericParam::Lifetime(_)))
            || signature.inputs.iter().any(|input| matches!(input, FnArg::Typed(typed) if mentions(typed.ty.to_token_stream(), &["impl", "_"])))
    }
}

impl Checker<'_> {
    pub(super) fn add_source(&mut self, written: Rc<ItemFn>, home: Home) -> usize {
        let name = plain(&written.sig.ident);
        self.items.sources.push(Source {
            name,
            home,
            written,
            is_nested: false,
            names: Vec::new(),
            checked: None,
        });
        self.items.sources.len() - 1
    }

    pub(super) fn source_named(&self, name: &str, home: Home) -> Option<usize> {
        self.items.sources.position(|source| source.home == home && source.name == name && !source.is_nested)
    }

    pub(super) fn helper(&self, name: &str) -> Option<usize> {
        self.source_named(name, Home::Helpers).filter(|_| self.scope.is_in_rules())
    }

    pub(super) fn check_helpers(&mut self, helpers: &[Rc<ItemFn>]) {
        let mut sources = Vec::new();
        for helper in helpers {
            let name = plain(&helper.sig.ident);
            if self.source_named(&name, Home::Helpers).is_some() {
                self.error(&helper.sig.ident, format!("the helper `{name}` is declared twice; rename one"));
            }
            sources.push(self.add_source(helper.clone(), Home::Helpers));
        }
        for source in sources {
            if !self.items.sources[source].is_generic() {
                let _reported = self.instance(source);
            }
        }
    }

    pub(super) fn local_function(&mut self, item: &ItemFn) -> Checked<()> {
        let own = self.recorded(syn::parse2(item.to_token_stream()).map_err(Into::into))?;
        let source = self.add_source(Rc::new(own), Home::Module(None));
        self.items.sources[source].is_nested = true;
        self.scope.add(plain(&item.sig.ident), Meaning::Function(source));
        Ok(())
    }

    /// The function `name` of the module, or of its numbered `impl` block.
    pub(super) fn module_function(&mut self, name: &str, block: Option<usize>) -> Option<Checked<usize>> {
        if let Some(known) = self.source_named(name, Home::Module(block)) {
            return Some(Ok(known));
        }
        let module = self.items.module.clone();
        let items = if let Some(block) = block { &module.blocks[block].items } else { &module.items };
        let item = items.find(|item| item.is_function(name))?;
        Some(
            self.recorded(item.parse()).map(|written| self.add_source(Rc::new(written), Home::Module(block))),
        )
    }

    /// The function of a source that is not generic.
    pub(super) fn instance(&mut self, source: usize) -> Checked<Rc<Instance>> {
        if let Some(checked) = &self.items.sources[source].checked {
            return checked.clone();
        }
        self.refuse_recursion(source)?;
        let checked = self
            .signature(source, None, None)
            .and_then(|signature| self.body(source, signature, &[]))
            .map(Rc::new);
        self.items.sources[source].checked = Some(checked.clone());
        checked
    }

    fn refuse_recursion(&mut self, source: usize) -> Checked<()> {
        let sources = &self.items.sources;
        let Some(first) = self.open_functions.position(|&open| open == source) else { return Ok(()) };
        if let Home::Library(_) = sources[source].home {
            return Ok(());
        }
        let mut names = Vec::new();
        for &open in &self.open_functions[first..] {
            if !matches!(sources[open].home, Home::Library(_)) {
                names.push(format!("`{}`", sources[open].name));
            }
        }
        let message = format!(
            "the rules cannot be recursive, but {} calls `{}`; use a loop, with an array for a stack, or write the rules in plain Rust with `native`",
            names.join(" calls "),
            sources[source].name
        );
        Err(self.report_once(sources[source].written.sig.ident.span().into(), message))
    }

    /// Reads the signature of a source, in which `Self` is `owner` if that is given.
    pub(super) fn signature(
        &mut self,
        source: usize,
        owner: Option<Ty>,
        call: Option<&Call<'_>>,
    ) -> Checked<Signature> {
        let Source { home, written, names, .. } = &self.items.sources[source];
        let (home, written, names) = (*home, written.clone(), names.clone());
        let signature = &written.sig;
        let receiver = signature.receiver();
        let is_shared = receiver.is_some_and(|receiver| {
            !matches!(receiver.kind, ReceiverKind::Reference(_, _, Some(_))) && receiver.mutability.is_none()
        });
        let mut scope = self.new_scope(if home == Home::Helpers {
            Section::Helper(is_shared)
        } else {
            Section::Function
        });
        scope.names = names;
        scope.owner = owner;
        scope.is_template = call.is_some();
        if let (Home::Library(_), Some(call)) = (home, call) {
            let own = || Rc::new(LibraryCall { name: call.name.clone(), at: call.at, note: call.note() });
            scope.library = Some(self.scope.library.clone().unwrap_or_else(own));
        }
        let outer = std::mem::replace(&mut self.scope, scope);
        let read = self.read_signature(signature, home, call);
        let scope = std::mem::replace(&mut self.scope, outer);
        read.map(|(parameters, result)| Signature { scope, parameters, result })
    }

    fn read_signature(
        &mut self,
        signature: &syn::Signature,
        home: Home,
        call: Option<&Call<'_>>,
    ) -> Checked<(Vec<Parameter>, Ty)> {
        if signature.asyncness.is_some() || signature.variadic.is_some() {
            return Err(self.error(&signature.ident, "the rules cannot call an `async` function"));
        }
        if let Home::Module(Some(block)) = home {
            self.scope.block = Some(block);
            self.scope.owner = Some(self.block_owner(block)?);
        }
        self.declare_generics(&signature.generics, call.map_or(&[], |call| &call.generics))?;
        let mut parameters = Vec::new();
        for input in &signature.inputs {
            parameters.push(match input {
                FnArg::Receiver(_) if home == Home::Helpers => continue,
                FnArg::Receiver(receiver) => {
                    let owner = self.scope.owner.ok_or_else(|| self.error(receiver, "only a function in an `impl` block has `self`"))?;
                    match receiver.kind {
                        ReceiverKind::Reference(_, _, Some(_)) => Parameter { ty: self.tree.types.add(Form::Mut, &[owner]), is_shared: false },
                        ReceiverKind::Reference(..) => Parameter { ty: owner, is_shared: true },
                        _ => Parameter { ty: owner, is_shared: false },
                    }
                }
                FnArg::Typed(typed) => {
                    let is_shared = matches!(ungrouped_type(&typed.ty), syn::Type::Reference(reference) if reference.mutability.is_none());
                    Parameter { ty: self.read_type(&typed.ty)?, is_shared }
                }
            });
        }
        let result = match &signature.output {
            syn::ReturnType::Type(_, result) => self.read_type(result)?,
            syn::ReturnType::Default => Ty::UNIT,
        };
        Ok((parameters, result))
    }

    /// Checks the body of a source. The library blames a mistake on the one of `arguments` that causes it.
    fn body(&mut self, source: usize, signature: Signature, arguments: &[Expr]) -> Checked<Instance> {
        let Signature { scope, parameters, result } = signature;
        let Source { name, home, written, .. } = &self.items.sources[source];
        let (name, home, written) = (name.clone(), *home, written.clone());
        self.open_functions.push(source);
        let outer = std::mem::replace(&mut self.scope, scope);
        let effects = self.effects;
        let at = self.locate(&written.sig.ident);
        let patterns = self.bind_parameters(&written.sig, home, &parameters, arguments);
        let end = self.exit(result);
        self.scope.returns = Some(end);
        let body = self.block(&written.block, Some(result), at).and_then(|body| {
            let types = &self.tree.types;
            if result == Ty::UNIT && body.ty != Ty::NEVER && !types.is_unit(body.ty) {
                let message = format!(
                    "`{name}` gives a value, so it needs a type for it; add `-> {}`",
                    types.show(body.ty)
                );
                return Err(self.report(body.at, message));
            }
            self.coerce(body, result)
        });
        let usage = *self.usage();
        self.effects = effects;
        self.scope = outer;
        self.open_functions.pop();
        let mut patterns = patterns?;
        if home == Home::Helpers && !usage.reads_fields {
            patterns.remove(0);
        }
        let is_inlined = usage.acts || matches!(home, Home::Library(_));
        self.tree.functions.push(Function {
            name,
            at,
            parameters: patterns,
            result,
            body: Some(body?),
            end,
            is_inlined,
        });
        Ok(Instance { parameters, result, function: self.tree.functions.len() - 1, usage })
    }

    /// Brings the parameters into scope. The first of a helper's is the position.
    fn bind_parameters(
        &mut self,
        signature: &syn::Signature,
        home: Home,
        parameters: &[Parameter],
        arguments: &[Expr],
    ) -> Checked<Vec<(Test, Ty)>> {
        let is_copied = matches!(signature.receiver(), Some(receiver) if receiver.mutability.is_some());
        let how = if is_copied { Binding::Mutable } else { Binding::View };
        let role = |usual| if is_copied { Role::Mutable } else { usual };
        let own = |variable, ty| Ok((Test::of(Pattern::name(variable, ty, how)), ty));
        let mut patterns = Vec::new();
        if home == Home::Helpers {
            let ty = self.tree.types.add(Types::POSITION, &[]);
            let position = self.variable(None, ty, role(Role::Position));
            self.scope.position = Some(position);
            patterns.push(own(position, ty));
        }
        let unbound = signature.inputs.len() - parameters.len();
        for (number, &Parameter { ty, .. }) in parameters.iter().enumerate() {
            let first = self.items.variables.len();
            patterns.push(match &signature.inputs[unbound + number] {
                FnArg::Typed(typed) => self.irrefutable(&typed.pat, Ok(ty)).map(|test| (test, ty)),
                FnArg::Receiver(_) => {
                    let variable = self.variable(None, ty, role(Role::Fixed));
                    self.scope.add("self".into(), Meaning::Variable(variable));
                    own(variable, ty)
                }
            });
            if let (Home::Library(_), Some(variable)) = (home, self.items.variables.get_mut(first)) {
                variable.origin = arguments.get(number).map(|argument| argument.at);
            }
        }
        all(patterns)
    }
}
