//! Plays the effects, if there is an audio device.

use std::{collections::VecDeque, time::Duration};

use bevy::{prelude::*, window::RequestRedraw};
use bevy_kira_audio::{
    AudioApp, AudioChannel, AudioControl, AudioInstance, AudioPlugin, AudioTween, PlaybackState,
    prelude::{Decibels, Frame},
};
use lian_sound::synth;

use super::{
    CustomSounds, PlaySound, Recording, SoundSystems, SoundVolume, recordings::Recordings,
};

/// How many effects can play at once. Two effects and the music together do not clip.
const VOICES: usize = 2;
const FADE: Duration = Duration::from_millis(40);

pub(crate) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<AudioPlugin>() {
        app.add_plugins(AudioPlugin);
    }
    app.add_audio_channel::<Effects>()
        .add_message::<RequestRedraw>()
        .add_systems(Startup, probe_device)
        .add_systems(
            Update,
            play_effects.run_if(has_device).in_set(SoundSystems::Play),
        );
}

#[derive(Resource)]
pub(crate) struct Effects;

/// A short silence, played to detect an audio device. Without a device the silence stays queued for
/// ever, and so would every later sound.
#[derive(Resource)]
pub(crate) struct Probe(Handle<AudioInstance>);

fn probe_device(
    effects: Res<AudioChannel<Effects>>,
    mut recordings: ResMut<Assets<Recording>>,
    mut commands: Commands,
) {
    let silence = recordings.add(Recording {
        sound: synth::sound(vec![Frame::ZERO; 16]),
    });
    commands.insert_resource(Probe(effects.play(silence).handle()));
}

pub(crate) fn has_device(probe: Res<Probe>, effects: Res<AudioChannel<Effects>>) -> bool {
    effects.state(&probe.0) != PlaybackState::Queued
}

fn play_effects(
    mut requests: MessageReader<PlaySound>,
    (own, custom): (Res<Recordings>, Res<CustomSounds>),
    (loaded, mut instances): (Res<Assets<Recording>>, ResMut<Assets<AudioInstance>>),
    mut sounding: Local<VecDeque<Handle<AudioInstance>>>,
    volume: Res<SoundVolume>,
    effects: Res<AudioChannel<Effects>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let Some(&PlaySound { sound, semitones }) = requests.read().last() else {
        return;
    };
    let recording = match custom.0.get(&sound) {
        Some(chosen) => chosen.as_ref(),
        None => own.get(sound),
    };
    // A recording that has not loaded would wait in the channel and play too late.
    if let Some(recording) = recording.filter(|&handle| volume.0 > 0.0 && loaded.contains(handle)) {
        let instance = effects
            .play(recording.clone())
            .with_volume(decibels(volume.0))
            .with_playback_rate((f64::from(semitones) / 12.0).exp2())
            .handle();
        sounding.retain(|earlier| effects.state(earlier) != PlaybackState::Stopped);
        sounding.push_back(instance);
        if sounding.len() > VOICES
            && let Some(mut oldest) = sounding
                .pop_front()
                .and_then(|oldest| instances.get_mut(&oldest))
        {
            oldest.stop(AudioTween::linear(FADE));
        }
        redraws.write(RequestRedraw);
    }
}

/// Converts a volume from 0 to 1 into decibels. Perceived loudness is roughly the square root of
/// amplitude.
pub(crate) fn decibels(volume: f32) -> Decibels {
    Decibels(40.0 * volume.min(1.0).log10())
}
