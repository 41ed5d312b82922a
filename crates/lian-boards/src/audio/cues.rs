//! Chooses the sound for each report of a board.

use bevy::prelude::*;

use super::{PlaySound, Silent, Sound, SoundSystems};
#[cfg(feature = "gomoku")]
use crate::board::Origin;
#[cfg(feature = "gomoku")]
use crate::gomoku::{GomokuBoard, GomokuEvent, GomokuReport, LocalSeat, rules::Action};
#[cfg(feature = "tiles")]
use crate::tiles::{
    TileEvent, TileReport, combo,
    rules::{Effect, Status},
    timer_bar::LAST_SECONDS,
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
    /// The pitch of a match at each combo tier, in semitones: a pentatonic scale.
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
            TileEvent::Matched(_, matched) if matched.spent_shuffle => Sound::Shuffle,
            TileEvent::Matched(_, matched) if combo::MILESTONES.contains(&matched.combo) => {
                Sound::Praise
            }
            TileEvent::Matched(_, matched) => {
                sounds.write(PlaySound {
                    sound: Sound::Match,
                    semitones: COMBO_SCALE[usize::from(combo::tier(matched.combo))],
                });
                continue;
            }
            TileEvent::Missed(..)
            | TileEvent::Refused(_)
            | TileEvent::Blocked(..)
            | TileEvent::Rejected(_) => Sound::Miss,
            TileEvent::Affected(Effect::Melted(_)) => Sound::Melt,
            TileEvent::Affected(Effect::Broken(_)) | TileEvent::Hammered(..) => Sound::Smash,
            TileEvent::Affected(Effect::Unlocked(_)) => Sound::Unlock,
            TileEvent::Affected(Effect::Exploded(_)) => Sound::Blast,
            TileEvent::Affected(Effect::Unwrapped(_)) => Sound::Gift,
            TileEvent::ClockStopped => Sound::Item,
            TileEvent::Edited(edited)
                if edited.is_reshuffled || !edited.moved.is_empty() || !edited.added.is_empty() =>
            {
                Sound::Shuffle
            }
            TileEvent::Edited(_) => Sound::Item,
            TileEvent::Hinted(..) => Sound::Hint,
            TileEvent::Shuffled | TileEvent::Loaded => Sound::Shuffle,
            TileEvent::TimeLow(..=LAST_SECONDS) => Sound::Tick,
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
        let sound = match report.event {
            GomokuEvent::Acted(_, Action::Place(point) | Action::Pick(point)) => {
                let semitones = (point.col() * 3 + point.row() * 2).rem_euclid(5) as u8;
                sounds.write(PlaySound {
                    sound: Sound::Stone,
                    semitones,
                });
                continue;
            }
            GomokuEvent::Acted(_, Action::Offer(_)) => Sound::Select,
            GomokuEvent::Refused(..) => Sound::Miss,
            GomokuEvent::Rejected(..) if report.origin != Origin::Computer => Sound::Miss,
            GomokuEvent::TimeLow(_) => Sound::Tick,
            GomokuEvent::Ended(outcome) => match outcome.winner() {
                Some(winner) if own_color == Some(!winner) => Sound::Lose,
                Some(_) => Sound::Win,
                None => Sound::Draw,
            },
            _ => continue,
        };
        sounds.write(PlaySound::new(sound));
    }
}
