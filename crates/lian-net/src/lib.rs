//! Lian over a network: the protocol, the server with its rooms and its club, a client, and finding hosts on the LAN.
//!
//! Every change to a [`Room`] is an [`Entry`]. The server checks a [`Request`], turns it into
//! entries, saves the entries, and sends them to every member of the room. Each member applies the
//! entries to their own copy of the room.
//!
//! ```
//! use lian_net::{Config, Connection, Reply, Request, Server, Setup};
//!
//! # tokio::runtime::Runtime::new()?.block_on(async {
//! let server = Server::start(Config::new(([127, 0, 0, 1], 0).into()))?;
//! let mut ann = Connection::open(&server.address().into(), "Ann").await?;
//! let game = Setup::Gomoku { rules: Default::default() };
//! ann.send(&Request::Create { name: "Tea room".into(), private: false, game }).await?;
//! assert!(matches!(ann.receive().await?, Reply::Joined { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! # })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod client;
mod club;
mod connection;
mod discovery;
mod entry;
mod error_code;
mod helper;
mod keys;
mod own_board;
mod reply;
mod request;
mod room;
pub mod scene;
mod server;
mod table;
mod text;

pub use address::{Address, AddressError, DEFAULT_PORT};
pub use client::{Client, Ticket, Update};
pub use club::{
    Account, BoardId, Club, ClubGame, Discipline, Dismissal, Knock, LiveBoard, MEMBERS_AT_ONCE,
    MemberPage, TOURNAMENT_NAME_LENGTH, Terms, TournamentListing, TournamentState,
};
pub use connection::{Connection, Failure};
pub use discovery::{Browser, Host};
pub use entry::{Entry, Event, Member, MemberId, Mismatch, Turn};
pub use error_code::ErrorCode;
pub use keys::{Credentials, Key, Keyring, new_key};
pub use lian_club as tournaments;
pub use own_board::OwnBoard;
pub use reply::Reply;
pub use request::{NAME_LENGTH, PROTOCOL_VERSION, Request};
pub use room::{Listing, Room, RoomState};
pub use server::{
    Config, Limits, OrganiserKey, Peers, Server, Subnet, SubnetError, back_up, read_key,
};
pub use table::{Class, Duel, Floor, Setup, Slide, SlideMark, Table};
pub use text::has_visible_character;
