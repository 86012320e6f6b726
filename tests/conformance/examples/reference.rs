//! Prints `docs/reference.md`.

fn main() {
    print!("{}", conformance::reference::page());
}
