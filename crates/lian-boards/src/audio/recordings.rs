//! Keeps Lian's own effects ready to play. Decoding and synthesis run on a thread, so that no frame
//! waits for them.

use std::{
    collections::HashMap,
    sync::{Mutex, mpsc},
    thread,
};

use bevy::prelude::*;
use bevy_kira_audio::prelude::StaticSoundData;
use lian_content::{Content, Problem};
use lian_runtime::Waker;

use super::{Recording, Sound, SoundSystems, library};

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        start_loading.run_if(resource_changed::<Content>),
        receive_sounds,
    );
    app.insert_resource(Recordings {
        arriving: None,
        ready: HashMap::new(),
    })
    .init_resource::<Content>()
    .init_resource::<Waker>()
    .add_message::<BrokenSound>()
    .add_systems(Update, systems.chain().in_set(SoundSystems::Listen));
}

/// Reports that a mod's sound file is broken. The last good version or the built-in sound plays
/// instead.
#[derive(Message, Deref)]
pub struct BrokenSound(pub(crate) Problem);

type Arrival = (Sound, StaticSoundData, Option<Problem>);

#[derive(Resource)]
pub(crate) struct Recordings {
    arriving: Option<Mutex<mpsc::Receiver<Arrival>>>,
    ready: HashMap<Sound, Handle<Recording>>,
}

impl Recordings {
    pub(crate) fn get(&self, sound: Sound) -> Option<&Handle<Recording>> {
        self.ready.get(&sound)
    }
}

fn start_loading(content: Res<Content>, waker: Res<Waker>, mut recordings: ResMut<Recordings>) {
    let (sender, receiver) = mpsc::channel();
    let (content, waker) = (content.clone(), waker.clone());
    recordings.arriving = Some(Mutex::new(receiver));
    let started = thread::Builder::new().spawn(move || {
        for (sound, loaded) in library::load_effects(&content) {
            let arrival = match loaded {
                Ok(data) => Some((sound, data, None)),
                Err(problem) => {
                    library::built_in_effect(sound).map(|data| (sound, data, Some(problem)))
                }
            };
            // The receiver is dropped when the mods change again, so this load can stop.
            if arrival.is_some_and(|arrival| sender.send(arrival).is_err()) {
                return;
            }
            waker.wake();
        }
    });
    if let Err(error) = started {
        warn!("the sounds cannot be loaded: {error}");
    }
}

fn receive_sounds(
    mut recordings: ResMut<Recordings>,
    mut sources: ResMut<Assets<Recording>>,
    mut broken: MessageWriter<BrokenSound>,
) {
    let Recordings {
        arriving, ready, ..
    } = &mut *recordings;
    let receiver = arriving.iter_mut().flat_map(Mutex::get_mut);
    for (effect, sound, problem) in receiver.flat_map(|receiver| receiver.try_iter()) {
        // If the file is broken, keep the last good version.
        if problem.is_none() || !ready.contains_key(&effect) {
            ready.insert(effect, sources.add(Recording { sound }));
        }
        broken.write_batch(problem.map(BrokenSound));
    }
}
