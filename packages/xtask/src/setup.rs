//! Installs what is missing, and nothing that is there already.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use xshell::{Cmd, Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const ANDROID: &str = "aarch64-linux-android";
pub const IOS: &str = "aarch64-apple-ios";

/// The conda-forge release that has a standard library for each of those targets.
const CONDA_RUST: &str = "1.93.1";

/// Makes sure of programs, each given with the Debian package that has it.
pub fn programs(sh: &Shell, wanted: &[(&str, &str)]) -> Result<()> {
    let missing = wanted.iter().filter(|(program, _)| which::which(program).is_err());
    install(sh, &missing.map(|(_, package)| *package).collect::<Vec<_>>())
}

/// The libraries that a desktop window needs. Other systems come with a webview.
pub fn webview(sh: &Shell) -> Result<()> {
    let has_libraries = || cmd!(sh, "pkg-config --exists webkit2gtk-4.1 openssl").quiet().run().is_ok();
    if cfg!(target_os = "linux") && !(has_libraries() && Path::new("/usr/include/xdo.h").exists()) {
        install(sh, &["libwebkit2gtk-4.1-dev", "libxdo-dev", "libssl-dev", "pkg-config"])?;
    }
    Ok(())
}

/// Goes before a command that opens windows. X would reset as one closes, and refuse the next meanwhile.
pub const ON_A_SCREEN: [&str; 3] =
    ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24 -noreset"];

/// What it takes to open a window with no screen, and to type in it.
pub fn screen(sh: &Shell) -> Result<()> {
    npm_packages(sh)?;
    webview(sh)?;
    programs(sh, &[("xvfb-run", "xvfb"), ("xauth", "xauth"), ("xdotool", "xdotool")])
}

pub const BUILD_WINDOW: &str = "build --package harness --features desktop --bin window --target-dir target";

/// Builds the harness's desktop window, and makes sure of what drives it.
pub fn window(sh: &Shell, profile: &str) -> Result<()> {
    screen(sh)?;
    let build = BUILD_WINDOW.split(' ');
    Ok(cmd!(sh, "cargo {build...} --locked --profile {profile}").run()?)
}

/// Binaryen's optimizer. Debian 12's is too old for what Rust emits, so conda-forge goes first.
pub fn wasm_opt(sh: &Shell) -> Result<PathBuf> {
    let prefix = sh.current_dir().join("target/binaryen");
    let own = prefix.join("bin/wasm-opt");
    if !own.exists() && which::which("micromamba").is_ok() {
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge binaryen").run()?;
    }
    if own.exists() {
        return Ok(own);
    }
    programs(sh, &[("wasm-opt", "binaryen")])?;
    Ok("wasm-opt".into())
}

/// Node, and the npm packages of the tests.
pub fn npm_packages(sh: &Shell) -> Result<()> {
    programs(sh, &[("node", "nodejs"), ("npm", "npm")])?;
    let (lock, installed) = (sh.read_file("tests/package-lock.json")?, "tests/node_modules/.installed");
    if sh.read_file(installed).ok().as_ref() != Some(&lock) {
        cmd!(sh, "npm ci --prefix tests --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file(installed, lock)?;
    }
    Ok(())
}

/// Those, and Chromium, whose path goes in `CHROMIUM` unless that is set.
pub fn browser(sh: &Shell) -> Result<()> {
    npm_packages(sh)?;
    let find = || {
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok())
    };
    if env::var_os("CHROMIUM").is_none() {
        if find().is_none() {
            install(sh, &["chromium"])?;
        }
        sh.set_var("CHROMIUM", find().unwrap_or_default());
    }
    Ok(())
}

pub fn linters(sh: &Shell) -> Result<()> {
    if ["fmt", "clippy"].iter().any(|tool| cmd!(sh, "cargo {tool} --version").quiet().read().is_err()) {
        cmd!(sh, "rustup component add rustfmt clippy").run()?;
    }
    programs(sh, &[("shellcheck", "shellcheck")])?;
    npm_packages(sh)
}

/// A `cargo` that can build for `target`, with its output under `target/cross`.
pub fn cross_cargo<'a>(sh: &'a Shell, target: &str) -> Result<Cmd<'a>> {
    cross(sh, target, "cargo")
}

/// A program that finds such a `cargo` on its path.
pub fn cross<'a>(sh: &'a Shell, target: &str, program: &str) -> Result<Cmd<'a>> {
    let output = sh.current_dir().join("target/cross");
    let libraries = cmd!(sh, "rustc --print target-libdir --target {target}").quiet().read()?;
    if !Path::new(&libraries).exists() {
        // conda-forge goes first, because rustup hangs where it cannot download.
        if which::which("micromamba").is_ok() {
            return Ok(with_conda_rust(sh, program)?.env("CARGO_TARGET_DIR", output));
        }
        cmd!(sh, "rustup target add {target}").run()?;
    }
    Ok(sh.cmd(program).env("CARGO_TARGET_DIR", output))
}

/// The `cargo` of the workspace's `rust-version`.
pub fn oldest_cargo(sh: &Shell) -> Result<Cmd<'_>> {
    let version = env!("CARGO_PKG_RUST_VERSION");
    let cargo = if CONDA_RUST.starts_with(version) && which::which("micromamba").is_ok() {
        with_conda_rust(sh, "cargo")?
    } else {
        cmd!(sh, "rustup run --install {version} cargo")
    };
    Ok(cargo.env("CARGO_TARGET_DIR", sh.current_dir().join("target/cross")))
}

fn with_conda_rust<'a>(sh: &'a Shell, program: &str) -> Result<Cmd<'a>> {
    let prefix = sh.current_dir().join(format!("target/rust-{CONDA_RUST}"));
    let bin = prefix.join("bin");
    if !bin.join("cargo").exists() {
        let libraries = [WASM, ANDROID, IOS].map(|target| format!("rust-std-{target}={CONDA_RUST}"));
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge rust={CONDA_RUST} {libraries...}").run()?;
    }
    let inherited = sh.var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin].into_iter().chain(env::split_paths(&inherited)))?;
    Ok(sh.cmd(program).env("PATH", path).env_remove("CARGO").env_remove("LD_LIBRARY_PATH"))
}

fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    if which::which("apt-get").is_err() {
        bail!(
            "install your system's equivalent of these Debian packages, then try again: {}",
            packages.join(" ")
        );
    }
    let as_root = if cmd!(sh, "id -u").quiet().read()? == "0" { "env" } else { "sudo" };
    cmd!(sh, "{as_root} apt-get update -qq").run()?;
    cmd!(sh, "{as_root} DEBIAN_FRONTEND=noninteractive apt-get install -y -qq {packages...}").run()?;
    Ok(())
}
