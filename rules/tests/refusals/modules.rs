//! Mistakes in a `#[game]` module, and what of it the fingerprint covers.

use crate::{assert_one_message, errors};
use foregone_rules::check::{Purpose, check};
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::syntax::{self, Description};

fn description(file: &str) -> Result<Description, Diagnostic> {
    syntax::find_games(file.parse().unwrap()).remove(0).parse()
}

/// Each case is the module's items, a guard and one more field, with ` | ` between them.
#[test]
fn items() {
    let cases = "
        #[cfg(test)] const N: u8 = 1; | n < N | ~ cannot have `#[cfg]`
        enum E { A, #[cfg(test)] B } | true | e: E ~ cannot have `#[cfg]`
        struct S { #[cfg(test)] on: bool } | true | s: S ~ `#[cfg]`
        const N: u8 = 256; | n < N | ~ 256 does not fit `u8`
        const N: u8 = N; | n < N | ~ depends on itself
        const N: u8 = ; | n < N && n > N | ~ expected an expression
        const M: u8 = 1; | n < OUTSIDE | ~ move it there
        enum E { A(u8) } | true | e: E ~ `A.0` needs a range
        static mut N: u8 = 1; | n < N | ~ `static mut`
        fn f(k: u8) -> bool { k > 0 && f(k - 1) } | f(n) | ~ cannot be recursive
        fn f() -> bool { Vec::<u8>::new().is_empty() } | f() | ~ `native`
        fn f<T>(k: T) -> bool { k.missing() } | f(n) | ~ no method `missing`
        const N: u8 = f(); const fn f() -> u8 { [1][1] } | n < N | ~ out of bounds
        enum E { A(bool), B } | match e { E::A(true) => true, E::B => true } | e: E ~ `E::A(false)`
        enum E { A, B, C } | true | #[turn] e: E ~ exactly two
        enum E { A, B } | e == E::C | e: E ~ has no variant `C`
        enum E { A, B } | e < E::B | e: E ~ derives `PartialOrd`
        struct S(u8); | true | s: S ~ `S.0` needs a range
        struct S { s: Option<S> } | true | s: S ~ holds itself
        type A = B; type B = A; | true | a: A ~ holds itself
        struct S { k: u8 } | true | s: S ~ `k` needs a range
        struct S { on: bool } | s == S {} | s: S ~ lacks `on`
        struct S { on: bool } impl PartialEq for S {} | s == s | s: S ~ cannot see how `S` implements `PartialEq`
    ";
    assert_one_message(cases, |case| {
        let [items, guard, field] = Vec::from_iter(case.split(" |"))[..] else { panic!("{case}") };
        let game =
            format!("#[game(moves(A if ({guard}) => {{}}))] struct G {{ #[range(0..3)] n: u8, {field} }}");
        let found = errors(description(&format!("#[game] mod rules {{ {items} {game} }}")));
        found.err().into_iter().flatten().map(|error| error.message).collect()
    });
}

#[test]
fn the_fingerprint_covers_the_items_that_the_rules_use() {
    let game = "#[game(moves(A if n < LIMIT => n += 1))] struct G { #[range(0..9)] n: u8, on: bool }";
    let fingerprint = |file: &str| check(&description(file).unwrap(), Purpose::Macro).unwrap().0.fingerprint;
    let beside = |items: &str| fingerprint(&format!("#[game] mod rules {{ {items} {game} }}"));
    let usual = beside("const HALF: u8 = 2; const LIMIT: u8 = 2 * HALF;");
    assert_eq!(
        usual,
        beside(
            "/** The limit. */ pub const LIMIT: u8 = 2 * HALF; const HALF: u8 = 2; enum Unused {} fn unused() {}"
        )
    );
    assert_ne!(usual, beside("const HALF: u8 = 3; const LIMIT: u8 = 2 * HALF;"));
    let through_impl =
        |half| beside(&format!("const LIMIT: u8 = 2 * G::HALF; impl G {{ const HALF: u8 = {half}; }}"));
    assert_ne!(through_impl(2), through_impl(3));

    let through_fn = |half| beside(&format!("const LIMIT: u8 = 2 * f(); const fn f() -> u8 {{ {half} }}"));
    assert_ne!(through_fn(2), through_fn(3));
    let through_method = |half| {
        beside(&format!(
            "static LIMIT: u8 = S(0).f(); struct S(u8); impl S {{ const fn f(self) -> u8 {{ {half} }} }}"
        ))
    };
    assert_ne!(through_method(2), through_method(3));

    let alone = game.replace("LIMIT", "4");
    assert_eq!(
        fingerprint(&alone),
        fingerprint(&format!("#[game] mod rules {{ const N: u8 = 1; {alone} }}"))
    );
}
