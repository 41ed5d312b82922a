//! Orders the levels of a mod into a campaign.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Campaign, Chapter, Hue, Library, Look, qualified};
use lian_text::Name;

use super::{
    EDITOR,
    files::{Saver, Targets},
    look::Looks,
    work::Work,
};
use crate::app::shell::prelude::*;

const LIST_HEIGHT: f32 = 420.0;
const ROW_HEIGHT: f32 = 46.0;
/// Far enough for each level to have a line.
const LINE_DEPTH: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnExit(EDITOR), |mut commands: Commands| {
            commands.remove_resource::<Order>()
        });
}

/// The campaign that is being edited.
#[derive(Resource)]
struct Order {
    campaign: Campaign,
    owner: String,
    path: PathBuf,
}

/// A level's chapter, and its place in that.
type Place = (usize, usize);

/// Opens the campaign of the mod that is saved in, or starts one with all its levels.
pub(super) fn open(
    work: Res<Work>,
    targets: Targets,
    library: Res<Library>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let owner = targets.of(&work);
    let existing = library
        .campaigns
        .all()
        .find(|(_, source, _)| source.owner() == Some(owner));
    let (campaign, path) = match existing {
        Some((_, source, campaign)) => (campaign.clone(), source.path().to_owned()),
        None => {
            let name = |key| Name::from(&*t!(locale, key));
            let chapter = Chapter::new(
                name("new-chapter-name"),
                own_levels(&library, owner).collect(),
            );
            let path = targets.free_path(&work, "campaigns", owner, |stem| {
                library.campaigns.get(stem).is_some()
            });
            (Campaign::new(name("new-campaign-name"), chapter), path)
        }
    };
    commands.insert_resource(Order {
        campaign,
        owner: owner.to_owned(),
        path,
    });
}

fn own_levels<'a>(library: &'a Library, owner: &'a str) -> impl Iterator<Item = String> + 'a {
    let own = library
        .levels
        .all()
        .filter(move |(_, source, _)| source.owner() == Some(owner));
    own.map(|(stem, ..)| stem.to_owned())
}

fn save(order: If<Res<Order>>, mut saver: Saver, mut commands: Commands) {
    let Ok(text) = lian_text::to_ron(&order.campaign, LINE_DEPTH) else {
        return;
    };
    if saver.save(&order.path, &text) {
        commands.remove_resource::<Order>();
    }
}

/// Moves a level one place. From the edge of a chapter, that is into the next one.
fn shift(chapters: &mut [Chapter], (chapter, index): Place, is_earlier: bool) -> Option<()> {
    let step = |at: usize, count: usize| {
        at.checked_add_signed(if is_earlier { -1 } else { 1 })
            .filter(|&to| to < count)
    };
    let next_chapter = step(chapter, chapters.len());
    let levels = &mut chapters
        .get_mut(chapter)
        .filter(|it| index < it.levels.len())?
        .levels;
    if let Some(other) = step(index, levels.len()) {
        levels.swap(index, other);
        return Some(());
    }
    let (next, level) = (next_chapter?, levels.remove(index));
    let levels = &mut chapters[next].levels;
    levels.insert(if is_earlier { levels.len() } else { 0 }, level);
    Some(())
}

fn view(order: If<Res<Order>>, looks: Looks) -> View {
    let (locale, campaign) = (&*looks.locale, &order.campaign);
    let lines = lines(&order, &looks.library, locale);
    let list = list_or(locale, "campaign-empty", lines).height(LIST_HEIGHT);
    let name = |label: &str, language: &'static str| {
        let rename = set(move |order: &mut Order, name: String| {
            order.campaign.name.set(language, name.trim())
        });
        let name = campaign.name.translation(language).unwrap_or_default();
        labelled(t!(locale, label), field(name, 1, Some(60), rename))
    };
    let change_look = set(|Order { campaign, .. }: &mut Order, look: Look| {
        (campaign.theme, campaign.tileset, campaign.music) = (look.theme, look.tileset, look.music);
    });
    let form = column(XS).children([
        name("name-english", "en"),
        name("name-chinese", "zh"),
        looks.form(&campaign.own_look(), change_look),
        text(Type::Small, t!(locale, "look-text")),
    ]);
    let has_levels = campaign
        .chapters
        .iter()
        .any(|chapter| !chapter.levels.is_empty());
    let buttons = [
        command(locale, "cancel", &["Esc"]).on(remove::<Order>()),
        command(locale, "save", &["Enter"])
            .primary()
            .enabled(has_levels)
            .on(save),
    ];
    let both = row(L).with(|node| node.align_items = AlignItems::Start);
    let body = [
        both.child(list.width(370.0)).child(form.grow()),
        equal_row(M, buttons),
    ];
    dialog("campaign", 880.0, t!(locale, "campaign"), body)
}

