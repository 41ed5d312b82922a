//! Lists, creates and enters rooms for a client, and passes its other requests to the room that it
//! is in.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use tokio::{
    io::Interest,
    net::TcpStream,
    sync::{mpsc, oneshot},
    time::{Instant, sleep, sleep_until},
};

use super::{End, Membership, Session};
use crate::server::{
    command::{Command, Entrant, MemberLink},
    limits::Cooldown,
    room_task,
};
use crate::{ErrorCode, Reply, Request, Setup, text::plain_name};

static NEXT_LINK_NUMBER: AtomicU64 = AtomicU64::new(0);

impl Session {
    pub(super) async fn handle(&mut self, request: Request, name: &str) -> Result<(), End> {
        let computer = matches!(request, Request::JoinAsComputer { .. });
        let newcomer = |plays| Entrant::Newcomer {
            name: name.to_owned(),
            plays,
            computer,
        };
        let destination = match (request, &self.seat) {
            (Request::List, _) => {
                let rooms = self.hub.list();
                return self.reply(Reply::Rooms { rooms }).await;
            }
            (request, Some(seat)) => {
                let is_leaving = request == Request::Leave;
                let command = Command::Request(seat.member, seat.link, request);
                _ = seat.room.send(command).await;
                return if let Some(seat) = self.seat.take_if(|_| is_leaving) {
                    // The room drops the link once it has saved the departure.
                    _ = seat.close_reason.await;
                    self.reply(Reply::Left).await
                } else {
                    Ok(())
                };
            }
            (
                Request::Create {
                    name,
                    private,
                    game,
                },
                None,
            ) => Box::pin(self.create(&name, private, game))
                .await?
                .map(|room| (room, newcomer(true))),
            (Request::Join { code, watch }, None) => self
                .hub
                .find(&code, self.source)
                .map(|room| (room, newcomer(!watch))),
            (Request::JoinAsComputer { code }, None) => self
                .hub
                .find(&code, self.source)
                .map(|room| (room, newcomer(true))),
            (Request::Resume { code, token }, None) => self
                .hub
                .find_seat(&code)
                .map(|room| (room, Entrant::Token(token))),
            (_, None) => Err(ErrorCode::NotNow),
        };
        match async { enter(destination?, self.hub.limits.backlog).await }.await {
            Ok(seat) => self.seat = Some(seat),
            Err(code) => self.reply(code.into()).await?,
        }
        Ok(())
    }

    async fn create(
        &mut self,
        name: &str,
        private: bool,
        setup: Setup,
    ) -> Result<Result<mpsc::Sender<Command>, ErrorCode>, End> {
        let creation = async {
            let name = plain_name(name)?;
            if let Setup::Battle { level, .. } = &setup {
                sleep_until(self.cooldown.until).await;
                let started = Instant::now();
                let checked = self.hub.level_check.check(level).await;
                self.cooldown = Cooldown::after_work_since(started);
                checked?;
            }
            self.hub
                .create(name, private, setup, self.source)
                .map(|room| room_task::spawn(room, &self.hub))
        };
        // Cancel the request if its client disconnects. Otherwise a client could queue unlimited
        // work by reconnecting.
        tokio::select! {
            biased;
            room = creation => Ok(room),
            () = wait_for_close(self.socket.get_ref()) => Err(End::Closed),
        }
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

async fn enter(
    (room, entrant): (mpsc::Sender<Command>, Entrant),
    backlog: u16,
) -> Result<Membership, ErrorCode> {
    let closed_meanwhile = if matches!(entrant, Entrant::Token(_)) {
        ErrorCode::NoSeat
    } else {
        ErrorCode::NoRoom
    };
    let (sender, outbox) = mpsc::channel(backlog.max(1).into());
    let (reason_sender, close_reason) = oneshot::channel();
    let (answer, admission) = oneshot::channel();
    let link = NEXT_LINK_NUMBER.fetch_add(1, Ordering::Relaxed);
    let member_link = MemberLink {
        number: link,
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
