//! Gomoku's rules, results and refusals in the player's language.

use std::fmt::Debug;

use bevy::prelude::*;
use lian_gomoku::{
    Action, Color, Game, Move, Opening, Outcome, Pattern, Player, Point, Refusal, Rules, Size, Victory, Zone,
    record::{Record, Verdict},
};

pub(in crate::app) use crate::app::language::variant as name;
use crate::{
    app::{
        language::{sentences, variant_key},
        table,
    },
    content::Locale,
    ui::t,
};

/// The message that explains [`name`]'s.
pub(in crate::app) fn explanation(world: &World, group: &str, variant: impl Debug) -> String {
    t!(world, &(variant_key(group, variant) + "-text"))
}

pub(in crate::app) fn color(world: &World, color: Color) -> String {
    name(world, "color", color)
}

/// A point as the board's edge labels it, or a dash for a pass.
pub(in crate::app) fn point(point: impl Into<Option<Point>>) -> String {
    point.into().map_or("–".into(), |point| point.to_string().to_uppercase())
}

/// Who plays on a board, unless that is two people at this computer.
#[derive(Component)]
pub(in crate::app) struct Seating {
    pub(in crate::app) names: [String; 2],
    /// The player at this computer. A spectator is neither.
    pub(in crate::app) local: Option<Player>,
}

/// A player of the game on the table.
pub(in crate::app) fn player(world: &World, game: &Game, player: Player) -> String {
    match table::get::<Seating>(world) {
        Some(seating) => seating.names[player as usize].clone(),
        None => nameless(world, game, player),
    }
}

/// Players with no name go by their colour, unless the opening rule lets them exchange it.
pub(in crate::app) fn nameless(world: &World, game: &Game, player: Player) -> String {
    if game.rules().opening.has_swaps() { name(world, "player", player) } else { color(world, game.color_of(player)) }
}

/// Such as "Renju · 15×15 · RIF".
pub(in crate::app) fn rules(world: &World, rules: Rules) -> String {
    let opening = (rules.opening != Opening::Free).then(|| format!(" · {}", name(world, "opening", rules.opening)));
    format!("{} · {1}×{1}{2}", name(world, "rule", rules.rule), rules.size, opening.unwrap_or_default())
}

/// The name of the opening that the first three moves make.
pub(in crate::app) fn pattern(world: &World, moves: &[Move], size: Size) -> Option<String> {
    let pattern = Pattern::of(moves, size)?;
    Some(t!(world, "pattern", name = pattern.name(world.resource::<Locale>().language()), code = pattern.code()))
}

/// Who has won, and how.
pub(in crate::app) fn outcome(world: &World, game: &Game, outcome: Outcome) -> (String, String) {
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
pub(in crate::app) fn zone(world: &World, zone: Zone) -> String {
    match zone {
        Zone::Within(1) => t!(world, "zone-centre"),
        Zone::Within(side) => t!(world, "zone-within", side = side),
        Zone::Outside(side) => t!(world, "zone-outside", side = side),
        _ => t!(world, "zone-anywhere"),
    }
}

/// Why an action was refused, unless the board makes that plain.
pub(in crate::app) fn refusal(world: &World, refusal: Refusal) -> Option<String> {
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
        Refusal::NotYourTurn => t!(world, "refused-not-your-turn"),
        Refusal::Over => t!(world, "refused-over"),
        _ => return None,
    })
}

/// Such as "Ann – Bo", or "Black – White" if the record has no names.
pub(in crate::app) fn pairing(world: &World, record: &Record) -> String {
    let name = |side| record.player(side).map_or_else(|| color(world, side), |name| name.chars().take(40).collect());
    [Color::Black, Color::White].map(name).join(" – ")
}

pub(in crate::app) fn record_rules(world: &World, record: &Record) -> String {
    record.rules().map_or_else(|| format!("{0}×{0}", record.size()), |known| rules(world, known))
}

pub(in crate::app) fn verdict(world: &World, record: &Record) -> Option<String> {
    Some(match record.verdict()? {
        Verdict::Win(winner) => t!(world, "wins", who = color(world, winner)),
        Verdict::Draw => t!(world, "drawn"),
    })
}

/// What the players did between two moves. A run of offers is told once.
pub(in crate::app) fn actions(
    world: &World,
    actions: &[(Player, Action)],
    known: impl Fn(Player) -> Option<String>,
) -> Option<String> {
    let runs = actions.chunk_by(|a, b| matches!((a.1, b.1), (Action::Offer(_), Action::Offer(_))));
    let sentence = |run: &[(Player, Action)]| {
        let (who, action) = (known(run[0].0).unwrap_or_else(|| name(world, "player", run[0].0)), run[0].1);
        match action {
            Action::Offer(_) => t!(world, "did-offer", who = who, count = run.len()),
            _ => self::action(world, &who, action),
        }
    };
    Some(sentences(runs.map(sentence))).filter(|told| !told.is_empty())
}

/// Tells of an action that is not about a point.
pub(in crate::app) fn action(world: &World, who: &str, action: Action) -> String {
    match action {
        Action::Declare(count) => t!(world, "did-declare", who = who, count = count),
        _ => t!(world, &variant_key("did", action), who = who),
    }
}
