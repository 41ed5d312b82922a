//! Trains and measures the engine.

fn main() -> std::process::ExitCode {
    lian_engine::lab::main()
}
