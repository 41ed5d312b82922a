//! Plays the game's music, one piece after another. Only the current piece is kept in memory, and a
//! separate thread decodes it.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use bevy::prelude::*;
use bevy_kira_audio::{AudioApp, AudioChannel, AudioControl, AudioTween, prelude::StaticSoundData};
use lian_content::{Content, Problems, Source, sounds::MUSIC};
use lian_runtime::Wake;

use crate::audio::{
    Recording, SoundSystems,
    library::load_music,
    playback::{decibels, has_device},
};
pub use crate::audio::{library::problems, recordings::BrokenSound};

const FADE: Duration = Duration::from_millis(400);
/// How often to check whether a piece has been decoded.
const POLL: Duration = Duration::from_millis(100);

/// Plays the [`Playlist`] at the [`MusicVolume`]. Add this after
/// [`SoundPlugin`](super::SoundPlugin).
pub fn plugin(app: &mut App) {
    let systems = (advance, play_music.run_if(has_device));
    app.add_audio_channel::<Music>()
        .init_resource::<Playlist>()
        .init_resource::<MusicVolume>()
        .init_resource::<Player>()
        .add_systems(Update, systems.chain().in_set(SoundSystems::Play));
}

/// How loud the music is, from 0 (off) to 1.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct MusicVolume(pub f32);

/// The pieces to play, each with its file's modification time.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Playlist(pub Vec<(Source, Option<SystemTime>)>);

impl Playlist {
    /// A playlist of `pieces`. Reads each file's modification time, so that editing a file gives a
    /// different playlist.
    pub fn new(pieces: Vec<Source>) -> Self {
        let stamped = |piece: Source| {
            let facts = piece
                .path()
                .metadata()
                .ok()
                .filter(|_| !piece.is_built_in());
            (piece, facts.and_then(|facts| facts.modified().ok()))
        };
        Self(pieces.into_iter().map(stamped).collect())
    }

    /// Loads the first playable piece from index `start` on, or else the built-in music.
    fn load(&self, start: usize) -> (Option<Piece>, Problems) {
        let (count, mut problems) = (self.0.len(), Problems::new());
        let own = (start..start + count)
            .map(|index| (self.0[index % count].0.clone(), index + 1, count == 1));
        let built_in = Content::default().playlist(MUSIC).into_iter();
        let mut candidates = own.chain(built_in.map(|source| (source, 0, true)));
        let piece = candidates.find_map(|(source, next, is_looped)| {
            let data = load_music(&source, is_looped).map_err(|problem| problems.push(problem));
            Some(Piece {
                data: data.ok()?,
                next: (!is_looped).then_some(next),
            })
        });
        (piece, problems)
    }
}

struct Piece {
    data: StaticSoundData,
    /// The index of the next piece, or `None` if this piece loops.
    next: Option<usize>,
}

#[derive(Resource, Default)]
struct Player {
    /// The playlist of the piece that is playing or being decoded. `None` while the music is off.
    list: Option<Playlist>,
    decoding: Option<JoinHandle<(Option<Piece>, Problems)>>,
    present: Option<Handle<Recording>>,
    /// When the current piece ends, and the index of the next piece. `None` for a piece that loops.
    ending: Option<(Duration, usize)>,
}

#[derive(Resource)]
struct Music;

