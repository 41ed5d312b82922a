//! The dialog that arranges the levels of a mod into a campaign.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Campaign, Chapter, Hue, Library, Look, qualified};
use lian_text::Name;

use super::{
    EDITOR,
    files::{Saver, TargetMods},
    look::Looks,
    work::Work,
};
use crate::app::shell::prelude::*;

const LIST_HEIGHT: f32 = 420.0;
const ROW_HEIGHT: f32 = 46.0;
/// How many levels of nesting are split into lines in the saved file: enough for one level a line.
const LINE_DEPTH: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnExit(EDITOR), |mut commands: Commands| {
            commands.remove_resource::<EditedCampaign>()
        });
}

/// The campaign that is being edited.
#[derive(Resource)]
struct EditedCampaign {
    campaign: Campaign,
    owner: String,
    path: PathBuf,
}

/// The index of a level's chapter, and the level's index within that chapter.
type Place = (usize, usize);

/// Opens the campaign of the mod that the editor saves in. If the mod has no campaign, starts one
/// with all the mod's levels.
pub(super) fn open(
    work: Res<Work>,
    targets: TargetMods,
    library: Res<Library>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let owner = targets.name_for(&work);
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
    commands.insert_resource(EditedCampaign {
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

fn save(edited: If<Res<EditedCampaign>>, mut saver: Saver, mut commands: Commands) {
    let Ok(text) = lian_text::to_ron(&edited.campaign, LINE_DEPTH) else {
        return;
    };
    if saver.save(&edited.path, &text) {
        commands.remove_resource::<EditedCampaign>();
    }
}

/// Moves a level by one place. A level at the edge of a chapter moves into the neighbouring
/// chapter.
fn move_level(chapters: &mut [Chapter], (chapter, index): Place, is_earlier: bool) -> Option<()> {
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

fn view(edited: If<Res<EditedCampaign>>, looks: Looks) -> View {
    let (locale, campaign) = (&*looks.locale, &edited.campaign);
    let lines = lines(&edited, &looks.library, locale);
    let list = list_or(locale, "campaign-empty", lines).height(LIST_HEIGHT);
    let name = |label: &str, language: &'static str| {
        let rename = set(move |edited: &mut EditedCampaign, name: String| {
            edited.campaign.name.set(language, name.trim())
        });
        let name = campaign.name.translation(language).unwrap_or_default();
        labelled(t!(locale, label), field(name, 1, Some(60), rename))
    };
    let change_look = set(
        |EditedCampaign { campaign, .. }: &mut EditedCampaign, look: Look| {
            (campaign.theme, campaign.tileset, campaign.music) =
                (look.theme, look.tileset, look.music);
        },
    );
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
        command(locale, "cancel", &["Esc"]).on(remove::<EditedCampaign>()),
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

/// A row for each level of the campaign, in order, and then for each of the mod's other levels.
fn lines(edited: &EditedCampaign, library: &Library, locale: &Locale) -> Vec<View> {
    let chapters = &edited.campaign.chapters;
    let title = |stem: &str| {
        let level = library.levels.get(&qualified(Some(&edited.owner), stem));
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
                edit(move |edited: &mut EditedCampaign| {
                    _ = move_level(&mut edited.campaign.chapters, place, is_earlier)
                })
            };
            let take_out = edit(move |edited: &mut EditedCampaign| {
                let chapter = edited.campaign.chapters.get_mut(place.0);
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
    let others = own_levels(library, &edited.owner)
        .filter(is_unlisted)
        .map(|stem| {
            let name = title(&stem);
            let add = edit(move |edited: &mut EditedCampaign| {
                let Campaign { chapters, name, .. } = &mut edited.campaign;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_moves_within_its_chapter_and_then_into_the_next() {
        let chapter = |levels: &str| {
            Chapter::new(Name::from("x"), levels.chars().map(String::from).collect())
        };
        let mut chapters = [chapter("ab"), chapter("c")];
        for (place, is_earlier, after) in [
            ((0, 0), true, ["ab", "c"]),
            ((0, 0), false, ["ba", "c"]),
            ((0, 1), false, ["b", "ac"]),
            ((1, 1), false, ["b", "ac"]),
            ((1, 0), true, ["ba", "c"]),
        ] {
            move_level(&mut chapters, place, is_earlier);
            assert_eq!(chapters, after.map(chapter));
        }
    }
}
