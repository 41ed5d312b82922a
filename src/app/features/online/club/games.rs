//! Fetches the club's games, and opens them as a collection that can be searched and explored.

use std::sync::Arc;

use bevy::prelude::*;
use lian_content::{Problem, writing::write_bytes};
use lian_net::{ClubGame, Request, tournaments::PlayerId};

use crate::app::{
    features::online::session::Session,
    platform::{jobs::Jobs, store::Store},
    play::records::{Source, messages::OpenRecord},
    shell::{prelude::*, screens::Detour},
};

/// Older games are left out. They can be reached through a member or a tournament.
const MOST_GAMES: usize = 20_000;

#[derive(Clone)]
pub(super) struct Download {
    member: Option<PlayerId>,
    tournament: Option<String>,
    records: Vec<String>,
}

impl Download {
    fn request(&self, before: Option<u32>) -> Request {
        Request::Games {
            member: self.member,
            tournament: self.tournament.clone(),
            before,
        }
    }
}

/// Opens all games, or those of one member or tournament.
pub(super) fn button(
    locale: &Locale,
    member: Option<PlayerId>,
    tournament: Option<String>,
) -> View {
    let start = move |mut session: If<ResMut<Session>>, mut toasts: Toasts| {
        if session.club.download.is_none() {
            let download = Download {
                member,
                tournament: tournament.clone(),
                records: Vec::new(),
            };
            session.client.send(download.request(None));
            session.club.download = Some(download);
        }
        toasts.show("fetching-games");
    };
    command(locale, "club-games", &["E"]).on(start)
}

pub(super) fn receive(
    In(games): In<Vec<ClubGame>>,
    mut session: ResMut<Session>,
    (store, jobs): (Res<Store>, Jobs),
    mut toasts: Toasts,
) {
    let Some(mut download) = session.club.download.take() else {
        return;
    };
    let oldest = games.last().map(|game| game.id);
    download
        .records
        .extend(games.into_iter().filter_map(|game| game.sgf));
    match download.records.len() {
        0 => return toasts.show("no-club-games"),
        1..MOST_GAMES if oldest.is_some() => {
            session.client.send(download.request(oldest));
            return session.club.download = Some(download);
        }
        1..MOST_GAMES => toasts.dismiss(),
        count => toasts.show_text(t!(toasts.locale, "newest-games", count = count)),
    }
    let path = store
        .own_folder()
        .join(t!(toasts.locale, "club-games-file"))
        .with_extension("sgf");
    let language = toasts.locale.language().to_owned();
    let read = move || {
        write_bytes(&path, download.records.concat())
            .map_err(|error| Problem::new(&path, error))?;
        let source = Source::new(&path);
        Ok(OpenRecord::Collection(
            Arc::new(source.read(&language)?),
            source,
        ))
    };
    jobs.run(read, Callback::new(show)).detach();
}

fn show(
    In(read): In<Result<OpenRecord, Problem>>,
    screen: Res<State<Screen>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    match read {
        // A round has started meanwhile.
        Ok(_) if **screen == super::ROOM => {}
        Ok(open) => {
            commands.insert_resource(Detour(screen.open()));
            commands.write_message(open);
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}
