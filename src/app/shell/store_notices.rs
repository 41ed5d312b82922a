//! Tells the player about problems with loading and saving files.

use bevy::prelude::*;
use lian_content::Hue;
use lian_runtime::Wake;
use lian_ui::{
    prelude::*,
    schedule::{HandOver, Upkeep},
};

use super::{
    dialog::Dialogs,
    registry::{Layer, Registries},
    toast::Toasts,
};
use crate::app::platform::store::{SLOW, Saving, Store, StoreFault, StoreReport, Writer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, report_other_copy)
        .init_resource::<Unsaved>()
        .add_overlay(Layer::Banner, badge)
        .add_systems(PreUpdate, (show_reports, watch_writer).in_set(HandOver))
        .add_systems(Upkeep, wake_for_slow_writes.after(Saving));
}

/// Why the player's latest changes are not on the disk, if the reason is worth showing.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Unsaved {
    #[default]
    Nothing,
    Slow,
    Failing,
}

fn watch_writer(writer: Res<Writer>, mut unsaved: ResMut<Unsaved>, mut dialogs: ResMut<Dialogs>) {
    let state = match writer.failure() {
        Some(problem) if *unsaved != Unsaved::Failing => {
            warn!("{problem}");
            dialogs.notify("notice-unwritable", problem);
            Unsaved::Failing
        }
        Some(_) => Unsaved::Failing,
        None if writer.lag().is_some_and(|lag| lag >= SLOW) => Unsaved::Slow,
        None => Unsaved::Nothing,
    };
    unsaved.set_if_neq(state);
}

fn wake_for_slow_writes(writer: Res<Writer>, unsaved: Res<Unsaved>, mut wake: ResMut<Wake>) {
    if let Some(lag) = writer.lag().filter(|_| *unsaved == Unsaved::Nothing) {
        wake.after(SLOW.saturating_sub(lag));
    }
}

/// A badge that stays in the window's corner until everything is saved.
fn badge(unsaved: Res<Unsaved>, locale: Res<Locale>) -> Option<View> {
    let (message, hue) = match *unsaved {
        Unsaved::Nothing => return None,
        Unsaved::Slow => ("still-saving", Hue::InkSoft),
        Unsaved::Failing => ("not-saved", Hue::Vermilion),
    };
    let words = text(Type::Heading, t!(locale, message)).unbroken().ink(hue);
    Some(card(0.0).padding(S).child(words).at(Vec2::splat(S)))
}

fn report_other_copy(store: Res<Store>, mut toasts: Toasts) {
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
        };
        dialogs.notify(message, problem);
    }
}
