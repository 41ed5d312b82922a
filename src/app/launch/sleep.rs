//! Lets the window sleep whenever nothing moves.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    time::TimeReceiver,
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use crate::{schedule::Upkeep, wake::Wake, waker::Waker};

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = Waker(Arc::new(move || {
        _ = proxy.send_event(WinitUserEvent::WakeUp)
    }));
    thread::spawn({
        let waker = waker.clone();
        move || wake_for_gamepads(&waker)
    });
    let (sender, delays) = mpsc::channel();
    thread::spawn({
        let waker = waker.clone();
        move || keep_alarm(&delays, &waker)
    });

    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    .insert_resource(waker)
    .insert_resource(Alarm(sender))
    .add_systems(Update, follow_window_events)
    .add_systems(Sleep, set_alarm);
    // With it, a frame takes its time from the end of the one before, which may have been minutes ago.
    app.world_mut().remove_resource::<TimeReceiver>();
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
    (alarm, time): (Res<Alarm>, Res<Time<Real>>),
    mut is_set: Local<bool>,
) {
    let spent = time
        .last_update()
        .map(|start| start.elapsed())
        .unwrap_or_default();
    match wake.delay().map(|delay| delay.saturating_sub(spent)) {
        Some(Duration::ZERO) => waker.wake(),
        None if !*is_set => {}
        delay => *is_set = alarm.0.send(delay).is_ok() && delay.is_some(),
    }
}
