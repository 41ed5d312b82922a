//! What a record says about its game: the rules, the players, the date and the result.
//!
//! SGF has no properties for opening rules, foul modes or increments, so Lian adds `XO`, `XF` and
//! `XC`. Another program may use the same names, so Lian reads these properties only if the record
//! also has `XV`, the version of Lian's additions.

use super::{
    NodeId, Record, Verdict,
    properties::{Properties, letters},
};
use crate::{Clock, Color, FoulMode, Opening, Position, Rule, Rules};

/// The version of Lian's own SGF properties.
pub(super) const VERSION: u32 = 1;

const RULES: [(Rule, &str); 3] = [
    (Rule::Freestyle, "Freestyle"),
    (Rule::Standard, "Standard"),
    (Rule::Renju, "Renju"),
];
const FOUL_MODES: [(FoulMode, &str); 3] = [
    (FoulMode::Prevent, "Prevent"),
    (FoulMode::Lose, "Lose"),
    (FoulMode::Claim, "Claim"),
];
const OPENINGS: [(Opening, &str); 8] = [
    (Opening::Free, "Free"),
    (Opening::Classic, "Classic"),
    (Opening::Rif, "RIF"),
    (Opening::Yamaguchi, "Yamaguchi"),
    (Opening::Soosyrv8, "Soosyrv-8"),
    (Opening::Taraguchi10, "Taraguchi-10"),
    (Opening::Swap2, "Swap2"),
    (Opening::Pro, "Pro"),
];

/// The names that other programs and people use for rules, in lower case without spaces or
/// punctuation. The first match is used, so the order matters.
///
/// Soosyrv and Taraguchi with another number, or without a number, are opening rules that Lian does
/// not have.
const RULE_WORDS: [(&str, Rule, Opening); 23] = [
    ("soosyrv8", Rule::Renju, Opening::Soosyrv8),
    ("soosõrv8", Rule::Renju, Opening::Soosyrv8),
    ("soosorv8", Rule::Renju, Opening::Soosyrv8),
    ("索索夫8", Rule::Renju, Opening::Soosyrv8),
    ("soos", Rule::Renju, Opening::Free),
    ("索索夫", Rule::Renju, Opening::Free),
    ("supertaraguchi", Rule::Renju, Opening::Free),
    ("taraguchi10", Rule::Renju, Opening::Taraguchi10),
    ("塔拉山口10", Rule::Renju, Opening::Taraguchi10),
    ("taraguchi", Rule::Renju, Opening::Free),
    ("塔拉山口", Rule::Renju, Opening::Free),
    ("yamaguchi", Rule::Renju, Opening::Yamaguchi),
    ("山口", Rule::Renju, Opening::Yamaguchi),
    ("swap2", Rule::Standard, Opening::Swap2),
    ("rif", Rule::Renju, Opening::Rif),
    ("renju", Rule::Renju, Opening::Free),
    ("连珠", Rule::Renju, Opening::Free),
    ("有禁", Rule::Renju, Opening::Free),
    ("freestyle", Rule::Freestyle, Opening::Free),
    ("fastgame", Rule::Freestyle, Opening::Free),
    ("无禁", Rule::Freestyle, Opening::Free),
    ("gomokupro", Rule::Standard, Opening::Pro),
    ("standard", Rule::Standard, Opening::Free),
];

/// The rules that these words name. In `Renju (Swap2)`, the first word is the rule and the rest the
/// opening.
pub(super) fn rule_in(words: &str) -> Option<(Rule, Opening)> {
    let compact = words
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "");
    let &(_, rule, opening) = RULE_WORDS
        .iter()
        .find(|(word, ..)| compact.contains(word))?;
    let first = words.split_once(" (").map(|(first, _)| first);
    Some((value_named(&RULES, first).unwrap_or(rule), opening))
}

/// Converts a date such as `2018.04.15` to SGF's form. A date that contains `?` becomes empty.
pub(super) fn sgf_date(date: &str) -> String {
    if date.contains('?') {
        String::new()
    } else {
        date.replace(['.', '/'], "-")
    }
}

