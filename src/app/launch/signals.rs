//! Quits in the ordinary way, which saves everything, when the system asks the program to end.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;

use crate::waker::Waker;

/// The exit code that shells give a program that was interrupted.
const INTERRUPTED: i32 = 130;

/// Answers Ctrl+C, SIGTERM and SIGHUP. A second signal ends the program at once, in case the window hangs.
pub(super) fn plugin(app: &mut App) {
    let is_asked = Arc::new(AtomicBool::new(false));
    let (flag, waker) = (is_asked.clone(), app.world().resource::<Waker>().clone());
    let handled = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        waker.wake();
    });
    if let Err(error) = handled {
        warn!("signals will end the game without a last save: {error}");
    }
    let quit = |mut exits: MessageWriter<AppExit>| _ = exits.write(AppExit::Success);
    app.add_systems(
        Update,
        quit.run_if(move || is_asked.load(Ordering::Relaxed)),
    );
}
