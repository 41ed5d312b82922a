//! The list of tournaments.

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{Discipline, TournamentListing};

use super::{ClubDialog, TOURNAMENT, TOURNAMENTS, games, look_for};
use crate::app::{
    features::online::{hosting::Hosting, lobby, session::Session},
    shell::prelude::*,
};

pub(super) fn view(
    session: If<Res<Session>>,
    hosting: Option<Res<Hosting>>,
    locale: Res<Locale>,
) -> View {
    let club = &session.club;
    let rows = club
        .tournaments
        .iter()
        .zip(digits())
        .map(|(it, keys)| tournament_row(&locale, it, keys));
    let new = club.is_organiser().then(|| {
        command(&locale, "new-tournament", &["N"])
            .primary()
            .on(insert(ClubDialog::NewTournament))
    });
    let buttons = row(S)
        .child(new)
        .children([spacer(), games::button(&locale, None, None)]);
    lobby::frame(
        &locale,
        &session,
        hosting.is_some(),
        TOURNAMENTS,
        [
            list_or(&locale, "no-tournaments", rows).height(414.0),
            buttons,
        ],
    )
}

/// Such as "Round 2 of 5".
pub(super) fn progress(locale: &Locale, round: usize, length: usize, is_finished: bool) -> String {
    match round {
        _ if is_finished => t!(locale, "room-finished"),
        0 => t!(locale, "open-for-entries"),
        _ => t!(locale, "round-of", round = round, length = length),
    }
}

fn tournament_row(
    locale: &Locale,
    listing: &TournamentListing,
    keys: &'static [&'static str],
) -> View {
    let game = t!(
        locale,
        if listing.discipline == Discipline::Gomoku {
            "gomoku"
        } else {
            "tile-battle"
        }
    );
    let details = [
        variant(locale, "system", listing.system),
        game,
        t!(locale, "player-count", count = listing.players),
    ];
    let words = column(0.0).grow().clipped().children([
        text(Type::Heading, &listing.name).unbroken(),
        text(Type::Small, details.join(" · ")).unbroken(),
    ]);
    let state = text(
        Type::Body,
        progress(locale, listing.round, listing.length, listing.finished),
    );
    let state = state
        .ink(if listing.finished {
            Hue::InkSoft
        } else {
            Hue::Jade
        })
        .unbroken();
    let open = look_for(|club, id| club.choose_tournament(id))
        .with(listing.id.clone())
        .then(TOURNAMENT.open());
    button_with([words, state])
        .unshown_keys(keys)
        .on(open)
        .keyed(listing.id.clone())
        .height(60.0)
}
