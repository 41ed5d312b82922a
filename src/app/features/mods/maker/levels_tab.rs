//! The tab on which the mod's levels are made, and arranged into a campaign.

use bevy::prelude::*;
use lian_content::{
    Chapter, Hue,
    making::{Design, LevelPlace, reword},
};
use lian_text::Name;
use lian_tiles::Draft;

use super::{
    adding::Purpose,
    panel::Panel,
    state::{Maker, Tab, edit_design, promise_return, save_then},
};
use crate::app::{
    play::{previews, tiles::messages::EditLevel},
    shell::prelude::*,
};

const LEVEL_COUNTS: [usize; 3] = [3, 6, 12];
const SHAPE: Vec2 = Vec2::new(52.0, 34.0);
const HIDDEN_PICTURE: Vec2 = Vec2::new(72.0, 46.0);

pub(super) fn view(panel: &Panel) -> View {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let draw = button(t!(locale, "maker-draw-level")).on(open_editor(panel, None));
    let unlisted = design
        .unlisted_levels()
        .map(|stem| unlisted_line(panel, stem));
    let Some(stem) = panel.maker.shown_level() else {
        let make = |count| {
            let button = button(t!(locale, "maker-level-count", count = count));
            let button = if count == LEVEL_COUNTS[1] {
                button.primary()
            } else {
                button
            };
            button
                .on(edit_design(move |design| design.add_shaped_levels(count)))
                .height(46.0)
        };
        let start = [
            nothing_here(t!(locale, "maker-no-levels")),
            equal_row(S, LEVEL_COUNTS.map(make)),
            draw,
        ];
        return column(M)
            .children(start)
            .child(column(XS).children(unlisted).scrolling().filling(0.0));
    };
    let chapters = design
        .campaign()
        .map_or(&[][..], |campaign| &campaign.chapters);
    let (mut lines, mut number) = (Vec::new(), 0);
    for (index, chapter) in chapters.iter().enumerate() {
        lines.push(chapter_line(panel, index, chapter));
        for (place, listed) in chapter.levels.iter().enumerate() {
            number += 1;
            let is_last = index + 1 == chapters.len() && place + 1 == chapter.levels.len();
            lines.push(
                level_line(panel, listed, number, (index, place), is_last).current(listed == stem),
            );
        }
    }
    let name = t!(locale, "maker-chapter", number = chapters.len() + 1);
    let chosen = stem.clone();
    let add_chapter = edit_design(move |design| design.split_chapter(&chosen, Name::from(&*name)));
    let turn_clock = set(|maker: &mut Maker, is_on| maker.edit(|design| design.set_clock(is_on)));
    let add_level = edit(|maker: &mut Maker| {
        maker.edit(|design| design.add_shaped_levels(1));
        maker.level = maker
            .design()
            .campaign()
            .and_then(|campaign| campaign.levels().last().cloned());
    });
    let more = [
        button(t!(locale, "maker-add-level")).on(add_level),
        draw,
        button(t!(locale, "maker-add-chapter")).on(add_chapter),
    ];
    column(S).keyed("campaign").children([
        details(panel, stem),
        column(XS)
            .children(lines)
            .children(unlisted)
            .scrolling()
            .filling(80.0),
        labelled_switch(t!(locale, "maker-clock"), design.has_clock(), turn_clock),
        equal_row(XS, more.map(snug)),
    ])
}

fn title(panel: &Panel, stem: &str) -> String {
    panel
        .maker
        .draft(&panel.library, stem)
        .map_or(stem.into(), |draft| local(&panel.locale, &draft.name))
}

/// The chosen level's name, and the picture that it hides.
fn details(panel: &Panel, stem: &str) -> View {
    let (locale, design, own) = (&*panel.locale, panel.maker.design(), stem.to_owned());
    let name = design.level(stem).map(|draft| {
        let rename = move |design: &mut Design, language: &str, text: &str| {
            design
                .level_mut(&own)
                .into_iter()
                .for_each(|draft| reword(&mut draft.name, language, text));
        };
        let field = panel.name_field(format!("level {stem}"), &draft.name, rename);
        let change = button(t!(locale, "maker-edit-level"))
            .on(open_editor(panel, Some((stem.to_owned(), draft.clone()))));
        row(S)
            .child(field.named(&t!(locale, "mod-name")).grow())
            .child(change)
    });
    let label = t!(locale, "maker-hidden-picture");
    let hidden = panel.picture_chooser(
        Purpose::Hidden(stem.to_owned()),
        design.hidden_picture(stem),
        HIDDEN_PICTURE,
    );
    column(XS).child(name).child(
        row(S)
            .child(text(Type::Body, &label).grow())
            .child(hidden.named(&label)),
    )
}

