//! renju.net's database: XML that lists rules, players and tournaments, and games that refer to
//! them by number.

use std::{borrow::Cow, collections::HashMap};

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    Expected, Fault, Inside, MAX_GAMES, Part, Record, Verdict, builder::Builder,
    collection::Collector, error::Failure, header::rule_in, pos, properties::letters,
};
use crate::{Color, Rule, Size};

const SIZE: Size = Size::STANDARD;
/// The number of moves after which the rejected fifth-move offers are shown as labels.
const MOVES_BEFORE_OFFERS: usize = 4;
/// The `category` of a rule that is not Renju.
const GOMOKU_CATEGORY: &str = "2";
/// The attributes that a game takes from a rule, a player or a tournament.
const FIELDS: [&str; 8] = [
    "name",
    "surname",
    "native_name",
    "start",
    "year",
    "month",
    "rule",
    "category",
];
/// Each attribute is truncated to this many characters, because any number of games may copy it.
const FIELD_LENGTH: usize = 200;

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<database")
}

#[derive(Default)]
struct Database<'a> {
    /// The rules, players and tournaments, by their kind and `id`.
    entries: HashMap<(&'static str, String), [String; FIELDS.len()]>,
    games: Vec<Result<Game<'a>, Failure<'a>>>,
    is_closed: bool,
    prefers_native_names: bool,
}

struct Game<'a> {
    element: BytesStart<'a>,
    moves: &'a str,
    info: &'a str,
}

pub(super) fn read(text: &str, prefers_native_names: bool, collector: &mut Collector) {
    let mut database = Database {
        prefers_native_names,
        ..Database::default()
    };
    let (mut rest, mut cut) = (text, None);
    // Each game gets its own XML reader, so that bad markup in one game does not affect the others.
    while !rest.is_empty() && database.games.len() <= MAX_GAMES {
        let piece;
        (piece, rest) = rest.split_at(next_game(rest));
        let count = database.games.len();
        let failure = database.load(piece).err();
        let is_in_game = opens_game(piece) && database.games.len() == count;
        let end = &piece[piece.len()..];
        match failure {
            _ if rest.is_empty() => {
                cut = failure.or((is_in_game || !database.is_closed)
                    .then_some((Fault::CutOff(Inside::Database), end)))
            }
            Some(failure) if is_in_game => database.games.push(Err(failure)),
            Some(failure) => collector.omit(Part::Text, failure),
            None if is_in_game => database
                .games
                .push(Err((Fault::Expected(Expected::ClosingTag), end))),
            None => {}
        }
    }
    for game in &database.games {
        collector.add(
            game.as_ref()
                .map_err(Clone::clone)
                .and_then(|game| database.record(game)),
        );
    }
    if let Some(failure) = cut {
        collector.omit(Part::Rest, failure);
    }
}

fn opens_game(text: &str) -> bool {
    text.strip_prefix("<game")
        .is_some_and(|after| after.starts_with(|c: char| c.is_whitespace() || "/>".contains(c)))
}

/// The offset of the next `<game>` after the start, outside comments and CDATA, or else the length
/// of the text.
fn next_game(text: &str) -> usize {
    let mut from = 0;
    while let Some(at) = text[from..].find('<').map(|found| from + found) {
        let here = &text[at..];
        if at > 0 && opens_game(here) {
            return at;
        }
        let hidden = [("<!--", "-->"), ("<![CDATA[", "]]>")]
            .into_iter()
            .find(|(opening, _)| here.starts_with(opening));
        from = at + hidden.map_or(1, |(_, closing)| here.find(closing).unwrap_or(here.len()));
    }
    text.len()
}

impl<'a> Database<'a> {
    /// Reads a piece of the file, up to its first error.
    fn load(&mut self, text: &'a str) -> Result<(), Failure<'a>> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        let from = |offset: u64| text.get(offset as usize..).unwrap_or(text);
        let mut game = None;
        loop {
            let place = from(reader.buffer_position());
            let malformed = |_| (Fault::Expected(Expected::Xml), place);
            match (reader.read_event().map_err(malformed)?, &mut game) {
                (Event::Start(element), None) if element.name().0 == b"game" => {
                    game = Some(Game {
                        element,
                        moves: "",
                        info: "",
                    });
                }
                (Event::Start(element), None) => {
                    let kind = ["rule", "player", "tournament"]
                        .into_iter()
                        .find(|kind| kind.as_bytes() == element.name().0);
                    let fields = || {
                        FIELDS.map(|name| {
                            attribute(&element, name)
                                .chars()
                                .take(FIELD_LENGTH)
                                .collect()
                        })
                    };
                    self.entries
                        .extend(kind.map(|kind| ((kind, attribute(&element, "id")), fields())));
                }
                (Event::Start(element), Some(game)) => {
                    let span = reader.read_to_end(element.name()).map_err(malformed)?;
                    let content = text
                        .get(span.start as usize..span.end as usize)
                        .unwrap_or_default()
                        .trim();
                    match element.name().0 {
                        b"move" => game.moves = content,
                        b"info" => game.info = content,
                        _ => {}
                    }
                }
                (Event::End(element), _) => {
                    self.games
                        .extend(game.take_if(|_| element.name().0 == b"game").map(Ok));
                    self.is_closed = element.name().0 == b"database";
                }
                (Event::Eof, _) => return Ok(()),
                _ => {}
            }
        }
    }

