//! Reads SGF, including the non-standard forms that real programs write. Open variations are kept
//! in a list, so deep nesting cannot overflow the call stack.

use super::{
    scan::{self, Property},
    word_moves::WordMoves,
};
use crate::{
    Color, Move, Size,
    record::{
        Expected, Fault, Inside, Part, Record, Verdict,
        builder::Builder,
        collection::Collector,
        error::Failure,
        header::VERSION,
        properties::{point, rectangle, set_up_stone},
        scan::board_size,
    },
};

/// Properties that are dropped on reading, because a record stores them in other ways and the
/// writer generates them again.
const REGENERATED_PROPERTIES: [&str; 5] = ["FF", "GM", "CA", "SZ", "AP"];
/// Properties that belong to the whole game, even when they follow a move in the first node.
const GAME_PROPERTIES: [&str; 14] = [
    "PB", "PW", "BR", "WR", "RE", "RU", "DT", "EV", "GN", "PC", "TM", "AB", "AW", "PL",
];

pub(in crate::record) fn recognises(text: &str) -> bool {
    next_game(text).is_some()
}

pub(in crate::record) fn read(text: &str, collector: &mut Collector) {
    let mut next = next_game(text);
    if let Err(failure) = ensure_no_move(text, next) {
        collector.add(Err(failure));
    }
    while let Some(mut rest) = next.filter(|_| !collector.is_overfull()) {
        let game = game(&mut rest, collector);
        next = next_game(rest);
        collector.add(game.and_then(|record| ensure_no_move(rest, next).map(|()| record)));
    }
}

/// Fails if there is a move before the `next` game. A stray `)` ends a game early, and the moves
/// after the `)` must not be dropped silently.
fn ensure_no_move<'a>(text: &'a str, next: Option<&str>) -> Result<(), Failure<'a>> {
    let gap = &text[..text.len() - next.map_or(0, str::len)];
    let is_move = |node: &&str| {
        ["B[", "W["]
            .iter()
            .any(|name| node[1..].trim_start().starts_with(name))
    };
    let stray = gap
        .match_indices(';')
        .map(|(at, _)| &gap[at..])
        .find(is_move);
    stray.map_or(Ok(()), |place| {
        Err((Fault::Expected(Expected::GameStart), place))
    })
}

/// The text after the `(` that opens the next game. Mail headers, and prose with a `(;` in it, are
/// skipped.
fn next_game(text: &str) -> Option<&str> {
    let opens_game = |after: &&str| match after.trim_start().strip_prefix(';').map(str::trim_start)
    {
        Some(node) => node.starts_with([';', '(']) || scan::name(node).is_some(),
        None => scan::name(after)
            .is_some_and(|name| name.len() <= 2 && !name.contains(char::is_lowercase)),
    };
    text.match_indices('(')
        .map(|(at, _)| &text[at + 1..])
        .find(opens_game)
}

/// Whether the text after a `(` starts with a property that only the first node of a game has.
fn opens_root(after: &str) -> bool {
    scan::name(after.trim_start().trim_start_matches(';'))
        .is_some_and(|name| REGENERATED_PROPERTIES.contains(&name))
}

/// The text after `open` more parentheses have closed, or from the start of another game if that
/// comes first.
fn skip_open_variations(mut text: &str, mut open: usize) -> &str {
    while let Some(at) = text.find(['(', ')', '[']).filter(|_| open > 0) {
        let (here, after) = (&text[at..], &text[at + 1..]);
        text = match here.as_bytes()[0] {
            b'(' if opens_root(after) => return here,
            b'[' => scan::after_value(here),
            parenthesis => {
                open = if parenthesis == b'(' {
                    open + 1
                } else {
                    open - 1
                };
                after
            }
        };
    }
    if open > 0 { &text[text.len()..] } else { text }
}

/// Reads a game, and advances `rest` past the game even if reading fails.
fn game<'a>(rest: &mut &'a str, collector: &mut Collector) -> Result<Record, Failure<'a>> {
    let (whole, mut variations) = (*rest, Vec::new());
    tree(rest, &mut variations, collector).inspect_err(|(_, place)| {
        *rest = skip_open_variations(scan::rest_from(whole, place), variations.len() + 1);
    })
}

