//! What one port serves over HTTP: the WebSocket, the guest page, and each tournament's page and files.

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    Extension, Router,
    body::Body,
    extract::{Path, RawQuery, Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use lian_club::{Language, Table};
use tokio::{
    net::TcpStream,
    sync::OwnedSemaphorePermit,
    time::{Instant, timeout_at},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::server::create_response_with_body, protocol::Role},
};
use tracing::info;

use super::{
    club::{games, tournaments::Stored},
    denial::Denial,
    hub::Hub,
    limits::{AddressLimiter, seconds},
    page,
    peers::AddressPolicy,
    session,
};
use crate::{ErrorCode, connection::socket_config, keys::CLUB_HEADER};

/// The headers of an answer that sets no others. The tables hold children's names, so no search engine,
/// cache or linked site may keep them.
const USUAL_HEADERS: [(&str, &str); 6] = [
    ("connection", "close"),
    ("x-robots-tag", "noindex"),
    ("cache-control", "no-store"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    (
        "content-security-policy",
        "default-src 'none'; style-src 'unsafe-inline'",
    ),
];

/// The other end of a connection.
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) peer: SocketAddr,
    /// The peer's address, or if the peer is a trusted proxy, that of its client.
    pub(super) client: IpAddr,
    /// The connection is closed unless it has said hello by then.
    pub(super) deadline: Instant,
    _permit: Arc<OwnedSemaphorePermit>,
}

pub(super) fn router(hub: Arc<Hub>) -> Router {
    let per_second = f64::from(hub.limits.requests);
    let limiter = Arc::new(Mutex::new(AddressLimiter::new(
        per_second,
        60.0 * per_second,
    )));
    Router::new()
        .route("/", get(open_socket_or_page))
        .route("/tournaments/{id}", get(tournament))
        .route("/tournaments/{id}/{file}", get(download))
        .fallback(get(page::file))
        .layer(middleware::from_fn_with_state(limiter, limit_rate))
        .with_state(hub)
}

/// A WebSocket has its own limits, and a returning player must never be kept out.
async fn limit_rate(
    State(limiter): State<Arc<Mutex<AddressLimiter>>>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Response {
    let is_allowed = is_handshake(&request) || {
        let mut limiter = limiter.lock().unwrap_or_else(PoisonError::into_inner);
        limiter.of(caller.client.into()).take()
    };
    match is_allowed {
        true => next.run(request).await,
        false => (
            StatusCode::TOO_MANY_REQUESTS,
            "Too many requests; wait a moment\n",
        )
            .into_response(),
    }
}

fn is_handshake<B>(request: &Request<B>) -> bool {
    request.uri().path() == "/" && request.headers().contains_key(header::SEC_WEBSOCKET_KEY)
}

/// Whether a browser has made this request for another site's page, which must not act as the guest.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name| {
        headers
            .get(name)
            .map(|it: &HeaderValue| it.to_str().unwrap_or_default())
    };
    text(header::ORIGIN).is_some_and(|origin| {
        let site = origin.split_once("://").map(|(_, site)| site);
        !site
            .zip(text(header::HOST))
            .is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
    })
}

/// The error is the reason that the `client` is given.
fn check_access<B>(
    policy: &AddressPolicy,
    client: IpAddr,
    request: &Request<B>,
) -> Result<(), &'static str> {
    let headers = request.headers();
    let is_from_a_program = is_handshake(request) && !headers.contains_key(header::ORIGIN);
    let host = headers.get(header::HOST).filter(|_| !is_from_a_program);
    if !policy.admits(client) {
        Err("This host takes only players on its own networks\n")
    } else if host.is_some_and(|host| !policy.answers_to(host.as_bytes())) {
        Err("Open this page by the address that the host's game shows\n")
    } else {
        Ok(())
    }
}

