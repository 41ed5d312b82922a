//! A member's page: their ratings over time, their games, and what the organiser can do about them.

use bevy::prelude::*;
use lian_content::{Hue, Theme, graphic::Graphic};
use lian_gomoku::record;
use lian_net::{Account, ClubGame, Discipline, NAME_LENGTH, Request};

use super::{
    ClubData, MEMBER, MEMBERS, Question, games,
    members::{challenge_button, notes, rating_words},
};
use crate::app::{
    features::online::{
        lobby::PAGE_WIDTH,
        session::{Session, ask_for_invitation, request, request_with},
    },
    play::records::messages::OpenRecord,
    shell::prelude::*,
};

const GRAPH: Vec2 = Vec2::new(300.0, 130.0);

pub(super) fn view(session: If<Res<Session>>, locale: Res<Locale>, theme: Res<Theme>) -> View {
    let (club, back) = (&session.club, link(&locale, "back", &["Esc"], MEMBERS));
    let Some((_, Some(page))) = &club.page else {
        return page_with_back_button(
            t!(locale, "members"),
            back,
            PAGE_WIDTH,
            [column(0.0).height(480.0)],
        );
    };
    let member = &page.member;
    let rating = |label, discipline, history: &[f32]| {
        let figure = [
            text(Type::Heading, t!(locale, label)).grow(),
            text(Type::Heading, rating_words(member.rating(discipline))),
        ];
        column(XS)
            .child(row(S).children(figure))
            .child(graph(&locale, &theme, history))
    };
    let ratings = column(S).width(GRAPH.x).children([
        rating("gomoku", Discipline::Gomoku, &page.gomoku),
        rating("tile-battle", Discipline::Battle, &page.battle),
        text(Type::Small, t!(locale, "provisional-text")),
    ]);
    let list = list_or(
        &locale,
        "no-club-games",
        page.games.iter().map(|game| game_row(&locale, game)),
    );
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Start)
        .children([ratings, list.height(400.0).grow()]);
    let buttons = row(S)
        .children(actions(&locale, club, member))
        .child(spacer())
        .child(games::button(&locale, Some(member.id), None));
    page_with_back_button(
        member.name.clone(),
        row(M).children([notes(&locale, member), back]),
        PAGE_WIDTH,
        [halves, buttons],
    )
}

fn graph(locale: &Locale, theme: &Theme, history: &[f32]) -> View {
    if history.is_empty() {
        return nothing_here(t!(locale, "no-rating")).height(GRAPH.y);
    }
    let (low, high) = history
        .iter()
        .fold((f32::MAX, f32::MIN), |(low, high), &it| {
            (low.min(it), high.max(it))
        });
    let (low, high) = (
        (low / 100.0).floor() * 100.0,
        (high / 100.0).floor() * 100.0 + 100.0,
    );
    let size = GRAPH - Vec2::new(56.0, 2.0 * M);
    let place = |(index, rating): (usize, &f32)| {
        let share = Vec2::new(
            (index + 1) as f32 / history.len() as f32,
            (high - rating) / (high - low),
        );
        (share - 0.5) * (size - 8.0)
    };
    let points = Vec::from_iter(history.iter().enumerate().map(place));
    let path = String::from_iter(points.iter().map(|it| format!("{} {} ", it.x, it.y)));
    let ([jade], last) = (theme.hex([Hue::Jade]), points[points.len() - 1]);
    let body = format!(
        r#"<polyline points="{path}" fill="none" stroke="{jade}" stroke-width="2" stroke-linejoin="round"/><circle cx="{}" cy="{}" r="4" fill="{jade}"/>"#,
        last.x, last.y
    );
    let scale = column(0.0)
        .height(size.y)
        .with(|node| node.justify_content = JustifyContent::SpaceBetween);
    let scale =
        scale.children([high, low].map(|it| text(Type::Small, format!("{it:.0}")).unbroken()));
    strip().height(GRAPH.y).children([
        scale,
        picture(Graphic::new(size.x, size.y, body), size.x - S),
    ])
}

fn game_row(locale: &Locale, game: &ClubGame) -> View {
    let day = day_words(
        locale,
        game.time.to_zoned(jiff::tz::TimeZone::system()).date(),
    );
    let kind = t!(
        locale,
        if game.discipline == Discipline::Gomoku {
            "gomoku"
        } else {
            "tile-battle"
        }
    );
    let rated = t!(
        locale,
        if game.rated && !game.outcome.forfeit {
            "rated"
        } else {
            "unrated"
        }
    );
    let words = column(0.0).grow().clipped().children([
        text(Type::Body, game.players.join(" – ")).unbroken(),
        text(Type::Small, format!("{day} · {kind} · {rated}")).unbroken(),
    ]);
    let open = Callback::new(
        |In(sgf): In<String>, mut records: MessageWriter<OpenRecord>| {
            let record = record::read(sgf.as_bytes()).into_iter().flatten().next();
            records.write_batch(record.map(|record| OpenRecord::Study(Box::new(record), MEMBER)));
        },
    );
    let study = game
        .sgf
        .clone()
        .map(|sgf| button(t!(locale, "review")).on(open.with(sgf)));
    strip()
        .keyed(game.id.to_string())
        .height(56.0)
        .children([words, text(Type::Heading, game.outcome.score()).unbroken()])
        .child(study)
}

fn actions(locale: &Locale, club: &ClubData, account: &Account) -> Vec<View> {
    let (member, is_own) = (
        account.id,
        club.you.as_ref().is_some_and(|you| you.id == account.id),
    );
    let change = move |name, muted, removed| Request::ChangeMember {
        member,
        name,
        muted,
        removed,
    };
    let action = |label, callback: Callback| button(t!(locale, label)).on(callback);
    let mut actions = Vec::from_iter((!is_own).then(|| challenge_button(locale, club, account)));
    if club.is_organiser() {
        let rename = request_with(move |name| change(Some(name), None, None));
        actions.push(action(
            "rename-member",
            Question::ask("rename-member", &account.name, NAME_LENGTH, rename),
        ));
        actions.push(action("let-back-in", request(Request::Invite { member })));
    } else if is_own {
        let claim = request_with(|key| Request::ClaimOrganiser { key });
        actions.push(action("enter-invitation", ask_for_invitation(None)));
        actions.push(action(
            "claim-organiser",
            Question::ask("claim-organiser", "", 128, claim),
        ));
    }
    if club.is_organiser() && !account.organiser {
        actions.push(action(
            if account.muted { "unmute" } else { "mute" },
            request(change(None, Some(!account.muted), None)),
        ));
        let toggle = request(change(None, None, Some(!account.removed)));
        actions.push(match account.removed {
            true => action("restore-member", toggle),
            false => action(
                "remove",
                confirm(
                    "ask-remove-member",
                    t!(locale, "ask-remove-member-text", name = &account.name),
                    toggle,
                ),
            ),
        });
    }
    actions
}
