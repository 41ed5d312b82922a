//! Tells the player what the store has to report.

use bevy::prelude::*;

use super::{dialog::Dialogs, toast::Toasts};
use crate::{
    app::platform::store::{Store, StoreFault, StoreReport},
    schedule::HandOver,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, tell_of_other_copy)
        .add_systems(PreUpdate, show_reports.in_set(HandOver));
}

fn tell_of_other_copy(store: Res<Store>, mut toasts: Toasts) {
    if store.own_folder() != store.folder() {
        toasts.show("another-copy");
    }
}

fn show_reports(mut reports: MessageReader<StoreReport>, mut dialogs: ResMut<Dialogs>) {
    for StoreReport { fault, problem } in reports.read() {
        warn!("{problem}");
        let message = match fault {
            StoreFault::Corrected => "notice-corrected",
            StoreFault::Unreadable => "notice-unreadable",
            StoreFault::Newer => "notice-newer",
            StoreFault::Damaged => "notice-damaged",
            StoreFault::Unwritable => "notice-unwritable",
        };
        dialogs.notify(message, problem);
    }
}
