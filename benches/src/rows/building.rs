//! Rows that time whole processes: builds, and the `foregone` command.

use super::{Ratio, print, print_cost, print_speed};
use crate::baselines::heaps::array_loop;
use crate::measure::{Sample, child, process, quickest, race};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benches/ is in the workspace")
}

fn source(name: &str) -> PathBuf {
    workspace().join("benches/src").join(name)
}

fn target() -> PathBuf {
    std::env::current_exe()
        .ok()
        .and_then(|program| Some(program.parent()?.parent()?.to_owned()))
        .expect("this program is in target/release")
}

/// A crate of one file, with Cargo's default profiles.
struct Package(PathBuf);

impl Package {
    fn new(name: &str, dependency: &str, main: &str) -> Self {
        let root = target().join("bench-crates").join(name);
        let manifest = format!(
            "[workspace]\n[package]\nname = \"timed\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n"
        );
        fs::create_dir_all(root.join("src"))
            .and_then(|()| fs::write(root.join("Cargo.toml"), manifest))
            .and_then(|()| fs::write(root.join("src/main.rs"), main))
            .expect("target/ is writable");
        let package = Self(root);
        package.cargo(&["fetch"]);
        package
    }

    fn with_foregone(name: &str, main: &str) -> Self {
        Self::new(name, &format!("foregone = {{ path = {:?} }}", workspace().join("core")), main)
    }

    fn cargo(&self, arguments: &[&str]) -> Sample {
        process(
            Command::new(env!("CARGO"))
                .args(arguments)
                .arg("--quiet")
                .current_dir(&self.0)
                .env("CARGO_TARGET_DIR", self.0.join("target")),
        )
    }

    /// A debug build after `cargo clean` with these arguments.
    fn rebuild(&self, cleaned: &[&str]) -> Sample {
        self.cargo(&[&["clean"], cleaned].concat());
        self.cargo(&["build", "--offline"])
    }
}

/// A program that prints the sum of the distances of two heaps, with the goal that `source` is given.
struct TableProgram {
    goal: usize,
    whole: Package,
    /// The same with next to no table, whose build is all overhead.
    empty: Package,
}

impl TableProgram {
    fn new(name: &str, goal: usize, package: impl Fn(&str, usize) -> Package) -> Self {
        let [whole, empty] = [goal, 4].map(|goal| {
            let package = package(&format!("{name}-{goal}"), goal);
            assert_eq!(
                package.cargo(&["run"]).answer,
                array_loop(goal).into_iter().map(u64::from).sum::<u64>().to_string()
            );
            package
        });
        Self { goal, whole, empty }
    }

    /// Unfinished positions a second: over the whole build, and over the time that the table adds to it.
    fn rates(&self) -> [f64; 2] {
        let [whole, empty] =
            quickest(7, [&|| self.whole.rebuild(&["-p", "timed"]), &|| self.empty.rebuild(&["-p", "timed"])]);
        [whole.seconds, whole.seconds - empty.seconds]
            .map(|seconds| ((self.goal - 1) * (self.goal - 2) / 2) as f64 / seconds)
    }
}

pub fn const_table() {
    const SUM: &str = "fn main() { println!(\"{}\", TwoHeaps::TABLE.iter().filter_map(|(_, outcome)| outcome.plies()).map(u64::from).sum::<u64>()); }";
    let read = |name| fs::read_to_string(source(name)).expect("the source is there");
    let with_macro = |name: &str, goal| {
        Package::with_foregone(
            name,
            &(read("games/two_heaps.rs").replace("= 1400", &format!("= {goal}")) + SUM),
        )
    };
    let ours = TableProgram::new("macro", 1400, with_macro).rates();
    for (kind, skips) in [("plain", false), ("tuned", true)] {
        let text = |goal| {
            read("baselines/const_fn.rs")
                .replace("= 400", &format!("= {goal}"))
                .replace("bool = true", &format!("bool = {skips}"))
        };
        let by_hand = TableProgram::new(kind, 400, |name, goal| Package::new(name, "", &text(goal))).rates();
        for (at, span) in ["the whole debug build", "the time that it adds"].into_iter().enumerate() {
            let (work, baseline) = (
                format!("`const` table, two heaps, goal 1400: {span}"),
                format!("{kind} `const fn`: {:.0} k/s", by_hand[at] / 1e3),
            );
            print(
                &work,
                &format!("{:.1} M/s", ours[at] / 1e6),
                &baseline,
                Ratio::Speed(ours[at] / by_hand[at], 150.0, Some(400.0)),
            );
        }
    }
}

pub fn cold_build() {
    let ours = Package::with_foregone("empty", "fn main() {}");
    let serde =
        Package::new("empty-serde", "serde = { version = \"1\", features = [\"derive\"] }", "fn main() {}");
    let [ours, serde] = quickest(3, [&|| ours.rebuild(&[]), &|| serde.rebuild(&[])]);
    print_cost("cold build of an empty crate", &ours, ("serde with derive", &serde), 1.5, Some(1.0));
}

/// Runs the command, and gives what `answer` makes of its JSON.
fn foregone(arguments: &[&str], answer: fn(&Value) -> String) -> Sample {
    let sample =
        process(Command::new(target().join("release/foregone")).args(arguments).args(["--format", "json"]));
    Sample { answer: answer(&serde_json::from_str(&sample.answer).expect("the output is JSON")), ..sample }
}

fn build_command() {
    process(
        Command::new(env!("CARGO"))
            .args(["build", "--release", "-p", "foregone-cli", "--target-dir"])
            .arg(target())
            .current_dir(workspace()),
    );
}

pub fn command() {
    build_command();
    let answer = |json: &Value| {
        let counts = ["wins_by_plies", "losses_by_plies"]
            .into_iter()
            .filter_map(|key| json[key].as_object())
            .flatten();
        format!(
            "{} {}",
            json["wins"],
            counts
                .filter_map(|(plies, count)| Some(plies.parse::<u64>().ok()? * count.as_u64()?))
                .sum::<u64>()
        )
    };
    let file = source("games/two_heaps.rs").display().to_string();
    let python = || process(Command::new("python3").arg(source("baselines/lru_cache.py")).arg("2000"));
    let [ours, python] = race(3, [&|| foregone(&["solve", &file, "--set", "goal=2000"], answer), &python]);
    print_speed(
        "`foregone solve`, two heaps, goal 2000",
        &ours,
        ("Python with `lru_cache`", &python),
        50.0,
        Some(150.0),
    );
}

pub fn octal() {
    const VALUES: u32 = 93_170;
    build_command();
    let answer = |json: &Value| {
        if json["proved"] == true {
            format!("Some(({}, {}))", json["preperiod"], json["period"])
        } else {
            "None".into()
        }
    };
    let ours = || foregone(&["grundy", "--octal", "0.127", "--up-to", &VALUES.to_string()], answer);
    let [ours, peers @ ..] = race(
        5,
        [
            &ours,
            &|| child("ogs-rc", VALUES),
            &|| child("ogs-rc-static", VALUES),
            &|| child("ogs-rc2", VALUES),
            &|| child("ogs-rc2-static", VALUES),
        ],
    );
    let best = peers.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there are peers");
    print_speed(
        "`foregone grundy --octal 0.127` to its proof",
        &ours,
        ("the best solver of ogs", best),
        1.0,
        None,
    );
}
