//! One battle of six at 12×10 with attacks, in which each player matches once a second.
//!
//! Each player reads every message, and parses only those about their own board. Real clients have
//! computers of their own, and these share the server's cores.

use std::{collections::VecDeque, time::Duration};

use futures_util::{SinkExt, StreamExt};
use lian_net::{Address, Event, OwnBoard, PROTOCOL_VERSION, Reply, Request, Setup};
use lian_tiles::{
    Draft, Level,
    battle::{self, COUNTDOWN, MOST_RIVALS, Rules},
};
use tokio::{
    net::TcpStream,
    task::JoinSet,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::{Fallible, MOVES};

struct Connection(WebSocketStream<TcpStream>);

impl Connection {
    async fn open(address: &Address) -> Fallible<Self> {
        let stream = TcpStream::connect(address.to_string()).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (socket, _) =
            client_async_with_config(format!("ws://{address}/"), stream, Some(config)).await?;
        let mut connection = Self(socket);
        let hello = Request::Hello {
            version: PROTOCOL_VERSION,
            name: "Player".into(),
            key: None,
            invitation: None,
        };
        connection.send(&hello).await?;
        connection.receive(|_| true).await?;
        Ok(connection)
    }

    async fn send(&mut self, request: &Request) -> Fallible<()> {
        Ok(self
            .0
            .send(Message::text(serde_json::to_string(request)?))
            .await?)
    }

    async fn receive(&mut self, is_wanted: impl Fn(&str) -> bool) -> Fallible<Reply> {
        loop {
            if let Message::Text(text) = self.0.next().await.ok_or("closed")??
                && is_wanted(&text)
            {
                return Ok(serde_json::from_str(&text)?);
            }
        }
    }
}

/// Returns the time that each match took to be confirmed.
pub async fn play(
    address: Address,
    opening: Instant,
    first_move: Instant,
) -> Fallible<Vec<Duration>> {
    sleep_until(opening).await;
    let level = Level::try_from(Draft::rectangle("Load".into(), 12, 10, 20))?;
    let game = Setup::Battle {
        level: Box::new(level),
        rules: Rules::ATTACKS,
    };
    let mut entering = Request::Create {
        name: "Load".into(),
        private: false,
        game,
    };
    let mut seated = Vec::new();
    for _ in 0..MOST_RIVALS {
        let mut connection = Connection::open(&address).await?;
        connection.send(&entering).await?;
        let joined = connection.receive(|_| true).await?;
        let Reply::Joined { room, .. } = &joined else {
            return Err("no room".into());
        };
        entering = Request::Join {
            code: room.code.clone(),
            watch: false,
        };
        seated.push((connection, joined));
    }
    let mut players = JoinSet::new();
    for ((connection, joined), seat) in seated.into_iter().zip(0..) {
        let offset = Duration::from_millis(COUNTDOWN + 1000 * seat / MOST_RIVALS as u64);
        players.spawn(play_seat(connection, joined, first_move + offset));
    }
    let delays: Fallible<Vec<_>> = players.join_all().await.into_iter().collect();
    Ok(delays?.concat())
}

/// Plays until just before a board could be cleared, so that every battle runs to the last match.
async fn play_seat(
    mut connection: Connection,
    joined: Reply,
    first_move: Instant,
) -> Fallible<Vec<Duration>> {
    let Reply::Joined { you, mut room, .. } = joined else {
        return Err("no seat".into());
    };
    connection.send(&Request::Ready).await?;
    let (mut own, mut sent, mut delays) = (None::<OwnBoard>, VecDeque::new(), Vec::new());
    let mut second = 0;
    let (about_anyone, you_as_json) = (
        r#"{"type":"event","entry":{"member":"#,
        serde_json::to_string(&you)?,
    );
    let is_about_another = |text: &str| {
        let member = text
            .strip_prefix(about_anyone)
            .and_then(|rest| rest.split(',').next());
        member.is_some_and(|member| member != you_as_json && member != "null")
    };
    while second <= MOVES {
        let is_dealt = own.is_some();
        let reply = tokio::select! {
            reply = connection.receive(|text| !is_dealt || !is_about_another(text)) => Some(reply?),
            () = sleep_until(first_move + Duration::from_secs(second.into())) => None,
        };
        let entry = match reply {
            Some(Reply::Event { entry, .. }) if entry.event != Event::NotSaved => Some(entry),
            Some(other) => return Err(format!("{other:?}").into()),
            None => None,
        };
        entry.iter().try_for_each(|entry| room.apply(entry))?;
        let battle = room.table.battle().ok_or("no battle")?;
        own = own.or_else(|| OwnBoard::of(battle, you.into()));
        let request = match (entry.map(|entry| entry.step()), &mut own) {
            (Some(Some(step)), Some(own)) => {
                if step.rival == you.into() && matches!(step.event, battle::Event::Took { .. }) {
                    delays.extend(sent.pop_front().map(|sent: Instant| sent.elapsed()));
                }
                own.follow(battle, &step);
                own.land(battle).map(|(_, request)| request)
            }
            (None, Some(own)) => {
                second += 1;
                let pair = own.board().grid.moves().pop().filter(|_| second < MOVES);
                sent.extend(pair.map(|_| Instant::now()));
                pair.and_then(|pair| own.take(battle, pair))
            }
            (None, None) => return Err("the battle has not begun".into()),
            _ => None,
        };
        if let Some(request) = request {
            connection.send(&request).await?;
        }
    }
    Ok(delays)
}
