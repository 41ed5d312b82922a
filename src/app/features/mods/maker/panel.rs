//! The maker's panel: the mod's name, the tabs, and the buttons for playing and exporting.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Hue, Library, Theme};

use super::{
    adding::{Purpose, choose_files},
    card_tab, levels_tab, look_tab, music_tab, photos_tab,
    state::{Maker, Tab, finish, promise_return, save_then},
    thumbnails::Thumbnails,
};
use crate::app::{
    features::mods::{export, playing::play_mod},
    shell::{mods::ChosenTileSet, prelude::*},
};

const WIDTH: f32 = 480.0;
const UPRIGHT_HEIGHT: f32 = 656.0;
const TABS: [Tab; 5] = [Tab::Photos, Tab::Look, Tab::Music, Tab::Levels, Tab::Card];

/// What the tabs are built from.
#[derive(SystemParam)]
pub(super) struct Panel<'w> {
    pub(super) maker: If<Res<'w, Maker>>,
    pub(super) thumbnails: Res<'w, Thumbnails>,
    pub(super) locale: Res<'w, Locale>,
    pub(super) library: Res<'w, Library>,
    pub(super) theme: Res<'w, Theme>,
    pub(super) faces: Res<'w, ChosenTileSet>,
}

pub(super) fn view(panel: Panel, canvas: Res<Canvas>) -> View {
    let (locale, maker) = (&*panel.locale, &**panel.maker);
    let title = text(Type::Title, local(locale, maker.design().name()));
    let header = row(XS).children([
        title.unbroken().clipped().grow(),
        low(command(locale, "undo-move", &["Ctrl+Z"])
            .enabled(maker.can_undo())
            .on(edit(Maker::undo))),
        low(command(locale, "redo", &["Ctrl+Y", "Ctrl+Shift+Z"])
            .enabled(maker.can_redo())
            .on(edit(Maker::redo))),
    ]);
    let tab = |(tab, keys)| {
        let turn = edit(move |maker: &mut Maker| maker.tab = tab);
        snug(
            button(variant(locale, "maker-tab", tab))
                .keys(keys)
                .chosen(maker.tab == tab)
                .on(turn),
        )
    };
    let body = match maker.tab {
        Tab::Photos => photos_tab::view(&panel),
        Tab::Look => look_tab::view(&panel),
        Tab::Music => music_tab::view(&panel),
        Tab::Levels => levels_tab::view(&panel),
        Tab::Card => card_tab::view(&panel),
    };
    let sheet = sheet(S, WIDTH).children([
        header,
        equal_row(XS, TABS.into_iter().zip(DIGITS).map(tab)),
        body.keyed(format!("{:?}", maker.tab)).filling(0.0),
        footer(locale, maker),
    ]);
    let (both, sheet) = match canvas.is_upright() {
        true => (
            column(S),
            sheet
                .height(UPRIGHT_HEIGHT)
                .with(|node| node.align_self = AlignSelf::Center),
        ),
        false => (
            row(S),
            sheet.with(|node| (node.height, node.max_height) = (percent(100), px(800))),
        ),
    };
    let both = both.padding(M).with(|node| node.height = percent(100));
    overlay().child(both.child(board_slot(locale)).child(sheet))
}

/// While files are being read, their progress takes the place of the buttons that need them.
fn footer(locale: &Locale, maker: &Maker) -> View {
    let (root, adding) = (maker.folder.root().to_owned(), &maker.adding);
    if adding.is_busy() {
        let words = t!(
            locale,
            "maker-adding",
            number = adding.done + 1,
            count = adding.count
        );
        let progress = column(XS).grow().children([
            text(Type::Small, words),
            gauge(adding.done as f32 / adding.count as f32, Hue::Jade),
        ]);
        let stop = edit(|maker: &mut Maker| maker.adding = default());
        return row(M)
            .keyed("adding")
            .child(progress)
            .child(command(locale, "cancel", &["Esc"]).on(stop));
    }
    let is_empty = !root.exists() && !maker.can_undo();
    let play = Callback::new(play_mod)
        .with(root.clone())
        .then(promise_return((|| {}).into_callback()));
    equal_row(
        S,
        [
            command(locale, "maker-done", &["Esc"]).on(finish()),
            command(locale, "play", &["P"])
                .enabled(!is_empty)
                .on(save_then(play)),
            command(locale, "export", &["E"])
                .primary()
                .enabled(!is_empty)
                .on(save_then(Callback::new(export::choose_place).with(root))),
        ],
    )
}

impl Panel<'_> {
    /// The picture at `current`, between buttons that step through the mod's photos and "none", and
    /// a button that asks for a file.
    pub(super) fn picture_chooser(
        &self,
        purpose: Purpose,
        current: Option<String>,
        size: Vec2,
    ) -> View {
        let (design, locale) = (self.maker.design(), &*self.locale);
        let options: Vec<_> = [None]
            .into_iter()
            .chain(design.photos().into_iter().map(Some))
            .collect();
        let origin = current.as_ref().map(|path| design.origin(path));
        let index = options.iter().position(|option| *option == origin);
        let step = |sign: &str, by: usize| {
            let (purpose, option) = (
                purpose.clone(),
                options[index.map_or(0, |index| (index + by) % options.len())].clone(),
            );
            let is_other = option != origin;
            let choose = edit(move |maker: &mut Maker| {
                maker.go_on_editing(format!("{purpose:?}"), |design| {
                    purpose.set(design, option.as_deref())
                })
            });
            button(sign)
                .enabled(is_other)
                .on(choose)
                .width(CONTROL_HEIGHT)
        };
        let shown = match (&current, &purpose) {
            (None, &Purpose::Theme(part)) => picture(self.theme.picture(part, size).into(), size.x),
            _ => self.thumbnails.view(design, current.as_deref(), size),
        };
        row(XS).children([
            step("‹", options.len() - 1),
            shown,
            step("›", 1),
            button(t!(locale, "maker-choose")).on(choose_files(purpose.clone())),
        ])
    }
}
