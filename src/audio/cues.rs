//! Says which sound goes with what a board reports.

use bevy::prelude::*;

use super::{PlaySound, Silent, Sound, SoundSystems};
#[cfg(feature = "gomoku")]
use crate::gomoku::{GomokuBoard, GomokuEvent, GomokuReport, LocalSeat, rules::Action};
#[cfg(feature = "tiles")]
use crate::tiles::{
    TileEvent, TileReport,
    rules::{Effect, Status},
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(feature = "tiles")]
    app.add_message::<TileReport>()
        .add_systems(Update, hear_tiles.in_set(SoundSystems::Listen));
    #[cfg(feature = "gomoku")]
    app.add_message::<GomokuReport>()
        .add_systems(Update, hear_gomoku.in_set(SoundSystems::Listen));
}

#[cfg(feature = "tiles")]
fn hear_tiles(
    mut reports: MessageReader<TileReport>,
    silent: Query<(), With<Silent>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    /// A combo climbs the pentatonic scale, in semitones.
    const COMBO_SCALE: [u8; 6] = [0, 2, 4, 7, 9, 12];

    let mut before = None;
    for report in reports
        .read()
        .filter(|report| !silent.contains(report.board))
    {
        let follows_a_miss = matches!(before.replace(&report.event), Some(TileEvent::Missed(..)));
        let sound = match &report.event {
            TileEvent::Selected(_) if !follows_a_miss => Sound::Select,
            TileEvent::Matched(_, matched) if matched.lost_life => Sound::Lose,
            TileEvent::Matched(_, matched) => {
                let steps = COMBO_SCALE.into_iter().take(matched.combo as usize);
                sounds.write(PlaySound {
                    sound: Sound::Match,
                    semitones: steps.max().unwrap_or(0),
                });
                continue;
            }
            TileEvent::Missed(..) | TileEvent::Refused(_) | TileEvent::Blocked(..) => Sound::Miss,
            TileEvent::Affected(Effect::Melted(_)) => Sound::Melt,
            TileEvent::Affected(Effect::Broken(_)) | TileEvent::Hammered(..) => Sound::Smash,
            TileEvent::Affected(Effect::Unlocked(_)) => Sound::Unlock,
            TileEvent::Affected(Effect::Exploded(_)) => Sound::Blast,
            TileEvent::Affected(Effect::Earned(_)) | TileEvent::ClockStopped => Sound::Item,
            TileEvent::Hinted(..) => Sound::Hint,
            TileEvent::Shuffled | TileEvent::Loaded => Sound::Shuffle,
            TileEvent::TimeLow(..=10) => Sound::Tick,
            TileEvent::Ended(Status::Cleared) => Sound::Win,
            TileEvent::Ended(_) => Sound::Lose,
            _ => continue,
        };
        sounds.write(PlaySound::new(sound));
    }
}

#[cfg(feature = "gomoku")]
fn hear_gomoku(
    mut reports: MessageReader<GomokuReport>,
    boards: Query<(&GomokuBoard, Option<&LocalSeat>), Without<Silent>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    for report in reports.read() {
        let Ok((board, local)) = boards.get(report.board) else {
            continue;
        };
        let own_color = local.map(|seat| board.game().color_of(seat.0));
        sounds.write(PlaySound::new(match report.event {
            GomokuEvent::Acted(_, Action::Place(_) | Action::Pick(_)) => Sound::Stone,
            GomokuEvent::Acted(_, Action::Offer(_)) => Sound::Select,
            GomokuEvent::Refused(..) => Sound::Miss,
            GomokuEvent::TimeLow(_) => Sound::Tick,
            GomokuEvent::Ended(outcome) => match outcome.winner() {
                Some(winner) if own_color == Some(!winner) => Sound::Lose,
                Some(_) => Sound::Win,
                None => Sound::Hint,
            },
            _ => continue,
        }));
    }
}
