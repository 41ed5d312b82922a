//! Limits on what clients may use. The limits for each address are high enough for a school that
//! shares one address.

use std::{collections::HashMap, time::Duration};

use tokio::time::Instant;

use super::peers::Source;

/// A server's limits. Each is also a flag of `lian-server`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in a message from a client
    #[arg(long = "max-message-bytes", value_name = "N", default_value_t = Self::USUAL.message_bytes)]
    pub message_bytes: usize,
    /// Characters in a line of chat
    #[arg(long = "max-chat-length", value_name = "N", default_value_t = Self::USUAL.chat_length)]
    pub chat_length: usize,
    /// Messages a second from a client, which may save up five seconds' worth
    #[arg(long = "max-rate", value_name = "N", default_value_t = Self::USUAL.rate, value_parser = clap::value_parser!(u32).range(1..))]
    pub rate: u32,
    /// HTTP requests a second from one address, which may save up a minute's worth
    #[arg(long = "max-requests", value_name = "N", default_value_t = Self::USUAL.requests, value_parser = clap::value_parser!(u32).range(1..))]
    pub requests: u32,
    /// Matches a second from a player in a battle, who may save up two and a half seconds' worth
    #[arg(long = "max-pace", value_name = "N", default_value_t = Self::USUAL.pace, value_parser = clap::value_parser!(u32).range(1..))]
    pub pace: u32,
    /// Rooms at once
    #[arg(long = "max-rooms", value_name = "N", default_value_t = Self::USUAL.rooms)]
    pub rooms: usize,
    /// Rooms from one address that have fewer than two players connected
    #[arg(long = "max-waiting-rooms", value_name = "N", default_value_t = Self::USUAL.waiting_rooms)]
    pub waiting_rooms: usize,
    /// Connections at once
    #[arg(long = "max-connections", value_name = "N", default_value_t = Self::USUAL.connections)]
    pub connections: usize,
    /// Members of the club, removed ones included
    #[arg(long = "max-members", value_name = "N", default_value_t = Self::USUAL.members)]
    pub members: usize,
    /// Spectators in a room
    #[arg(long = "max-spectators", value_name = "N", default_value_t = Self::USUAL.spectators)]
    pub spectators: usize,
    /// Messages waiting for a slow reader before it is dropped
    #[arg(long = "max-backlog", value_name = "N", default_value_t = Self::USUAL.backlog, value_parser = clap::value_parser!(u16).range(8..))]
    pub backlog: u16,
    /// Seconds from connecting to hello
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.handshake_seconds, value_parser = clap::value_parser!(u32).range(1..))]
    pub handshake_seconds: u32,
    /// Seconds without a message or a pong before a connection counts as lost
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.silence_seconds, value_parser = clap::value_parser!(u32).range(1..))]
    pub silence_seconds: u32,
    /// Seconds that a seat is kept for a player whose connection is lost
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.away_seconds)]
    pub away_seconds: u32,
    /// The same for a player in a browser, whose phone may only be locked
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.asleep_seconds)]
    pub asleep_seconds: u32,
    /// Seconds that a player of a tournament may keep a ready opponent waiting before the game is forfeited
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.no_show_seconds)]
    pub no_show_seconds: u32,
}

impl Limits {
    const USUAL: Self = Self {
        message_bytes: 16 << 10,
        chat_length: 300,
        rate: 30,
        requests: 100,
        pace: 4,
        rooms: 4000,
        waiting_rooms: 250,
        connections: 10_000,
        members: 10_000,
        spectators: 100,
        backlog: 512,
        handshake_seconds: 10,
        silence_seconds: 20,
        away_seconds: 60,
        asleep_seconds: 600,
        no_show_seconds: 300,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self::USUAL
    }
}

pub(super) fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

/// A token bucket: it allows actions at a steady rate, and lets unused actions build up to a burst.
pub(super) struct RateLimiter {
    per_second: f64,
    burst: f64,
    left: f64,
    counted: Instant,
}

impl RateLimiter {
    pub(super) fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            left: burst,
            counted: Instant::now(),
        }
    }

    fn refill(&mut self) -> f64 {
        let passed = std::mem::replace(&mut self.counted, Instant::now()).elapsed();
        self.left = self
            .burst
            .min(self.left + passed.as_secs_f64() * self.per_second);
        self.left
    }

    pub(super) fn is_spent(&mut self) -> bool {
        self.refill() < 1.0
    }

    fn is_full(&mut self) -> bool {
        self.refill() >= self.burst
    }

    /// Counts one action if the limit allows it, and returns whether it does.
    pub(super) fn take(&mut self) -> bool {
        let is_allowed = !self.is_spent();
        self.left -= f64::from(is_allowed);
        is_allowed
    }
}

/// A [`RateLimiter`] for each address.
pub(super) struct AddressLimiter {
    per_second: f64,
    burst: f64,
    limiters: HashMap<Source, RateLimiter>,
    /// The size of `limiters` after it was last cleared of addresses that had gone quiet.
    size_after_cleanup: usize,
}

impl AddressLimiter {
    pub(super) fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            limiters: HashMap::new(),
            size_after_cleanup: 0,
        }
    }

    pub(super) fn of(&mut self, source: Source) -> &mut RateLimiter {
        if self.limiters.len() > 2 * self.size_after_cleanup {
            self.limiters.retain(|_, limiter| !limiter.is_full());
            self.size_after_cleanup = self.limiters.len();
        }
        self.limiters
            .entry(source)
            .or_insert_with(|| RateLimiter::new(self.per_second, self.burst))
    }
}

/// A pause after slow work, which keeps the work that one client or room asks for to a tenth of the
/// time.
pub(super) struct Cooldown {
    pub(super) until: Instant,
}

impl Cooldown {
    /// Work shorter than this needs no pause, because the message rate limit already bounds it.
    const FREE_WORK: Duration = Duration::from_millis(10);
    const LONGEST: Duration = Duration::from_secs(5);

    pub(super) fn none() -> Self {
        Self {
            until: Instant::now(),
        }
    }

    pub(super) fn after_work_since(started: Instant) -> Self {
        Self {
            until: Instant::now()
                + (9 * started.elapsed().saturating_sub(Self::FREE_WORK)).min(Self::LONGEST),
        }
    }
}