fn small(button: View) -> View {
    snug(button).width(CONTROL_HEIGHT)
}

/// A chapter's name. Removing a chapter leaves its levels in the chapter before or after it.
fn chapter_line(panel: &Panel, index: usize, chapter: &Chapter) -> View {
    let rename = move |design: &mut Design, language: &str, text: &str| {
        let chapter = design.campaign_mut().chapters.get_mut(index);
        chapter
            .into_iter()
            .for_each(|chapter| reword(&mut chapter.name, language, text));
    };
    let label = t!(panel.locale, "maker-chapter", number = index + 1);
    let has_others = panel
        .maker
        .design()
        .campaign()
        .is_some_and(|campaign| campaign.chapters.len() > 1);
    let remove = button("−")
        .enabled(has_others)
        .on(edit_design(move |design| design.remove_chapter(index)));
    let name = panel.name_field(format!("chapter {index}"), &chapter.name, rename);
    row(XS)
        .keyed(format!("chapter {index}"))
        .children([name.grow(), small(remove)])
        .named(&label)
}

fn level_line(panel: &Panel, stem: &str, number: usize, place: LevelPlace, is_last: bool) -> View {
    let (name, own) = (title(panel, stem), stem.to_owned());
    let shape = panel
        .maker
        .draft(&panel.library, stem)
        .map(|draft| previews::shape(&panel.theme, draft, SHAPE, 6.0));
    let shape = row(0.0)
        .centred()
        .width(SHAPE.x + S)
        .height(SHAPE.y + XS)
        .skin(Skin::Fill(Hue::Card))
        .with(|node| node.border_radius = BorderRadius::all(px(6)))
        .child(shape);
    let face = [
        shape,
        text(Type::Body, format!("{number}. {name}"))
            .unbroken()
            .clipped()
            .grow(),
    ];
    let choose = edit(move |maker: &mut Maker| maker.level = Some(own.clone()));
    let is_shown = panel.maker.shown_level().is_some_and(|shown| shown == stem);
    let moved = |is_earlier| edit_design(move |design| _ = design.move_level(place, is_earlier));
    let buttons = [
        button("↑").enabled(place != (0, 0)).on(moved(true)),
        button("↓").enabled(!is_last).on(moved(false)),
        button("−").on(edit_design(move |design| design.remove_level(place))),
    ];
    row(XS)
        .keyed(format!("level {stem}"))
        .child(snug(button_with(face).chosen(is_shown).on(choose)).grow())
        .children(buttons.map(small))
        .named(&name)
}

/// One of the mod's levels that is not in the campaign.
fn unlisted_line(panel: &Panel, stem: &str) -> View {
    let (name, stem) = (title(panel, stem), stem.to_owned());
    let add = button("+").on(edit_design(move |design| design.list_level(&stem)));
    let words = text(Type::Body, &name)
        .ink(Hue::InkSoft)
        .unbroken()
        .clipped();
    strip()
        .padding(XS)
        .children([words.grow(), small(add)])
        .named(&name)
}

/// Opens the level editor on a level of the mod, or on a new one. On the way back, the levels that
/// were saved meanwhile join the campaign.
fn open_editor(panel: &Panel, level: Option<(String, Draft)>) -> Callback {
    let maker = &**panel.maker;
    let before: Vec<_> = maker.design().unlisted_levels().cloned().collect();
    let list_new = edit(move |maker: &mut Maker| {
        let mut new: Vec<_> = maker.design().unlisted_levels().cloned().collect();
        new.retain(|stem| !before.contains(stem));
        maker.edit(|design| {
            new.iter().for_each(|stem| {
                design.list_level(stem);
                design.hide_some_photo(stem);
            })
        });
        (maker.tab, maker.level) = (Tab::Levels, new.pop());
    });
    let blank = || {
        maker
            .design()
            .blank_level(Name::from(&*t!(panel.locale, "new-level-name")))
    };
    let (stem, draft) = level.map_or_else(|| (None, blank()), |(stem, draft)| (Some(stem), draft));
    let request = EditLevel {
        owner: maker.owner(),
        stem,
        draft,
    };
    save_then(send(request).then(promise_return(list_new)))
}
