//! Turns sound files into samples: recordings are decoded, and scores and MIDI files are synthesised.

pub mod decode;
pub mod midi;
pub mod score;
pub mod synth;
mod voices;
