//! Makes doctests of the Rust blocks in the README and the manual. They are compiled but not run,
//! since a complete `main.rs` opens a window.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let mut pages = vec!["../../README.md".into()];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    let mut modules = String::new();
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        let text = fs::read_to_string(&page)?.replace("```rust\n", "```rust,no_run\n");
        modules += &format!("#[doc = {text:?}]\nmod {name}_page {{}}\n");
    }
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), modules)?)
}
