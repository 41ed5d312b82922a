//! Shows the encoding that a file's text was read in, and lets the player choose an encoding for
//! reading or writing.

use bevy::prelude::*;
use lian_gomoku::record::Encoding;

use super::open;
use crate::app::{features::study::state::Place, play::records::Source, shell::prelude::*};

const COLUMNS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Feature, view);
}

/// Exists while the dialog for choosing an encoding is open.
#[derive(Resource, Clone)]
pub(crate) struct EncodingDialog {
    /// The key of the message that explains why the player is asked.
    pub(crate) reason: &'static str,
    pub(crate) present: Option<Encoding>,
    pub(crate) then: Callback<Encoding>,
}

/// The button that reopens the file in another encoding. `None` for a file in Unicode.
pub(crate) fn button(locale: &Locale, source: Option<&Source>, place: Place) -> Option<View> {
    let source = source?;
    let label = t!(
        locale,
        "text-encoding",
        encoding = source.encoding?.to_string()
    );
    let (file, present) = (source.clone(), source.encoding);
    let reopen = move |encoding| {
        (
            Source {
                encoding: Some(encoding),
                ..file.clone()
            },
            place,
        )
    };
    let then = Callback::new(open::open_source).map(reopen);
    let question = EncodingDialog {
        reason: "choose-encoding-text",
        present,
        then,
    };
    let button = button_with([text(Type::Small, label).unbroken().clipped()]).keys(&["X"]);
    Some(snug(button.on(insert(question))).with(|node| node.min_height = px(26)))
}

fn view(encoding_dialog: If<Res<EncodingDialog>>, locale: Res<Locale>) -> View {
    let EncodingDialog {
        reason,
        present,
        then,
    } = &**encoding_dialog;
    let option = |&encoding: &Encoding| {
        let languages = t!(locale, &format!("encoding-{encoding}").to_lowercase());
        let face = column(0.0)
            .child(text(Type::Body, languages).unbroken())
            .child(text(Type::Small, encoding.to_string()).unbroken());
        button_with([face.clipped().grow()])
            .chosen(*present == Some(encoding))
            .on(remove::<EncodingDialog>().then(then.with(encoding)))
    };
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<EncodingDialog>());
    let cells: Vec<_> = Encoding::COMMON
        .iter()
        .map(option)
        .chain([cancel])
        .collect();
    let rows = cells
        .chunks(COLUMNS)
        .map(|cells| equal_row(S, cells.to_vec()));
    let body = [
        text(Type::Body, t!(locale, reason)).centred(),
        column(S).children(rows),
    ];
    dialog("encoding", 680.0, t!(locale, "choose-encoding"), body)
}
