//! The rules as bytecode, which the solvers trace for many positions at once.

use crate::tokens::names::{count, number};
use foregone_engine::model::bytecode::{Bytecode, Op};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// An expression for `bytecode`.
pub fn literal(bytecode: &Bytecode<'_>) -> TokenStream {
    let ops = bytecode.ops.iter().copied().map(op);
    let register_count = count(bytecode.register_count);
    let constants = bytecode.constants.iter().map(|&(register, value)| {
        let register = Literal::u32_unsuffixed(register);
        let value = number(value);
        quote!((#register, #value))
    });
    let [judge, stuck, worth, moves] =
        [bytecode.judge, bytecode.stuck, bytecode.worth, bytecode.moves].map(Literal::u32_unsuffixed);
    let amount_loops = bytecode.amount_loops.iter().copied().map(Literal::u32_unsuffixed);
    quote!({
        use __foregone::instructions::*;
        Bytecode {
            ops: &[#(#ops),*],
            register_count: #register_count,
            constants: &[#(#constants),*],
            judge: #judge,
            stuck: #stuck,
            worth: #worth,
            moves: #moves,
            amount_loops: &[#(#amount_loops),*],
        }
    })
}

/// The variant `name`, whose fields are all numbers.
fn variant(name: TokenStream, fields: &[u32]) -> TokenStream {
    let fields = fields.iter().copied().map(Literal::u32_unsuffixed);
    quote!(#name(#(#fields),*))
}

fn op(op: Op) -> TokenStream {
    match op {
        Op::Set(result, value) => variant(quote!(Set), &[result, value]),
        Op::Fill(first, len, value) => variant(quote!(Fill), &[first, len, value]),
        Op::SetMany(first, len, source) => variant(quote!(SetMany), &[first, len, source]),
        Op::Load(result, base, offset) => variant(quote!(Load), &[result, base, offset]),
        Op::Store(base, offset, value) => variant(quote!(Store), &[base, offset, value]),
        Op::Param(result, index) => variant(quote!(Param), &[result, index]),
        Op::Apply(result, operator, left, right) => {
            let [result, left, right] = [result, left, right].map(Literal::u32_unsuffixed);
            let operator = format_ident!("{}", operator.variant());
            quote!(Apply(#result, #operator, #left, #right))
        }
        Op::Within(value, min, max, check) => variant(quote!(Within), &[value, min, max, check]),
        Op::Below(value, len, check) => variant(quote!(Below), &[value, len, check]),
        Op::Jump(target) => variant(quote!(Jump), &[target]),
        Op::IfLess(left, right, target) => variant(quote!(IfLess), &[left, right, target]),
        Op::IfNotLess(left, right, target) => variant(quote!(IfNotLess), &[left, right, target]),
        Op::IfEqual(left, right, target) => variant(quote!(IfEqual), &[left, right, target]),
        Op::IfNotEqual(left, right, target) => variant(quote!(IfNotEqual), &[left, right, target]),
        Op::Repeat(counter, turns, target) => variant(quote!(Repeat), &[counter, turns, target]),
        Op::Afford(turns) => variant(quote!(Afford), &[turns]),
        Op::Call(target, len) => variant(quote!(Call), &[target, len]),
        Op::Return => quote!(Return),
        Op::Offer(choice, effect) => variant(quote!(Offer), &[choice, effect]),
        Op::Start(entry, may_skip) => {
            let entry = Literal::u32_unsuffixed(entry);
            quote!(Start(#entry, #may_skip))
        }
        Op::Ask(result, question, argument) => variant(quote!(Ask), &[result, question, argument]),
        Op::Halt(result) => variant(quote!(Halt), &[result]),
    }
}