/// Reads a game's tree. `variations` holds the depth at which each open variation began.
fn tree<'a>(
    rest: &mut &'a str,
    variations: &mut Vec<u32>,
    collector: &mut Collector,
) -> Result<Record, Failure<'a>> {
    let whole = *rest;
    *rest = rest.trim_start().trim_start_matches(';');
    let mut properties = Vec::new();
    node(rest, &mut properties)?;
    let mut builder = Builder::new(size(&properties)?);
    let mut words = WordMoves::default();
    add_root(&mut builder, &mut words, &properties)?;

    loop {
        let place = scan::skip_blanks(rest);
        let mut characters = place.chars();
        let next = characters.next();
        *rest = characters.as_str();
        let added = match next {
            Some('(') if builder.depth() > 0 && opens_root(rest) => {
                return Err((Fault::Expected(Expected::GameEnd), place));
            }
            Some('(') => {
                variations.push(builder.depth() as u32);
                // Some programs leave out the first `;`.
                node(rest, &mut properties)
                    .and_then(|()| add_nodes(&mut builder, &mut words, properties.iter()))
            }
            Some(';') => node(rest, &mut properties)
                .and_then(|()| add_nodes(&mut builder, &mut words, properties.iter())),
            Some(')') => match variations.pop() {
                Some(depth) => {
                    builder.go_back_to(depth as usize);
                    Ok(())
                }
                None => return Ok(words.finish(builder.record)),
            },
            Some(_) => Err((Fault::Expected(Expected::Property), place)),
            None => return Err((Fault::CutOff(Inside::Game), place)),
        };
        if let Err((fault, place)) = added {
            let is_side_branch = !builder.is_on_main_line() && !matches!(fault, Fault::CutOff(_));
            let Some(depth) = variations.pop_if(|_| is_side_branch) else {
                return Err((fault, place));
            };
            builder.go_back_to(depth as usize);
            *rest = skip_open_variations(scan::rest_from(whole, place), 1);
            collector.omit(Part::Variation(collector.number()), (fault, place));
        }
    }
}

fn node<'a>(rest: &mut &'a str, properties: &mut Vec<Property<'a>>) -> Result<(), Failure<'a>> {
    properties.clear();
    while let Some(property) = scan::property(rest).map_err(|fault| (fault, *rest))? {
        properties.push(property);
    }
    Ok(())
}

fn size<'a>(root: &[Property<'a>]) -> Result<Size, Failure<'a>> {
    let first = |name| {
        root.iter()
            .find(|property| property.name == name)
            .and_then(|property| property.values().next())
    };
    if let Some(version) =
        first("XV").filter(|version| version.parse().is_ok_and(|version: u32| version > VERSION))
    {
        return Err((Fault::Newer, version));
    }
    let Some(value) = first("SZ") else {
        return Ok(Size::STANDARD);
    };
    board_size(value).ok_or((Fault::Size, value))
}

fn move_color(property: &Property) -> Option<Color> {
    match &*property.name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn add_root<'a>(
    builder: &mut Builder,
    words: &mut WordMoves,
    properties: &[Property<'a>],
) -> Result<(), Failure<'a>> {
    let (before, after) = properties.split_at(
        properties
            .iter()
            .take_while(|property| move_color(property).is_none())
            .count(),
    );
    let is_kept = |property: &&Property| !REGENERATED_PROPERTIES.contains(&&*property.name);
    let is_fact = |property: &&Property| GAME_PROPERTIES.contains(&&*property.name);
    annotate(
        builder,
        before
            .iter()
            .chain(after.iter().filter(is_fact))
            .filter(is_kept),
    )?;
    add_nodes(
        builder,
        words,
        after
            .iter()
            .filter(is_kept)
            .filter(|property| !is_fact(property)),
    )
}

/// Adds a node for each move, since some programs leave out the semicolons, or one node if there
/// are only notes.
fn add_nodes<'a, 'p>(
    builder: &mut Builder,
    words: &mut WordMoves,
    properties: impl Iterator<Item = &'p Property<'a>>,
) -> Result<(), Failure<'a>>
where
    'a: 'p,
{
    let (mut notes, mut has_node) = (Vec::new(), false);
    for property in properties {
        let Some(letter) = move_color(property) else {
            notes.push(property);
            continue;
        };
        for value in property.values() {
            if words.take(letter, value, builder) {
                continue;
            }
            if std::mem::replace(&mut has_node, true) {
                annotate(builder, notes.drain(..))?;
            }
            let (size, color) = (builder.record.size, words.color(letter, builder));
            let is_pass = value.trim().is_empty()
                || value.eq_ignore_ascii_case("pass")
                || value == "tt" && size < Size::MAX;
            let point = (!is_pass).then(|| point(value, size)).transpose();
            point
                .and_then(|point| builder.push(Some(Move { color, point })))
                .map_err(|fault| (fault, value))?;
        }
    }
    if let Some(first) = notes.first().filter(|_| !has_node) {
        builder
            .push(None)
            .map_err(|fault| (fault, first.brackets))?;
    }
    annotate(builder, notes.into_iter())
}

/// Adds these properties to the current node, and puts their set-up stones on the board.
fn annotate<'a, 'p>(
    builder: &mut Builder,
    properties: impl Iterator<Item = &'p Property<'a>>,
) -> Result<(), Failure<'a>>
where
    'a: 'p,
{
    let mut notes = String::new();
    for property in properties {
        if let Some(stone) = set_up_stone(&property.name) {
            for value in property.values() {
                rectangle(value, builder.record.size)
                    .map_err(|fault| (fault, value))?
                    .for_each(|point| builder.put(point, stone));
            }
        }
        notes.push_str(&property.name);
        // Other programs would read one server's `B+Draw` as a win.
        let is_draw = |value| property.name == "RE" && Verdict::named(value) == Some(Verdict::Draw);
        for value in property.values() {
            scan::write_value(
                if is_draw(value) {
                    Verdict::Draw.sgf()
                } else {
                    value
                },
                &mut notes,
            );
        }
    }
    if !notes.is_empty() {
        builder.annotate(&notes.replace("\r\n", "\n"));
    }
    Ok(())
}
