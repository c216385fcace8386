//! Small crates whose builds are timed.

use crate::measure::{Sample, process};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benches/ is in the workspace")
}

pub fn source(name: &str) -> PathBuf {
    workspace().join("benches/src").join(name)
}

pub fn target() -> PathBuf {
    std::env::current_exe()
        .ok()
        .and_then(|program| Some(program.parent()?.parent()?.to_owned()))
        .expect("this program is in target/release")
}

/// A crate of one file, with Cargo's default profiles.
pub struct Package(PathBuf);

impl Package {
    pub fn new(name: &str, dependency: &str, main: &str) -> Self {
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

    pub fn with_foregone(name: &str, main: &str) -> Self {
        Self::new(name, &format!("foregone = {{ path = {:?} }}", workspace().join("core")), main)
    }

    pub fn cargo(&self, arguments: &[&str]) -> Sample {
        process(
            Command::new(env!("CARGO"))
                .args(arguments)
                .arg("--quiet")
                .current_dir(&self.0)
                .env("CARGO_TARGET_DIR", self.0.join("target")),
        )
    }

    /// A debug build after `cargo clean` with these arguments.
    pub fn rebuild(&self, cleaned: &[&str]) -> Sample {
        self.cargo(&[&["clean"], cleaned].concat());
        self.cargo(&["build", "--offline"])
    }

    /// A build with one job, whose time is therefore the processor's. Nothing is compiled incrementally, since Cargo
    /// does that for a dependency by path but not for one from a registry.
    pub fn rebuild_alone(&self, profile: &str, cleaned: &[&str]) -> Sample {
        self.cargo(&[&["clean", "--profile", profile], cleaned].concat());
        self.cargo(&[
            "build",
            "--offline",
            "--profile",
            profile,
            "--jobs=1",
            "--config=build.incremental=false",
        ])
    }
}
