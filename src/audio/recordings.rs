//! Keeps Lian's own sounds ready to play. Decoding and synthesis take a moment, which no frame waits for.

use std::{
    collections::HashMap,
    sync::{Mutex, mpsc},
    thread,
};

use bevy::prelude::*;
use bevy_kira_audio::prelude::StaticSoundData;

use super::{Recording, Sound, SoundSystems, library};
use crate::{
    content::{Content, Problem},
    waker::Waker,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        start_loading.run_if(resource_changed::<Content>),
        receive_sounds,
    );
    app.insert_resource(Recordings {
        stems: Sound::ALL.map(Sound::stem).into(),
        arriving: None,
        ready: HashMap::new(),
    })
    .init_resource::<Content>()
    .init_resource::<Waker>()
    .add_message::<BrokenSound>()
    .add_systems(Update, systems.chain().in_set(SoundSystems::Listen));
}

/// A mod's sound is broken, and its last good version or the built-in one plays.
#[derive(Message, Deref)]
pub(crate) struct BrokenSound(Problem);

type Arrival = (&'static str, StaticSoundData, Option<Problem>);

#[derive(Resource)]
pub(super) struct Recordings {
    /// The files that are wanted.
    pub(super) stems: Vec<&'static str>,
    arriving: Option<Mutex<mpsc::Receiver<Arrival>>>,
    ready: HashMap<&'static str, Handle<Recording>>,
}

impl Recordings {
    pub(super) fn get(&self, stem: &str) -> Option<&Handle<Recording>> {
        self.ready.get(stem)
    }
}

fn start_loading(content: Res<Content>, waker: Res<Waker>, mut recordings: ResMut<Recordings>) {
    let (sender, receiver) = mpsc::channel();
    let (content, waker, stems) = (content.clone(), waker.clone(), recordings.stems.clone());
    recordings.arriving = Some(Mutex::new(receiver));
    thread::spawn(move || {
        for stem in stems {
            let loaded = library::load(stem, &content).map(|data| (data, None));
            let loaded = loaded.or_else(|problem| {
                library::load(stem, &Content::default()).map(|data| (data, Some(problem)))
            });
            if let Ok((data, problem)) = loaded {
                _ = sender.send((stem, data, problem));
            }
            waker.wake();
        }
    });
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
    for (stem, sound, problem) in receiver.flat_map(|receiver| receiver.try_iter()) {
        // A broken file leaves its last good version playing, and unchanged music is not interrupted.
        let current = ready.get(stem).and_then(|handle| sources.get(handle));
        if current.is_none_or(|current| problem.is_none() && current.sound.frames != sound.frames) {
            ready.insert(stem, sources.add(Recording { sound }));
        }
        broken.write_batch(problem.map(BrokenSound));
    }
}
