//! The `lian` program.

fn main() -> std::process::ExitCode {
    lian::main()
}
