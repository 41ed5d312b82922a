//! The game's music.

use bevy::prelude::*;
use bevy_kira_audio::{AudioApp, AudioChannel, AudioControl};

use super::{
    Recording, SoundSystems,
    library::MUSIC,
    playback::{decibels, has_device},
    recordings::Recordings,
};
use crate::wake::Wake;

/// It follows [`SoundPlugin`](super::SoundPlugin).
pub(crate) fn plugin(app: &mut App) {
    let mut recordings = app.world_mut().resource_mut::<Recordings>();
    recordings.stems.push(MUSIC);
    app.add_audio_channel::<Music>().add_systems(
        Update,
        play_music.run_if(has_device).in_set(SoundSystems::Play),
    );
}

/// How loud the music is, from 0 (off) to 1.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct MusicVolume(pub(crate) f32);

#[derive(Resource)]
struct Music;

fn play_music(
    recordings: Res<Recordings>,
    volume: Res<MusicVolume>,
    music: Res<AudioChannel<Music>>,
    mut playing: Local<Option<(Handle<Recording>, f32)>>,
    mut wake: ResMut<Wake>,
) {
    let wanted = recordings
        .get(MUSIC)
        .filter(|_| volume.0 > 0.0)
        .map(|tune| (tune.clone(), volume.0));
    if wanted == *playing {
        return;
    }
    let is_another_tune =
        wanted.as_ref().map(|(tune, _)| tune) != playing.as_ref().map(|(tune, _)| tune);
    if is_another_tune {
        music.stop();
    }
    if let Some((tune, volume)) = &wanted {
        music.set_volume(decibels(*volume));
        if is_another_tune {
            music.play(tune.clone()).looped();
        }
    }
    *playing = wanted;
    wake.now();
}
