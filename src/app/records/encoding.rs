//! Shows the encoding that a file's text was read in, and lets the player choose another.

use bevy::prelude::*;
use lian_gomoku::record::Encoding;

use super::{
    open::{self, Place},
    source::Source,
};
use crate::ui::{Type, View, space::*, t, widgets::*};

/// The question is being asked about this file, which is open at that place.
#[derive(Resource)]
struct Choosing(Source, Place);

/// Nothing for a file in Unicode.
pub(super) fn button(world: &World, source: Option<&Source>, place: Place) -> Option<View> {
    let source = source?.clone();
    let label = t!(world, "text-encoding", encoding = source.encoding?.to_string());
    let button = button_with([text(Type::Small, label).unbroken().clipped()]).keys(&["X"]);
    let button = button.on(move |world| world.insert_resource(Choosing(source.clone(), place)));
    Some(snug(button).with(|node| node.min_height = px(26)))
}

pub(super) fn dialog_view(world: &World) -> Option<View> {
    let Choosing(source, place) = world.get_resource()?;
    let option = |&encoding: &Encoding| {
        let languages = t!(world, &format!("encoding-{encoding}").to_lowercase());
        let face = column(0.0)
            .child(text(Type::Body, languages).unbroken())
            .child(text(Type::Small, encoding.to_string()).unbroken());
        let is_current = source.encoding == Some(encoding);
        let (source, place) = (Source { encoding: Some(encoding), ..source.clone() }, *place);
        button_with([face.clipped().grow()]).chosen(is_current).on(move |world| {
            world.remove_resource::<Choosing>();
            open::open_source(world, source.clone(), place);
        })
    };
    let cancel = command(world, "cancel", &["Esc"]).on(|world| _ = world.remove_resource::<Choosing>());
    let mut cells = Encoding::COMMON.iter().map(option).chain([cancel]).peekable();
    let rows = std::iter::from_fn(|| cells.peek().is_some().then(|| equal_row(S, cells.by_ref().take(3))));
    let body = [text(Type::Body, t!(world, "choose-encoding-text")).centred(), column(S).children(rows)];
    Some(dialog("encoding", 680.0, t!(world, "choose-encoding"), body))
}
