//! Puts the `slide` command where the wheel takes it from, since maturin builds either an extension
//! or a command. `SLIDE_COMMAND` may name one that is built already.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=SLIDE_COMMAND");
    let command = match env::var_os("SLIDE_COMMAND") {
        Some(command) => command.into(),
        None => build()?,
    };
    println!("cargo::rerun-if-changed={}", command.display());
    let name = command.file_name().ok_or("SLIDE_COMMAND names no file")?;
    fs::copy(&command, Path::new(&env::var("OUT_DIR")?).join(name))?;
    Ok(())
}

fn build() -> Result<PathBuf, Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../..");
    for source in ["src", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    // The build that runs this script has the usual folder locked.
    let (folder, target) = (root.join("target/command"), env::var("TARGET")?);
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--release", "--locked", "--bin", "slide"])
        .args(["--config", "profile.release.strip=true"])
        .args(["--target", &target, "--target-dir"])
        .arg(&folder)
        .current_dir(&root)
        .status()?;
    if !status.success() {
        return Err("cannot build the slide command".into());
    }
    let suffix = if target.contains("windows") {
        ".exe"
    } else {
        ""
    };
    Ok(folder.join(target).join(format!("release/slide{suffix}")))
}
