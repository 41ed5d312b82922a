//! The lobby's form for creating a room.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Library, Theme};
use lian_net::{NAME_LENGTH, Request, Setup};
use lian_tiles::battle::Rules;

use super::{
    LOBBY,
    session::{Session, own_name},
};
use crate::app::{
    play::{
        battle::levels::BattleChoice, gomoku::words, messages::ChooseRules, settings::PlaySettings,
    },
    shell::prelude::*,
};

#[derive(Resource, Default)]
pub(super) struct NewRoom {
    /// `None` until the player has changed the default name.
    name: Option<String>,
    is_battle: bool,
    has_teams: bool,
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

#[derive(SystemParam)]
pub(super) struct NewRoomForm<'w> {
    form: Res<'w, NewRoom>,
    choice: Res<'w, BattleChoice>,
    library: Res<'w, Library>,
    theme: Res<'w, Theme>,
}

impl NewRoomForm<'_> {
    pub(super) fn view(&self, locale: &Locale, settings: &PlaySettings) -> View {
        let form = &*self.form;
        let title = t!(locale, "new-room");
        let rename = set(|form: &mut NewRoom, name| form.name = Some(name));
        let name = field(&form.name(locale, settings), 1, Some(NAME_LENGTH), rename).named(&title);
        let games = [
            (t!(locale, "gomoku"), false),
            (t!(locale, "tile-battle"), true),
        ];
        let game = choice(
            games,
            form.is_battle,
            set(|form: &mut NewRoom, is_battle| form.is_battle = is_battle),
        );
        let options = if form.is_battle {
            self.battle_options(locale)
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

    fn battle_options(&self, locale: &Locale) -> View {
        let teams = set(|form: &mut NewRoom, has_teams| form.has_teams = has_teams);
        column(XS)
            .keyed("battle")
            .child(self.choice.level_button(locale, &self.theme, &self.library))
            .child(self.choice.attacks_switch(locale))
            .child(labelled_switch(
                t!(locale, "with-teams"),
                self.form.has_teams,
                teams,
            ))
            .child(text(Type::Small, t!(locale, "race-text")))
    }
}

fn create(
    session: If<Res<Session>>,
    form: Res<NewRoom>,
    (choice, library): (Res<BattleChoice>, Res<Library>),
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
) {
    let game = if form.is_battle {
        let Some((_, level)) = choice.level(&library) else {
            return;
        };
        Setup::Battle {
            level: Box::new(level.clone().for_a_race()),
            rules: Rules {
                attacks: choice.has_attacks,
                teams: form.has_teams,
            },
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
