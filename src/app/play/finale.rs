//! The moments after a game: the board has its say, then a card comes, and then what the card adds beat by beat.
//!
//! A fast player is still clicking when a game ends. So input counts only after a pause, and until then nothing on the
//! screen can be pressed. A click or a key after such a pause skips to the end.

use std::time::Duration;

use bevy::{
    input::{keyboard::KeyboardInput, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
};
use lian_content::{Icon, Part, Theme};
use lian_runtime::Wake;
use lian_ui::SkipMotions;

use crate::{
    app::shell::prelude::*,
    audio::{PlaySound, SoundSystems},
};

const PAUSE: Duration = Duration::from_millis(450);
/// The time that a player takes to see that the game is over. Nothing skips before it.
const NOTICING: Duration = Duration::from_millis(1000);
/// Input that still comes when the card has been up for this long is meant for it.
const LONGEST_SHIELD: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    let has_begun = resource_exists::<Finale>;
    app.add_systems(
        Update,
        advance.run_if(has_begun).before(SoundSystems::Listen),
    );
}

/// Without this, a card is whole and ready at once.
#[derive(Resource)]
pub(crate) struct Finale {
    /// When each is due, and its sound. The first brings the card.
    beats: Vec<(Duration, Option<PlaySound>)>,
    passed: usize,
    is_ready: bool,
    /// When it began, and when there was last input or the card came.
    times: Option<(Duration, Duration)>,
    card_came: Option<Duration>,
}

impl Finale {
    /// Each beat has its seconds from now.
    pub(crate) fn new(beats: impl IntoIterator<Item = (f32, Option<PlaySound>)>) -> Self {
        let beats = beats
            .into_iter()
            .map(|(seconds, sound)| (Duration::from_secs_f32(seconds), sound));
        Self {
            beats: beats.collect(),
            passed: 0,
            is_ready: false,
            times: None,
            card_came: None,
        }
    }

    pub(crate) fn has_reached(finale: Option<&Self>, beat: usize) -> bool {
        finale.is_none_or(|finale| finale.passed > beat)
    }

    /// A dialog once it is due, under a shield until it is ready.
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
    let (started, mut busy) = finale.times.unwrap_or((now, now));
    let is_skipped = presses > 0 && now - busy >= PAUSE && now - started >= NOTICING;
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
        busy = now;
    }
    finale.bypass_change_detection().times = Some((started, busy));
    if due > finale.passed {
        finale.passed = due;
        finale.card_came.get_or_insert(now);
        sounds.write_batch(finale.beats[due - 1].1);
    }
    let is_heeded = |came| now - busy >= PAUSE || now - came >= LONGEST_SHIELD;
    if !finale.is_ready && finale.card_came.is_some_and(is_heeded) {
        debug!("the card is ready");
        finale.is_ready = true;
    }
    match finale.beats.get(due) {
        _ if !finale.is_ready && due > 0 => {
            wake.after((busy + PAUSE).saturating_sub(now).min(PAUSE / 4))
        }
        Some(&(next, _)) => wake.after((started + next).saturating_sub(now)),
        None => commands.remove_resource::<Finale>(),
    }
}

/// Sparks that fly from the middle of their parent, as it appears.
pub(crate) fn confetti(theme: &Theme) -> View {
    const SIDE: f32 = 34.0;
    let spark = theme.picture(Part::Icon(Icon::Spark), Vec2::splat(SIDE));
    let piece = |index: u8| {
        let way = Vec2::from_angle(f32::from(index) * 2.4) * (170.0 + 7.0 * f32::from(index));
        picture(spark.clone().into(), SIDE)
            .at(Vec2::splat(-SIDE / 2.0))
            .moving(Motion::Confetti(way - Vec2::Y * 60.0))
    };
    overlay()
        .centred()
        .child(View::default().children((0..36).map(piece)))
}
