//! Has the linker of a Linux release order the game's functions by name. A frame calls hundreds of
//! small systems, which then share pages of memory, and takes about a tenth less time.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let value = |name| env::var(name).unwrap_or_default();
    // A linker of the user's choice, such as mold, may not read scripts.
    let has_own_linker =
        !value("RUSTC_LINKER").is_empty() || value("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if value("CARGO_CFG_TARGET_OS") == "linux" && value("PROFILE") == "release" && !has_own_linker {
        let script = value("CARGO_MANIFEST_DIR") + "/packaging/code-by-name.ld";
        println!("cargo::rustc-link-arg-bin=lian=-T{script}");
    }
}
