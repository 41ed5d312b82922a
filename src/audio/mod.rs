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
pub(crate) use library::{Sound, problems};

use crate::{
    content::{Content, Problem},
    wake::{Wake, Waker},
};

pub(crate) fn plugin(app: &mut App) {
    let load = start_loading.run_if(resource_changed::<Content>);
    let play = (play_music, play_effects).run_if(has_device);
    app.add_plugins(AudioPlugin)
        .add_audio_channel::<Music>()
        .add_audio_channel::<Effects>()
        .add_systems(Startup, probe_device)
        .add_systems(
            Update,
            (load, receive_sounds, play).chain().in_set(Playback),
        );
}

/// Send [`Play`] before this, in `Update`, to be heard in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Playback;

/// How loud music and effects are, from 0 (off) to 1.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Volumes {
    pub(crate) music: f32,
    pub(crate) effects: f32,
}

/// Plays an effect, this many semitones higher than it was written.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Play(pub(crate) Sound, pub(crate) u8);

/// A mod's sound is broken, and its last good version or the built-in one plays.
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

fn probe_device(
    effects: Res<AudioChannel<Effects>>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut commands: Commands,
) {
    let silence = sources.add(AudioSource {
        sound: synth::sound(vec![Frame::ZERO; 16]),
    });
    commands.insert_resource(Probe(effects.play(silence).handle()));
}

fn has_device(probe: Res<Probe>, effects: Res<AudioChannel<Effects>>) -> bool {
    effects.state(&probe.0) != PlaybackState::Queued
}

/// Decoding and synthesis take a moment, which the first frame does not wait for.
fn start_loading(
    content: Res<Content>,
    waker: Res<Waker>,
    sounds: Option<Res<Sounds>>,
    mut commands: Commands,
) {
    let (sender, receiver) = mpsc::channel();
    let (content, waker) = (content.clone(), waker.clone());
    thread::spawn(move || {
        for sound in Sound::ALL {
            let loaded = sound.load(&content).map(|data| (data, None));
            let loaded = loaded.or_else(|problem| {
                sound
                    .load(&Content::default())
                    .map(|data| (data, Some(problem)))
            });
            if let Ok((data, problem)) = loaded {
                _ = sender.send((sound, data, problem));
            }
            waker.wake();
        }
    });
    commands.insert_resource(Sounds {
        arriving: Mutex::new(receiver),
        ready: sounds
            .map(|sounds| sounds.ready.clone())
            .unwrap_or_default(),
    });
}

fn receive_sounds(
    mut sounds: ResMut<Sounds>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut broken: MessageWriter<BrokenSound>,
) {
    let Sounds { arriving, ready } = &mut *sounds;
    for (name, sound, problem) in arriving
        .get_mut()
        .into_iter()
        .flat_map(|receiver| receiver.try_iter())
    {
        // A broken file leaves its last good version playing, and unchanged music is not interrupted.
        let current = ready.get(&name).and_then(|handle| sources.get(handle));
        if current.is_none_or(|current| problem.is_none() && current.sound.frames != sound.frames) {
            ready.insert(name, sources.add(AudioSource { sound }));
        }
        broken.write_batch(problem.map(BrokenSound));
    }
}

fn play_music(
    sounds: Res<Sounds>,
    volumes: Res<Volumes>,
    music: Res<AudioChannel<Music>>,
    mut playing: Local<Option<(Handle<AudioSource>, f32)>>,
    mut wake: ResMut<Wake>,
) {
    let wanted = sounds
        .ready
        .get(&Sound::Music)
        .filter(|_| volumes.music > 0.0)
        .map(|tune| (tune.clone(), volumes.music));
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

fn play_effects(
    mut requests: MessageReader<Play>,
    sounds: Res<Sounds>,
    volumes: Res<Volumes>,
    effects: Res<AudioChannel<Effects>>,
    mut wake: ResMut<Wake>,
) {
    // Sounds that start together add up, so only the last of a frame is heard: the fanfare rather than its match.
    let Some(&Play(sound, semitones)) = requests.read().last() else {
        return;
    };
    if let Some(source) = sounds.ready.get(&sound).filter(|_| volumes.effects > 0.0) {
        let rate = (f64::from(semitones) / 12.0).exp2();
        effects
            .play(source.clone())
            .with_volume(decibels(volumes.effects))
            .with_playback_rate(rate);
        wake.now();
    }
}

/// Loudness is heard as roughly the square root of amplitude.
fn decibels(volume: f32) -> Decibels {
    Decibels(40.0 * volume.log10())
}
