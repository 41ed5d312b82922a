//! Who is connected, who may come in as a visitor, and who is knocking.

use std::collections::BTreeMap;

use lian_club::PlayerId;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::{club::members::Roll, room_task::encode};
use crate::{Account, Club, ErrorCode, Knock, Reply, text::skeleton};

const MOST_LISTED: usize = 200;
const MOST_KNOCKS: usize = 100;

/// Who a connection is.
#[derive(Clone)]
pub(super) enum Identity {
    Visitor(String),
    Member(Box<Account>),
}

impl Identity {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Visitor(name) => name,
            Self::Member(account) => &account.name,
        }
    }

    pub(super) fn account(&self) -> Option<&Account> {
        match self {
            Self::Visitor(_) => None,
            Self::Member(account) => Some(account),
        }
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.account().map(|account| account.id)
    }
}

/// A message that comes unasked, or the error with which the connection ends.
type Notice = Result<Utf8Bytes, ErrorCode>;

struct Present {
    identity: Identity,
    notices: mpsc::Sender<Notice>,
}

pub(super) struct Presence {
    pub(super) roll: Roll,
    /// By the number of the connection.
    present: BTreeMap<u64, Present>,
    connections_ever: u64,
    /// Oldest first, each with the way to answer it.
    knocks: Vec<(Knock, oneshot::Sender<bool>)>,
}

impl Presence {
    pub(super) fn new(roll: Roll) -> Self {
        Self {
            roll,
            present: BTreeMap::new(),
            connections_ever: 0,
            knocks: Vec::new(),
        }
    }

    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.member_called(name).is_some()
    }

    pub(super) fn member_called(&self, name: &str) -> Option<PlayerId> {
        self.roll.names.get(&skeleton(name)).copied()
    }

    /// Tells the organisers of a knock, and returns its number and where their answer will come. It
    /// ends any earlier knock for the same member, whose phone may have gone to sleep.
    pub(super) fn knock(
        &mut self,
        account: &Account,
    ) -> Result<(u16, oneshot::Receiver<bool>), ErrorCode> {
        self.knocks.retain(|it| it.0.name != account.name);
        let mut numbers = std::iter::repeat_with(|| rand::random_range(1000..10_000));
        let number = numbers.find(|&number| self.knocks.iter().all(|it| it.0.number != number));
        let number = number
            .filter(|_| self.knocks.len() < MOST_KNOCKS)
            .ok_or(ErrorCode::ServerFull)?;
        let (name, here) = (
            account.name.clone(),
            self.members().contains_key(&account.id),
        );
        let (sender, answer) = oneshot::channel();
        self.knocks.push((Knock { number, name, here }, sender));
        self.tell_of_knocks();
        Ok((number, answer))
    }

    /// Answers a knock, if it is still waiting.
    pub(super) fn end_knock(&mut self, number: u16, accept: bool) {
        if let Some(index) = self.knocks.iter().position(|it| it.0.number == number) {
            _ = self.knocks.remove(index).1.send(accept);
            self.tell_of_knocks();
        }
    }

    pub(super) fn knocks(&self) -> Reply {
        Reply::Knocks {
            knocks: self.knocks.iter().map(|it| it.0.clone()).collect(),
        }
    }

    fn tell_of_knocks(&self) {
        self.tell_all(|it| it.organiser, &self.knocks());
    }

    pub(super) fn visitor(&self, name: String) -> Result<Identity, ErrorCode> {
        match (self.roll.is_closed, self.is_taken(&name)) {
            (true, _) => Err(ErrorCode::ClubClosed),
            (_, true) => Err(ErrorCode::NameTaken),
            _ => Ok(Identity::Visitor(name)),
        }
    }

    /// Adds a connection, and returns its number and its notices.
    pub(super) fn arrive(&mut self, identity: Identity) -> (u64, mpsc::Receiver<Notice>) {
        let (notices, inbox) = mpsc::channel(16);
        self.connections_ever += 1;
        if identity.account().is_some_and(|it| it.organiser) && !self.knocks.is_empty() {
            _ = notices.try_send(Ok(encode(&self.knocks())));
        }
        self.present
            .insert(self.connections_ever, Present { identity, notices });
        (self.connections_ever, inbox)
    }

    pub(super) fn depart(&mut self, connection: u64) {
        self.present.remove(&connection);
    }

    pub(super) fn identity(&self, connection: u64) -> Option<&Identity> {
        Some(&self.present.get(&connection)?.identity)
    }

    /// Takes note of a member who is new or has changed.
    pub(super) fn update(&mut self, account: &Account) {
        let name = skeleton(&account.name);
        if self.roll.names.get(&name) != Some(&account.id) {
            self.roll.names.retain(|_, id| *id != account.id);
            self.roll.names.insert(name, account.id);
        }
        if account.removed {
            self.expel(ErrorCode::Removed, |it| it.id() == Some(account.id));
        }
        for present in self
            .present
            .values_mut()
            .filter(|it| it.identity.id() == Some(account.id))
        {
            present.identity = Identity::Member(Box::new(account.clone()));
        }
    }

    /// Ends the connections of everyone who `must_go`, with this error.
    pub(super) fn expel(&mut self, code: ErrorCode, must_go: impl Fn(&Identity) -> bool) {
        for (_, present) in self.present.extract_if(.., |_, it| must_go(&it.identity)) {
            _ = present.notices.try_send(Err(code));
        }
    }

    /// Sends a reply to each connection of a member, unless it is far behind.
    pub(super) fn tell(&self, member: PlayerId, reply: &Reply) {
        self.tell_all(|it| it.id == member, reply);
    }

    fn tell_all(&self, is_told: impl Fn(&Account) -> bool, reply: &Reply) {
        for present in self
            .present
            .values()
            .filter(|it| it.identity.account().is_some_and(&is_told))
        {
            _ = present.notices.try_send(Ok(encode(reply)));
        }
    }

    pub(super) fn members(&self) -> BTreeMap<PlayerId, &Account> {
        let accounts = self.present.values().filter_map(|it| it.identity.account());
        accounts.map(|account| (account.id, account)).collect()
    }

    pub(super) fn club(&self, you: Account) -> Club {
        let visitors = self
            .present
            .values()
            .filter(|it| it.identity.id().is_none());
        Club {
            you,
            closed: self.roll.is_closed,
            members: self
                .members()
                .values()
                .take(MOST_LISTED)
                .map(|it| it.name.clone())
                .collect(),
            visitors: visitors
                .take(MOST_LISTED)
                .map(|it| it.identity.name().into())
                .collect(),
        }
    }
}