/// Starts decoding a piece when the playlist changes or the current piece ends. Only one piece is
/// decoded at a time, however often the playlist changes.
fn advance(
    (playlist, volume): (Res<Playlist>, Res<MusicVolume>),
    time: Res<Time<Real>>,
    mut player: ResMut<Player>,
    mut recordings: ResMut<Assets<Recording>>,
    mut broken: MessageWriter<BrokenSound>,
    mut wake: ResMut<Wake>,
) {
    let wanted = Some(&*playlist).filter(|_| volume.0 > 0.0);
    let is_current = player.list.as_ref() == wanted;
    if let Some(thread) = player.decoding.take_if(|thread| thread.is_finished())
        && let Ok((piece, problems)) = thread.join()
    {
        broken.write_batch(problems.into_iter().map(BrokenSound));
        match piece.filter(|_| is_current) {
            Some(Piece { data, next }) => {
                player.ending = next.map(|next| (time.elapsed() + data.duration(), next));
                player.present = Some(recordings.add(Recording { sound: data }));
            }
            None => player.ending = None,
        }
    }
    if wanted.is_none() {
        (player.present, player.ending) = (None, None);
    }
    if player.decoding.is_some() {
        return wake.after(POLL);
    }
    let start = match player.ending {
        _ if !is_current => 0,
        Some((end, _)) if end > time.elapsed() => return wake.after(end - time.elapsed()),
        Some((_, next)) => {
            player.present = None;
            next
        }
        None => return,
    };
    player.list = wanted.cloned();
    let decode = |list: Playlist| thread::Builder::new().spawn(move || list.load(start));
    match wanted.cloned().map(decode).transpose() {
        Ok(thread) => player.decoding = thread,
        Err(error) => {
            warn!("the music cannot be loaded: {error}");
            player.ending = None;
        }
    }
    wake.after(POLL);
}

fn play_music(
    player: Res<Player>,
    volume: Res<MusicVolume>,
    music: Res<AudioChannel<Music>>,
    mut playing: Local<Option<(AssetId<Recording>, f32)>>,
    mut wake: ResMut<Wake>,
) {
    let wanted = player.present.as_ref().map(|piece| (piece.id(), volume.0));
    if wanted == *playing {
        return;
    }
    let is_another = wanted.map(|(piece, _)| piece) != playing.map(|(piece, _)| piece);
    if is_another {
        music.stop().fade_out(AudioTween::linear(FADE));
    }
    if let Some(piece) = &player.present {
        music.set_volume(decibels(volume.0));
        match player.ending {
            _ if !is_another => {}
            Some(_) => _ = music.play(piece.clone()),
            None => _ = music.play(piece.clone()).looped(),
        }
    }
    *playing = wanted;
    wake.now();
}

#[cfg(test)]
mod tests {
    use std::fs;

    use bevy::time::TimeUpdateStrategy;

    use super::*;

    #[test]
    fn pieces_play_in_turn_and_a_broken_one_is_named_and_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let sounds = folder.path().join("sounds");
        fs::create_dir(&sounds).unwrap();
        for (name, notes) in [
            ("music", "A4:10"),
            ("music-2", "wrong"),
            ("music-10", "A4:20"),
        ] {
            let score = format!("(tempo: 60, parts: [(voice: Bell, notes: {notes:?})])");
            fs::write(sounds.join(name).with_extension("ron"), score).unwrap();
        }
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            lian_runtime::install,
        ))
        .init_asset::<Recording>()
        .add_message::<BrokenSound>()
        .init_resource::<Player>()
        .insert_resource(MusicVolume(1.0))
        .insert_resource(Playlist::new(
            Content::of(vec![folder.path().into()]).playlist(MUSIC),
        ))
        .add_systems(Update, advance);

        let mut after = |seconds| {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(
                seconds,
            )));
            app.update();
            app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
            while app.world().resource::<Player>().decoding.is_some() {
                thread::sleep(Duration::from_millis(1));
                app.update();
            }
            let present = app.world().resource::<Player>().present.as_ref().unwrap();
            let piece = app
                .world()
                .resource::<Assets<Recording>>()
                .get(present)
                .unwrap();
            let broken = app.world().resource::<Messages<BrokenSound>>();
            (
                piece.sound.duration().as_secs(),
                broken.iter_current_update_messages().count(),
            )
        };
        assert_eq!(
            [0, 5, 6, 21].map(|seconds| after(seconds).0),
            [10, 10, 20, 10]
        );
        assert_eq!(after(11), (20, 1));
    }
}
