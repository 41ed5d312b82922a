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

/// The window wakes at least this often, even if nothing asks for a frame.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);
/// If a frame is later than this, the computer is assumed to have been asleep.
const MOST_LATENESS: Duration = Duration::from_secs(5);

/// Sets up sleeping and waking. Fails if the operating system refuses to start a thread.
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
        move || run_alarm(&delays, &waker)
    })?;

    let asleep = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    .insert_resource(waker)
    .insert_resource(Alarm(sender))
    .add_systems(Update, follow_window_events)
    .insert_resource(FrameTiming {
        frame_start: Instant::now(),
        asked: None,
    })
    .add_systems(First, measure_time.before(TimeSystems))
    .add_systems(Sleep, (wake_at_midnight, set_alarm).chain());
    // With `TimeReceiver`, a frame takes its time from the end of the previous frame, which may
    // have been minutes ago.
    app.world_mut().remove_resource::<TimeReceiver>();
    Ok(())
}

#[derive(Resource)]
struct FrameTiming {
    frame_start: Instant,
    /// How soon after `frame_start` the next frame was requested.
    asked: Option<Duration>,
}

/// Leaves out the time when the computer was asleep, which Windows would count, so that a game's
/// clock does not run out meanwhile.
fn measure_time(mut timing: ResMut<FrameTiming>, mut strategy: ResMut<TimeUpdateStrategy>) {
    let now = Instant::now();
    let passed = now - std::mem::replace(&mut timing.frame_start, now);
    *strategy = TimeUpdateStrategy::ManualDuration(time_awake(passed, timing.asked));
}

/// A running clock requests a frame every second, so a much longer gap means that the program was
/// not running.
fn time_awake(passed: Duration, asked: Option<Duration>) -> Duration {
    asked
        .filter(|&asked| passed > asked + MOST_LATENESS)
        .unwrap_or(passed)
}

fn wake_at_midnight(today: Res<Today>, mut wake: ResMut<Wake>) {
    if let Some(left) = today.time_left().filter(|&left| left <= LONGEST_SLEEP) {
        wake.after(left);
    }
}

/// Must be called after the game is added, because it refers to the game's schedules.
pub(super) fn schedule_alarm(app: &mut App) {
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_after(Upkeep, Sleep);
}

/// Runs at the end of a frame, after every system has said how soon it needs the next frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Sleep;

/// Requests another frame after a window event, because Bevy needs two frames to apply a new size,
/// scale or focus.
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

/// Gamepad events do not pass through the window and would not wake it, so a thread listens for
/// them.
fn wake_for_gamepads(waker: &Waker) {
    /// Bevy's own listener may receive the same event this much later.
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

/// Sends the delay before the next frame to a thread that waits and then wakes the window.
/// `WinitSettings` is not used for this, because each change to it would itself cause a frame.
#[derive(Resource)]
struct Alarm(Sender<Option<Duration>>);

fn run_alarm(delays: &Receiver<Option<Duration>>, waker: &Waker) {
    let mut delay = None;
    loop {
        match delays.recv_timeout(delay.take().unwrap_or(Duration::MAX)) {
            Ok(next) => delay = next,
            Err(RecvTimeoutError::Timeout) => waker.wake(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Avoids messaging the alarm's thread where possible, because waking the thread takes longer than
/// running most systems.
fn set_alarm(
    (wake, waker): (Res<Wake>, Res<Waker>),
    (alarm, mut timing): (Res<Alarm>, ResMut<FrameTiming>),
    mut is_set: Local<bool>,
) {
    timing.asked = wake.delay();
    let spent = timing.frame_start.elapsed();
    match wake.delay().map(|delay| delay.saturating_sub(spent)) {
        Some(Duration::ZERO) => waker.wake(),
        None if !*is_set => {}
        delay => *is_set = alarm.0.send(delay).is_ok() && delay.is_some(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_while_the_computer_sleeps_is_not_taken_from_a_running_clock() {
        let seconds = Duration::from_secs;
        assert_eq!(time_awake(seconds(8 * 3600), Some(seconds(1))), seconds(1));
        assert_eq!(time_awake(seconds(3), Some(seconds(1))), seconds(3));
        assert_eq!(time_awake(seconds(600), None), seconds(600));
    }
}
