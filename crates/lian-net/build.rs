//! Has the guest page embedded again whenever one of its files changes.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
