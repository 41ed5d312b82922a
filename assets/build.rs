//! Has the assets embedded again whenever one of them changes.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
