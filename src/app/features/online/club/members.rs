//! The list of members.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Hue, Problem};
use lian_net::{Account, Discipline, MEMBERS_AT_ONCE, NAME_LENGTH, Request, tournaments::Rating};

use super::{ClubData, ClubDialog, MEMBER, MEMBERS, Question, look_for};
use crate::app::{
    features::online::{
        hosting::Hosting,
        lobby,
        session::{Session, request_with},
    },
    platform::jobs::Jobs,
    shell::{
        file_dialog::{announce_file, ask_for_path},
        prelude::*,
    },
};

pub(super) fn view(
    session: If<Res<Session>>,
    hosting: Option<Res<Hosting>>,
    locale: Res<Locale>,
) -> View {
    let club = &session.club;
    let orders = [
        ("order-here", None),
        ("gomoku", Some(Discipline::Gomoku)),
        ("tile-battle", Some(Discipline::Battle)),
    ];
    let reorder = look_for(|club, order| (club.search.by_rating, club.search.skip) = (order, 0));
    let order = choice(
        orders.map(|(label, order)| (t!(locale, label), order)),
        club.search.by_rating,
        reorder,
    );
    let header = row(M).children([search(&locale, club).grow(), order.width(390.0)]);
    let rows = club
        .members
        .iter()
        .map(|member| member_row(&locale, club, member));
    let list = list_or(&locale, "no-members", rows).height(360.0);
    let folder = hosting.as_ref().and_then(|hosting| hosting.folder.clone());
    let own = club
        .you
        .as_ref()
        .map(|you| button(t!(locale, "my-page")).on(open_page(you)));
    let tools = row(S)
        .child(own)
        .children(organiser_tools(&locale, club, folder))
        .child(spacer())
        .child(pages(&locale, club));
    lobby::frame(
        &locale,
        &session,
        hosting.is_some(),
        MEMBERS,
        [header, list, tools],
    )
}

pub(super) fn search(locale: &Locale, club: &ClubData) -> View {
    let label = t!(locale, "search");
    let search = look_for(|club, typed| (club.search.text, club.search.skip) = (typed, 0));
    let typed = field(&club.search.text, 1, Some(NAME_LENGTH), search).named(&label);
    row(S).children([text(Type::Body, label).unbroken(), typed.grow()])
}

pub(super) fn pages(locale: &Locale, club: &ClubData) -> View {
    let (skip, total) = (club.search.skip, club.member_count);
    if total <= MEMBERS_AT_ONCE {
        return text(Type::Small, t!(locale, "member-count", count = total)).unbroken();
    }
    let starts = Vec::from_iter((0..total as u32).step_by(MEMBERS_AT_ONCE));
    let label = format!(
        "{}–{} / {total}",
        skip + 1,
        total.min(skip as usize + MEMBERS_AT_ONCE)
    );
    stepper(
        label,
        &starts,
        skip,
        look_for(|club, skip| club.search.skip = skip),
    )
    .width(210.0)
}

/// Such as "1612", or "1612?" while it is provisional.
pub(super) fn rating_words(rating: Option<Rating>) -> String {
    rating.map_or("–".into(), |it| {
        format!(
            "{:.0}{}",
            it.rating,
            if it.is_provisional() { "?" } else { "" }
        )
    })
}

/// What sets a member apart, such as "organiser · here".
pub(super) fn notes(locale: &Locale, member: &Account) -> View {
    let notes = [
        (member.here, "is-here"),
        (member.organiser, "is-organiser"),
        (member.muted, "is-muted"),
        (member.removed, "is-removed"),
        (!member.has_key, "has-no-computer"),
    ];
    let notes = Vec::from_iter(notes.iter().filter(|it| it.0).map(|it| t!(locale, it.1)));
    text(Type::Small, notes.join(" · "))
        .ink(if member.here { Hue::Jade } else { Hue::InkSoft })
        .unbroken()
}

pub(super) fn challenge_button(locale: &Locale, club: &ClubData, member: &Account) -> View {
    let is_other = club.you.as_ref().is_some_and(|you| you.id != member.id);
    button(t!(locale, "challenge-member"))
        .enabled(member.here && is_other)
        .on(insert(ClubDialog::Challenge(Some(member.clone()))))
}

fn open_page(member: &Account) -> Callback {
    look_for(|club, member| club.page = Some((member, None)))
        .with(member.id)
        .then(MEMBER.open())
}

fn member_row(locale: &Locale, club: &ClubData, member: &Account) -> View {
    let rating = |label, rating| {
        let words = [
            text(Type::Small, t!(locale, label)),
            text(Type::Body, rating_words(rating)),
        ];
        row(XS).width(130.0).children(words.map(View::unbroken))
    };
    let name = row(S).grow().clipped().children([
        text(Type::Body, &member.name).unbroken(),
        notes(locale, member),
    ]);
    let face = [
        name,
        rating("gomoku", member.gomoku),
        rating("tile-battle", member.battle),
    ];
    row(XS).keyed(member.id.0.to_string()).children([
        button_with(face).on(open_page(member)).grow(),
        challenge_button(locale, club, member),
    ])
}

fn add_button(locale: &Locale) -> View {
    let add = request_with(|name| Request::AddMember { name });
    button(t!(locale, "add-member")).on(Question::ask("add-member", "", NAME_LENGTH, add))
}

fn organiser_tools(locale: &Locale, club: &ClubData, folder: Option<PathBuf>) -> Vec<View> {
    let Some(lobby) = club.lobby.as_ref().filter(|_| club.is_organiser()) else {
        return Vec::new();
    };
    let closed = labelled_switch(
        t!(locale, "club-closed"),
        lobby.closed,
        request_with(|closed| Request::CloseClub { closed }),
    );
    let backup = folder
        .map(|folder| button(t!(locale, "back-up")).on(Callback::new(choose_backup).with(folder)));
    [add_button(locale)]
        .into_iter()
        .chain(backup)
        .chain([closed])
        .collect()
}

fn choose_backup(In(folder): In<PathBuf>, jobs: Jobs) {
    let name = format!(
        "lian-club-{}.sqlite",
        jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S")
    );
    let write = move |In(copy): In<PathBuf>, jobs: Jobs| {
        let folder = folder.clone();
        let work = move || {
            lian_net::back_up(&folder, &copy)
                .map_err(|error| Problem::new(&copy, error))
                .map(|()| copy)
        };
        jobs.run(work, announce_file("backed-up", "net-no-backup"))
            .detach();
    };
    let dialog = rfd::AsyncFileDialog::new().set_file_name(name).save_file();
    ask_for_path(&jobs, "net-no-backup", dialog, Callback::new(write));
}
