//! Finds out who a client is, from its hello.

use super::Session;
use crate::server::{
    club::members::{self, Secret},
    denial::Denial,
    hub::normalise_code,
    presence::Identity,
};
use crate::{Account, ErrorCode, text::plain_name};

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
        let mut presence = hub.presence();
        presence.expel(ErrorCode::Replaced, |it| {
            it.id().is_some_and(|id| replaced.contains(&id))
        });
        presence.update(&account);
        Ok(Identity::Member(Box::new(Account {
            here: true,
            ..account
        })))
    }
}
