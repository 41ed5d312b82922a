//! The game's sounds, and the files that they come from.

use bevy_kira_audio::prelude::StaticSoundData;
use lian_content::{Content, Problem, Source, extension, sounds::MOST_BYTES};
use lian_sound::{decode::decode, midi, score, synth};
use lian_text::phrase;

use super::Sound;

/// The most audio frames in one piece of music, and in all effects together. This is 12 minutes at
/// 44.1 kHz, which take 256 MiB.
const MOST_FRAMES: usize = 1 << 25;

impl Sound {
    pub(crate) const ALL: [Self; 27] = {
        use Sound::*;
        [
            Click,
            Select,
            Match,
            Miss,
            Hint,
            Shuffle,
            Tick,
            Stone,
            Win,
            Lose,
            Melt,
            Smash,
            Unlock,
            Blast,
            Item,
            Praise,
            Gift,
            Star,
            Draw,
            Fanfare,
            BattleAttack,
            BattleWarning,
            BattleCancel,
            BattleFrost,
            BattleTiles,
            BattleMist,
            BattleMirror,
        ]
    };

    /// The name of the sound's file in `sounds`, without the extension.
    pub(crate) fn stem(self) -> &'static str {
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
            Self::Melt => "melt",
            Self::Smash => "smash",
            Self::Unlock => "unlock",
            Self::Blast => "blast",
            Self::Item => "item",
            Self::Praise => "praise",
            Self::Gift => "gift",
            Self::Star => "star",
            Self::Draw => "draw",
            Self::Fanfare => "fanfare",
            Self::BattleAttack => "battle-attack",
            Self::BattleWarning => "battle-warning",
            Self::BattleCancel => "battle-cancel",
            Self::BattleFrost => "battle-frost",
            Self::BattleTiles => "battle-tiles",
            Self::BattleMist => "battle-mist",
            Self::BattleMirror => "battle-mirror",
        }
    }
}

/// Loads a score, a MIDI file or a recording. If a score `is_looped`, the tails of its last notes
/// are mixed into its beginning.
fn load(source: &Source, is_looped: bool, most_frames: usize) -> Result<StaticSoundData, Problem> {
    let file = source.read(MOST_BYTES)?;
    let piece = match extension(&file.path).as_str() {
        "ron" => score::read(&file.bytes).map_err(|error| file.problem(error))?,
        "mid" | "midi" => midi::read(&file.bytes)
            .map_err(|error| file.problem(phrase!("midi", "{detail}", detail = error)))?,
        _ => {
            let decoded = std::panic::catch_unwind(|| decode(&file.bytes, most_frames));
            let decoded = decoded
                .map_err(|_| file.problem(phrase!("sound-broken", "the recording is damaged")))?;
            return decoded.map_err(|error| file.problem(error));
        }
    };
    if piece.frames() > most_frames {
        return Err(file.problem(phrase!("effects-long", "the effects are too long together")));
    }
    let frames = piece
        .render(is_looped)
        .map_err(|error| file.problem(error))?;
    Ok(synth::sound(frames))
}

#[cfg(feature = "music")]
pub(crate) fn load_music(source: &Source, is_looped: bool) -> Result<StaticSoundData, Problem> {
    load(source, is_looped, MOST_FRAMES)
}

/// Loads the effects lazily, one for each step of the iterator.
pub(crate) fn load_effects(
    content: &Content,
) -> impl Iterator<Item = (Sound, Result<StaticSoundData, Problem>)> {
    let mut room = MOST_FRAMES;
    Sound::ALL.into_iter().filter_map(move |sound| {
        let loaded = load(&content.effect(sound.stem())?, false, room);
        room = room.saturating_sub(loaded.as_ref().map_or(0, |data| data.frames.len()));
        Some((sound, loaded))
    })
}

pub(crate) fn built_in_effect(sound: Sound) -> Option<StaticSoundData> {
    load(
        &Content::default().effect(sound.stem())?,
        false,
        MOST_FRAMES,
    )
    .ok()
}

/// The problems with the sound files of the mods in `content`.
#[cfg(feature = "music")]
pub fn problems(content: &Content) -> Vec<Problem> {
    let effects = load_effects(content).filter_map(|(_, loaded)| loaded.err());
    let pieces = content
        .music_names()
        .into_iter()
        .flat_map(|name| content.playlist(&name));
    let modded = pieces.filter(|piece| !piece.is_built_in());
    effects
        .chain(modded.filter_map(|piece| load_music(&piece, false).err()))
        .collect()
}

#[cfg(all(test, feature = "music"))]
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
        let content = Content::of(vec![folder.path().to_owned()]);
        load(&content.effect("match").unwrap(), false, MOST_FRAMES)
    }

    /// The MIDI number of the strongest note in the sound.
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
        assert_eq!(Sound::ALL.map(Sound::stem), lian_content::sounds::EFFECTS);
        for sound in Sound::ALL {
            let peak = peak(&built_in_effect(sound).unwrap());
            assert!((0.08..=0.36).contains(&peak), "{sound:?} peaks at {peak}");
        }
    }

    #[test]
    fn each_piece_of_music_lasts_a_minute_and_loops_without_a_click() {
        let content = Content::default();
        assert_eq!(content.music_names().len(), 6);
        for name in content.music_names() {
            let piece = load_music(&content.playlist(&name)[0], true).unwrap();
            assert!((0.08..=0.36).contains(&peak(&piece)), "{name}");
            assert!(
                name == "music" || piece.duration().as_secs() >= 60,
                "{name}"
            );
            let steps = piece
                .frames
                .array_windows()
                .map(|[a, b]| (a.left - b.left).abs());
            let seam = (piece.frames[0].left - piece.frames[piece.frames.len() - 1].left).abs();
            assert!(
                seam < steps.fold(0.0, f32::max) / 2.0,
                "{name} jumps by {seam}"
            );
        }
    }

    #[test]
    fn the_length_limit_applies_to_a_recordings_decoded_length() {
        for bytes in [
            &include_bytes!("../../tests/data/a4.wav")[..],
            include_bytes!("../../tests/data/a4.ogg"),
            include_bytes!("../../tests/data/a4.mp3"),
            include_bytes!("../../tests/data/a4.flac"),
        ] {
            let length = decode(bytes, MOST_FRAMES).unwrap().frames.len();
            assert!(decode(bytes, length).is_ok());
            let refusal = decode(bytes, length - 1).unwrap_err();
            assert!(refusal.to_string().contains("longer than"));
        }
    }

    #[test]
    fn every_format_plays_its_note() {
        let midi =
            b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0c\0\x90\x45\x64\x60\x80\x45\0\0\xff\x2f\0";
        for (name, bytes) in [
            ("match.wav", &include_bytes!("../../tests/data/a4.wav")[..]),
            ("match.ogg", include_bytes!("../../tests/data/a4.ogg")),
            ("Match.MP3", include_bytes!("../../tests/data/a4.mp3")),
            ("match.flac", include_bytes!("../../tests/data/a4.flac")),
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
    fn the_error_for_a_broken_sound_names_its_file() {
        for (name, bytes) in [
            ("match.wav", &b"RIFF"[..]),
            ("match.ogg", b""),
            ("match.mp3", b"ID3"),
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
