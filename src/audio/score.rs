//! Reads a score: music written as note names in RON.

use std::num::NonZeroU16;

use lian_text::{RonError, Version};
use serde::Deserialize;

use super::synth::{Note, Piece, Voice};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    /// Beats a minute.
    tempo: NonZeroU16,
    /// The loudest sample, from 0 to 1.
    peak: Option<f32>,
    parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    voice: Voice,
    volume: Option<f32>,
    notes: String,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ScoreError {
    #[error(transparent)]
    Ron(#[from] RonError),
    #[error("{0:?} is not a note such as `F#4`, `D3+A3:2` or `-:0.5`")]
    Note(String),
}

pub(super) fn read(bytes: &[u8]) -> Result<Piece, ScoreError> {
    let score: Score = lian_text::from_ron(bytes, VERSION)?;
    let beat = 60.0 / f32::from(score.tempo.get());
    let fraction = |value: Option<f32>| {
        value
            .filter(|value| value.is_finite())
            .map(|value| value.clamp(0.0, 1.0))
    };
    let mut piece = Piece {
        peak: fraction(score.peak),
        ..Piece::default()
    };
    for Part {
        voice,
        volume,
        notes,
    } in score.parts
    {
        let (mut start, strength) = (0.0, fraction(volume).unwrap_or(1.0));
        for word in notes.split_whitespace().filter(|&word| word != "|") {
            let (keys, beats) = chord(word).ok_or_else(|| ScoreError::Note(word.to_owned()))?;
            piece.notes.extend(keys.into_iter().map(|key| Note {
                voice,
                key,
                start,
                strength,
            }));
            start += beats * beat;
        }
        piece.seconds = piece.seconds.max(start);
    }
    Ok(piece)
}

/// The keys and the beats of `D3+A3:2`. A rest has no keys.
fn chord(word: &str) -> Option<(Vec<u8>, f32)> {
    let (names, beats) = word.split_once(':').unwrap_or((word, "1"));
    let keys = if names == "-" {
        Vec::new()
    } else {
        names.split('+').map(key).collect::<Option<_>>()?
    };
    Some((keys, beats.parse().ok().filter(|&beats: &f32| beats > 0.0)?))
}

/// The MIDI number of a name from `C0` to `B8`, with `#` for a sharp and `b` for a flat.
fn key(name: &str) -> Option<u8> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"C D EF G A B".iter().position(|&known| known == letter)?;
    let octave = char::from(octave).to_digit(9)?;
    (12 * (octave as u8 + 1) + semitone as u8).checked_add_signed(accidental)
}
