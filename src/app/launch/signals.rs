//! Quits normally, which saves everything, when the operating system asks the program to end.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_runtime::Waker;

/// The exit code that shells give a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// Further signals within this time do not force an exit, because logging out or closing a terminal
/// sends several signals together.
const GRACE_PERIOD: Duration = Duration::from_secs(3);

/// Handles Ctrl+C, SIGTERM and SIGHUP. Another signal after [`GRACE_PERIOD`] ends the program
/// immediately, in case the window hangs.
pub(super) fn plugin(app: &mut App) {
    let asked_at = Arc::new(OnceLock::new());
    let (first, waker) = (asked_at.clone(), app.world().resource::<Waker>().clone());
    let handled = ctrlc::set_handler(move || {
        if first.get_or_init(Instant::now).elapsed() > GRACE_PERIOD {
            std::process::exit(INTERRUPTED);
        }
        waker.wake();
    });
    if let Err(error) = handled {
        warn!("signals will end the game without a last save: {error}");
    }
    let quit = |mut exits: MessageWriter<AppExit>| _ = exits.write(AppExit::Success);
    app.add_systems(Update, quit.run_if(move || asked_at.get().is_some()));
}
