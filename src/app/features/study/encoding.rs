//! Shows the encoding that a file's text was read in, and lets the player choose another.

use bevy::prelude::*;
use lian_gomoku::record::Encoding;

use super::{open, record::Place};
use crate::app::{play::records::Source, shell::prelude::*};

const COLUMNS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Feature, view);
}

/// The question is being asked about this file, which is open at that place.
#[derive(Resource, Clone)]
struct Choosing(Source, Place);

/// Nothing for a file in Unicode.
pub(super) fn button(locale: &Locale, source: Option<&Source>, place: Place) -> Option<View> {
    let source = source?;
    let label = t!(
        locale,
        "text-encoding",
        encoding = source.encoding?.to_string()
    );
    let button = button_with([text(Type::Small, label).unbroken().clipped()]).keys(&["X"]);
    Some(
        snug(button.on(insert(Choosing(source.clone(), place))))
            .with(|node| node.min_height = px(26)),
    )
}

fn view(choosing: If<Res<Choosing>>, locale: Res<Locale>) -> View {
    let Choosing(source, place) = &**choosing;
    let option = |&encoding: &Encoding| {
        let languages = t!(locale, &format!("encoding-{encoding}").to_lowercase());
        let face = column(0.0)
            .child(text(Type::Body, languages).unbroken())
            .child(text(Type::Small, encoding.to_string()).unbroken());
        let reopen = Callback::new(open::open_source).with((
            Source {
                encoding: Some(encoding),
                ..source.clone()
            },
            *place,
        ));
        button_with([face.clipped().grow()])
            .chosen(source.encoding == Some(encoding))
            .on(remove::<Choosing>().then(reopen))
    };
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<Choosing>());
    let cells: Vec<_> = Encoding::COMMON
        .iter()
        .map(option)
        .chain([cancel])
        .collect();
    let rows = cells
        .chunks(COLUMNS)
        .map(|cells| equal_row(S, cells.to_vec()));
    let body = [
        text(Type::Body, t!(locale, "choose-encoding-text")).centred(),
        column(S).children(rows),
    ];
    dialog("encoding", 680.0, t!(locale, "choose-encoding"), body)
}
