//! A room between battles: its level, and its seats with their teams, handicaps and birds.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Hue, Theme};
use lian_net::{Member, Request};
use lian_tiles::battle::{Battle, Bird, RivalId, Team};

use super::{
    room_parts::name_with_status,
    session::{JoinedRoom, Session, request},
};
use crate::app::{
    platform::players::Players,
    play::{
        battle::{
            levels::level_face,
            parts::{
                bird_name, bird_picture, face, handicap_stepper, handicap_words, legend, team_hue,
            },
        },
        computer::portrait::Mood,
    },
    shell::prelude::*,
};

#[derive(SystemParam)]
pub(super) struct Seats<'w> {
    locale: Res<'w, Locale>,
    theme: Res<'w, Theme>,
    players: Res<'w, Players>,
}

impl Seats<'_> {
    pub(super) fn view(&self, joined: &JoinedRoom, battle: &Battle) -> View {
        let locale = &*self.locale;
        let level = row(S).children(level_face(locale, &self.theme, &battle.level));
        let seats = joined
            .room
            .players()
            .map(|player| self.seat(joined, battle, player));
        let birds = (joined.plays() && joined.room.has_free_seat() && joined.room.terms.is_none())
            .then(|| self.birds());
        let attacks = battle.rules.attacks.then(|| {
            column(S).children([
                divider(),
                text(Type::Small, t!(locale, "attacks-text")),
                legend(locale, 2),
            ])
        });
        let sheet = sheet(S, 580.0)
            .child(level)
            .child(column(XS).children(seats))
            .child(birds)
            .child(attacks);
        column(0.0)
            .grow()
            .centred()
            .with(|node| (node.align_self, node.min_height) = (AlignSelf::Stretch, px(0)))
            .child(sheet)
    }

    /// A player can arrange their own seat, and those of the birds.
    fn seat(&self, joined: &JoinedRoom, battle: &Battle, player: &Member) -> View {
        let (locale, seat, member) = (&*self.locale, player.seat, player.id);
        let is_own = member == joined.you;
        let may_arrange = joined.plays() && (is_own || seat.bird.is_some());
        let picture = (
            is_own.then(|| self.players.current().picture),
            RivalId::from(member).0,
        );
        let state = match player.ready || seat.bird.is_some() {
            true => text(Type::Small, t!(locale, "is-ready")).ink(Hue::Jade),
            false => text(Type::Small, t!(locale, "is-not-ready")),
        };
        let wins =
            (player.wins > 0).then(|| text(Type::Small, format!("★ {}", player.wins)).unbroken());
        let name = text(
            Type::Body,
            name_with_status(locale, joined, &player.name, Some(player)),
        )
        .unbroken();
        let words = column(0.0)
            .grow()
            .clipped()
            .children([name, row(S).child(state.unbroken()).child(wins)]);
        let arrange = move |team, handicap| Request::Seat {
            member: Some(member),
            team,
            handicap,
        };
        let team = seat.team.map(|team| {
            let label = text(Type::Body, variant(locale, "team", team))
                .ink(team_hue(team))
                .unbroken();
            let other = if team == Team::Red {
                Team::Green
            } else {
                Team::Red
            };
            match may_arrange {
                true => snug(button_with([label]).on(request(arrange(Some(other), None)))),
                false => row(0.0).centred().child(label),
            }
            .width(64.0)
        });
        let send = Callback::new(move |In(handicap), session: If<Res<Session>>| {
            session.client.send(arrange(None, Some(handicap)))
        });
        let handicap = match (seat.bird, is_own) {
            (Some(_), _) => may_arrange
                .then(|| button(t!(locale, "remove")).on(request(Request::RemoveBird { member }))),
            (None, true) if !joined.room.allows_head_starts() => None,
            (None, true) => {
                Some(handicap_stepper(locale, &battle.level, seat.handicap, send).width(220.0))
            }
            (None, false) => (seat.handicap != default()).then(|| {
                text(
                    Type::Body,
                    handicap_words(locale, &battle.level, seat.handicap),
                )
                .unbroken()
            }),
        };
        let line = strip().padding(XS).keyed(format!("{member:?}"));
        line.children([face(seat.bird, Mood::Calm, picture, 40.0), words])
            .child(handicap)
            .child(team)
    }

    fn birds(&self) -> View {
        let option = |bird| {
            let name = bird_name(&self.locale, bird);
            let label = t!(self.locale, "seat-computer", name = &name);
            let option = button_with([bird_picture(bird, Mood::Calm, 44.0)]);
            snug(option.on(request(Request::AddBird { bird, name }))).named(&label)
        };
        let heading = text(Type::Small, t!(self.locale, "add-bird"));
        column(XS).children([heading, equal_row(XS, Bird::all().map(option))])
    }
}
