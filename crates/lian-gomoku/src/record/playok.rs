//! PlayOK's text: PGN tags, numbered pairs of points, and the result.
//!
//! The two players write one word each in turn. In Swap2, the words `white` and `black` choose a
//! colour, and `--` stands for a turn with no move. The tags and the result refer to seats rather
//! than final colours, so the tag `Black` names the player who began.

use super::{
    Expected, Fault, Part, Record, Verdict,
    builder::Builder,
    collection::Collector,
    error::Failure,
    header::sgf_date,
    pos,
    scan::{board_size, lines},
};
use crate::{Color, Size};

/// The first number of the tag `GameType` in a game of Gomoku.
const GOMOKU: &str = "61";
/// The tags that other sites with this format use for the board size and the rule.
const SIZE_TAGS: [&str; 2] = ["Size", "BoardSize"];
const RULE_TAGS: [&str; 4] = ["Variant", "Rule", "Rules", "Ruleset"];
/// The colours are chosen within this many words, move numbers included.
const OPENING_WORDS: usize = 18;

/// Whether `text` is in this format. People also copy the moves without the tags, and then only a
/// choice of colour distinguishes the text from a pos string.
pub(super) fn recognises(text: &str) -> bool {
    lines_split_at_tags(text).any(|piece| {
        tag(piece).is_some_and(|(name, _)| {
            ["GameType", "Black", "White"]
                .iter()
                .chain(&SIZE_TAGS)
                .chain(&RULE_TAGS)
                .any(|known| known.eq_ignore_ascii_case(name))
        })
    }) || opens_with_choice(text)
}

/// Whether the numbered pairs contain a colour that further moves follow, wherever the lines break.
/// A colour with no moves after it is a result, not a choice.
fn opens_with_choice(text: &str) -> bool {
    let words: Vec<_> = lines(text)
        .skip_while(|line| !line.starts_with("1."))
        .flat_map(str::split_whitespace)
        .take(OPENING_WORDS)
        .collect();
    let before_second_pair = words
        .iter()
        .take_while(|word| !word.starts_with("2."))
        .filter(|&&word| word != "1.");
    let continues_game = |word: &str| {
        word == "--" || word.contains(|c: char| c.is_ascii_digit()) && !word.starts_with("1.")
    };
    before_second_pair.count() == 2
        && words
            .windows(2)
            .any(|pair| chosen_color(pair[0]).is_some() && continues_game(pair[1]))
}

fn chosen_color(word: &str) -> Option<Color> {
    [("black", Color::Black), ("white", Color::White)]
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|(_, color)| color)
}

/// The lines, split again after each tag, because text that is copied from a page may have lost its
/// line ends.
fn lines_split_at_tags(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text)
        .flat_map(|line| line.split_inclusive("\"]"))
        .map(str::trim)
}

pub(super) fn read(text: &str, collector: &mut Collector) {
    let mut lines = lines_split_at_tags(text).peekable();
    let has_tags = lines.clone().any(|line| tag(line).is_some());
    while let Some(words) = lines.next_if(|line| {
        if has_tags {
            tag(line).is_none()
        } else {
            !line.starts_with("1.")
        }
    }) {
        collector.omit(Part::Text, Fault::not_a_move(words));
    }
    while let Some(&start) = lines.peek().filter(|_| !collector.is_overfull()) {
        let mut tags = Vec::new();
        // A game with no moves ends where one of its tags is repeated.
        let is_new =
            |tags: &[(&str, &str)], name| tags.first().is_none_or(|&(first, _)| first != name);
        while let Some(next) = lines
            .peek()
            .and_then(|line| tag(line))
            .filter(|&(name, _)| is_new(&tags, name))
        {
            tags.push(next);
            lines.next();
        }
        let body: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|line| tag(line).is_none())).collect();
        let mut words = body.iter().flat_map(|line| line.split_whitespace());
        let game = game(start, &tags, &mut words);
        let remark = words.next().filter(|_| game.is_ok());
        collector.add(game);
        if let Some(remark) = remark {
            collector.omit(Part::Text, Fault::not_a_move(remark));
        }
    }
}

/// The name and the value of `[Name "value"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    Some((name, value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

/// Reads one game, consuming `words` up to and including the result.
fn game<'a>(
    start: &'a str,
    tags: &[(&str, &'a str)],
    words: &mut impl Iterator<Item = &'a str>,
) -> Result<Record, Failure<'a>> {
    let value = |name: &str| {
        tags.iter()
            .find(|&&(known, value)| {
                known.eq_ignore_ascii_case(name) && !value.is_empty() && value != "?"
            })
            .map(|&(_, value)| value)
    };
    let kind = value("GameType");
    // A plain number in `Board` is the number of a table in a match, not a size.
    let board = value("Board").filter(|board| board.contains(['x', 'X', '×']));
    let size_tag = SIZE_TAGS.into_iter().find_map(value).or(board);
    let size = match kind
        .map(|kind| kind.split(',').map(str::trim).collect::<Vec<_>>())
        .as_deref()
    {
        None | Some([GOMOKU]) => match size_tag {
            Some(size) => board_size(size).ok_or((Fault::Size, size))?,
            None => Size::STANDARD,
        },
        Some([GOMOKU, size, ..]) => size.parse().map_err(|_| (Fault::Size, *size))?,
        Some(_) => {
            return Err((Fault::Expected(Expected::Gomoku), kind.unwrap_or(start)));
        }
    };

    let mut builder = Builder::new(size);
    let (mut result, mut has_choice) = (value("Result").and_then(Verdict::stated), false);
    // Seats are named by the colour that they begin with.
    let (mut seat, mut is_swapped) = (Color::Black, false);
    for word in words {
        let word = word
            .split_once('.')
            .filter(|(number, _)| number.parse::<u16>().is_ok())
            .map_or(word, |(_, rest)| rest);
        match word {
            "" => continue,
            "--" => {}
            _ if let Some(color) = chosen_color(word) => {
                (has_choice, is_swapped) = (true, color != seat)
            }
            "*" => break,
            _ if let Some(verdict) = Verdict::named(word) => {
                result = Some(verdict);
                break;
            }
            _ => {
                for (point, place) in pos::moves(word)? {
                    is_swapped = builder.next_move(None).color != seat;
                    builder.play(point).map_err(|fault| (fault, place))?;
                    seat = !seat;
                }
                continue;
            }
        }
        seat = !seat;
    }

    let [black, white] = if is_swapped {
        ["White", "Black"]
    } else {
        ["Black", "White"]
    }
    .map(value);
    let result = result.map(|verdict| match verdict {
        Verdict::Win(seat) if is_swapped => Verdict::Win(!seat),
        verdict => verdict,
    });
    let rule = match (RULE_TAGS.into_iter().find_map(value), has_choice) {
        (Some(rule), true) => format!("{rule} (Swap2)"),
        (Some(rule), false) => rule.into(),
        (None, true) => "Swap2".into(),
        (None, false) => kind.map_or("", |_| "Standard").into(),
    };
    builder.describe(&[
        ("PB", black.unwrap_or_default()),
        ("PW", white.unwrap_or_default()),
        ("RE", result.map_or("", Verdict::sgf)),
        ("RU", &rule),
        ("DT", &sgf_date(value("Date").unwrap_or_default())),
        ("EV", value("Event").unwrap_or_default()),
        ("PC", value("Site").unwrap_or_default()),
    ]);
    Ok(builder.record)
}
