//! Reads a score: music written as note names in RON.

use std::num::NonZeroU16;

use lian_text::{RonError, Version, impl_phrase, phrase};
use serde::Deserialize;

use super::{
    synth::{MAX_NOTES, MAX_SECONDS, Note, Piece, Unplayable},
    voices::Voice,
};

const VERSION: u32 = 2;
/// Allows over 20 bytes for each of [`MAX_NOTES`]. A size limit is needed because the whole text is
/// decoded and parsed before any note can be counted.
const MAX_BYTES: usize = 1 << 20;
/// How many characters of a bad word an error quotes.
const MAX_QUOTED: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    /// Beats per minute.
    tempo: NonZeroU16,
    /// The level of the loudest sample, from 0 to 1.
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

/// Why a score cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    /// The file is not valid RON for a score.
    Ron(#[from] RonError),
    /// A word is not a note, a chord or a rest. Holds the start of the word.
    Note(String),
    /// The file has too many bytes.
    TooLarge,
    /// The piece has too many notes or is too long.
    Unplayable(#[from] Unplayable),
}

impl_phrase!(ScoreError, |error| match error {
    ScoreError::Ron(error) => error.into(),
    ScoreError::Note(word) => phrase!(
        "score-note",
        "{word} is not a note such as `F#4`, `D3+A3:2` or `-:0.5`",
        word = format!("{word:?}")
    ),
    ScoreError::TooLarge => phrase!(
        "score-large",
        "a score may be up to {limit} MiB",
        limit = MAX_BYTES >> 20
    ),
    ScoreError::Unplayable(error) => error.into(),
});

/// Parses a score from the bytes of its RON file.
pub fn read(bytes: &[u8]) -> Result<Piece, ScoreError> {
    if bytes.len() > MAX_BYTES {
        return Err(ScoreError::TooLarge);
    }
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
    let mut cost = 0;
    for Part {
        voice,
        volume,
        notes,
    } in score.parts
    {
        let (mut start, strength) = (0.0, fraction(volume).unwrap_or(1.0));
        for word in notes.split_whitespace().filter(|&word| word != "|") {
            let not_a_note = || ScoreError::Note(word.chars().take(MAX_QUOTED).collect());
            let (keys, beats) = chord(word).ok_or_else(not_a_note)?;
            let seconds = beats * beat;
            for key in keys {
                let note = Note {
                    voice,
                    key,
                    start,
                    seconds,
                    strength,
                };
                cost += note.cost();
                if cost > MAX_NOTES {
                    return Err(Unplayable.into());
                }
                piece.notes.push(note);
            }
            start += seconds;
            if start > MAX_SECONDS {
                return Err(Unplayable.into());
            }
        }
        piece.seconds = piece.seconds.max(start);
    }
    Ok(piece)
}

/// Parses a word such as `D3+A3:2` into MIDI keys and a length in beats. A rest has no keys.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads parts in which a beat is a second.
    fn read_parts(parts: &[(&str, &str)]) -> Result<Piece, ScoreError> {
        let parts: Vec<_> = parts
            .iter()
            .map(|(voice, notes)| format!("(voice: {voice}, notes: {notes:?})"))
            .collect();
        read(format!("(tempo: 60, parts: [{}])", parts.join(",")).as_bytes())
    }

    fn is_unplayable(parts: &[(&str, &str)]) -> bool {
        matches!(read_parts(parts), Err(ScoreError::Unplayable(_)))
    }

    #[test]
    fn every_version_up_to_the_second_is_read() {
        let read_as = |version| read(format!("({version} tempo: 60, parts: [])").as_bytes());
        for version in ["", "version: 1,", "version: 2,"] {
            assert!(read_as(version).is_ok(), "{version}");
        }
        assert!(matches!(
            read_as("version: 3,"),
            Err(ScoreError::Ron(RonError::Newer(3)))
        ));
    }

    #[test]
    fn a_note_keeps_its_written_length() {
        let piece = read_parts(&[("Flute", "A4:2 - | D4+A4:0.5")]).unwrap();
        let notes: Vec<_> = piece
            .notes
            .iter()
            .map(|note| (note.key, note.start, note.seconds))
            .collect();
        assert_eq!(notes, [(69, 0.0, 2.0), (62, 3.0, 0.5), (69, 3.0, 0.5)]);
    }

    #[test]
    fn reading_stops_at_the_first_note_too_many() {
        let most = "A4:0.001 ".repeat(MAX_NOTES);
        assert_eq!(
            read_parts(&[("Pluck", &most)]).unwrap().notes.len(),
            MAX_NOTES
        );
        assert!(is_unplayable(&[("Pluck", &most), ("Bell", "A4 unread")]));
        assert!(is_unplayable(&[(
            "Pluck",
            &("A4+".repeat(MAX_NOTES) + "A4")
        )]));
    }

    #[test]
    fn reading_stops_after_ten_minutes() {
        assert_eq!(read_parts(&[("Pluck", "A4 -:599")]).unwrap().seconds, 600.0);
        assert!(is_unplayable(&[("Pluck", "A4 -:600 unread")]));
        assert!(is_unplayable(&[("Flute", "A4:inf")]));
    }

    #[test]
    fn held_seconds_and_struck_notes_share_one_limit() {
        let mut parts = vec![("Bow", "A4:500"); MAX_NOTES / 500];
        assert!(read_parts(&parts).is_ok());
        parts.push(("Pluck", "A4"));
        assert!(is_unplayable(&parts));
    }

    #[test]
    fn a_huge_file_is_refused_unread() {
        assert!(matches!(
            read(&vec![b'?'; MAX_BYTES + 1]),
            Err(ScoreError::TooLarge)
        ));
    }

    #[test]
    fn an_error_quotes_only_the_start_of_a_long_word() {
        let error = read_parts(&[("Pluck", &"音".repeat(1000))]).unwrap_err();
        assert!(matches!(error, ScoreError::Note(word) if word == "音".repeat(MAX_QUOTED)));
    }

    #[test]
    fn the_parts_of_each_theme_end_together() {
        for (text, beats) in [
            (lian_assets::text("sounds/tea-house.ron"), 96.0),
            (lian_assets::text("sounds/lantern-night.ron"), 128.0),
            (lian_assets::text("sounds/winter-garden.ron"), 96.0),
            (lian_assets::text("sounds/ink-scroll.ron"), 80.0),
            (lian_assets::text("sounds/high-contrast.ron"), 192.0),
        ] {
            let score: Score = lian_text::from_ron(text.as_bytes(), VERSION).unwrap();
            for part in score.parts {
                let chords = part.notes.split_whitespace().filter_map(chord);
                assert_eq!(
                    chords.map(|(_, beats)| beats).sum::<f32>(),
                    beats,
                    "{}",
                    part.notes
                );
            }
        }
    }
}
