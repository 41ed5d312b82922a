//! Serves the guest page: its own files from `page/`, and the art, words and sounds of the game.

mod content;
mod words;

use std::{
    collections::BTreeMap,
    io::Write,
    sync::{Mutex, PoisonError},
};

use axum::{
    body::Bytes,
    extract::Request,
    http::{StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The page can load nothing from another site, and cannot turn any text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// A file's content, plain and compressed.
#[derive(Clone)]
struct Encodings {
    plain: Bytes,
    gzip: Bytes,
}

pub(super) async fn file(request: Request) -> Response {
    let path = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let Some((kind, content)) = media_type(path).zip(prepared(path)) else {
        return (
            StatusCode::NOT_FOUND,
            "Lian's page and its WebSocket are at /\n",
        )
            .into_response();
    };
    let accepted = request.headers().get(header::ACCEPT_ENCODING);
    let takes_gzip = accepted
        .and_then(|it| it.to_str().ok())
        .is_some_and(|it| it.contains("gzip"));
    // The code must match the server after an upgrade. Pictures and sounds need not.
    let is_media = path.starts_with("art/") || path.starts_with("sounds/");
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (
            header::CACHE_CONTROL,
            if is_media {
                "max-age=86400"
            } else {
                "no-cache"
            },
        ),
        (header::VARY, "accept-encoding"),
    ];
    let encoding = AppendHeaders(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    (
        headers,
        encoding,
        if takes_gzip {
            content.gzip
        } else {
            content.plain
        },
    )
        .into_response()
}

fn media_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wav" => "audio/wav",
        _ => return None,
    })
}

/// Each file is made and compressed once, when it is first asked for.
fn prepared(path: &str) -> Option<Encodings> {
    static PREPARED: Mutex<BTreeMap<String, Encodings>> = Mutex::new(BTreeMap::new());
    // The embedded folders also find a file by paths such as `a//b`, each of which would be kept.
    if path.split('/').any(|part| matches!(part, "" | ".")) || path.contains('\\') {
        return None;
    }
    let mut prepared = PREPARED.lock().unwrap_or_else(PoisonError::into_inner);
    if !prepared.contains_key(path) {
        let plain = make(path)?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzip = encoder
            .write_all(&plain)
            .and_then(|()| encoder.finish())
            .ok()?;
        prepared.insert(
            path.into(),
            Encodings {
                plain: plain.into(),
                gzip: gzip.into(),
            },
        );
    }
    prepared.get(path).cloned()
}

fn make(path: &str) -> Option<Vec<u8>> {
    match path.split_once('/') {
        Some(("art", picture)) => asset(picture).map(Into::into),
        Some(("sounds", sound)) => content::sound(sound.strip_suffix(".wav")?),
        Some(("words", language)) => words::json(language.strip_suffix(".json")?),
        _ if path == "content.json" => content::json(),
        _ => Some(PAGE.get_file(path)?.contents().into()),
    }
}

fn asset(path: &str) -> Option<&'static [u8]> {
    Some(lian_assets::EMBEDDED.get_file(path)?.contents())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_has_the_colours_of_the_default_theme() {
        let theme = lian_assets::text("themes/spring-garden.ron");
        let styles = super::PAGE
            .get_file("styles/base.css")
            .unwrap()
            .contents_utf8()
            .unwrap();
        let colours = Vec::from_iter(
            styles
                .lines()
                .filter_map(|line| line.trim().strip_prefix("--")?.split_once(": #")),
        );
        assert!(colours.len() > 10);
        for (name, value) in colours {
            let entry = format!(
                "{}: \"#{}\"",
                name.replace('-', "_"),
                value.trim_end_matches(';').to_uppercase()
            );
            assert!(theme.contains(&entry), "{entry}");
        }
    }
}
