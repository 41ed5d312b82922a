//! Logs what each frame did and how long it took, for `scripts/benchmark`.
//!
//! Enable it with `RUST_LOG=lian::app::frames=trace`.

use std::time::{Duration, Instant};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    input_focus::InputFocusSystems,
    log::{Level, tracing::enabled},
    picking::PickingSystems,
    prelude::*,
};
use lian_ui::schedule::{HandOver, Intake, Interface, Upkeep};

use crate::board::CellPressed;

pub(super) fn plugin(app: &mut App) {
    if !enabled!(target: "lian::app::frames", Level::TRACE) {
        return;
    }
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    // The few systems that Bevy has in `Update` are counted too.
    order.insert_before(Update, Mark::Start(0));
    order.insert_after(Interface, Mark::Pause(0));
    order.insert_before(Upkeep, Mark::Start(1));
    order.insert_after(Upkeep, Mark::Pause(1));
    let start_intake = start
        .before(Intake)
        .after(PickingSystems::Last)
        .after(InputFocusSystems::Dispatch);
    app.init_resource::<Stopwatch>()
        .add_systems(PreUpdate, (start_intake, pause.after(HandOver)))
        .add_systems(Mark::Start(0), start)
        .add_systems(Mark::Pause(0), pause)
        .add_systems(Mark::Start(1), start)
        .add_systems(Mark::Pause(1), (pause, report).chain());
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Mark {
    Start(u8),
    Pause(u8),
}

#[derive(Resource, Default)]
struct Stopwatch {
    since: Option<Instant>,
    total: Duration,
}

fn start(mut watch: ResMut<Stopwatch>) {
    watch.since = Some(Instant::now());
}

fn pause(mut watch: ResMut<Stopwatch>) {
    let lap = watch
        .since
        .take()
        .map(|since| since.elapsed())
        .unwrap_or_default();
    watch.total += lap;
}

fn report(
    mut watch: ResMut<Stopwatch>,
    mut presses: MessageReader<CellPressed>,
    drawn: Query<(), (With<ChildOf>, Added<Sprite>)>,
) {
    let micros = std::mem::take(&mut watch.total).as_micros();
    trace!(target: "lian::app::frames", "frame: {micros} µs, {} pressed, {} drawn", presses.read().count(), drawn.iter().count());
}
