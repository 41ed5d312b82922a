//! What a member sees of the club: the members and their pages, the tournaments, and the wall for
//! a projector. Each screen asks the server again and again for what it shows.

mod dialogs;
mod games;
mod member_page;
mod members;
mod miniature;
mod tables;
mod tournament;
mod tournament_dialogs;
mod tournaments;
mod wall;

use std::time::Duration;

use bevy::prelude::*;
pub(super) use dialogs::{ClubDialog, Question};
use lian_net::{
    Account, Club, Discipline, Knock, MemberPage, Reply, Request, TournamentListing,
    TournamentState, tournaments::PlayerId,
};
use lian_runtime::Wake;

use super::{FINDER, LOBBY, ROOM, session::Session};
use crate::app::shell::prelude::*;

pub(super) const MEMBERS: Screen = Screen::new("Members");
const MEMBER: Screen = Screen::new("Member").resumable();
pub(super) const TOURNAMENTS: Screen = Screen::new("Tournaments");
pub(super) const TOURNAMENT: Screen = Screen::new("Tournament").resumable();
pub(super) const WALL: Screen = Screen::new("Wall");

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dialogs::plugin, tournament_dialogs::plugin))
        .add_screen(MEMBERS, members::view)
        .add_screen(MEMBER, member_page::view)
        .add_screen(TOURNAMENTS, tournaments::view)
        .add_screen(TOURNAMENT, tournament::view)
        .add_screen(WALL, wall::view)
        .add_systems(Update, refresh.run_if(resource_exists::<Session>));
}

/// Whether a screen shows the server, and so cannot stay open without it.
pub(super) fn is_online_screen(screen: Screen) -> bool {
    [
        FINDER,
        LOBBY,
        ROOM,
        MEMBERS,
        MEMBER,
        TOURNAMENTS,
        TOURNAMENT,
        WALL,
    ]
    .contains(&screen)
}

/// What the server has last told of the club, and what the player is looking for in it.
#[derive(Default)]
pub(super) struct ClubData {
    /// `None` for a visitor.
    pub(super) you: Option<Account>,
    pub(super) lobby: Option<Club>,
    /// For an organiser, those who are waiting to be let back in.
    pub(super) knocks: Vec<Knock>,
    search: Search,
    members: Vec<Account>,
    member_count: usize,
    /// The member whose page is open, and the page once it has come.
    page: Option<(PlayerId, Option<MemberPage>)>,
    tournaments: Vec<TournamentListing>,
    /// The tournament that is open, and its state once that has come.
    tournament: Option<(String, Option<TournamentState>)>,
    /// The round that is shown, if it is not the present one.
    round: Option<usize>,
    /// Whether the next tournament that the server tells of is one that the player has just made.
    is_creating: bool,
    download: Option<games::Download>,
    /// Counts the requests, by which the wall turns its pages.
    refreshes: usize,
    refresh_due: Duration,
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    by_rating: Option<Discipline>,
    skip: u32,
}

impl ClubData {
    fn is_organiser(&self) -> bool {
        self.you.as_ref().is_some_and(|you| you.organiser)
    }

    fn open_tournament(&self) -> Option<&TournamentState> {
        self.tournament.as_ref()?.1.as_ref()
    }

    pub(super) fn choose_tournament(&mut self, id: String) {
        (self.tournament, self.round) = (Some((id, None)), None);
    }

    pub(super) fn refresh_now(&mut self) {
        self.refresh_due = Duration::ZERO;
    }

    /// Stops waiting for the answers that a refusal or a lost connection has cut off.
    pub(super) fn forget_requests(&mut self) {
        (self.is_creating, self.download) = (false, None);
    }

    fn requests(&self, screen: Screen, dialog: Option<&ClubDialog>) -> Vec<Request> {
        let Search {
            text,
            by_rating,
            skip,
        } = self.search.clone();
        let lists_members = screen == MEMBERS || matches!(dialog, Some(ClubDialog::Entries));
        let for_members = [
            Some(Request::Club).filter(|_| screen != ROOM && is_online_screen(screen)),
            lists_members.then_some(Request::Members {
                search: text,
                by_rating,
                skip,
            }),
            self.page
                .as_ref()
                .filter(|_| screen == MEMBER)
                .map(|it| Request::MemberPage { member: it.0 }),
            (screen == TOURNAMENTS).then_some(Request::Tournaments),
            self.tournament
                .as_ref()
                .filter(|_| [TOURNAMENT, WALL].contains(&screen))
                .map(|it| Request::Tournament {
                    tournament: it.0.clone(),
                }),
        ];
        let for_members = for_members
            .into_iter()
            .flatten()
            .filter(|_| self.you.is_some());
        for_members
            .chain((screen == LOBBY).then_some(Request::List))
            .collect()
    }
}

/// A callback that changes what the player is looking for, and asks the server at once.
fn look_for<T: Send + 'static>(
    change: impl Fn(&mut ClubData, T) + Send + Sync + 'static,
) -> Callback<T> {
    set(move |session: &mut Session, value| {
        change(&mut session.club, value);
        session.club.refresh_now();
    })
}

fn refresh(
    mut session: ResMut<Session>,
    (screen, dialog): (Res<State<Screen>>, Option<Res<ClubDialog>>),
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
) {
    if **screen == ROOM || !is_online_screen(**screen) || !session.is_connected {
        return;
    }
    let session = session.bypass_change_detection();
    if screen.is_changed() || time.elapsed() >= session.club.refresh_due {
        session.club.refresh_due =
            time.elapsed() + Duration::from_secs(if **screen == WALL { 1 } else { 2 });
        session.club.refreshes += 1;
        for request in session.club.requests(**screen, dialog.as_deref()) {
            session.client.send(request);
        }
    }
    wake.after(session.club.refresh_due - time.elapsed());
}

/// Takes in a reply about the club.
pub(super) fn receive(
    In(reply): In<Reply>,
    mut session: ResMut<Session>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let club = &mut session.club;
    match reply {
        Reply::Club { club: lobby } => {
            (club.you, club.lobby) = (Some(lobby.you.clone()), Some(*lobby))
        }
        Reply::Members { members, total } => (club.members, club.member_count) = (members, total),
        Reply::Member { member } => commands.run_with(tournament_dialogs::enter_if_added, *member),
        Reply::MemberPage { page } => {
            if let Some((_, shown)) = club.page.as_mut().filter(|it| it.0 == page.member.id) {
                *shown = Some(*page);
            }
        }
        Reply::Invitation { name, code } => {
            let (first, second) = code.split_at_checked(4).unwrap_or((&code, ""));
            dialogs.notify("net-invitation", format!("{name}:  {first} {second}"));
        }
        Reply::Knocks { knocks } => commands.run_with(super::knocks::receive, knocks),
        Reply::Games { games } => commands.run_with(games::receive, games),
        Reply::Tournaments { tournaments } => club.tournaments = tournaments,
        Reply::Tournament { tournament } => {
            if std::mem::take(&mut club.is_creating) {
                club.choose_tournament(tournament.id.clone());
                commands.set_state_if_neq(TOURNAMENT);
            }
            if let Some((_, shown)) = club.tournament.as_mut().filter(|it| it.0 == tournament.id) {
                *shown = Some(*tournament);
            }
        }
        _ => {}
    }
}