    /// An attribute of the entry of this `kind` with that `id`.
    fn look_up(&self, kind: &'static str, id: &str, name: &str) -> String {
        let entry = self
            .entries
            .get(&(kind, id.to_owned()))
            .zip(FIELDS.iter().position(|&field| field == name));
        entry
            .map(|(fields, index)| fields[index].clone())
            .unwrap_or_default()
    }

    /// The name to show for a player, and the player's other name, which may be empty.
    fn names(&self, id: &str) -> [String; 2] {
        let [name, surname, native] = ["name", "surname", "native_name"]
            .map(|field| self.look_up("player", id, field).trim().to_owned());
        let latin = format!("{name} {surname}").trim().to_owned();
        if native.is_empty() || native == latin {
            [latin, String::new()]
        } else if self.prefers_native_names || latin.is_empty() {
            [native, latin]
        } else {
            [latin, native]
        }
    }

    /// When a tournament began, as far as that is known. An unknown month or day is empty or zero.
    fn date(&self, id: &str) -> String {
        let [start, year, month] =
            ["start", "year", "month"].map(|field| self.look_up("tournament", id, field));
        let known = |parts: &mut dyn Iterator<Item = &str>| {
            let numbers = parts
                .map_while(|part| part.trim().parse::<u16>().ok().filter(|&number| number > 0));
            Vec::from_iter(numbers.map(|number| format!("{number:02}"))).join("-")
        };
        let is_other_form = !start.trim().chars().all(|c| c.is_ascii_digit() || c == '-');
        if is_other_form {
            return start;
        }
        let dates = [
            known(&mut [&*year, &*month].into_iter()),
            known(&mut start.split('-')),
        ];
        dates
            .into_iter()
            .max_by_key(String::len)
            .unwrap_or_default()
    }

    /// The `RU` value for a rule. Most rules are named only after their opening, so the category is
    /// used to distinguish Renju from Gomoku.
    fn rule(&self, id: &str) -> String {
        let [name, category] =
            ["name", "category"].map(|field| self.look_up("rule", id, field).trim().to_owned());
        let named = rule_in(&name).map(|(rule, _)| rule);
        let is_gomoku = category == GOMOKU_CATEGORY || name.to_lowercase().contains("gomoku");
        match named {
            Some(Rule::Freestyle) => name,
            _ if is_gomoku && name.is_empty() => "Standard".into(),
            _ if is_gomoku => format!("Standard ({name})"),
            _ if name.eq_ignore_ascii_case("Classic") => "RIF (Classic)".into(),
            Some(Rule::Renju) => name,
            _ if name.is_empty() || named.is_some() && category.is_empty() => name,
            _ => format!("Renju ({name})"),
        }
    }

    fn record(&self, game: &Game<'a>) -> Result<Record, Failure<'a>> {
        let game_attribute = |name| attribute(&game.element, name);
        let [[black, other_black], [white, other_white]] =
            ["black", "white"].map(|color| self.names(&game_attribute(color)));
        let tournament = game_attribute("tournament");
        let rule = Some(game_attribute("rule")).filter(|id| !id.is_empty());
        let rule = rule.unwrap_or_else(|| self.look_up("tournament", &tournament, "rule"));
        let verdict = match game_attribute("bresult").parse::<f32>() {
            Ok(1.0) => Some(Verdict::Win(Color::Black)),
            Ok(0.0) => Some(Verdict::Win(Color::White)),
            Ok(0.5) => Some(Verdict::Draw),
            _ => None,
        };
        let swaps = Some(game_attribute("swap"))
            .filter(|swaps| !swaps.is_empty())
            .map(|swaps| format!("Swaps: {swaps}"));

        let mut builder = Builder::new(SIZE);
        builder.describe(&[
            ("PB", &black),
            ("PW", &white),
            ("XPB", &other_black),
            ("XPW", &other_white),
            ("RE", verdict.map_or("", Verdict::sgf)),
            ("RU", &self.rule(&rule)),
            ("EV", &self.look_up("tournament", &tournament, "name")),
            ("DT", &self.date(&tournament)),
            ("RO", &game_attribute("round")),
            ("GC", &swaps.unwrap_or_default()),
            ("C", &content(game.info)),
        ]);
        for (point, place) in pos::moves(without_cdata(game.moves).unwrap_or(game.moves))? {
            builder.play(point).map_err(|fault| (fault, place))?;
            if builder.depth() == MOVES_BEFORE_OFFERS {
                builder.annotate(&offers(&game_attribute("alt")));
            }
        }
        Ok(builder.record)
    }
}

fn offers(points: &str) -> String {
    let points = points
        .split([' ', ','])
        .filter_map(|point| point.parse().ok())
        .filter(|&point| SIZE.contains(point));
    let labels: String = points
        .zip('A'..='Z')
        .map(|(point, label)| format!("[{}:{label}]", letters(point, SIZE)))
        .collect();
    if labels.is_empty() {
        labels
    } else {
        format!("LB{labels}")
    }
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    found
        .map(|found| content(&String::from_utf8_lossy(&found.value)).into_owned())
        .unwrap_or_default()
}

/// Removes CDATA markup or XML escapes. Text with an unescaped `&` is returned unchanged.
fn content(raw: &str) -> Cow<'_, str> {
    without_cdata(raw).map_or_else(|| unescape(raw).unwrap_or(raw.into()), Cow::from)
}

fn without_cdata(raw: &str) -> Option<&str> {
    raw.strip_prefix("<![CDATA[")?.strip_suffix("]]>")
}