/// The campaign's levels in order, and then the mod's others.
fn lines(order: &Order, library: &Library, locale: &Locale) -> Vec<View> {
    let chapters = &order.campaign.chapters;
    let title = |stem: &str| {
        let level = library.levels.get(&qualified(Some(&order.owner), stem));
        level.map_or(stem.into(), |level| local(locale, level.name()))
    };
    let line = |words: View, buttons: Vec<View>| {
        let buttons = buttons
            .into_iter()
            .map(|button| snug(button).width(CONTROL_HEIGHT));
        let line = strip()
            .height(ROW_HEIGHT)
            .with(|node| (node.padding, node.column_gap) = (UiRect::axes(px(S), px(0)), px(XS)));
        line.child(words.clipped().grow()).children(buttons)
    };
    let places = chapters.iter().enumerate().flat_map(|(number, chapter)| {
        let levels = chapter.levels.iter().enumerate();
        levels.map(move |(index, stem)| ((number, index), stem))
    });
    let listed = places
        .zip(1..)
        .map(|((place, stem), number): ((Place, _), u32)| {
            let moved = |is_earlier| {
                edit(move |order: &mut Order| {
                    _ = shift(&mut order.campaign.chapters, place, is_earlier)
                })
            };
            let take_out = edit(move |order: &mut Order| {
                let chapter = order.campaign.chapters.get_mut(place.0);
                chapter
                    .filter(|it| place.1 < it.levels.len())
                    .map(|it| it.levels.remove(place.1));
            });
            let chapter = (chapters.len() > 1)
                .then(|| text(Type::Small, local(locale, &chapters[place.0].name)).unbroken());
            let words = column(0.0)
                .child(text(Type::Body, format!("{number}. {}", title(stem))).unbroken())
                .child(chapter);
            let is_last =
                place.0 + 1 == chapters.len() && place.1 + 1 == chapters[place.0].levels.len();
            let buttons = vec![
                button("↑").enabled(place != (0, 0)).on(moved(true)),
                button("↓").enabled(!is_last).on(moved(false)),
                button("−").on(take_out),
            ];
            line(words, buttons).named(&title(stem))
        });
    let is_unlisted = |stem: &String| !chapters.iter().any(|chapter| chapter.levels.contains(stem));
    let others = own_levels(library, &order.owner)
        .filter(is_unlisted)
        .map(|stem| {
            let name = title(&stem);
            let add = edit(move |order: &mut Order| {
                let Campaign { chapters, name, .. } = &mut order.campaign;
                match chapters.last_mut() {
                    Some(last) => last.levels.push(stem.clone()),
                    None => chapters.push(Chapter::new(name.clone(), vec![stem.clone()])),
                }
            });
            let words = column(0.0).child(text(Type::Body, &name).unbroken().ink(Hue::InkSoft));
            line(words, vec![button("+").on(add)]).named(&name)
        });
    listed.chain(others).collect()
}

#[test]
fn a_level_moves_within_its_chapter_and_then_into_the_next() {
    let chapter =
        |levels: &str| Chapter::new(Name::from("x"), levels.chars().map(String::from).collect());
    let mut chapters = [chapter("ab"), chapter("c")];
    for (place, is_earlier, after) in [
        ((0, 0), true, ["ab", "c"]),
        ((0, 0), false, ["ba", "c"]),
        ((0, 1), false, ["b", "ac"]),
        ((1, 1), false, ["b", "ac"]),
        ((1, 0), true, ["ba", "c"]),
    ] {
        shift(&mut chapters, place, is_earlier);
        assert_eq!(chapters, after.map(chapter));
    }
}
