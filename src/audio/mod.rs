//! Music and effects, played through `bevy_kira_audio`.

mod library;
mod midi;
mod score;
mod synth;

use std::{
    collections::HashMap,
    sync::{Mutex, mpsc},
    thread,
};

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
pub(crate) use library::Sound;

use crate::{
    content::{Content, Problem},
    wake::{Wake, Waker},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(AudioPlugin)
        .add_audio_channel::<Music>()
        .add_audio_channel::<Effects>()
        .add_systems(Startup, (probe_device, start_loading))
        .add_systems(PostUpdate, (receive_sounds, (play_music, play_effects).run_if(has_device)).chain());
}

/// How loud music and effects are, from 0 (off) to 1.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Volumes {
    pub(crate) music: f32,
    pub(crate) effects: f32,
}

/// Plays an effect, this many semitones higher than it was written.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Play(pub(crate) Sound, pub(crate) u8);

/// A mod's sound is broken, and the built-in one plays in its place.
#[derive(Message)]
pub(crate) struct BrokenSound(pub(crate) Problem);

#[derive(Resource)]
struct Music;

#[derive(Resource)]
struct Effects;

#[derive(Resource)]
struct Sounds {
    arriving: Mutex<mpsc::Receiver<(Sound, StaticSoundData, Option<Problem>)>>,
    ready: HashMap<Sound, Handle<AudioSource>>,
}

/// A moment of silence. With no device it stays queued for ever, as would everything sent after it.
#[derive(Resource)]
struct Probe(Handle<AudioInstance>);

fn probe_device(effects: Res<AudioChannel<Effects>>, mut sources: ResMut<Assets<AudioSource>>, mut commands: Commands) {
    let silence = sources.add(AudioSource { sound: synth::sound(vec![Frame::ZERO; 16]) });
    commands.insert_resource(Probe(effects.play(silence).handle()));
}

fn has_device(probe: Res<Probe>, effects: Res<AudioChannel<Effects>>) -> bool {
    effects.state(&probe.0) != PlaybackState::Queued
}

/// Decoding and synthesis take a moment, which the first frame does not wait for.
fn start_loading(content: Res<Content>, waker: Res<Waker>, mut commands: Commands) {
    let (sender, receiver) = mpsc::channel();
    let (content, waker) = (content.clone(), waker.clone());
    thread::spawn(move || {
        for sound in Sound::ALL {
            let mut problem = None;
            let data = content.or_built_in(|content| sound.load(content), |found| problem = Some(found));
            _ = sender.send((sound, data, problem));
            waker.wake();
        }
    });
    commands.insert_resource(Sounds { arriving: Mutex::new(receiver), ready: HashMap::new() });
}

fn receive_sounds(
    mut sounds: ResMut<Sounds>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut broken: MessageWriter<BrokenSound>,
) {
    let Sounds { arriving, ready } = &mut *sounds;
    for (name, sound, problem) in arriving.get_mut().into_iter().flat_map(|receiver| receiver.try_iter()) {
        ready.insert(name, sources.add(AudioSource { sound }));
        broken.write_batch(problem.map(BrokenSound));
    }
}

fn play_music(
    sounds: Res<Sounds>,
    volumes: Res<Volumes>,
    music: Res<AudioChannel<Music>>,
    mut playing_at: Local<f32>,
    mut wake: ResMut<Wake>,
) {
    let Some(tune) = sounds.ready.get(&Sound::Music).filter(|_| volumes.music != *playing_at) else { return };
    if volumes.music == 0.0 {
        music.stop();
    } else {
        music.set_volume(decibels(volumes.music));
        if *playing_at == 0.0 {
            music.play(tune.clone()).looped();
        }
    }
    *playing_at = volumes.music;
    wake.now();
}

fn play_effects(
    mut requests: MessageReader<Play>,
    sounds: Res<Sounds>,
    volumes: Res<Volumes>,
    effects: Res<AudioChannel<Effects>>,
    mut wake: ResMut<Wake>,
) {
    // Sounds that start together add up, so only the last of a frame is heard: the fanfare rather than its match.
    let Some(&Play(sound, semitones)) = requests.read().last() else { return };
    if let Some(source) = sounds.ready.get(&sound).filter(|_| volumes.effects > 0.0) {
        let rate = (f64::from(semitones) / 12.0).exp2();
        effects.play(source.clone()).with_volume(decibels(volumes.effects)).with_playback_rate(rate);
        wake.now();
    }
}

/// Loudness is heard as roughly the square root of amplitude.
fn decibels(volume: f32) -> Decibels {
    Decibels(40.0 * volume.log10())
}
