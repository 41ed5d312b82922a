//! Rebuilds the package when its embedded content changes, which `include_dir!` cannot notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=src/app/illustrations");
}
