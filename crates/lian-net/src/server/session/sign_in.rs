//! Finds out who a client is, from its hello, or from the organiser's answer to its knock.

use std::time::Duration;

use futures_util::StreamExt;
use lian_club::PlayerId;
use tokio::{
    sync::oneshot,
    time::{interval, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::{End, Session};
use crate::server::{
    club::members::{self, Secret},
    denial::Denial,
    hub::normalise_code,
    limits::seconds,
    presence::Identity,
};
use crate::{Account, ErrorCode, Reply, text::plain_name};

/// How long a knock waits for the organiser.
const KNOCK_TIME: Duration = Duration::from_secs(600);

impl Session {
    pub(super) async fn identify(
        &self,
        name: &str,
        key: Option<String>,
        invitation: Option<String>,
    ) -> Result<Identity, Denial> {
        let (hub, name) = (&self.hub, plain_name(name));
        let Some(key) = key else {
            return Ok(hub.presence().visitor(name?)?);
        };
        let (key, most) = (Secret::of_key(&key)?, hub.limits.members);
        if invitation.is_some() {
            hub.count_guess(self.source)?;
        }
        let sign_in = move |db: &rusqlite::Connection| {
            let accept = |code: String| {
                members::accept_invitation(db, Secret::of(&normalise_code(&code)), key)
            };
            let replaced = invitation.map(accept).transpose()?.unwrap_or_default();
            Ok((members::sign_in(db, key, name, most)?, replaced))
        };
        let (account, replaced) = hub.storage.club(sign_in).await?;
        Ok(self.admit(account, &replaced))
    }

    /// Lets a member in, and sends away the connections of those whose key has been `replaced`.
    fn admit(&self, account: Account, replaced: &[PlayerId]) -> Identity {
        let mut presence = self.hub.presence();
        presence.expel(ErrorCode::Replaced, |it| {
            it.id().is_some_and(|id| replaced.contains(&id))
        });
        presence.update(&account);
        Identity::Member(Box::new(Account {
            here: true,
            ..account
        }))
    }

    /// Asks the organisers whether `key` may become that of the member called `name`.
    pub(super) async fn knock(&mut self, name: &str, key: &str) -> Result<Identity, End> {
        let key = Secret::of_key(key)?;
        self.hub.count_guess(self.source)?;
        let id = self
            .hub
            .presence()
            .member_called(name)
            .ok_or(ErrorCode::NotFound)?;
        let look_up = move |db: &rusqlite::Connection| {
            Ok((members::may_knock(db, id)?, members::with_key(db, key)?))
        };
        let (account, holder) = self.hub.storage.club(look_up).await?;
        // An earlier knock was accepted, and its connection was lost before the welcome.
        if holder == Some(id) {
            return Ok(self.admit(account, &[]));
        }
        let (number, answer) = self.hub.presence().knock(&account)?;
        let answer = timeout(KNOCK_TIME, self.wait_for_answer(number, answer)).await;
        self.hub.presence().end_knock(number, false);
        answer.unwrap_or(Err(End::Told(ErrorCode::NotLetIn)))?;
        let give_key = move |db: &rusqlite::Connection| {
            members::may_knock(db, id)?;
            Ok((members::give_key(db, id, key)?, members::account(db, id)?))
        };
        let (replaced, account) = self.hub.storage.club(give_key).await?;
        Ok(self.admit(account, &replaced))
    }

    /// Pings keep a proxy from closing the connection meanwhile.
    async fn wait_for_answer(
        &mut self,
        number: u16,
        mut answer: oneshot::Receiver<bool>,
    ) -> Result<(), End> {
        self.reply(Reply::Knocked { number }).await?;
        let mut pings = interval(seconds(self.hub.limits.silence_seconds) / 4);
        loop {
            tokio::select! {
                answer = &mut answer => return if answer == Ok(true) { Ok(()) } else { Err(End::Told(ErrorCode::NotLetIn)) },
                message = self.socket.next() => drop(self.parse_message(message)?),
                _ = pings.tick() => self.write([Message::Ping(Default::default())]).await?,
            }
        }
    }
}
