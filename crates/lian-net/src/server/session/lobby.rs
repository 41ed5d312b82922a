//! Lists, creates and enters rooms for a client, and passes its other requests to the room that it
//! is in.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use lian_club::PlayerId;
use tokio::{
    io::Interest,
    net::TcpStream,
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep, sleep_until},
};

use super::{End, Membership, Session};
use crate::server::{
    command::{Command, Entrant, MemberLink, Newcomer},
    denial::Denial,
    limits::Cooldown,
    presence::Identity,
    room_task,
};
use crate::{ErrorCode, Reply, Request, Setup, Terms, request::Role, text::plain_name};

type Destination = (mpsc::Sender<Command>, Entrant);

static NEXT_LINK_NUMBER: AtomicU64 = AtomicU64::new(0);

impl Session {
    pub(super) async fn handle(&mut self, request: Request) -> Result<(), End> {
        let checked = {
            let presence = self.hub.presence();
            // Someone who has been sent away is about to be told so.
            let Some(you) = presence.identity(self.number) else {
                return Ok(());
            };
            if presence.roll.is_closed && you.account().is_none() && self.seat.is_none() {
                return Err(End::Told(ErrorCode::ClubClosed));
            }
            let is_for_the_room =
                self.seat.is_some() && request != Request::List && !request.is_for_the_club();
            permit(you, &request).map(|()| (!is_for_the_room).then(|| you.clone()))
        };
        let you = match checked {
            Ok(Some(you)) => you,
            Ok(None) => return self.pass_to_room(request).await,
            Err(code) => return self.reply(code.into()).await,
        };
        let reply = match (request, you.account()) {
            (Request::List, ..) => Reply::Rooms {
                rooms: self.hub.list(you.id()),
            },
            (request, Some(account)) if request.is_for_the_club() => {
                sleep_until(self.cooldown.until).await;
                let started = Instant::now();
                // Only reading is rationed, and an organiser's is not.
                let is_rationed = !account.organiser
                    && matches!(
                        request,
                        Request::Games { .. }
                            | Request::Members { .. }
                            | Request::Tournament { .. }
                    );
                let answer = Box::pin(self.answer_for_club(account.clone(), request)).await;
                if is_rationed {
                    self.cooldown = Cooldown::after_work_since(started);
                }
                answer.unwrap_or_else(Reply::from)
            }
            (request, _) => match Box::pin(self.enter_room(&you, request)).await {
                Ok(()) => return Ok(()),
                Err(denial) => denial.into(),
            },
        };
        self.reply(reply).await
    }

    async fn pass_to_room(&mut self, request: Request) -> Result<(), End> {
        let is_leaving = request == Request::Leave;
        if let Some(seat) = &self.seat {
            _ = seat
                .room
                .send(Command::Request(seat.member, seat.link, request))
                .await;
        }
        let Some(seat) = self.seat.take_if(|_| is_leaving) else {
            return Ok(());
        };
        // The room drops the link once it has saved the departure.
        _ = seat.close_reason.await;
        self.reply(Reply::Left).await
    }

    async fn enter_room(&mut self, you: &Identity, request: Request) -> Result<(), Denial> {
        let challenged = if let Request::Challenge { member, .. } = request {
            member
        } else {
            None
        };
        let destination = self.destination(you, request).await?;
        self.seat = Some(enter(destination, self.hub.limits.backlog).await?);
        if let Some(member) = challenged {
            self.hub.call(member);
        }
        Ok(())
    }

    async fn destination(
        &mut self,
        you: &Identity,
        request: Request,
    ) -> Result<Destination, Denial> {
        let newcomer = |plays| Newcomer {
            name: you.name().into(),
            account: you.id(),
            is_organiser: you.account().is_some_and(|it| it.organiser),
            plays,
            computer: false,
        };
        let is_member = you.account().is_some();
        let (room, newcomer) = match request {
            Request::Create {
                name,
                private,
                game,
            } => (
                self.create(&name, private, game, (None, None)).await?,
                newcomer(true),
            ),
            Request::Challenge {
                member,
                game,
                rated,
            } => (
                self.challenge(you, member, game, rated).await?,
                newcomer(true),
            ),
            Request::Join { code, watch } => (
                self.hub.find(&code, self.source, is_member)?,
                newcomer(!watch),
            ),
            Request::JoinAsComputer { code } => {
                // A member who brings a computer gives its name in hello.
                let name = self
                    .name_in_hello
                    .clone()
                    .filter(|name| !self.hub.presence().is_taken(name));
                let name = name.unwrap_or_else(|| you.name().into());
                (
                    self.hub.find(&code, self.source, false)?,
                    Newcomer {
                        name,
                        plays: true,
                        computer: true,
                        ..Newcomer::default()
                    },
                )
            }
            Request::Resume { code, token } => {
                return Ok((self.hub.find_seat(&code, is_member)?, Entrant::Token(token)));
            }
            _ => return Err(ErrorCode::NotNow.into()),
        };
        Ok((room, Entrant::Newcomer(newcomer)))
    }

