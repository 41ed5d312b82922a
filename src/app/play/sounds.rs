//! The volumes, and the sound of a button. The boards' sounds come from the sound plugin.

use bevy::prelude::*;
use lian_boards::music::{BrokenSound, MusicVolume};
use lian_content::Problem;
use lian_ui::Activated;

use crate::{
    app::shell::{mods::ModProblem, settings::Settings},
    audio::{PlaySound, Sound, SoundSystems, SoundVolume},
};

pub(super) fn plugin(app: &mut App) {
    let listeners = (
        set_volumes.run_if(resource_changed::<Settings>),
        report_broken,
        play_button_clicks,
    );
    app.init_resource::<SoundVolume>()
        .init_resource::<MusicVolume>()
        .add_message::<PlaySound>()
        .add_message::<BrokenSound>()
        .add_systems(Update, listeners.before(SoundSystems::Listen));
}

fn set_volumes(
    settings: Res<Settings>,
    mut effects: ResMut<SoundVolume>,
    mut music: ResMut<MusicVolume>,
) {
    (effects.0, music.0) = (settings.effects.volume(), settings.music.volume());
}

fn report_broken(mut broken: MessageReader<BrokenSound>, mut problems: MessageWriter<ModProblem>) {
    problems.write_batch(
        broken
            .read()
            .map(|broken| ModProblem(Problem::clone(broken))),
    );
}

fn play_button_clicks(mut presses: MessageReader<Activated>, mut sounds: MessageWriter<PlaySound>) {
    sounds.write_batch(presses.read().map(|_| PlaySound::new(Sound::Click)));
}
