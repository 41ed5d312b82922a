//! Answers a member's requests about the club. [`Request::needs`] has been checked by then.

use lian_club::{Outcome, Tournament};
use rusqlite::Connection;

use super::Session;
use crate::server::{
    boards,
    club::{
        games,
        members::{self, Search, Secret},
        tournaments::{self, Stored},
    },
    command::Command,
    denial::Denial,
    hub::random_code,
};
use crate::{
    Account, Dismissal, ErrorCode, Reply, Request, Setup, TOURNAMENT_NAME_LENGTH, TournamentState,
    keys::random_token,
    text::{plain_name, visible_text},
};

const INVITATION_LENGTH: usize = 8;

impl Session {
    pub(super) async fn answer_for_club(
        &mut self,
        you: Account,
        request: Request,
    ) -> Result<Reply, Denial> {
        let (hub, storage) = (&self.hub, &self.hub.storage);
        let id = you.id;
        match request {
            Request::Club => Ok(Reply::Club {
                club: Box::new(hub.presence().club(you)),
            }),
            Request::Members {
                search,
                by_rating,
                skip,
            } => {
                let here = hub.presence().members().into_keys().collect();
                let search = Search {
                    text: search,
                    by_rating,
                    here,
                    with_removed: you.organiser,
                    skip,
                };
                let (members, total) = storage.club(move |db| members::list(db, &search)).await?;
                Ok(Reply::Members { members, total })
            }
            Request::MemberPage { member } => {
                let mut page = storage
                    .club(move |db| games::member_page(db, member))
                    .await?;
                page.member.here = hub.presence().members().contains_key(&member);
                Ok(Reply::MemberPage {
                    page: Box::new(page),
                })
            }
            Request::Games {
                member,
                tournament,
                before,
            } => {
                let games = storage.club(move |db| {
                    Ok(games::with_moves(
                        db,
                        member,
                        tournament.as_deref(),
                        before,
                    )?)
                });
                Ok(Reply::Games {
                    games: games.await?,
                })
            }
            Request::ClaimOrganiser { key } => {
                let key = Secret::of_key(&key)?;
                hub.count_guess(self.source)?;
                self.change_member(move |db| members::appoint(db, id, key))
                    .await
            }
            Request::AddMember { name } => {
                let (name, most) = (plain_name(&name)?, hub.limits.members);
                self.change_member(move |db| {
                    Ok(members::account(db, members::add(db, &name, None, most)?)?)
                })
                .await
            }
            Request::ChangeMember {
                member,
                name,
                muted,
                removed,
            } => {
                let name = name.as_deref().map(plain_name).transpose()?;
                let change = move |db: &Connection| {
                    if removed == Some(true) {
                        tournaments::withdraw_everywhere(db, member)?;
                    }
                    members::change(db, member, name, muted, removed)
                };
                self.change_member(change).await
            }
            Request::Invite { member } => {
                let code = random_code(INVITATION_LENGTH);
                let secret = Secret::of(&code);
                let name = storage
                    .club(move |db| members::invite(db, member, secret))
                    .await?
                    .name;
                Ok(Reply::Invitation { name, code })
            }
            Request::LetIn { number, accept } => {
                let mut presence = hub.presence();
                presence.end_knock(number, accept);
                Ok(presence.knocks())
            }
            Request::CloseClub { closed } => {
                storage.club(move |db| members::close(db, closed)).await?;
                let mut presence = hub.presence();
                presence.roll.is_closed = closed;
                Ok(Reply::Club {
                    club: Box::new(presence.club(you)),
                })
            }
            Request::Decline { code } => {
                _ = hub
                    .challenge_to(id, &code)?
                    .send(Command::CallOff(Dismissal::Declined))
                    .await;
                let rooms = hub
                    .list(Some(id))
                    .into_iter()
                    .filter(|room| room.code != code);
                Ok(Reply::Rooms {
                    rooms: rooms.collect(),
                })
            }
            other => self.answer_for_tournament(you, other).await,
        }
    }

