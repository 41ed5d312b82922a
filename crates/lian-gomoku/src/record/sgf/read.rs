//! Reads SGF as programs really write it. Open variations are kept in a list, so nesting takes no stack.

use super::scan::{self, Property};
use crate::{
    Color, Move, Size,
    record::{
        Fault, MAX_GAMES, ReadError, Record,
        builder::Builder,
        header::VERSION,
        properties::{point, rectangle, set_up_stone},
    },
};

/// A record holds these in other ways, and the writer gives them anew.
const REWRITTEN: [&str; 5] = ["FF", "GM", "CA", "SZ", "AP"];
/// These belong to the whole game, even when they follow a move in its first node.
const GAME_FACTS: [&str; 14] = ["PB", "PW", "BR", "WR", "RE", "RU", "DT", "EV", "GN", "PC", "TM", "AB", "AW", "PL"];

/// A fault, and the text from its place on.
type Failure<'a> = (Fault, &'a str);

/// `None` if the text holds no SGF.
pub(in crate::record) fn read(text: &str) -> Option<Result<Vec<Record>, ReadError>> {
    let mut games = Vec::new();
    let mut rest = text;
    while let Some(start) = next_game(rest) {
        rest = start;
        let game = if games.len() < MAX_GAMES { game(&mut rest) } else { Err((Fault::TooManyGames, rest)) };
        match game {
            Ok(record) => games.push(record),
            Err((fault, place)) => return Some(Err(fault.at(text, place))),
        }
    }
    // A stray `)` ends a game early, and the moves after it must not vanish.
    let stray = [";B[", ";W["].into_iter().filter_map(|node| rest.find(node)).min().filter(|_| !games.is_empty());
    let error =
        stray.map(|at| Fault::Expected("`(` before this move, which is outside any game").at(text, &rest[at..]));
    (!games.is_empty()).then(|| error.map_or(Ok(games), Err))
}

/// The text after the `(` that opens the next game. Mail headers, and prose with a `(;` in it, are passed over.
fn next_game(text: &str) -> Option<&str> {
    let opens_game = |after: &&str| {
        let Some(node) = after.trim_start().strip_prefix(';').map(str::trim_start) else { return false };
        let after_name = node.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        if after_name.len() < node.len() {
            after_name.trim_start().starts_with('[')
        } else {
            node.starts_with([';', '('])
        }
    };
    text.match_indices('(').map(|(at, _)| &text[at + 1..]).find(opens_game)
}

fn game<'a>(rest: &mut &'a str) -> Result<Record, Failure<'a>> {
    *rest = rest.trim_start().trim_start_matches(';');
    let mut properties = Vec::new();
    node(rest, &mut properties)?;
    let mut builder = Builder::new(size(&properties)?);
    add_root(&mut builder, &properties)?;

    let mut variations = Vec::new();
    loop {
        let place = rest.trim_start();
        let mut characters = place.chars();
        let next = characters.next();
        *rest = characters.as_str();
        match next {
            Some(';') => {
                node(rest, &mut properties)?;
                add_nodes(&mut builder, properties.iter())?;
            }
            Some('(') => variations.push(builder.depth() as u32),
            Some(')') => match variations.pop() {
                Some(depth) => builder.go_back_to(depth as usize),
                None => return Ok(builder.record),
            },
            Some(_) => return Err((Fault::Expected("a property, `;`, `(` or `)`"), place)),
            None => return Err((Fault::CutOff("a game, which has no `)`"), place)),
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
    let first = |name| root.iter().find(|property| property.name == name).and_then(|property| property.values().next());
    if let Some(version) = first("XV").filter(|version| version.parse().is_ok_and(|version: u32| version > VERSION)) {
        return Err((Fault::Newer, version));
    }
    let Some(value) = first("SZ") else { return Ok(Size::STANDARD) };
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    width.trim().parse().ok().filter(|_| width.trim() == height.trim()).ok_or((Fault::Size, value))
}

fn mover(property: &Property) -> Option<Color> {
    match &*property.name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn add_root<'a>(builder: &mut Builder, properties: &[Property<'a>]) -> Result<(), Failure<'a>> {
    let (before, after) =
        properties.split_at(properties.iter().take_while(|property| mover(property).is_none()).count());
    let is_kept = |property: &&Property| !REWRITTEN.contains(&&*property.name);
    let is_fact = |property: &&Property| GAME_FACTS.contains(&&*property.name);
    annotate(builder, before.iter().chain(after.iter().filter(is_fact)).filter(is_kept))?;
    add_nodes(builder, after.iter().filter(is_kept).filter(|property| !is_fact(property)))
}

/// Adds a node for each move, since some programs leave out the semicolons, or one node if there are only notes.
fn add_nodes<'a, 'p>(
    builder: &mut Builder,
    properties: impl Iterator<Item = &'p Property<'a>>,
) -> Result<(), Failure<'a>>
where
    'a: 'p,
{
    let (mut notes, mut has_node) = (Vec::new(), false);
    for property in properties {
        let Some(color) = mover(property) else {
            notes.push(property);
            continue;
        };
        for value in property.values() {
            if std::mem::replace(&mut has_node, true) {
                annotate(builder, notes.drain(..))?;
            }
            let size = builder.record.size;
            let is_pass = value.trim().is_empty() || value == "tt" && size < Size::MAX;
            let point = (!is_pass).then(|| point(value, size)).transpose();
            point.and_then(|point| builder.push(Some(Move { color, point }))).map_err(|fault| (fault, value))?;
        }
    }
    if let Some(first) = notes.first().filter(|_| !has_node) {
        builder.push(None).map_err(|fault| (fault, first.brackets))?;
    }
    annotate(builder, notes.into_iter())
}

/// Gives the latest node these properties, and puts their set-up stones on the board.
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
        notes.extend(property.values().flat_map(|value| ["[", value, "]"]));
    }
    if !notes.is_empty() {
        builder.annotate(&notes.replace("\r\n", "\n"));
    }
    Ok(())
}
