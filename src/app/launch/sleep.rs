//! Lets the window sleep whenever nothing moves.

use std::{
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    time::{TimeReceiver, TimeSystems, TimeUpdateStrategy},
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use lian_runtime::{Wake, Waker};
use lian_ui::schedule::Upkeep;

use crate::app::platform::today::Today;

/// The window wakes by itself this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);
/// A frame that comes this much later than it was due was held up by the computer's own sleep.
const OVERSLEPT: Duration = Duration::from_secs(5);

/// Fails if the system refuses a thread.
pub(super) fn start(app: &mut App) -> io::Result<()> {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = Waker::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    thread::Builder::new().spawn({
        let waker = waker.clone();
        move || wake_for_gamepads(&waker)
    })?;
    let (sender, delays) = mpsc::channel();
    thread::Builder::new().spawn({
        let waker = waker.clone();
        move || keep_alarm(&delays, &waker)
    })?;

    let asleep = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    .insert_resource(waker)
    .insert_resource(Alarm(sender))
    .add_systems(Update, follow_window_events)
    .insert_resource(Pace {
        frame_start: Instant::now(),
        asked: None,
    })
    .add_systems(First, measure_time.before(TimeSystems))
    .add_systems(Sleep, (wake_at_midnight, set_alarm).chain());
    // With it, a frame takes its time from the end of the one before, which may have been minutes ago.
    app.world_mut().remove_resource::<TimeReceiver>();
    Ok(())
}

#[derive(Resource)]
struct Pace {
    frame_start: Instant,
    /// How soon after that the next frame was asked for.
    asked: Option<Duration>,
}

/// Leaves out the time for which the computer was asleep, which Windows counts, so that no game is lost in it.
fn measure_time(mut pace: ResMut<Pace>, mut strategy: ResMut<TimeUpdateStrategy>) {
    let now = Instant::now();
    let passed = now - std::mem::replace(&mut pace.frame_start, now);
    *strategy = TimeUpdateStrategy::ManualDuration(time_awake(passed, pace.asked));
}

/// A running clock asks for a frame every second, so a far longer gap is time in which the program did not run.
fn time_awake(passed: Duration, asked: Option<Duration>) -> Duration {
    asked
        .filter(|&asked| passed > asked + OVERSLEPT)
        .unwrap_or(passed)
}

fn wake_at_midnight(today: Res<Today>, mut wake: ResMut<Wake>) {
    if let Some(left) = today.time_left().filter(|&left| left <= LONGEST_SLEEP) {
        wake.after(left);
    }
}

/// Needs the game's own schedules, and so is added after it.
pub(super) fn schedule_alarm(app: &mut App) {
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_after(Upkeep, Sleep);
}

/// The end of a frame, when everything has said how soon it needs the next.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Sleep;

/// Bevy takes a second frame to follow a new size, scale or focus.
fn follow_window_events(mut events: MessageReader<WindowEvent>, mut wake: ResMut<Wake>) {
    let is_motion = |event: &&WindowEvent| {
        matches!(
            event,
            WindowEvent::CursorMoved(_)
                | WindowEvent::MouseMotion(_)
                | WindowEvent::RequestRedraw(_)
        )
    };
    if events.read().filter(|event| !is_motion(event)).count() > 0 {
        wake.now();
    }
}

/// A gamepad's events do not pass through the window, so a thread listens for them too.
fn wake_for_gamepads(waker: &Waker) {
    /// Bevy's own listener may hear the same event this much later.
    const LAG: Duration = Duration::from_millis(20);
    let Ok(mut gamepads) = gilrs::Gilrs::new() else {
        return;
    };
    loop {
        if gamepads.next_event_blocking(None).is_some() {
            waker.wake();
            thread::sleep(LAG);
            while gamepads.next_event().is_some() {}
            waker.wake();
        }
    }
}

/// A thread does the waiting, because each change to `WinitSettings` would itself cause a frame.
#[derive(Resource)]
struct Alarm(Sender<Option<Duration>>);

fn keep_alarm(delays: &Receiver<Option<Duration>>, waker: &Waker) {
    let mut delay = None;
    loop {
        match delays.recv_timeout(delay.take().unwrap_or(Duration::MAX)) {
            Ok(next) => delay = next,
            Err(RecvTimeoutError::Timeout) => waker.wake(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// The alarm's thread is left alone where it can be, since waking it takes longer than most systems do.
fn set_alarm(
    (wake, waker): (Res<Wake>, Res<Waker>),
    (alarm, mut pace): (Res<Alarm>, ResMut<Pace>),
    mut is_set: Local<bool>,
) {
    pace.asked = wake.delay();
    let spent = pace.frame_start.elapsed();
    match wake.delay().map(|delay| delay.saturating_sub(spent)) {
        Some(Duration::ZERO) => waker.wake(),
        None if !*is_set => {}
        delay => *is_set = alarm.0.send(delay).is_ok() && delay.is_some(),
    }
}

#[test]
fn a_night_asleep_costs_a_running_clock_no_more_than_its_next_tick() {
    let seconds = Duration::from_secs;
    assert_eq!(time_awake(seconds(8 * 3600), Some(seconds(1))), seconds(1));
    assert_eq!(time_awake(seconds(3), Some(seconds(1))), seconds(3));
    assert_eq!(time_awake(seconds(600), None), seconds(600));
}
