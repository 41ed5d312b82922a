//! Gomoku's rules, results and refusals in the player's language.

use std::fmt::Debug;

use lian_content::Locale;
use lian_gomoku::{
    Action, Color, Game, Move, Opening, Pattern, Player, Point, Refusal, Rules, Size, Zone,
    record::{Record, Verdict},
};
use lian_ui::t;

use crate::app::shell::language::{sentences, variant, variant_key};

/// The message `<group>-<variant>-text`, which explains the name that [`variant`] returns.
pub(crate) fn explanation(locale: &Locale, group: &str, variant: impl Debug) -> String {
    t!(locale, &(variant_key(group, variant) + "-text"))
}

pub(crate) fn color(locale: &Locale, color: Color) -> String {
    variant(locale, "color", color)
}

/// A point as the board's edge labels it, or a dash for a pass.
pub(crate) fn point(point: impl Into<Option<Point>>) -> String {
    point
        .into()
        .map_or("–".into(), |point| point.to_string().to_uppercase())
}

/// A count in at most four characters, such as 950, 1.2k or 34M.
pub(crate) fn count(count: u64) -> String {
    let thousands = (count.max(1).ilog10() / 3).min(3);
    let (unit, sign) = (
        1000_u64.pow(thousands),
        ["", "k", "M", "G"][thousands as usize],
    );
    match count / unit {
        whole @ ..10 if thousands > 0 => format!("{whole}.{}{sign}", count % unit * 10 / unit),
        whole => format!("{whole}{sign}"),
    }
}

/// What to call a player who has no name: the colour, or the seat if the opening rule lets the
/// players swap colours.
pub(crate) fn default_player_name(locale: &Locale, game: &Game, player: Player) -> String {
    if game.rules().opening.has_swaps() {
        variant(locale, "player", player)
    } else {
        color(locale, game.color_of(player))
    }
}

/// Such as "Renju · 15×15 · RIF".
pub(crate) fn rules(locale: &Locale, rules: Rules) -> String {
    let opening = (rules.opening != Opening::Free)
        .then(|| format!(" · {}", variant(locale, "opening", rules.opening)));
    format!(
        "{} · {1}×{1}{2}",
        variant(locale, "rule", rules.rule),
        rules.size,
        opening.unwrap_or_default()
    )
}

/// The name of the opening that the first three moves make.
pub(crate) fn pattern(locale: &Locale, moves: &[Move], size: Size) -> Option<String> {
    let pattern = Pattern::of(moves, size)?;
    Some(t!(
        locale,
        "pattern",
        name = pattern.name(locale.language()),
        code = pattern.code()
    ))
}

/// Where a stone has to go.
pub(crate) fn zone(locale: &Locale, zone: Zone) -> String {
    match zone {
        Zone::Within(1) => t!(locale, "zone-centre"),
        Zone::Within(side) => t!(locale, "zone-within", side = side),
        Zone::Outside(side) => t!(locale, "zone-outside", side = side),
        _ => t!(locale, "zone-anywhere"),
    }
}

/// Why an action was refused, or `None` if the reason is obvious from the board.
pub(crate) fn refusal(locale: &Locale, refusal: Refusal) -> Option<String> {
    Some(match refusal {
        Refusal::Forbidden(point, foul) => {
            t!(
                locale,
                "refused-foul",
                point = self::point(point),
                foul = variant(locale, "foul", foul),
                why = explanation(locale, "foul", foul)
            )
        }
        Refusal::OutsideZone(allowed) => t!(locale, "refused-zone", zone = zone(locale, allowed)),
        Refusal::Equivalent(point) => t!(locale, "refused-equivalent", point = self::point(point)),
        Refusal::NotOffered(_) => t!(locale, "refused-not-offered"),
        Refusal::NoFoul => t!(locale, "refused-no-foul"),
        Refusal::NotNow => t!(locale, "refused-not-now"),
        Refusal::NotYourTurn => t!(locale, "refused-not-your-turn"),
        Refusal::Over => t!(locale, "refused-over"),
        _ => return None,
    })
}

/// The players, such as "Ann – Bo". A record with no names uses its title, or else "Black – White".
pub(crate) fn players_title(locale: &Locale, record: &Record) -> String {
    if let Some(title) = record.title().filter(|_| is_nameless(record)) {
        return title.chars().take(80).collect();
    }
    let name = |side| {
        record.player(side).map_or_else(
            || color(locale, side),
            |name| name.chars().take(40).collect(),
        )
    };
    [Color::Black, Color::White].map(name).join(" – ")
}

pub(crate) fn is_nameless(record: &Record) -> bool {
    [Color::Black, Color::White]
        .iter()
        .all(|&side| record.player(side).is_none())
}

pub(crate) fn record_rules(locale: &Locale, record: &Record) -> String {
    record.rules().map_or_else(
        || format!("{0}×{0}", record.size()),
        |known| rules(locale, known),
    )
}

/// A result as written in tournament tables, with Black's points first.
pub(crate) fn result(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Win(Color::Black)) => "1-0",
        Some(Verdict::Win(Color::White)) => "0-1",
        Some(Verdict::Draw) => "½-½",
        None => "?",
    }
}

pub(crate) fn verdict(locale: &Locale, record: &Record) -> Option<String> {
    Some(match record.verdict()? {
        Verdict::Win(winner) => t!(locale, "wins", who = color(locale, winner)),
        Verdict::Draw => t!(locale, "drawn"),
    })
}

/// Describes what the players did between two moves. Consecutive offers share one sentence.
pub(crate) fn actions(
    locale: &Locale,
    actions: &[(Player, Action)],
    known: impl Fn(Player) -> Option<String>,
) -> Option<String> {
    let runs = actions.chunk_by(|a, b| matches!((a.1, b.1), (Action::Offer(_), Action::Offer(_))));
    let sentence = |run: &[(Player, Action)]| {
        let (who, action) = (
            known(run[0].0).unwrap_or_else(|| variant(locale, "player", run[0].0)),
            run[0].1,
        );
        match action {
            Action::Offer(_) => t!(locale, "did-offer", who = who, count = run.len()),
            _ => self::action(locale, &who, action),
        }
    };
    Some(sentences(runs.map(sentence))).filter(|told| !told.is_empty())
}

/// Describes an action that does not involve a point.
pub(crate) fn action(locale: &Locale, who: &str, action: Action) -> String {
    match action {
        Action::Declare(count) => t!(locale, "did-declare", who = who, count = count),
        _ => t!(locale, &variant_key("did", action), who = who),
    }
}
