//! Sound effects for the reports of every board, played through `bevy_kira_audio`.
//!
//! Add [`SoundPlugin`] after Bevy's own plugins; nothing else is needed. Use [`CustomSounds`] to
//! play your own recordings instead. To use another audio library, set [`SoundVolume`] to 0 and
//! read [`PlaySound`] messages.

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
/// This plugin adds `bevy_kira_audio`'s plugin, so an app that also adds that plugin must do so
/// first. Without an asset server or an audio device, this plugin only sends [`PlaySound`].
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

/// The order of the sound systems in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundSystems {
    /// Turns reports into [`PlaySound`] messages, before [`BoardSystems::Referee`] ends.
    Listen,
    /// Plays only the frame's last [`PlaySound`], because sounds that start together would be too
    /// loud.
    Play,
}

/// A sound effect, named for the event that it signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Hash, PartialEq)]
#[non_exhaustive]
pub enum Sound {
    /// A button is pressed. Boards never play this sound.
    Click,
    /// A tile is selected, or a fifth move offered.
    Select,
    /// Two tiles match. A combo raises the pitch.
    Match,
    /// A move or another request is refused.
    Miss,
    /// A hint is given.
    Hint,
    /// Tiles are shuffled or dealt.
    Shuffle,
    /// One of a clock's last seconds passes.
    Tick,
    /// A stone is placed. The pitch depends on the point.
    Stone,
    /// A board is cleared, or a game won.
    Win,
    /// A life or a level is lost, or the board's `LocalSeat` loses the game.
    Lose,
    /// Ice melts.
    Melt,
    /// A crate breaks, or a hammer is used.
    Smash,
    /// Locks open.
    Unlock,
    /// A firecracker goes off.
    Blast,
    /// An item stops the clock, or an edit changes the board without moving or adding tiles.
    Item,
    /// A combo reaches a milestone.
    Praise,
    /// A gift is unwrapped.
    Gift,
    /// A star is awarded. Boards never play this sound.
    Star,
    /// A game is drawn.
    Draw,
    /// An achievement is earned, or a chapter ends. Boards never play this sound.
    Fanfare,
    /// An attack is sent in a battle. Boards never play this sound, or the six after it.
    BattleAttack,
    /// An attack is on its way to the player.
    BattleWarning,
    /// An attack is cancelled.
    BattleCancel,
    /// The attack Frost lands.
    BattleFrost,
    /// The attack Tiles lands.
    BattleTiles,
    /// The attack Mist lands.
    BattleMist,
    /// The attack Mirror lands.
    BattleMirror,
}

/// A request to play an effect. The plugin sends this message for the boards' reports, and your app
/// can send it too.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaySound {
    /// The effect to play.
    pub sound: Sound,
    /// How many semitones to raise the pitch by.
    pub semitones: u8,
}

impl PlaySound {
    /// Plays `sound` at its original pitch.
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

/// Your own recordings, to play in place of Lian's.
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
    /// Plays `recording` for `sound`, once the recording has loaded.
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

/// Put this on a board to stop the board's reports from making sounds.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Silent;
