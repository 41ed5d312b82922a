//! Gomoku's rules, results and refusals in the player's language.

use std::fmt::Debug;

use bevy::prelude::*;
use lian_gomoku::{Color, Game, Move, Opening, Outcome, Pattern, Player, Point, Refusal, Rules, Size, Victory, Zone};

use crate::{content::Locale, ui::t};

/// The message `<group>-<variant>`, such as `rule-renju`.
pub(super) fn name(world: &World, group: &str, variant: impl Debug) -> String {
    t!(world, &format!("{group}-{variant:?}").to_lowercase())
}

/// The message that explains [`name`]'s.
pub(super) fn explanation(world: &World, group: &str, variant: impl Debug) -> String {
    t!(world, &format!("{group}-{variant:?}-text").to_lowercase())
}

pub(super) fn color(world: &World, color: Color) -> String {
    name(world, "color", color)
}

/// A point as the board's edge labels it, or a dash for a pass.
pub(super) fn point(point: impl Into<Option<Point>>) -> String {
    point.into().map_or("–".into(), |point| point.to_string().to_uppercase())
}

/// Players go by their colour, unless the opening rule lets them exchange it.
pub(super) fn player(world: &World, game: &Game, player: Player) -> String {
    if game.rules().opening.has_swaps() { name(world, "player", player) } else { color(world, game.color_of(player)) }
}

/// Such as "Renju · 15×15 · RIF".
pub(super) fn rules(world: &World, rules: Rules) -> String {
    let opening = (rules.opening != Opening::Free).then(|| format!(" · {}", name(world, "opening", rules.opening)));
    format!("{} · {1}×{1}{2}", name(world, "rule", rules.rule), rules.size, opening.unwrap_or_default())
}

/// The name of the opening that the first three moves make.
pub(super) fn pattern(world: &World, moves: &[Move], size: Size) -> Option<String> {
    let pattern = Pattern::of(moves, size)?;
    Some(t!(world, "pattern", name = pattern.name(world.resource::<Locale>().language().code()), code = pattern.code()))
}

/// Who has won, and how.
pub(super) fn outcome(world: &World, game: &Game, outcome: Outcome) -> (String, String) {
    let (color, victory) = match outcome {
        Outcome::Win(color, victory) => (color, victory),
        Outcome::Draw(draw) => return (t!(world, "drawn"), name(world, "drawn", draw)),
    };
    let loser = player(world, game, game.holder(!color));
    let how = match victory {
        Victory::Five(_) => t!(world, "by-five"),
        Victory::Foul(point, foul) => {
            t!(world, "by-foul", point = self::point(point), foul = name(world, "foul", foul))
        }
        Victory::Time => t!(world, "by-time", who = loser),
        Victory::Abandonment => t!(world, "by-abandonment", who = loser),
        _ => t!(world, "by-resignation", who = loser),
    };
    (t!(world, "wins", who = player(world, game, game.holder(color))), how)
}

/// Where a stone has to go.
pub(super) fn zone(world: &World, zone: Zone) -> String {
    match zone {
        Zone::Within(1) => t!(world, "zone-centre"),
        Zone::Within(side) => t!(world, "zone-within", side = side),
        Zone::Outside(side) => t!(world, "zone-outside", side = side),
        _ => t!(world, "zone-anywhere"),
    }
}

/// Why an action was refused, unless the board makes that plain.
pub(super) fn refusal(world: &World, refusal: Refusal) -> Option<String> {
    Some(match refusal {
        Refusal::Forbidden(point, foul) => {
            t!(
                world,
                "refused-foul",
                point = self::point(point),
                foul = name(world, "foul", foul),
                why = explanation(world, "foul", foul)
            )
        }
        Refusal::OutsideZone(allowed) => t!(world, "refused-zone", zone = zone(world, allowed)),
        Refusal::Equivalent(point) => t!(world, "refused-equivalent", point = self::point(point)),
        Refusal::NotOffered(_) => t!(world, "refused-not-offered"),
        Refusal::NoFoul => t!(world, "refused-no-foul"),
        Refusal::NotNow => t!(world, "refused-not-now"),
        Refusal::Over => t!(world, "refused-over"),
        _ => return None,
    })
}
