//! The club's dialogs, of which one is open at a time.

use bevy::prelude::*;
use lian_net::{Account, Request, tournaments::Pairing};

use super::{is_online_screen, tournament_dialogs::TournamentForm};
use crate::app::{
    features::online::{
        FINDER, ROOM, class,
        game_form::GameForm,
        session::{Session, move_to},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let close = |mut commands: Commands| commands.remove_resource::<ClubDialog>();
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnEnter(ROOM), close)
        .add_systems(OnEnter(FINDER), close);
}

#[derive(Resource, Clone)]
pub(in crate::app::features::online) enum ClubDialog {
    Question(Question),
    /// A challenge to this member, or to anyone.
    Challenge(Option<Account>),
    NewTournament,
    Entries,
    /// The result of a game in the round with this number.
    Result(usize, Pairing),
    TieBreaks,
    /// The pupils, of whom the teacher picks one.
    Pupils,
}

/// Asks for a line of text.
#[derive(Clone)]
pub(in crate::app::features::online) struct Question {
    /// The key of the title. The explanation has the key `<message>-text`.
    message: &'static str,
    most: usize,
    typed: String,
    then: Callback<String>,
}

impl Question {
    pub(in crate::app::features::online) fn ask(
        message: &'static str,
        typed: &str,
        most: usize,
        then: Callback<String>,
    ) -> Callback {
        insert(ClubDialog::Question(Self {
            message,
            most,
            typed: typed.into(),
            then,
        }))
    }

    fn view(&self, locale: &Locale) -> View {
        let title = t!(locale, self.message);
        let keep = set(|dialog: &mut ClubDialog, typed| {
            if let ClubDialog::Question(question) = dialog {
                question.typed = typed;
            }
        });
        let answer = |dialog: If<Res<ClubDialog>>, mut commands: Commands| {
            if let ClubDialog::Question(Self { typed, then, .. }) = &**dialog
                && !typed.trim().is_empty()
            {
                commands.run(close().then(then.with(typed.trim().into())));
            }
        };
        let typed = field(&self.typed, 1, Some(self.most), keep)
            .named(&title)
            .on_enter(answer)
            .preferred();
        let ok = button(t!(locale, "ok"))
            .primary()
            .enabled(!self.typed.trim().is_empty())
            .on(answer);
        let body = [
            text(Type::Body, t!(locale, &format!("{}-text", self.message))),
            typed,
            cancel_or(locale, ok),
        ];
        dialog(self.message, 480.0, title, body)
    }
}

pub(super) fn close() -> Callback {
    remove::<ClubDialog>()
}

pub(super) fn cancel_or(locale: &Locale, other: impl Into<Option<View>>) -> View {
    equal_row(
        S,
        [command(locale, "cancel", &["Esc"]).on(close())]
            .into_iter()
            .chain(other.into()),
    )
}

fn view(
    open: If<Res<ClubDialog>>,
    session: Option<Res<Session>>,
    screen: Res<State<Screen>>,
    (game, form): (GameForm, Res<TournamentForm>),
) -> Option<View> {
    let locale = &*game.locale;
    match (&**open, session) {
        (ClubDialog::Pupils, session) => {
            let pupils = class::pupil_buttons(locale, session?.joined.as_ref()?, &close());
            let body = [
                list_or(locale, "no-pupils", [grid(XS, 3, pupils)]).at_most(380.0),
                cancel_or(locale, None),
            ];
            Some(dialog("pupils", 640.0, t!(locale, "hand-move"), body))
        }
        // The rules are chosen on a screen of their own, which then leads back here.
        _ if !is_online_screen(**screen) => None,
        (ClubDialog::Question(question), _) => Some(question.view(locale)),
        (ClubDialog::Challenge(member), _) => Some(challenge(&game, member.as_ref())),
        (ClubDialog::NewTournament, _) => Some(form.view(&game)),
        (other, session) => super::tournament_dialogs::view(locale, &session?.club, other),
    }
}

fn challenge(game: &GameForm, member: Option<&Account>) -> View {
    let locale = &*game.locale;
    let (title, label) = match member {
        Some(member) => (
            text(Type::Heading, &member.name).centred(),
            "challenge-member",
        ),
        None => (
            text(Type::Small, t!(locale, "any-opponent-text")),
            "find-opponent",
        ),
    };
    let rated = !game.choice.is_unrated;
    let request = game.setup(false).map(|game| Request::Challenge {
        member: member.map(|it| it.id),
        game,
        rated,
    });
    let go = command(locale, label, &["G"])
        .primary()
        .on_some(request, &Callback::new(move_to));
    let body = [
        title,
        game.view(),
        game.rated_switch(),
        cancel_or(locale, go.then(close())),
    ];
    dialog(
        "challenge",
        440.0,
        t!(
            locale,
            if member.is_some() {
                "challenge-member"
            } else {
                "any-opponent"
            }
        ),
        body,
    )
}
