//! The game's own content in forms that a browser can use: its tile faces, games to open, and sounds.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use lian_gomoku::Rules;
use lian_text::Name;
use lian_tiles::{Level, battle};
use serde::{Deserialize, Serialize};

use super::asset;
use crate::Setup;

/// A longer score is music, which would hold the server up while it is synthesised.
const MOST_SCORE_BYTES: usize = 1000;

#[derive(Serialize)]
struct Content {
    /// The picture of each face, from the first, below `art/tilesets/`.
    faces: Vec<String>,
    games: Vec<Game>,
}

/// A game for which a guest can open a room.
#[derive(Serialize)]
struct Game {
    name: Name,
    game: Setup,
}

#[derive(Deserialize)]
struct TileSet {
    faces: Vec<String>,
}

#[derive(Deserialize)]
struct Preset {
    name: Name,
    rules: Rules,
}

pub(super) fn json() -> Option<Vec<u8>> {
    let TileSet { faces } = lian_text::from_ron(asset("tilesets/china.ron")?, u32::MAX).ok()?;
    let duels = lian_assets::EMBEDDED
        .get_dir("presets")?
        .files()
        .map(|file| {
            let Preset { name, rules } = lian_text::from_ron(file.contents(), u32::MAX).ok()?;
            Some(Game {
                name,
                game: Setup::Gomoku { rules },
            })
        });
    let battles = ["beginner", "intermediate", "advanced"].map(|level| {
        let level = Box::new(Level::from_ron(asset(&format!("levels/{level}.ron"))?).ok()?);
        let rules = battle::Rules::ATTACKS;
        Some(Game {
            name: level.name().clone(),
            game: Setup::Battle { level, rules },
        })
    });
    let games = duels.chain(battles).collect::<Option<_>>()?;
    serde_json::to_vec(&Content { faces, games }).ok()
}

/// One of the game's sound effects, as a WAV file with one channel.
pub(super) fn sound(name: &str) -> Option<Vec<u8>> {
    let score = asset(&format!("sounds/{name}.ron")).filter(|it| it.len() <= MOST_SCORE_BYTES)?;
    let piece = lian_sound::score::read(score).ok()?;
    let sound = lian_sound::synth::sound(piece.render(false).ok()?);
    let format = WavSpec {
        channels: 1,
        sample_rate: sound.sample_rate,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, format).ok()?;
    for frame in sound.frames.iter() {
        writer
            .write_sample(((frame.left + frame.right) / 2.0 * f32::from(i16::MAX)) as i16)
            .ok()?;
    }
    writer.finalize().ok()?;
    Some(file.into_inner())
}
