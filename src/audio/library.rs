//! The game's sounds, and the files that they come from.

use std::io::Cursor;

use bevy_kira_audio::prelude::StaticSoundData;

use super::{Sound, midi, score, synth};
use crate::content::{Content, Problem, extension};

const MAX_BYTES: usize = 32 << 20;
const EXTENSIONS: [&str; 5] = ["ogg", "wav", "mid", "midi", "ron"];

/// The one sound that loops.
pub(super) const MUSIC: &str = "music";

impl Sound {
    pub(super) const ALL: [Self; 10] = {
        use Sound::*;
        [
            Click, Select, Match, Miss, Hint, Shuffle, Tick, Stone, Win, Lose,
        ]
    };

    /// The name of its file in `sounds`.
    pub(super) fn stem(self) -> &'static str {
        match self {
            Self::Click => "click",
            Self::Select => "select",
            Self::Match => "match",
            Self::Miss => "miss",
            Self::Hint => "hint",
            Self::Shuffle => "shuffle",
            Self::Tick => "tick",
            Self::Stone => "stone",
            Self::Win => "win",
            Self::Lose => "lose",
        }
    }
}

pub(super) fn load(stem: &str, content: &Content) -> Result<StaticSoundData, Problem> {
    let file = content
        .find("sounds", stem, &EXTENSIONS)
        .ok_or_else(|| Problem::new(stem, "there is no such sound"))?
        .read(MAX_BYTES)?;
    if ogg_seconds(&file.bytes).is_some_and(|seconds| seconds > synth::MAX_SECONDS as u64) {
        return Err(file.problem(format!(
            "a sound may last up to {} seconds",
            synth::MAX_SECONDS
        )));
    }
    let piece = match extension(&file.path).as_str() {
        "ron" => score::read(&file.bytes).map_err(|error| file.problem(error))?,
        "mid" | "midi" => midi::read(&file.bytes).map_err(|error| file.problem(error))?,
        _ => {
            let recording = StaticSoundData::from_cursor(Cursor::new(file.bytes.clone()))
                .map_err(|error| file.problem(error))?;
            return if recording.frames.is_empty() {
                Err(file.problem("the recording is empty"))
            } else {
                Ok(recording)
            };
        }
    };
    piece
        .render(stem == MUSIC)
        .map(synth::sound)
        .map_err(|error| file.problem(error))
}

/// The length of an Ogg Vorbis file, from its header and its last page, without decoding it.
fn ogg_seconds(bytes: &[u8]) -> Option<u64> {
    let after = |at: usize, skipped: usize| bytes.get(at + skipped..);
    let header = bytes
        .starts_with(b"OggS")
        .then(|| bytes.windows(7).position(|window| window == b"\x01vorbis"))??;
    let rate = u32::from_le_bytes(*after(header, 12)?.first_chunk()?);
    let samples = u64::from_le_bytes(
        *after(bytes.windows(4).rposition(|window| window == b"OggS")?, 6)?.first_chunk()?,
    );
    samples.checked_div(rate.into())
}

#[cfg(feature = "app")]
fn stems() -> impl Iterator<Item = &'static str> {
    Sound::ALL.map(Sound::stem).into_iter().chain([MUSIC])
}

/// What is wrong with the sounds of `content`.
#[cfg(feature = "app")]
pub(crate) fn problems(content: &Content) -> Vec<Problem> {
    stems()
        .filter_map(|stem| load(stem, content).err())
        .collect()
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use std::fs;

    use super::*;

    fn peak(sound: &StaticSoundData) -> f32 {
        sound
            .frames
            .iter()
            .map(|frame| frame.left.abs().max(frame.right.abs()))
            .fold(0.0, f32::max)
    }

    fn load_modded(name: &str, bytes: &[u8]) -> Result<StaticSoundData, Problem> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sounds")).unwrap();
        fs::write(folder.path().join("sounds").join(name), bytes).unwrap();
        load(
            "match",
            &Content::with_mods(vec![folder.path().to_owned()]).unwrap(),
        )
    }

    /// The frequency, of those a semitone apart, that is strongest in the sound.
    fn pitch(sound: &StaticSoundData) -> i32 {
        let strength =
            |key: &i32| {
                let step = std::f32::consts::TAU * 440.0 * ((key - 69) as f32 / 12.0).exp2()
                    / sound.sample_rate as f32;
                let phasors =
                    sound.frames.iter().take(4000).zip(0..).map(|(frame, n)| {
                        bevy::math::Vec2::from_angle(step * n as f32) * frame.left
                    });
                (phasors.sum::<bevy::math::Vec2>().length() * 1000.0) as u32
            };
        (62..76).max_by_key(strength).unwrap()
    }

    #[test]
    fn every_built_in_sound_is_audible_and_leaves_room_for_the_others() {
        for sound in stems() {
            let peak = peak(&load(sound, &Content::default()).unwrap());
            assert!((0.08..=0.36).contains(&peak), "{sound:?} peaks at {peak}");
        }
    }

    #[test]
    fn wav_ogg_midi_and_scores_all_play_their_note() {
        let midi =
            b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0c\0\x90\x45\x64\x60\x80\x45\0\0\xff\x2f\0";
        for (name, bytes) in [
            ("match.wav", &include_bytes!("../../tests/data/a4.wav")[..]),
            ("match.ogg", include_bytes!("../../tests/data/a4.ogg")),
            ("match.mid", midi),
            (
                "match.ron",
                br#"(tempo: 60, parts: [(voice: Pluck, notes: "A4")])"#,
            ),
        ] {
            assert_eq!(pitch(&load_modded(name, bytes).unwrap()), 69, "{name}");
        }
    }

    #[test]
    fn a_broken_sound_is_named() {
        for (name, bytes) in [
            ("match.wav", &b"RIFF"[..]),
            ("match.ogg", b""),
            ("match.mid", b"MThd"),
            (
                "match.ron",
                br#"(tempo: 60, parts: [(voice: Pluck, notes: "H4")])"#,
            ),
            (
                "match.ron",
                br#"(tempo: 60, parts: [(voice: Pluck, notes: "A4:NaN")])"#,
            ),
            (
                "match.ron",
                br#"(tempo: 1, parts: [(voice: Pluck, notes: "A4:9999")])"#,
            ),
            ("match.ron", br#"(tempo: 60, parts: [])"#),
        ] {
            assert!(
                load_modded(name, bytes)
                    .unwrap_err()
                    .to_string()
                    .contains(name)
            );
        }
    }
}