/// Serves a connection until it closes or becomes a WebSocket.
pub(super) async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    hub: Arc<Hub>,
    router: Router,
    permit: OwnedSemaphorePermit,
) {
    _ = stream.set_nodelay(true);
    // The system would otherwise buffer megabytes for a reader that has stopped.
    _ = socket2::SockRef::from(&stream).set_send_buffer_size(64 << 10);
    let deadline = Instant::now() + seconds(hub.limits.handshake_seconds);
    let (permit, router) = (Arc::new(permit), TowerToHyperService::new(router));
    let answer = service_fn(move |mut request: Request<Incoming>| {
        let client = hub.address_policy.client(peer.ip(), request.headers());
        request.extensions_mut().insert(Caller {
            peer,
            client,
            deadline,
            _permit: permit.clone(),
        });
        let routed =
            check_access(&hub.address_policy, client, &request).map(|()| router.call(request));
        async move {
            let mut response = match routed {
                Ok(routed) => routed.await?,
                Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
            };
            if response.status() != StatusCode::SWITCHING_PROTOCOLS {
                for (name, value) in USUAL_HEADERS {
                    let header = response.headers_mut().entry(HeaderName::from_static(name));
                    header.or_insert(HeaderValue::from_static(value));
                }
            }
            Ok::<_, Infallible>(response)
        }
    });
    let connection = http1::Builder::new()
        .half_close(true)
        .max_buf_size(64 << 10)
        .serve_connection(TokioIo::new(stream), answer);
    if !matches!(
        timeout_at(deadline, connection.with_upgrades()).await,
        Ok(Ok(()))
    ) {
        info!(%peer, "no WebSocket handshake");
    }
}

/// The session takes the bare stream back from the HTTP server, because it watches and drains it.
async fn open_socket_or_page(
    State(hub): State<Arc<Hub>>,
    Extension(caller): Extension<Caller>,
    request: Request,
) -> Response {
    if !is_handshake(&request) {
        return page::file(request).await;
    }
    if is_from_another_site(request.headers()) {
        info!(peer = %caller.peer, "refused a WebSocket whose Origin is not its Host; a proxy must pass Host on");
        return (
            StatusCode::FORBIDDEN,
            "Only this server's own page may connect\n",
        )
            .into_response();
    }
    let Ok(mut response) = create_response_with_body(&request, Body::empty) else {
        return (StatusCode::BAD_REQUEST, "That is no WebSocket handshake\n").into_response();
    };
    if let Ok(club) = HeaderValue::from_str(&hub.presence().roll.club) {
        response.headers_mut().insert(CLUB_HEADER, club);
    }
    let upgrade = hyper::upgrade::on(request);
    tokio::spawn(async move {
        if let Ok(Ok(parts)) = upgrade.await.map(|it| it.downcast::<TokioIo<TcpStream>>()) {
            let (stream, unread) = (parts.io.into_inner(), parts.read_buf.to_vec());
            drop(parts.read_buf);
            let config = Some(socket_config(hub.limits.message_bytes));
            let socket =
                WebSocketStream::from_partially_read(stream, unread, Role::Server, config).await;
            session::serve(socket, caller, hub).await;
        }
    });
    response
}

fn language(RawQuery(query): RawQuery) -> Language {
    let is_chinese = query.is_some_and(|query| query.split('&').any(|part| part == "lang=zh"));
    if is_chinese {
        Language::Chinese
    } else {
        Language::English
    }
}

fn file(kind: &'static str, content: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, kind)], content.into()).into_response()
}

/// A tournament's page, or with `.json` after its ID, the same for a program.
async fn tournament(
    State(hub): State<Arc<Hub>>,
    Path(name): Path<String>,
    query: RawQuery,
) -> Result<Response, Denial> {
    let id = name.strip_suffix(".json").unwrap_or(&name).to_owned();
    let state = hub
        .storage
        .club(move |db| Ok(Stored::load(db, &id)?.state(db)?))
        .await?;
    Ok(match state.id == name {
        true => file(
            "text/html; charset=utf-8",
            state.report.page(language(query), &state.id),
        ),
        false => file(
            "application/json",
            serde_json::to_vec(&state).unwrap_or_default(),
        ),
    })
}

async fn download(
    State(hub): State<Arc<Hub>>,
    Path((id, name)): Path<(String, String)>,
    query: RawQuery,
) -> Result<Response, Denial> {
    let read = move |db: &rusqlite::Connection| {
        let stored = Stored::load(db, &id)?;
        match Table::ALL
            .into_iter()
            .find(|table| table.file_name() == name)
        {
            Some(table) => Ok((
                "text/csv; charset=utf-8",
                stored.state(db)?.report.csv(table, language(query)),
            )),
            None if name == "games.sgf" => {
                Ok(("application/x-go-sgf", games::sgf(db, &id)?.into()))
            }
            None => Err(ErrorCode::NotFound.into()),
        }
    };
    hub.storage
        .club(read)
        .await
        .map(|(kind, content)| file(kind, content))
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let status = if self.0 == ErrorCode::NotFound {
            StatusCode::NOT_FOUND
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        };
        (status, format!("{}\n", self.0)).into_response()
    }
}
