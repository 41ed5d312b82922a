//! The game around the plugins, in layers. Each imports only from those below it, and no feature from another.
//!
//! From the top: `launch`, `features`, `play`, `shell` and `platform`.

mod features;
mod launch;
mod platform;
mod play;
mod shell;
#[cfg(test)]
mod tests;

pub use launch::main;
