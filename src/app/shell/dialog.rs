//! Questions and notices that wait for the player.

use std::collections::VecDeque;

use bevy::prelude::*;
use lian_text::Phrase;
use lian_ui::prelude::*;

use super::registry::{Layer, Registries};

const DETAIL_HEIGHT: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_overlay(Layer::Dialog, view);
}

/// The queue of dialogs. The first is shown, and its text is translated only at that point.
#[derive(Resource, Default)]
pub(crate) struct Dialogs(VecDeque<Dialog>);

enum Dialog {
    Question {
        message: &'static str,
        detail: Phrase,
        yes: Callback,
        other: Option<Callback>,
    },
    Notice {
        message: &'static str,
        detail: Phrase,
    },
}

impl Dialogs {
    pub(crate) fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Shows the message with the key `message` above a `detail`, such as a path and an error.
    pub(crate) fn notify(&mut self, message: &'static str, detail: impl Into<Phrase>) {
        self.0.push_back(Dialog::Notice {
            message,
            detail: detail.into(),
        });
    }

    /// Asks the question with the key `message`, and calls `yes` if the player agrees. The
    /// confirming button's label has the key `<message>-yes`.
    pub(crate) fn confirm<Marker>(
        &mut self,
        message: &'static str,
        detail: impl Into<Phrase>,
        yes: impl IntoCallback<Marker>,
    ) {
        self.offer(message, detail.into(), yes.into_callback(), None);
    }

    /// Like [`Self::confirm`], with an optional third button whose label has the key
    /// `<message>-other`.
    pub(crate) fn offer(
        &mut self,
        message: &'static str,
        detail: Phrase,
        yes: Callback,
        other: Option<Callback>,
    ) {
        self.0.push_back(Dialog::Question {
            message,
            detail,
            yes,
            other,
        });
    }
}

/// A callback that calls [`Dialogs::confirm`].
pub(crate) fn confirm<Marker>(
    message: &'static str,
    detail: impl Into<Phrase>,
    yes: impl IntoCallback<Marker>,
) -> Callback {
    let (detail, yes) = (detail.into(), yes.into_callback());
    edit(move |dialogs: &mut Dialogs| dialogs.confirm(message, detail.clone(), yes.clone()))
}

/// Like [`confirm`], with the message `<message>-text` as the detail.
pub(crate) fn ask<Marker>(
    locale: &Locale,
    message: &'static str,
    yes: impl IntoCallback<Marker>,
) -> Callback {
    confirm(message, t!(locale, &format!("{message}-text")), yes)
}

fn view(dialogs: Res<Dialogs>, locale: Res<Locale>) -> Option<View> {
    let close = edit(|dialogs: &mut Dialogs| _ = dialogs.0.pop_front());
    Some(match dialogs.0.front()? {
        Dialog::Question {
            message,
            detail,
            yes,
            other,
        } => {
            let no = command(&locale, "cancel", &["Esc"]).on(close.clone());
            let other = other.clone().map(|other| {
                button(t!(locale, &format!("{message}-other"))).on(close.clone().then(other))
            });
            let width = if other.is_some() { 560.0 } else { 440.0 };
            let yes = command(&locale, &format!("{message}-yes"), &["Enter"])
                .primary()
                .on(close.then(yes.clone()));
            dialog(
                message,
                width,
                t!(locale, message),
                [
                    column(0.0)
                        .child(text(Type::Body, abridged(&locale.say(detail))).centred())
                        .scrolling()
                        .at_most(DETAIL_HEIGHT),
                    equal_row(M, [no].into_iter().chain(other).chain([yes])),
                ],
            )
        }
        Dialog::Notice { message, detail } => {
            let detail = abridged(&locale.say(detail));
            let detail = (!detail.is_empty()).then(|| {
                well(0.0)
                    .child(text(Type::Small, detail))
                    .scrolling()
                    .at_most(DETAIL_HEIGHT)
            });
            let ok = command(&locale, "ok", &["Enter", "Esc"])
                .primary()
                .on(close);
            let body = [
                Some(text(Type::Body, t!(locale, message)).centred()),
                detail,
                Some(ok),
            ];
            dialog(
                message,
                540.0,
                t!(locale, &format!("{message}-title")),
                body.into_iter().flatten(),
            )
        }
    })
}

/// Shortens very long text. A file can hold a megabyte of text, which would take seconds to lay
/// out.
pub(crate) fn abridged(detail: &str) -> String {
    const MOST_CHARACTERS: usize = 10_000;
    match detail.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &detail[..end]),
        None => detail.to_owned(),
    }
}