    async fn challenge(
        &mut self,
        you: &Identity,
        member: Option<PlayerId>,
        game: Setup,
        rated: bool,
    ) -> Result<mpsc::Sender<Command>, Denial> {
        let (own, game) = (you.id().ok_or(ErrorCode::MembersOnly)?, game.for_a_match()?);
        if member.is_some_and(|id| id == own || !self.hub.presence().members().contains_key(&id)) {
            return Err(ErrorCode::NotHere.into());
        }
        if rated && matches!(game, Setup::Position { .. }) {
            return Err(Denial(
                ErrorCode::Refused,
                "a challenge from a position cannot be rated".into(),
            ));
        }
        let terms = Terms { rated, board: None };
        match member
            .is_none()
            .then(|| self.hub.seeker(own, game.discipline(), &terms))
            .flatten()
        {
            Some(room) => Ok(room),
            None => {
                self.create(you.name(), false, game, (Some(terms), member))
                    .await
            }
        }
    }

    async fn create(
        &mut self,
        name: &str,
        private: bool,
        setup: Setup,
        terms: (Option<Terms>, Option<PlayerId>),
    ) -> Result<mpsc::Sender<Command>, Denial> {
        let name = plain_name(name)?;
        self.check_game(&setup).await?;
        let room = self.hub.create(name, private, setup, terms, self.source)?;
        Ok(room_task::spawn(room, &self.hub))
    }

    /// Checks that a level can be dealt, and that a position can be played on from.
    pub(super) async fn check_game(&mut self, setup: &Setup) -> Result<(), Denial> {
        let level = match setup {
            Setup::Battle { level, .. } => level,
            Setup::Position { rules, position } => {
                let board = &position.board;
                let is_won = board
                    .stones()
                    .any(|(point, _)| board.five(point, rules.rule).is_some());
                let is_over = is_won
                    || board
                        .size()
                        .points()
                        .all(|point| board.get(point).is_some());
                return if is_over {
                    Err(ErrorCode::BadPosition.into())
                } else {
                    Ok(())
                };
            }
            _ => return Ok(()),
        };
        let check = async {
            sleep_until(self.cooldown.until).await;
            let started = Instant::now();
            let checked = self.hub.level_check.check(level).await;
            self.cooldown = Cooldown::after_work_since(started);
            checked
        };
        // Cancel the request if its client disconnects. Otherwise a client could queue unlimited
        // work by reconnecting.
        tokio::select! {
            biased;
            checked = check => Ok(checked?),
            () = wait_for_close(self.socket.get_ref()) => Err(ErrorCode::NotNow.into()),
        }
    }
}

/// Checks a request against the sender's role.
fn permit(you: &Identity, request: &Request) -> Result<(), ErrorCode> {
    let role = you.account().map_or(Role::Visitor, |it| {
        if it.organiser {
            Role::Organiser
        } else {
            Role::Member
        }
    });
    let is_speech = matches!(
        request,
        Request::Chat { .. }
            | Request::Challenge {
                member: Some(_),
                ..
            }
    );
    match request.needs(you.id()) {
        Role::Organiser if role < Role::Organiser => Err(ErrorCode::OrganiserOnly),
        Role::Member if role < Role::Member => Err(ErrorCode::MembersOnly),
        _ if is_speech && you.account().is_some_and(|it| it.muted) => Err(ErrorCode::Muted),
        _ => Ok(()),
    }
}

/// Waits for the peer to close the connection, and reads nothing.
async fn wait_for_close(stream: &TcpStream) {
    while stream
        .ready(Interest::READABLE)
        .await
        .is_ok_and(|ready| !ready.is_read_closed())
    {
        sleep(Duration::from_millis(20)).await;
    }
}

async fn enter((room, entrant): Destination, backlog: u16) -> Result<Membership, ErrorCode> {
    let closed_meanwhile = if matches!(entrant, Entrant::Token(_)) {
        ErrorCode::NoSeat
    } else {
        ErrorCode::NoRoom
    };
    let (sender, outbox) = mpsc::channel(backlog.max(1).into());
    let (scene_sender, scene) = watch::channel(Default::default());
    let (reason_sender, close_reason) = oneshot::channel();
    let (answer, admission) = oneshot::channel();
    let link = NEXT_LINK_NUMBER.fetch_add(1, Ordering::Relaxed);
    let member_link = MemberLink {
        number: link,
        wants_scenes: false,
        scene: scene_sender,
        outbox: sender,
        close_reason: reason_sender,
    };
    let command = Command::Enter(entrant, member_link, answer);
    _ = room.send(command).await;
    let member = admission.await.map_err(|_| closed_meanwhile)??;
    Ok(Membership {
        room,
        member,
        link,
        outbox,
        scene,
        close_reason,
    })
}

#[cfg(test)]
mod tests {
    use tokio::{io::AsyncWriteExt, time::timeout};

    use super::*;

    #[tokio::test]
    async fn a_closed_connection_is_noticed_despite_unread_input() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        client.write_all(b"unread").await.unwrap();
        assert!(
            timeout(Duration::from_millis(100), wait_for_close(&stream))
                .await
                .is_err()
        );
        drop(client);
        assert!(
            timeout(Duration::from_secs(60), wait_for_close(&stream))
                .await
                .is_ok()
        );
    }
}
