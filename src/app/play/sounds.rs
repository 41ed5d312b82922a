//! Says which sound goes with what happens.

use bevy::prelude::*;
use lian_gomoku::Action;
use lian_tiles::Status;

use crate::{
    app::{platform::settings::Settings, shell::mods::ModProblem},
    audio::{BrokenSound, Play, Playback, Sound, Volumes},
    board::BoardSystems,
    gomoku::{GomokuEvent, GomokuReport},
    tiles::{TileEvent, TileReport},
    ui::Activated,
};

/// A combo climbs the pentatonic scale, in semitones.
const COMBO_SCALE: [u8; 6] = [0, 2, 4, 7, 9, 12];

pub(super) fn plugin(app: &mut App) {
    let listeners = (
        set_volumes,
        report_broken,
        hear_buttons,
        hear_tiles,
        hear_gomoku,
    );
    app.init_resource::<Volumes>()
        .add_message::<Play>()
        .add_message::<BrokenSound>()
        .add_systems(
            Update,
            listeners
                .chain()
                .after(BoardSystems::Referee)
                .before(Playback),
        );
}

fn set_volumes(settings: Res<Settings>, mut volumes: ResMut<Volumes>) {
    volumes.set_if_neq(Volumes {
        music: settings.music.volume(),
        effects: settings.effects.volume(),
    });
}

fn report_broken(mut broken: MessageReader<BrokenSound>, mut problems: MessageWriter<ModProblem>) {
    problems.write_batch(broken.read().map(|broken| ModProblem(broken.0.clone())));
}

fn hear_buttons(mut presses: MessageReader<Activated>, mut sounds: MessageWriter<Play>) {
    sounds.write_batch(presses.read().map(|_| Play(Sound::Click, 0)));
}

fn hear_tiles(mut reports: MessageReader<TileReport>, mut sounds: MessageWriter<Play>) {
    let cue = |report: &TileReport| {
        let sound = match &report.event {
            TileEvent::Selected(_) => Sound::Select,
            TileEvent::Matched(_, matched) if matched.lost_life => Sound::Lose,
            TileEvent::Matched(_, matched) => {
                return COMBO_SCALE
                    .iter()
                    .take(matched.combo as usize)
                    .next_back()
                    .map(|&rise| Play(Sound::Match, rise));
            }
            TileEvent::Missed(..) | TileEvent::Refused(_) => Sound::Miss,
            TileEvent::Hinted(..) => Sound::Hint,
            TileEvent::Shuffled | TileEvent::Loaded => Sound::Shuffle,
            TileEvent::TimeLow(..=10) => Sound::Tick,
            TileEvent::TimeLow(_) => return None,
            TileEvent::Ended(Status::Cleared) => Sound::Win,
            TileEvent::Ended(_) => Sound::Lose,
        };
        Some(Play(sound, 0))
    };
    sounds.write_batch(reports.read().filter_map(cue));
}

fn hear_gomoku(mut reports: MessageReader<GomokuReport>, mut sounds: MessageWriter<Play>) {
    let cue = |report: &GomokuReport| match report.event {
        GomokuEvent::Acted(_, Action::Place(_) | Action::Pick(_)) => Some(Sound::Stone),
        GomokuEvent::Acted(_, Action::Offer(_)) => Some(Sound::Select),
        GomokuEvent::Refused(..) => Some(Sound::Miss),
        GomokuEvent::TimeLow(_) => Some(Sound::Tick),
        GomokuEvent::Ended(outcome) => Some(if outcome.winner().is_some() {
            Sound::Win
        } else {
            Sound::Hint
        }),
        _ => None,
    };
    sounds.write_batch(reports.read().filter_map(cue).map(|sound| Play(sound, 0)));
}
