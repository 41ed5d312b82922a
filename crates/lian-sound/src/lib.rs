//! Turns sound files into samples: decodes recordings, and synthesises scores and MIDI files.

pub mod decode;
pub mod midi;
pub mod score;
pub mod synth;
mod voices;
