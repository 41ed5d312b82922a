//! Says which frames build the interface anew. That is half of a frame's work, and most frames only animate a board.

use std::time::Duration;

use bevy::{prelude::*, window::WindowEvent};

use super::screen::Screen;
use crate::{
    board::CellPressed,
    gomoku::GomokuReport,
    tiles::TileReport,
    ui::{Intake, Interface, UiStep},
    wake::Wake,
};

/// The frames that it takes for news to pass through states, layout and a board's size.
const SETTLING_FRAMES: u8 = 3;
/// Without news the interface is still never older than this, so a clock in it needs no care.
const MOST_AGE: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>()
        .add_systems(PreUpdate, notice_input.after(Intake))
        .add_systems(Interface, decide.before(UiStep::Show))
        .configure_sets(Interface, UiStep::Show.run_if(|pace: Res<Pace>| pace.is_due));
}

#[derive(Resource, Default)]
pub(super) struct Pace {
    /// The frames that are still to follow the latest input.
    settling: u8,
    built_at: Duration,
    is_owed: bool,
    is_due: bool,
}

/// Whatever was taken in from another thread or from the queue of keys has asked for a frame by now.
pub(super) fn notice_input(
    (mut events, mouse): (MessageReader<WindowEvent>, Res<ButtonInput<MouseButton>>),
    (wake, screen): (Res<Wake>, Res<State<Screen>>),
    mut pace: ResMut<Pace>,
) {
    let is_news = |event: &&WindowEvent| match event {
        WindowEvent::CursorMoved(_) => mouse.pressed(MouseButton::Left),
        WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_) => false,
        _ => true,
    };
    if events.read().filter(is_news).count() > 0 || wake.delay().is_some() || screen.is_changed() {
        pace.settling = SETTLING_FRAMES;
    }
}

/// A frame that takes a click on a board is the busiest, so it shows the move and leaves the panel to the next one.
fn decide(
    mut presses: MessageReader<CellPressed>,
    (mut tiles, mut gomoku): (MessageReader<TileReport>, MessageReader<GomokuReport>),
    (mut pace, mut wake, time): (ResMut<Pace>, ResMut<Wake>, Res<Time<Real>>),
) {
    let (age, has_reports) = (time.elapsed() - pace.built_at, tiles.read().count() + gomoku.read().count() > 0);
    let is_busy = presses.read().count() > 0 && !pace.is_owed;
    pace.is_due = !is_busy && (pace.is_owed || pace.settling > 0 || has_reports || age >= MOST_AGE);
    pace.is_owed = is_busy;

    if pace.is_due {
        pace.built_at = time.elapsed();
    } else {
        wake.after(MOST_AGE.saturating_sub(age));
    }
    if pace.settling > 0 || is_busy {
        pace.settling = pace.settling.saturating_sub(1);
        wake.now();
    }
}
