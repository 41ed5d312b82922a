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
    prelude::*,
    time::TimeReceiver,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::store;
use crate::{
    ui::Upkeep,
    wake::{Wake, Waker},
};

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = Waker(Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp)));
    let (sender, delays) = mpsc::channel();
    thread::spawn({
        let waker = waker.clone();
        move || keep_alarm(&delays, &waker)
    });

    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(waker)
        .insert_resource(Alarm(sender))
        .add_systems(Upkeep, set_alarm.after(store::Reporting));
    // With it, a frame takes its time from the end of the one before, which may have been minutes ago.
    app.world_mut().remove_resource::<TimeReceiver>();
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
    let spent = time.last_update().map(|start| start.elapsed()).unwrap_or_default();
    match wake.delay().map(|delay| delay.saturating_sub(spent)) {
        Some(Duration::ZERO) => waker.wake(),
        None if !*is_set => {}
        delay => *is_set = alarm.0.send(delay).is_ok() && delay.is_some(),
    }
}