fn name_of<T: PartialEq>(names: &[(T, &'static str)], value: T) -> Option<&'static str> {
    names
        .iter()
        .find(|(known, _)| *known == value)
        .map(|&(_, name)| name)
}

fn value_named<T: Copy>(names: &[(T, &str)], name: Option<&str>) -> Option<T> {
    names
        .iter()
        .find(|&&(_, known)| Some(known) == name)
        .map(|&(value, _)| value)
}

impl Record {
    /// A record with no moves, which starts from `position`.
    pub fn new(rules: Rules, position: &Position) -> Self {
        let size = position.board.size();
        let mut record = Self::blank(size);
        record.set(NodeId::ROOT, "XV", [VERSION.to_string()]);
        record.set_rule(rules.rule);
        record.set(NodeId::ROOT, "XO", name_of(&OPENINGS, rules.opening));
        record.set(NodeId::ROOT, "XF", name_of(&FOUL_MODES, rules.fouls));
        record.set(
            NodeId::ROOT,
            "XC",
            match rules.clock {
                Clock::None => None,
                Clock::Game { seconds, increment } => Some(format!("{seconds}+{increment}")),
                Clock::Move { seconds } => Some(format!("{seconds}/move")),
            },
        );
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            record.set(
                NodeId::ROOT,
                name,
                position
                    .board
                    .points_of(color)
                    .map(|point| letters(point, size)),
            );
        }
        if *position != Position::empty(size) {
            record.set(
                NodeId::ROOT,
                "PL",
                [if position.to_move == Color::Black {
                    "B"
                } else {
                    "W"
                }],
            );
        }
        record
    }

    /// The rules, if the record names rules that Lian knows.
    pub fn rules(&self) -> Option<Rules> {
        let root = self.properties(NodeId::ROOT);
        let (rule, opening) = match root.get("RU")?.trim() {
            // The numbers of the Gomocup protocol.
            "0" => (Rule::Freestyle, Opening::Free),
            "1" => (Rule::Standard, Opening::Free),
            "2" | "4" => (Rule::Renju, Opening::Free),
            words => rule_in(words)?,
        };
        let lian_property = |name| root.get("XV").and(root.get(name));
        Some(Rules {
            rule,
            size: self.size,
            opening: value_named(&OPENINGS, lian_property("XO")).unwrap_or(opening),
            fouls: value_named(&FOUL_MODES, lian_property("XF")).unwrap_or_default(),
            clock: lian_property("XC").and_then(clock).unwrap_or_default(),
        })
    }

    /// Sets the rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.set(NodeId::ROOT, "RU", name_of(&RULES, rule));
    }

    /// The name of the player who has `color` once the opening is over.
    pub fn player(&self, color: Color) -> Option<String> {
        self.fact(player_property(color))
    }

    /// The name from [`Self::player`] and any other name of that player, for example in another
    /// script. A search should try each name.
    pub fn player_names(&self, color: Color) -> impl Iterator<Item = String> {
        let names = [player_property(color), other_name_property(color)];
        names.into_iter().filter_map(|name| self.fact(name))
    }

    /// Sets a player's name. An empty name removes the stored name.
    pub fn set_player(&mut self, color: Color, name: &str) {
        let is_known = self.player_names(color).any(|known| known == name.trim());
        if !is_known && self.fact(other_name_property(color)).is_some() {
            self.set(NodeId::ROOT, other_name_property(color), [""]);
        }
        self.set(NodeId::ROOT, player_property(color), [name.trim()]);
    }

    /// When the game was played, in whatever form the record has it.
    pub fn date(&self) -> Option<String> {
        self.fact("DT")
    }

    /// Sets the date, which should be like `2018-04-15`.
    pub fn set_date(&mut self, date: &str) {
        self.set(NodeId::ROOT, "DT", [date]);
    }

    /// The name of the game or the library.
    pub fn title(&self) -> Option<String> {
        self.fact("GN")
    }

    /// Sets the title. An empty title removes the stored title.
    pub fn set_title(&mut self, title: &str) {
        self.set(NodeId::ROOT, "GN", [title.trim()]);
    }

    /// The result, if the record states a result.
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::stated(&self.fact("RE")?)
    }

    pub(super) fn fact(&self, name: &str) -> Option<String> {
        let words = Properties::values(self.tree.notes(NodeId::ROOT), name)
            .next()?
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        Some(words).filter(|words| !words.is_empty())
    }
}

fn player_property(color: Color) -> &'static str {
    if color == Color::Black { "PB" } else { "PW" }
}

fn other_name_property(color: Color) -> &'static str {
    if color == Color::Black { "XPB" } else { "XPW" }
}

fn clock(text: &str) -> Option<Clock> {
    if let Some(seconds) = text.strip_suffix("/move") {
        return Some(Clock::Move {
            seconds: seconds.parse().ok()?,
        });
    }
    let (seconds, increment) = text.split_once('+')?;
    Some(Clock::Game {
        seconds: seconds.parse().ok()?,
        increment: increment.parse().ok()?,
    })
}
