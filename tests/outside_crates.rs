//! Games in crates of their own, built as their authors would build them.

#[path = "support/scratch_crate.rs"]
mod scratch_crate;

use scratch_crate::ScratchCrate;
use std::fs;
use std::path::Path;
use std::process::Command;

/// A static library needs a panic handler of its own, and an allocator if anything could allocate.
#[test]
fn no_std_without_an_allocator_and_renamed() {
    let manifest = r#"
        [lib]
        crate-type = ["staticlib"]
        [dependencies]
        solver = { package = "foregone", path = {core}, default-features = false }
    "#;
    let library = r#"
        #![no_std]
        use solver::games::Kayles;

        #[solver::game(crate = solver, grundy, params(takes: &[u8] = &[1, 2]), start(Self { n: 9 }), moves(Take(k in takes) if k <= n => n -= k))]
        pub struct Heap { pub n: u8 }

        const _: () = assert!(Heap { n: 9 }.outcome().is_loss() && Heap { n: 8 }.grundy() == 2);

        #[no_mangle]
        pub extern "C" fn plies(n: u8) -> usize {
            Heap::TABLE.line(&Heap { n }).count() + Kayles::GRUNDY.best_move_in_sum(&[Kayles { pins: n.into() }]).map_or(0, |(at, _)| at)
        }

        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }
    "#;
    assert_eq!(
        ScratchCrate::new("firmware", 2021, manifest, &[("lib.rs", library)])
            .cargo("build --config profile.dev.panic='abort'"),
        ""
    );
}

#[test]
fn no_lint_fires_in_generated_code() {
    let library = r#"
        //! Most of the generated API goes unused, and `forbid` refuses any emitted `allow`.
        #![forbid(unsafe_code, missing_docs, dead_code, unused_variables, unused_mut, unused_parens, unreachable_code, unreachable_patterns)]
        #![deny(warnings, missing_debug_implementations, missing_copy_implementations, unreachable_pub, unused_qualifications, unused_results)]
        #![deny(trivial_casts, trivial_numeric_casts, elided_lifetimes_in_paths, single_use_lifetimes, unused_lifetimes, unnameable_types)]
        #![deny(variant_size_differences, let_underscore_drop, clippy::all, clippy::pedantic, clippy::nursery)]

        /// A cell.
        #[derive(Debug, Clone, Copy)]
        pub enum Mark { /** Free. */ Empty, /** First. */ X, /** Second. */ O }

        /// A public game.
        #[foregone::game(
            params(spots: &[u8] = &[0, 1, 2], big: u64 = 1_000_000_000),
            helpers(
                fn same(a: [Mark; 3], unused: bool) -> bool { for cell in a { return cell == a[0] && cell == a[1]; } false }
                fn never(x: i64) -> i64 { if x > 0 { return 1; } else { return big; } }
            ),
            moves(Put(at: u8 in spots.iter().filter(|_| true)) if cells[at] == Mark::Empty => cells[at] = turn, Idle(k in 0..never(1)) if false => {}),
            ends(same(cells, true) && cells[0] != Mark::Empty => Wins(cells[0])),
            stuck(_ => Draw, true => Draw),
            answers(LOST = loses()),
        )]
        #[derive(Debug, Clone, Copy)]
        pub struct Strip {
            /// The cells.
            #[values(Empty, X, O)]
            pub cells: [Mark; 3],
            /// The mover.
            #[turn(X, O)]
            pub turn: Mark,
        }

        #[foregone::game(grundy, params(top: usize = 9), moves(Part(a in 1..left) => split(Self { left: a }, Self { left: left - a })), answers(unused = wins()))]
        struct Private {
            #[range(0..top)]
            left: i64,
        }

        /// Uses one item of the private game.
        #[must_use]
        pub const fn value() -> u32 { Private { left: 3 }.grundy() }
    "#;
    let strict = ScratchCrate::new(
        "strict",
        2024,
        "[dependencies]\nforegone = { path = {core} }",
        &[("lib.rs", library)],
    );
    assert_eq!(strict.cargo("clippy"), "");
}

/// syn alone would overflow rustc's stack on the input that is refused.
#[test]
fn input_at_the_limits_of_depth_compiles() {
    let game = |name: &str, condition: String| {
        format!(
            "#[foregone::game(moves(Pass => {{}}), ends({condition} => Draw))] pub struct {name} {{ #[range(1..2)] pub n: u8 }}\n"
        )
    };
    let chain = |link: &str| link.repeat(1000);
    let program = [
        game("Brackets", format!("{}n{} > 0", "(1 + ".repeat(120), ")".repeat(120))),
        game("Blocks", format!("{}true{}", "if n > 0 { ".repeat(120), " } else { false }".repeat(120))),
        game("Prefixes", format!("{}true", "!".repeat(120))),
        game("Sum", format!("n{} == 1001", chain(" + n"))),
        game("Alternatives", format!("n == 0{} || n == 1", chain(" || n == 2"))),
        game("Methods", format!("n{} == 1", chain(".abs()"))),
        game("Branches", format!("{}{{ true }}", chain("if n == 0 { false } else "))),
        "fn main() { print!(\"{}\", [Brackets { n: 1 }.outcome(), Blocks { n: 1 }.outcome(), Prefixes { n: 1 }.outcome(), Sum { n: 1 }.outcome(), \
         Alternatives { n: 1 }.outcome(), Methods { n: 1 }.outcome(), Branches { n: 1 }.outcome()].iter().all(|outcome| outcome.is_draw())); }"
            .into(),
    ];
    let deep = ScratchCrate::new(
        "deep",
        2024,
        "[dependencies]\nforegone = { path = {core} }",
        &[("main.rs", &program.concat())],
    );
    assert_eq!(deep.cargo("run"), "true");
}

/// With this resolver the macro's copy of the engine lends its features to the program's, as it does in an editor.
#[test]
fn features_are_additive() {
    let manifest = "resolver = \"1\"\n[dependencies]\nforegone = { path = {core}, default-features = false }";
    let program = r#"
        #[foregone::game(moves(Take(k in 1..=2) if k <= n => n -= k))]
        struct Heap { #[range(0..10)] n: u8 }

        fn main() { print!("{}", Heap { n: 9 }.outcome().is_loss()); }
    "#;
    assert_eq!(ScratchCrate::new("unified", 2018, manifest, &[("main.rs", program)]).cargo("run"), "true");
}

#[test]
fn packaged_crates_are_whole() {
    for folder in ["cli", "codegen", "core", "engine", "exam", "jit", "macros", "rules", "workbench"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo
            .args(["package", "--list", "--allow-dirty", "--offline"])
            .current_dir(&root)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let listing = String::from_utf8(output.stdout).unwrap();
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(listing.lines().any(|file| file == licence), "{folder} lacks {licence}");
        }
        for file in listing.lines().filter(|file| file.ends_with(".rs")) {
            let source = fs::read_to_string(root.join(file)).unwrap();
            let out_of_the_crate = format!("\"{}", "../".repeat(Path::new(file).components().count()));
            for way_out in [&out_of_the_crate, "\"/../", "join(\"..", "ancestors()"] {
                assert!(!source.contains(way_out), "{folder}/{file} reads outside its crate: {way_out}");
            }
        }
    }
}
