//! Share links that hold plain moves: after `#g:`, after `#`, or in a query such as `?p=`.

use super::scan::{Scan, looks_like_a_point, mentions_a_point};
use crate::record::{Fault, scan::board_size, sgf::scan::rest_from};

/// The keys that introduce moves. Under any other key, a value such as `a1b2c3` is more likely to
/// be an id.
const MOVE_KEYS: [&str; 8] = ["g", "p", "m", "pos", "position", "move", "moves", "code"];
const SIZE_KEYS: [&str; 2] = ["size", "boardsize"];

/// The moves, and any other words or points on the line. `None` if the line has no such link.
pub(super) fn moves(line: &str) -> Option<(Scan<'_>, Option<&str>)> {
    let is_boundary = |c: char| !c.is_ascii_graphic() || "<>\"()".contains(c);
    let link = line.split(is_boundary).find(|word| is_link(word))?;
    if let Some(scan) = board_code_in_link(link) {
        return Some((scan, words_around(line, link)));
    }
    let fields = fields(link.split_once(['?', '#'])?.1);
    let moves = |(index, &(key, value))| Some((index, moves_in_field(key, value)?));
    let (index, mut scan): (usize, _) = fields.iter().enumerate().find_map(moves)?;
    if let Some(&(_, size)) = fields.iter().find(|(key, _)| is_among(key, &SIZE_KEYS)) {
        scan.size = board_size(size);
        scan.failure = scan
            .failure
            .or(scan.size.is_none().then_some((Fault::Size, size)));
    }
    let others = fields
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != index);
    let unused = others
        .map(|(_, &(_, value))| value)
        .find(|value| looks_like_a_point(value));
    Some((scan, unused.or_else(|| words_around(line, link))))
}

/// Whether `word` has a `?` or `#` after an address. `h8/i9?j10` is a list of moves with an
/// annotation, not a link.
fn is_link(word: &str) -> bool {
    let has_domain = |address: &str| {
        let is_ending = |&[dot, a, b]: &[u8; 3]| {
            dot == b'.' && a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
        };
        address.as_bytes().array_windows().any(is_ending)
    };
    let is_address = |(start, _): (&str, _)| start.contains("://") || has_domain(start);
    word.starts_with("#g:") || word.split_once(['?', '#']).is_some_and(is_address)
}

/// Words after or before `link`, which is a part of `line`.
fn words_around<'a>(line: &'a str, link: &str) -> Option<&'a str> {
    let from_link = rest_from(line, link);
    let words = [
        from_link[link.len()..].trim_start(),
        &line[..line.len() - from_link.len()],
    ];
    words
        .into_iter()
        .find(|words| words.contains(char::is_alphanumeric))
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// Each `key=value`, `key:value` or bare value. A comma separates two fields only if a key follows
/// the comma.
fn fields(text: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    for mut rest in text.split(['&', '#', '?', '/', ';']) {
        while let Some((before, key, value)) = last_field(rest) {
            fields.push((key, value));
            rest = before.trim_end_matches(',');
        }
        fields.extend((!rest.is_empty()).then_some(("", rest)));
    }
    fields
}

/// The text before the last key, that key, and its value.
fn last_field(text: &str) -> Option<(&str, &str, &str)> {
    let (start, value) = text.rsplit_once(['=', ':'])?;
    let (before, key) = start.split_at(start.rfind(',').map_or(0, |comma| comma + 1));
    Some((before, key, value))
}

fn moves_in_field<'a>(key: &str, value: &'a str) -> Option<Scan<'a>> {
    let scan = Scan::of_code(value).unwrap_or_else(|| Scan::of(value, 0));
    let is_whole = scan.failure.is_none();
    let is_moves = match scan.points() {
        _ if !scan.set_up.is_empty() => true,
        1.. if is_among(key, &MOVE_KEYS) => true,
        2.. if scan.starts_on_centre() => true,
        4.. => is_whole && key.is_empty(),
        _ => false,
    };
    is_moves.then_some(scan)
}

/// A board code in the form `#moves&black stones&white stones&…`.
fn board_code_in_link(link: &str) -> Option<Scan<'_>> {
    let mut parts = link.split_once('#')?.1.split('&');
    let code = [parts.next()?, parts.next()?, parts.next()?];
    let is_plain = |part: &&str| part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_code = code.iter().all(is_plain) && code.iter().any(|part| mentions_a_point(part));
    let are_points = code[1..]
        .iter()
        .all(|part| part.is_empty() || looks_like_a_point(part));
    (is_code && are_points).then(|| Scan::with_set_up(code))
}
