//! The card that is shown when the player finishes a chapter or a whole campaign.

use bevy::prelude::*;
use lian_content::{Hue, Icon, Library};
use lian_ui::schedule::HandOver;

use super::{MAP, OpenPage};
use crate::{
    app::{
        play::{
            icons::sized_icon,
            scene::{Feat, Stage},
            tiles::{
                campaign::{pages, star_count},
                messages::ShowEnding,
                progress::Progress,
            },
        },
        shell::{prelude::*, rewards::Reward},
    },
    audio::{PlaySound, Sound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(PreUpdate, show.in_set(HandOver))
        .add_systems(OnExit(MAP), |mut commands: Commands| {
            commands.remove_resource::<ShowEnding>()
        });
}

fn show(
    mut requests: MessageReader<ShowEnding>,
    mut open: ResMut<OpenPage>,
    mut commands: Commands,
) {
    if let Some(&ending) = requests.read().last() {
        open.page = Some(ending.0);
        commands.insert_resource(ending);
        commands.set_state_if_neq(MAP);
        commands.write_message(PlaySound::new(Sound::Fanfare));
    }
}

fn view(
    shown: If<Res<ShowEnding>>,
    (library, progress): (Res<Library>, Res<Progress>),
    locale: Res<Locale>,
    stage: Stage,
) -> Option<View> {
    let (pages, ShowEnding(index)) = (pages(&library, &progress, &locale), **shown);
    let page = pages.get(index)?;
    let (chapter, campaign) = page.chapter.zip(page.campaign)?;
    let is_last = pages
        .get(index + 1)
        .is_none_or(|next| !next.shares_campaign(page));
    let (name, words, title, onward) = match is_last {
        true => (
            &campaign.name,
            campaign.ending.as_ref().or(chapter.ending.as_ref()),
            "campaign-finished",
            "to-map",
        ),
        false => (
            &chapter.name,
            chapter.ending.as_ref(),
            "chapter-finished",
            "travel-on",
        ),
    };
    let is_counted = |other: &&_| {
        if is_last {
            page.shares_campaign(other)
        } else {
            page.shares_chapter(other)
        }
    };
    let (earned, all) = star_count(pages.iter().filter(is_counted));
    let stars = row(S).centred().children([
        sized_icon(Icon::Star, &stage.theme, Hue::Gold, 34.0).moving(Motion::Pop),
        counter(Type::Figure, "", 0, earned as u32),
        text(Type::Heading, format!("/ {all}"))
            .ink(Hue::InkSoft)
            .unbroken(),
    ]);
    let turn = edit(move |open: &mut OpenPage| open.page = Some(index + usize::from(!is_last)));
    let onward = command(&locale, onward, &["Enter", "Esc"])
        .primary()
        .on(turn.then(remove::<ShowEnding>()));
    let words = words.map(|words| {
        let words = text(Type::Heading, abridged(&local(&locale, words))).centred();
        column(0.0).child(words).scrolling().at_most(160.0)
    });
    let title = t!(locale, title, name = local(&locale, name));
    let feat = if is_last { Feat::Greatest } else { Feat::Great };
    Some(
        stage.scene(
            "ending",
            feat,
            title,
            words
                .into_iter()
                .chain([stars])
                .chain(Reward::next(&locale, progress.star_total()))
                .chain([onward]),
        ),
    )
}