    async fn change_member(
        &self,
        change: impl FnOnce(&Connection) -> Result<Account, Denial> + Send + 'static,
    ) -> Result<Reply, Denial> {
        let mut member = self.hub.storage.club(change).await?;
        let mut presence = self.hub.presence();
        member.here = !member.removed && presence.members().contains_key(&member.id);
        presence.update(&member);
        Ok(Reply::Member {
            member: Box::new(member),
        })
    }

    async fn answer_for_tournament(
        &mut self,
        you: Account,
        request: Request,
    ) -> Result<Reply, Denial> {
        let state = match request {
            Request::Tournaments => {
                let tournaments = self.hub.storage.club(tournaments::list).await?;
                return Ok(Reply::Tournaments { tournaments });
            }
            Request::Tournament { tournament } => {
                self.hub
                    .storage
                    .club(move |db| Ok(Stored::load(db, &tournament)?.state(db)?))
                    .await
            }
            Request::CreateTournament {
                name,
                system,
                rounds,
                rules,
                game,
                rated,
                tie_breaks,
            } => {
                let mut tournament =
                    Tournament::new(visible_text(&name, TOURNAMENT_NAME_LENGTH)?, system, rounds)?;
                tie_breaks.inspect(|order| tournament.set_tie_breaks(order));
                let game = game.unwrap_or(Setup::Gomoku { rules }).for_a_match()?;
                self.check_game(&game).await?;
                let stored = Stored {
                    id: random_token(),
                    game,
                    rated,
                    tournament,
                };
                self.hub
                    .storage
                    .club(move |db| Ok(stored.save(db).and_then(|()| stored.state(db))?))
                    .await
            }
            Request::EnterTournament { tournament, member } => {
                self.change(tournament, move |it, db| {
                    it.enter(db, member.unwrap_or(you.id))
                })
                .await
            }
            Request::Withdraw { tournament, member } => {
                self.change(tournament, move |it, _| {
                    Ok(it.tournament.withdraw(member.unwrap_or(you.id))?)
                })
                .await
            }
            Request::StartRound { tournament } => {
                self.change(tournament, |it, _| {
                    Ok(it.tournament.start_round().map(drop)?)
                })
                .await
            }
            Request::EnterResult {
                tournament,
                round,
                board,
                result,
                forfeit,
            } => {
                let outcome = if forfeit {
                    Outcome::forfeit(result)
                } else {
                    Outcome::played(result)
                };
                self.change(tournament, move |it, db| {
                    it.enter_result(db, round, board, outcome)
                })
                .await
            }
            Request::OrderTieBreaks {
                tournament,
                tie_breaks,
            } => {
                let order = move |it: &mut Stored, _: &Connection| {
                    it.tournament.set_tie_breaks(&tie_breaks);
                    Ok(())
                };
                self.change(tournament, order).await
            }
            Request::EndTournament { tournament } => {
                let end = |it: &mut Stored, _: &Connection| {
                    it.tournament.end_early();
                    Ok(())
                };
                self.change(tournament, end).await
            }
            _ => Err(ErrorCode::NotNow.into()),
        }?;
        let live = self.hub.live_boards(&state.id, state.report.rounds.len());
        Ok(Reply::Tournament {
            tournament: Box::new(TournamentState { live, ..state }),
        })
    }

    /// Changes a tournament, and then opens and closes its rooms to match.
    async fn change(
        &self,
        id: String,
        change: impl FnOnce(&mut Stored, &Connection) -> Result<(), Denial> + Send + 'static,
    ) -> Result<TournamentState, Denial> {
        let work = move |db: &Connection| {
            let mut stored = Stored::load(db, &id)?;
            change(&mut stored, db)?;
            stored.save(db)?;
            Ok((stored.state(db)?, stored.fixtures(db)?))
        };
        let (state, fixtures) = self.hub.storage.club(work).await?;
        boards::arrange(&self.hub, Some(&state.id), fixtures).await;
        Ok(state)
    }
}
