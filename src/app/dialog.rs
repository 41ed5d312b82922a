//! Questions and notices that wait for the player.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use crate::ui::{Type, View, space::*, t, widgets::*};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>();
}

/// The dialogs that are waiting. The first is shown.
#[derive(Resource, Default)]
pub(super) struct Dialogs(VecDeque<Dialog>);

enum Dialog {
    Question {
        message: &'static str,
        detail: String,
        action: Arc<dyn Fn(&mut World) + Send + Sync>,
    },
    /// Its words are looked up when it is shown, since some are raised before the language is known.
    Notice {
        message: &'static str,
        detail: String,
    },
}

impl Dialogs {
    pub(super) fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Shows the message `message` above an untranslated `detail`, such as a path and an error.
    pub(super) fn notify(&mut self, message: &'static str, detail: impl ToString) {
        self.0.push_back(Dialog::Notice { message, detail: detail.to_string() });
    }
}

/// Asks the question `message`, whose button is `<message>-yes`, before doing `action`.
pub(super) fn confirm(
    world: &mut World,
    message: &'static str,
    detail: String,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) {
    world.resource_mut::<Dialogs>().0.push_back(Dialog::Question { message, detail, action: Arc::new(action) });
}

fn close(world: &mut World) {
    world.resource_mut::<Dialogs>().0.pop_front();
}

pub(super) fn view(world: &World) -> Option<View> {
    Some(match world.resource::<Dialogs>().0.front()? {
        Dialog::Question { message, detail, action } => {
            let action = action.clone();
            let yes = button(t!(world, &format!("{message}-yes"))).primary().keys(&["Enter"]).on(move |world| {
                close(world);
                action(world);
            });
            let no = command(world, "cancel", &["Esc"]).on(close);
            dialog(message, 440.0, t!(world, message), [text(Type::Body, detail).centred(), equal_row(M, [no, yes])])
        }
        Dialog::Notice { message, detail } => {
            let detail = (!detail.is_empty()).then(|| well(0.0).child(text(Type::Small, abridged(detail))));
            let ok = command(world, "ok", &["Enter", "Esc"]).primary().on(close);
            let body = [Some(text(Type::Body, t!(world, message)).centred()), detail, Some(ok)];
            dialog(message, 540.0, t!(world, &format!("{message}-title")), body.into_iter().flatten())
        }
    })
}

/// An error may quote a whole damaged file, which would push the button off the screen.
fn abridged(detail: &str) -> String {
    match detail.char_indices().nth(500) {
        Some((end, _)) => format!("{}…", detail[..end].replace('\n', " ")),
        None => detail.to_owned(),
    }
}
