//! The secret keys with which a player is known to clubs.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Address, Failure};

/// The header with which a server names its club, before the client has said anything.
pub(crate) const CLUB_HEADER: &str = "lian-club";

/// A new key, of 256 random bits.
pub fn new_key() -> String {
    random_token() + &random_token()
}

/// 128 random bits, in hexadecimal.
pub(crate) fn random_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Who a client says it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Credentials {
    /// The player's name. A member keeps the name that they have in the club.
    pub name: String,
    /// The player's key.
    pub key: Key,
    /// A code from the organiser, with which the key becomes that of an existing member.
    pub invitation: Option<String>,
}

/// Where a client's key comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// The client is a visitor.
    None,
    /// This key is given to whichever server answers.
    Fixed(String),
    /// The key is the one for the club that answers.
    FromRing(Keyring),
}

impl Credentials {
    /// A player with this name and key.
    pub fn new(name: impl Into<String>, key: Key) -> Self {
        Self {
            name: name.into(),
            key,
            invitation: None,
        }
    }
}

/// A player's keys, one for each club, each with the addresses that may be given it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keyring(BTreeMap<String, Membership>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Membership {
    key: String,
    urls: BTreeSet<String>,
}

impl Keyring {
    /// Lets `address` have the key for `club`, which is made if there is none. Returns the key.
    pub fn trust(&mut self, club: &str, address: &Address) -> &str {
        let fresh = || Membership {
            key: new_key(),
            urls: BTreeSet::new(),
        };
        let membership = self.0.entry(club.into()).or_insert_with(fresh);
        membership.urls.extend(address.0.iter().cloned());
        &membership.key
    }

    /// Makes `key` the one for `club`, unless the ring has one. No address is trusted with it yet.
    pub fn add(&mut self, club: &str, key: &str) {
        self.0.entry(club.into()).or_insert_with(|| Membership {
            key: key.into(),
            urls: BTreeSet::new(),
        });
    }

    /// Adds the clubs of `other` that this ring lacks, and the addresses that `other` trusts.
    pub fn merge(&mut self, other: Self) {
        for (club, theirs) in other.0 {
            let ours = self.0.entry(club).or_insert_with(|| theirs.clone());
            ours.urls.extend(theirs.urls);
        }
    }

    /// The key for the server at `url`, one of `address`, which says that it is `club`.
    pub(crate) fn key(
        &mut self,
        club: &str,
        url: &str,
        address: &Address,
    ) -> Result<String, Failure> {
        match self.0.get(club) {
            Some(known) if known.urls.contains(url) => Ok(known.key.clone()),
            Some(_) => Err(Failure::NewAddress { club: club.into() }),
            None => Ok(self.trust(club, address).into()),
        }
    }
}
