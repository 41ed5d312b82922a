//! Lian's engine for Gomocup managers and boards.

fn main() -> std::process::ExitCode {
    lian_engine::pbrain_main()
}
