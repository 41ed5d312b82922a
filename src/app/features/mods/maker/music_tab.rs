//! The tab with the mod's songs.

use bevy::prelude::*;
use lian_content::file_name;

use super::{
    adding::{Purpose, choose_files},
    panel::Panel,
    state::{Maker, edit_design},
};
use crate::app::shell::prelude::*;

pub(super) fn view(panel: &Panel) -> View {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let line = |path: &String| {
        let (name, path) = (
            file_name(&std::path::Path::new(path).with_extension("")),
            path.clone(),
        );
        let remove =
            button(t!(locale, "remove")).on(edit_design(move |design| design.remove_song(&path)));
        strip()
            .padding(S)
            .child(
                text(Type::Body, format!("♪ {name}"))
                    .unbroken()
                    .clipped()
                    .grow(),
            )
            .child(remove)
    };
    column(S)
        .child(command(locale, "maker-add-songs", &["A"]).on(choose_files(Purpose::Songs)))
        .child(list_or(locale, "maker-no-songs", design.songs().iter().map(line)).filling(80.0))
        .child(built_in_music(panel))
}

/// Without songs, the levels may have the music of one of the themes.
fn built_in_music(panel: &Panel) -> Option<View> {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let campaign = design.campaign().filter(|_| design.songs().is_empty())?;
    let themes = panel
        .library
        .themes
        .built_in()
        .filter(|(_, theme)| theme.music.is_some());
    let named = themes.map(|(_, theme)| (local(locale, &theme.name), theme.music.clone()));
    let options = [(t!(locale, "maker-as-theme"), None)]
        .into_iter()
        .chain(named)
        .collect();
    let choose =
        set(|maker: &mut Maker, name| maker.edit(|design| design.campaign_mut().music = name));
    Some(labelled(
        t!(locale, "music"),
        choice_among(options, &campaign.music, choose),
    ))
}
