//! Times the end of a game: first the board's animation, then the results card, then the card's
//! details one step at a time.
//!
//! A fast player is still clicking when a game ends, so nothing on the screen can be pressed until
//! input has paused. A click or a key after such a pause skips to the end.

use std::time::Duration;

use bevy::{
    input::{keyboard::KeyboardInput, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
};
use lian_runtime::Wake;
use lian_ui::SkipMotions;

use crate::{
    app::shell::prelude::*,
    audio::{PlaySound, SoundSystems},
};

/// How long input has to stop before the next press counts.
const INPUT_PAUSE: Duration = Duration::from_millis(450);
/// The time that a player takes to see that the game is over. Input cannot skip anything before
/// then.
const EARLIEST_SKIP: Duration = Duration::from_millis(1000);
/// Once the card has been shown for this long, input counts even without a pause.
const LONGEST_INPUT_BLOCK: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    let has_begun = resource_exists::<Finale>;
    app.add_systems(
        Update,
        advance.run_if(has_begun).before(SoundSystems::Listen),
    );
}

/// The timing of the sequence after a game. Without this resource, the results card is complete and
/// takes input at once.
#[derive(Resource)]
pub(crate) struct Finale {
    /// The steps of the sequence, each with its due time and its sound. The first step shows the
    /// card.
    beats: Vec<(Duration, Option<PlaySound>)>,
    /// How many steps have been reached.
    passed: usize,
    /// Whether the card takes input.
    is_ready: bool,
    /// When the sequence began, and the time of the last input or of the card's appearance.
    times: Option<(Duration, Duration)>,
    card_shown_at: Option<Duration>,
}

impl Finale {
    /// Takes each step's delay in seconds from now, and its sound.
    pub(crate) fn new(beats: impl IntoIterator<Item = (f32, Option<PlaySound>)>) -> Self {
        let beats = beats
            .into_iter()
            .map(|(seconds, sound)| (Duration::from_secs_f32(seconds), sound));
        Self {
            beats: beats.collect(),
            passed: 0,
            is_ready: false,
            times: None,
            card_shown_at: None,
        }
    }

    /// Whether the step with index `beat` has been reached. Always true if there is no finale.
    pub(crate) fn has_reached(finale: Option<&Self>, beat: usize) -> bool {
        finale.is_none_or(|finale| finale.passed > beat)
    }

    /// Shows `dialog` once the first step is due, and blocks input until the card is ready.
    pub(crate) fn hold(finale: Option<&Self>, dialog: View) -> View {
        let shield = finale.is_some_and(|finale| !finale.is_ready);
        overlay()
            .child(Self::has_reached(finale, 0).then_some(dialog))
            .child(shield.then(|| overlay().skin(Skin::Shield)))
    }
}

fn advance(
    mut finale: ResMut<Finale>,
    mut keys: MessageReader<KeyboardInput>,
    (mut clicks, mut touches): (MessageReader<MouseButtonInput>, MessageReader<TouchInput>),
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut sounds: MessageWriter<PlaySound>,
    mut commands: Commands,
) {
    let presses = keys.read().filter(|key| key.state.is_pressed()).count()
        + clicks
            .read()
            .filter(|click| click.state.is_pressed())
            .count()
        + touches
            .read()
            .filter(|touch| touch.phase == TouchPhase::Started)
            .count();
    let now = time.elapsed();
    let (started, mut last_activity) = finale.times.unwrap_or((now, now));
    let is_skipped =
        presses > 0 && now - last_activity >= INPUT_PAUSE && now - started >= EARLIEST_SKIP;
    let is_due = |&&(due, _): &&(Duration, _)| is_skipped || now - started >= due;
    let due = finale
        .beats
        .iter()
        .filter(is_due)
        .count()
        .max(finale.passed);
    if is_skipped {
        commands.write_message(SkipMotions);
    }
    if presses > 0 || finale.passed == 0 && due > 0 {
        last_activity = now;
    }
    finale.bypass_change_detection().times = Some((started, last_activity));
    if due > finale.passed {
        finale.passed = due;
        finale.card_shown_at.get_or_insert(now);
        sounds.write_batch(finale.beats[due - 1].1);
    }
    let accepts_input =
        |came| now - last_activity >= INPUT_PAUSE || now - came >= LONGEST_INPUT_BLOCK;
    if !finale.is_ready && finale.card_shown_at.is_some_and(accepts_input) {
        debug!("the card is ready");
        finale.is_ready = true;
    }
    match finale.beats.get(due) {
        _ if !finale.is_ready && due > 0 => wake.after(
            (last_activity + INPUT_PAUSE)
                .saturating_sub(now)
                .min(INPUT_PAUSE / 4),
        ),
        Some(&(next, _)) => wake.after((started + next).saturating_sub(now)),
        None => commands.remove_resource::<Finale>(),
    }
}
