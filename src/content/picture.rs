//! Checks a mod's picture, and wraps it as an SVG element that can refer to nothing else.

use data_encoding::BASE64;
use resvg::{tiny_skia::Pixmap, usvg};

const MOST_PIXELS_A_SIDE: u32 = 1024;
const MOST_DEPTH: usize = 64;
/// References to references multiply, so only a few are allowed.
const MOST_REFERENCES: usize = 24;

fn element(kind: &str, bytes: &[u8]) -> String {
    format!(
        r#"<image width="100%" height="100%" href="data:image/{kind};base64,{}"/>"#,
        BASE64.encode(bytes)
    )
}

pub(super) fn from_png(bytes: &[u8]) -> Result<String, String> {
    // The size is in the header, and is checked before any memory is spent on the pixels.
    let side = |offset: usize| {
        bytes
            .get(offset..)?
            .first_chunk()
            .copied()
            .map(u32::from_be_bytes)
    };
    if bytes.starts_with(b"\x89PNG") && side(16).max(side(20)) > Some(MOST_PIXELS_A_SIDE) {
        return Err(format!("is larger than {MOST_PIXELS_A_SIDE} pixels a side"));
    }
    Pixmap::decode_png(bytes)
        .map(|_| element("png", bytes))
        .map_err(|error| format!("is not a PNG: {error}"))
}

pub(super) fn from_svg(bytes: &[u8]) -> Result<String, String> {
    let text = lian_text::decode(bytes);
    // The value of every `href`, and of every `url(`.
    let targets = || {
        text.split("href")
            .skip(1)
            .chain(text.split("url(").skip(1))
            .map(|rest| rest.trim_start_matches(['=', '"', '\'', ' ', '\t', '\r', '\n']))
    };
    if text.contains("<!ENTITY") || targets().any(|target| !target.starts_with('#')) {
        return Err("refers to something outside itself".into());
    }
    if text.matches("href").count() > MOST_REFERENCES {
        return Err(format!("has more than {MOST_REFERENCES} references"));
    }
    if depth(&text) > MOST_DEPTH {
        return Err(format!("is nested more than {MOST_DEPTH} deep"));
    }
    crate::svg::parse(&text)
        .map(|_| element("svg+xml", text.as_bytes()))
        .map_err(|error: usvg::Error| format!("is not an SVG: {error}"))
}

/// An upper bound on the nesting, found without a parser, whose stack it protects.
fn depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut rest) = (0_usize, 0, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")]
            .into_iter()
            .find(|(start, _)| tag.starts_with(start));
        if let Some((_, end)) = skipped {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c: char| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(Some(c).filter(|c| matches!(c, '"' | '\'')))
            };
            c == '>' && quote.is_none()
        });
        let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if inside.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!inside.ends_with('/'))
        };
        (deepest, rest) = (deepest.max(depth), after);
    }
    deepest
}
