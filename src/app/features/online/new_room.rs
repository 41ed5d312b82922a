//! The lobby's form for creating a room.

use bevy::prelude::*;
use lian_content::Library;
use lian_net::{NAME_LENGTH, Request, Setup};

use super::{
    LOBBY,
    session::{Session, own_name},
};
use crate::app::{
    play::{gomoku::words, messages::ChooseRules, settings::PlaySettings, tiles::Difficulty},
    shell::prelude::*,
};

#[derive(Resource, Default)]
pub(super) struct NewRoom {
    /// `None` until the player has changed the default name.
    name: Option<String>,
    is_race: bool,
    level: Difficulty,
    is_private: bool,
}

impl NewRoom {
    fn name(&self, locale: &Locale, settings: &PlaySettings) -> String {
        self.name
            .clone()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| {
                let owner: String = own_name(locale, settings)
                    .chars()
                    .take(NAME_LENGTH - 8)
                    .collect();
                t!(locale, "usual-room-name", name = owner)
            })
    }
}

pub(super) fn view(locale: &Locale, settings: &PlaySettings, form: &NewRoom) -> View {
    let title = t!(locale, "new-room");
    let rename = set(|form: &mut NewRoom, name| form.name = Some(name));
    let name = field(&form.name(locale, settings), 1, Some(NAME_LENGTH), rename).named(&title);
    let games = [(t!(locale, "gomoku"), false), (t!(locale, "race"), true)];
    let game = choice(
        games,
        form.is_race,
        set(|form: &mut NewRoom, is_race| form.is_race = is_race),
    );
    let options = if form.is_race {
        race_options(locale, form.level)
    } else {
        column(XS)
            .child(
                ChooseRules {
                    back_to: LOBBY,
                    starts_game: false,
                }
                .button(locale),
            )
            .child(text(Type::Small, words::rules(locale, settings.gomoku)))
    };
    let label = t!(locale, "private");
    let private = switch(
        form.is_private,
        set(|form: &mut NewRoom, is_private| form.is_private = is_private),
    );
    let private = row(S)
        .child(text(Type::Body, &label).grow())
        .child(private.named(&label));
    column(S)
        .child(text(Type::Heading, title))
        .children([name.on_enter(create), game, options.grow(), private])
        .child(
            command(locale, "create", &["C"])
                .primary()
                .on(create)
                .height(46.0),
        )
}

fn race_options(locale: &Locale, current: Difficulty) -> View {
    let choose = set(|form: &mut NewRoom, level| form.level = level);
    let option = |level: Difficulty| {
        snug(
            button(t!(locale, &level.name()))
                .chosen(level == current)
                .on(choose.with(level)),
        )
    };
    column(XS)
        .keyed("race")
        .child(equal_row(XS, Difficulty::CLASSIC.map(option)))
        .child(text(Type::Small, t!(locale, "race-text")))
}

fn create(
    session: If<Res<Session>>,
    form: Res<NewRoom>,
    library: Res<Library>,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
    mut dialogs: ResMut<Dialogs>,
) {
    let game = if form.is_race {
        let Some(level) = library.levels.get(&form.level.name()) else {
            return;
        };
        if level.draft().has_specials() {
            return dialogs.notify("notice-race-specials", "");
        }
        Setup::Race {
            level: Box::new(level.clone().for_a_race()),
        }
    } else {
        Setup::Gomoku {
            rules: settings.gomoku,
        }
    };
    session.client.send(Request::Create {
        name: form.name(&locale, &settings),
        private: form.is_private,
        game,
    });
}
