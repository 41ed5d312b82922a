//! Sounds that follow the reports of every board, played through `bevy_kira_audio`.
//!
//! Add [`SoundPlugin`] after Bevy's own plugins, and there is nothing more to do. [`CustomSounds`] has your own
//! recordings played instead. To play them by other means, set [`SoundVolume`] to 0 and read [`PlaySound`].

#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod cues;
pub(crate) mod library;
pub(crate) mod playback;
pub(crate) mod recordings;

use bevy::{platform::collections::HashMap, prelude::*};
/// A sound file that the asset server has loaded: Ogg Vorbis, WAV, MP3 or FLAC.
pub use bevy_kira_audio::AudioSource as Recording;

use crate::board::{
    BoardSystems,
    reports::{Announce, Judge},
};

/// Plays a sound for what each board reports.
///
/// It adds `bevy_kira_audio`'s plugin, so a host that uses that too adds its own first. Without an asset server or a
/// loudspeaker it only sends [`PlaySound`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        let listen = SoundSystems::Listen.after(Judge).before(Announce);
        let play = SoundSystems::Play
            .after(SoundSystems::Listen)
            .after(BoardSystems::Referee);
        app.register_type::<SoundVolume>()
            .register_type::<CustomSounds>()
            .register_type::<Silent>()
            .init_resource::<SoundVolume>()
            .init_resource::<CustomSounds>()
            .add_message::<PlaySound>()
            .configure_sets(Update, (listen, play));
        #[cfg(any(feature = "tiles", feature = "gomoku"))]
        app.add_plugins(cues::plugin);
        if app.world().contains_resource::<AssetServer>() {
            app.add_plugins((playback::plugin, recordings::plugin));
        }
    }

    fn finish(&self, app: &mut App) {
        let world = app.world();
        if world.contains_resource::<AssetServer>()
            && !world.contains_resource::<recordings::Recordings>()
        {
            warn!("the boards will be silent: add SoundPlugin after DefaultPlugins");
        }
    }
}

/// The order of the sounds' systems, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundSystems {
    /// Reports become [`PlaySound`], before [`BoardSystems::Referee`] ends.
    Listen,
    /// The last of those in the frame is played. Sounds that started together would add up.
    Play,
}

/// An effect, by what it tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Hash, PartialEq)]
#[non_exhaustive]
pub enum Sound {
    /// A button. No board makes it.
    Click,
    /// A tile is selected, or a fifth move offered.
    Select,
    /// Two tiles match. A combo raises its pitch.
    Match,
    /// Something is refused.
    Miss,
    /// A hint.
    Hint,
    /// Tiles are shuffled or dealt.
    Shuffle,
    /// One of the last seconds.
    Tick,
    /// A stone lands. Its point varies the pitch.
    Stone,
    /// A board is cleared, or a game won.
    Win,
    /// A life, a level or the game of the board's `LocalSeat` is lost.
    Lose,
    /// Ice melts.
    Melt,
    /// A crate breaks, or a hammer falls.
    Smash,
    /// Locks open.
    Unlock,
    /// A firecracker goes off.
    Blast,
    /// An item stops the clock.
    Item,
    /// A combo reaches a milestone.
    Praise,
    /// A gift is unwrapped.
    Gift,
    /// A star arrives. No board makes it.
    Star,
    /// A game is drawn.
    Draw,
    /// An achievement, or the end of a chapter. No board makes it.
    Fanfare,
}

/// Plays an effect. The plugin sends this for the boards' reports, and a host may too.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaySound {
    /// The effect.
    pub sound: Sound,
    /// How much higher than it was recorded.
    pub semitones: u8,
}

impl PlaySound {
    /// At its own pitch.
    pub fn new(sound: Sound) -> Self {
        Self {
            sound,
            semitones: 0,
        }
    }
}

/// How loud the effects are, from 0 (off) to 1, which is the default.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct SoundVolume(pub f32);

impl Default for SoundVolume {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The host's own recordings, in place of Lian's.
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::audio::{CustomSounds, Sound};
/// fn choose_sounds(assets: Res<AssetServer>, mut commands: Commands) {
///     let sounds = CustomSounds::default().with(Sound::Match, assets.load("pin.ogg"));
///     commands.insert_resource(sounds.without(Sound::Tick));
/// }
/// ```
#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct CustomSounds(HashMap<Sound, Option<Handle<Recording>>>);

impl CustomSounds {
    /// Plays `recording` for `sound`, once it has loaded.
    #[must_use]
    pub fn with(mut self, sound: Sound, recording: Handle<Recording>) -> Self {
        self.0.insert(sound, Some(recording));
        self
    }

    /// Plays nothing for `sound`.
    #[must_use]
    pub fn without(mut self, sound: Sound) -> Self {
        self.0.insert(sound, None);
        self
    }
}

/// Put this on a board, and its reports make no sound.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Silent;
