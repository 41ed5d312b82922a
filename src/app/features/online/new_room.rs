//! The lobby's form for creating a room.

use bevy::prelude::*;
use lian_gomoku::record::{self, NodeId};
use lian_net::{NAME_LENGTH, Request, Setup};

use super::{
    club::ClubDialog,
    game_form::GameForm,
    session::{Session, own_name, request},
};
use crate::app::shell::prelude::*;

#[derive(Resource, Default)]
pub(super) struct NewRoom {
    /// `None` until the player has changed the default name.
    name: Option<String>,
    /// The moves that lead to the position from which the games start, as typed or pasted.
    moves: String,
    has_teams: bool,
    is_private: bool,
}

/// Such as "Ann's room".
pub(super) fn usual_name(locale: &Locale, owner: &str) -> String {
    let owner: String = owner.chars().take(NAME_LENGTH - 8).collect();
    t!(locale, "usual-room-name", name = owner)
}

impl NewRoom {
    fn name(&self, game: &GameForm, session: &Session) -> String {
        let owner = session.club.you.as_ref().map_or_else(
            || own_name(&game.locale, &game.settings),
            |it| it.name.clone(),
        );
        let typed = self.name.clone().filter(|name| !name.trim().is_empty());
        typed.unwrap_or_else(|| usual_name(&game.locale, &owner))
    }

    pub(super) fn view(&self, game: &GameForm, session: &Session) -> View {
        let locale = &*game.locale;
        let title = t!(locale, "new-room");
        let rename = set(|form: &mut Self, name| form.name = Some(name));
        let name = field(&self.name(game, session), 1, Some(NAME_LENGTH), rename).named(&title);
        let options = if game.choice.is_battle {
            let teams = set(|form: &mut Self, has_teams| form.has_teams = has_teams);
            column(XS).keyed("teams").child(labelled_switch(
                t!(locale, "with-teams"),
                self.has_teams,
                teams,
            ))
        } else {
            let label = t!(locale, "from-position");
            let moves = field(
                &self.moves,
                1,
                Some(4000),
                set(|form: &mut Self, moves| form.moves = moves),
            );
            column(XS)
                .child(moves.named(&label))
                .child(text(Type::Small, label))
        };
        let private = set(|form: &mut Self, is_private| form.is_private = is_private);
        column(S)
            .child(text(Type::Heading, title))
            .children([name.on_enter(create), game.view(), options.grow()])
            .child(labelled_switch(
                t!(locale, "private"),
                self.is_private,
                private,
            ))
            .child(command(locale, "create", &["C"]).primary().on(create))
            .child(
                session
                    .club
                    .you
                    .as_ref()
                    .map(|you| for_members(locale, you.organiser)),
            )
    }
}

fn for_members(locale: &Locale, is_organiser: bool) -> View {
    let any = command(locale, "any-opponent", &["A"]).on(insert(ClubDialog::Challenge(None)));
    let open = Request::Create {
        name: t!(locale, "class-board"),
        private: false,
        game: Setup::Class,
    };
    let class = is_organiser.then(|| command(locale, "class-board", &["B"]).on(request(open)));
    equal_row(S, [any].into_iter().chain(class).map(snug))
}

fn create(
    session: If<Res<Session>>,
    form: Res<NewRoom>,
    game: GameForm,
    mut dialogs: ResMut<Dialogs>,
) {
    let setup = match game.setup(form.has_teams) {
        Some(Setup::Gomoku { rules }) if !form.moves.trim().is_empty() => {
            match record::read(form.moves.as_bytes()) {
                Ok(records) => records.first().map(|record| {
                    let line = Vec::from_iter(
                        [NodeId::ROOT]
                            .into_iter()
                            .chain(record.continuation(NodeId::ROOT)),
                    );
                    Setup::Position {
                        rules,
                        position: Box::new(record.position(&line)),
                    }
                }),
                Err(error) => return dialogs.notify("net-bad-moves", &error),
            }
        }
        other => other,
    };
    if let Some(setup) = setup {
        session.client.send(Request::Create {
            name: form.name(&game, &session),
            private: form.is_private,
            game: setup,
        });
    }
}
