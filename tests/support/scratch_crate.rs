//! A crate outside the workspace that depends on `foregone`, as a user's does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct ScratchCrate(PathBuf);

impl ScratchCrate {
    /// In `manifest`, which follows the package's name and edition, `{core}` is the path of `foregone`.
    pub fn new(name: &str, edition: u32, manifest: &str, files: &[(&str, &str)]) -> Self {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let workspace = here.ancestors().find(|folder| folder.join("core").is_dir()).unwrap();
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(root.join("src")).unwrap();
        let manifest = manifest.replace("{core}", &format!("{:?}", workspace.join("core")));
        let package = format!("[workspace]\n[package]\nname = \"{name}\"\nedition = \"{edition}\"\n");
        fs::write(
            root.join("Cargo.toml"),
            format!("{package}{manifest}\n[profile.dev]\ndebug = false\nincremental = false\n"),
        )
        .unwrap();
        fs::copy(workspace.join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
        for (file, text) in files {
            fs::write(root.join("src").join(file), text).unwrap();
        }
        Self(root)
    }

    /// Runs a cargo command that must succeed without a warning, and gives what it prints.
    pub fn cargo(&self, command: &str) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(command.split(' ')).args(["--quiet", "--offline"]).current_dir(&self.0);
        let Output { status, stdout, stderr } =
            cargo.env("CARGO_TARGET_DIR", self.0.with_file_name("scratch-target")).output().unwrap();
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(status.success() && stderr.is_empty(), "cargo {command} in {}:\n{stderr}", self.0.display());
        String::from_utf8(stdout).unwrap()
    }
}
