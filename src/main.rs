//! The `lian` program.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lian::main()
}
