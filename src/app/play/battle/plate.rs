//! What stands above a rival's board: who they are, how far they are, and the attacks on their way.

use bevy::prelude::*;
use lian_content::Hue;
use lian_tiles::battle::{COMBO_FOR_AN_ATTACK, Event, Incoming, Rival, RivalId, Team, WARNING};

use super::{
    Arena, ArenaView, OwnEvent, boards,
    news::{Item, Kind},
    parts::{attack_picture, face, team_hue},
    stats::is_first_battle,
    view::{LARGE, NEXT_ATTACK, SMALL},
};
use crate::app::{
    play::computer::portrait::Mood,
    shell::{language::variant_key, prelude::*},
};

/// More attacks than this are shown as a number.
const MOST_TOKENS: usize = 3;
/// The others are warned of a rival who has this few pairs left.
const NEARLY_DONE: usize = 4;
/// Two lines of text, or an attack with its countdown.
const NEWS_HEIGHT: f32 = 48.0;

/// How the player, who can choose among several opponents, stands to one of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Aim {
    player: RivalId,
    is_chosen: bool,
    /// Whether the player's next attack would go to this opponent.
    is_target: bool,
}

pub(super) fn sight(is_chosen: bool) -> View {
    let name = if is_chosen {
        "attacks/aim-chosen"
    } else {
        "attacks/aim"
    };
    drawing(name, Vec2::splat(26.0)).at(Vec2::splat(-9.0))
}

impl Arena {
    pub(super) fn face(&self, rival: &Rival, mood: Mood, side: f32) -> View {
        face(
            rival.seat.bird,
            mood,
            (self.pictures.get(&rival.id).copied(), rival.id.0),
            side,
        )
    }

    /// A bird's mood at the end of a battle.
    pub(super) fn final_mood(&self, rival: &Rival) -> Mood {
        if self.battle.has_won(rival.id) {
            Mood::Happy
        } else {
            Mood::Beaten
        }
    }

    fn name_of(&self, id: RivalId) -> &str {
        self.battle.rival(id).map_or("", |rival| &rival.name)
    }
}

impl ArenaView<'_, '_> {
    /// The plate of a large board: the rival, their next attack, and below that a line of news.
    pub(super) fn large_plate(&self, rival: &Rival, (words, hue): (String, Hue)) -> View {
        let team = rival
            .seat
            .team
            .map(|team| variant(&self.locale, "team", team));
        let has_attacks = self.arena.battle.rules.attacks;
        let top = row(S).children([
            self.portrait(rival, LARGE.face),
            self.standing(rival, Type::Heading, team),
        ]);
        let top = top.child(has_attacks.then(|| self.meter(rival)));
        // A warning is a red banner, which can be seen from the corner of the eye.
        let is_warning = hue == Hue::Vermilion;
        let (skin, ink) = if is_warning {
            (Skin::Fill(hue), Hue::OnAccent)
        } else {
            (Skin::None, hue)
        };
        let words = column(0.0)
            .grow()
            .at_most(NEWS_HEIGHT)
            .child(text(Type::Body, words).ink(ink));
        let words = words.with(|node| node.overflow = Overflow::clip_y());
        let news = row(S)
            .height(NEWS_HEIGHT)
            .skin(skin)
            .child(self.tokens(rival, LARGE.token))
            .child(words);
        let news = news.with(|node| {
            (node.border_radius, node.padding) = (BorderRadius::all(px(10)), px(XS).horizontal())
        });
        self.plate(
            rival,
            column(2.0)
                .grow()
                .with(|node| node.padding = px(XS).horizontal())
                .children([top, news]),
        )
    }

    /// The plate of a miniature, which has room only for a team's sign.
    pub(super) fn small_plate(&self, rival: &Rival) -> View {
        let sign = |team| String::from(if team == Team::Red { "●" } else { "▲" });
        let standing = self.standing(rival, Type::Small, rival.seat.team.map(sign));
        self.plate(
            rival,
            row(XS)
                .grow()
                .children([self.portrait(rival, SMALL.face), standing]),
        )
    }

    /// A player presses an opponent's plate to aim at them, and a spectator to see their board.
    fn plate(&self, rival: &Rival, face: View) -> View {
        let (arena, id) = (&**self.arena, rival.id);
        let press = match self.aim_at(rival) {
            _ if !arena.battle.running || id == arena.featured => None,
            Some(aim) => {
                let target = Some(id).filter(|_| !aim.is_chosen);
                Some(send(OwnEvent(aim.player, Event::Aimed { target })))
            }
            None => arena
                .own
                .is_empty()
                .then(|| Callback::new(boards::feature).with(id)),
        };
        let place = arena
            .rivals()
            .iter()
            .skip(1)
            .position(|other| other.id == id);
        let plate = match press
            .zip(place)
            .filter(|_| !rival.gave_up || arena.own.is_empty())
        {
            Some((press, place)) => button_with([face])
                .keys(DIGITS.get(place).copied().unwrap_or_default())
                .on(press)
                .unfocusable(),
            None => card(0.0)
                .child(face)
                .with(|node| node.flex_direction = FlexDirection::Row),
        };
        plate.with(|node| (node.padding, node.flex_shrink) = (px(XS).all(), 0.0))
    }

    pub(super) fn aim_at(&self, rival: &Rival) -> Option<Aim> {
        let (battle, player) = (&self.arena.battle, self.arena.player()?);
        (battle.running && self.can_aim(player) && player.opposes(rival)).then(|| Aim {
            player: player.id,
            is_chosen: player.target == Some(rival.id),
            is_target: battle.target_of(player).is_some_and(|it| it.id == rival.id),
        })
    }

    fn can_aim(&self, player: &Rival) -> bool {
        self.arena.battle.rules.attacks && self.arena.battle.opponents(player).count() > 1
    }

    fn portrait(&self, rival: &Rival, side: f32) -> View {
        let item = self.item(rival);
        let mood = match item.map(|item| item.kind) {
            _ if !self.arena.battle.running => self.arena.final_mood(rival),
            Some(Kind::Hit { .. }) => Mood::Alarmed,
            _ if !rival.incoming.is_empty() => Mood::Alarmed,
            Some(Kind::Sent | Kind::Cancelled) => Mood::Pleased,
            None => Mood::Calm,
        };
        let aim = self.aim_at(rival).filter(|aim| aim.is_target);
        let sight = aim.map(|aim| sight(aim.is_chosen).described(t!(self.locale, "your-target")));
        self.arena.face(rival, mood, side).child(sight)
    }

    /// The name, the team, a gauge of the progress, and the pairs left.
    fn standing(&self, rival: &Rival, style: Type, team: Option<String>) -> View {
        let (arena, locale) = (&**self.arena, &*self.locale);
        let name = match () {
            _ if rival.gave_up => t!(locale, "name-left", name = &rival.name),
            _ if arena.away.contains(&rival.id) => t!(locale, "name-away", name = &rival.name),
            _ => rival.name.clone(),
        };
        let hue = rival.seat.team.map_or(Hue::Jade, team_hue);
        let team = team.map(|words| text(style, words).ink(hue).unbroken());
        let name = row(2.0)
            .child(team)
            .child(text(style, name).ink(Hue::Ink).unbroken().clipped().grow());
        let left = arena.board(rival).grid.pairs();
        let left = match style {
            Type::Small => text(style, left.to_string()),
            _ => text(Type::Body, t!(locale, "pairs-to-go", count = left)),
        };
        let progress = row(XS).children([
            gauge(arena.battle.progress(rival), hue).grow(),
            left.ink(Hue::Ink).unbroken(),
        ]);
        column(0.0).grow().children([name, progress])
    }

    /// The matches of the combo that count towards the next attack. All of them stay for a second after it is earned.
    pub(super) fn pips(&self, rival: &Rival) -> u32 {
        let charge = rival.charge(self.arena.now);
        let has_just_earned = |item: Item| {
            !matches!(item.kind, Kind::Hit { .. }) && self.arena.now < item.millis + 1000
        };
        let is_full = charge == 0 && self.item(rival).is_some_and(has_just_earned);
        if is_full { COMBO_FOR_AN_ATTACK } else { charge }
    }

    /// A pip for each match of the combo that earns the next attack, and that attack's picture.
    fn meter(&self, rival: &Rival) -> View {
        let (charge, attack) = (self.pips(rival), rival.next_attack());
        let pip = |index| {
            let hue = if index < charge {
                Hue::Vermilion
            } else {
                Hue::PaperDeep
            };
            let pip = row(0.0).width(14.0).height(14.0).skin(Skin::Fill(hue));
            pip.with(|node| node.border_radius = BorderRadius::MAX)
                .moving((index < charge).then_some(Motion::Pop))
        };
        let next = attack_picture(attack, NEXT_ATTACK)
            .keyed(format!("{attack:?}"))
            .moving(Motion::Pop);
        row(3.0)
            .children((0..COMBO_FOR_AN_ATTACK).map(pip))
            .child(next.described(variant(&self.locale, "attack", attack)))
    }

    /// The attacks on their way, each of which flies here from its sender and counts down.
    pub(super) fn tokens(&self, rival: &Rival, side: f32) -> View {
        let centre = |id| self.centres.0.get(&id).copied().unwrap_or_default();
        let token = |incoming: &Incoming| {
            let way = (centre(incoming.from) - centre(rival.id)).round();
            let fuse = row(0.0).height(5.0).skin(Skin::Fill(Hue::Gold));
            let fuse = fuse
                .moving((!self.arena.is_paused).then_some(Motion::Drain(WARNING as f32 / 1000.0)));
            column(1.0)
                .keyed(format!(
                    "{:?} {} {:?}",
                    incoming.from, incoming.millis, incoming.attack
                ))
                .children([
                    attack_picture(incoming.attack, side).moving(Motion::Throw(way)),
                    fuse,
                ])
                .described(variant(&self.locale, "attack", incoming.attack))
        };
        let waiting = rival.incoming.iter().filter(|_| self.arena.battle.running);
        let more = waiting
            .clone()
            .count()
            .checked_sub(MOST_TOKENS)
            .filter(|&more| more > 0);
        row(2.0)
            .children(waiting.take(MOST_TOKENS).map(token))
            .children(more.map(|more| text(Type::Heading, format!("+{more}")).unbroken()))
    }

    pub(super) fn item(&self, rival: &Rival) -> Option<Item> {
        self.news.as_ref()?.0.get(&rival.id).copied()
    }

    /// What a person needs to know just now, or what a bird has to say.
    pub(super) fn words(&self, rival: &Rival) -> (String, Hue) {
        let (arena, locale, item) = (&**self.arena, &*self.locale, self.item(rival));
        if !arena.battle.running {
            return (String::new(), Hue::Ink);
        }
        if let Some(bird) = rival.seat.bird {
            let remark = match item {
                Some(Item {
                    kind: Kind::Sent, ..
                }) => format!("bird-{bird}-attack"),
                Some(Item {
                    kind: Kind::Cancelled,
                    ..
                }) => "bird-cancelled".into(),
                Some(item) => variant_key("bird-hit", item.attack),
                None if !rival.incoming.is_empty() => "bird-warned".into(),
                None if rival.millis == 0 => format!("bird-{bird}-hello"),
                None => return (String::new(), Hue::Ink),
            };
            return (t!(locale, &remark), Hue::InkSoft);
        }
        let about = |key: &str, attack, who| {
            t!(
                locale,
                key,
                attack = variant(locale, "attack", attack),
                who = arena.name_of(who)
            )
        };
        let grid = &arena.board(rival).grid;
        let is_fresh_hit = item
            .is_some_and(|it| matches!(it.kind, Kind::Hit { .. }) && arena.now < it.millis + 1000);
        let has_cancelled = |id| {
            self.news
                .as_ref()
                .and_then(|news| news.0.get(&id))
                .is_some_and(|it| it.kind == Kind::Cancelled && it.other == rival.id)
        };
        let nearly_done = arena
            .battle
            .opponents(rival)
            .filter(|it| it.pairs() <= NEARLY_DONE.min(rival.pairs()) && it.millis > 0)
            .min_by_key(|it| it.pairs());
        let device = arena
            .own
            .iter()
            .find(|it| it.0 == rival.id)
            .and_then(|it| it.1);
        match (rival.incoming.front().filter(|_| !is_fresh_hit), item) {
            _ if !grid.has_move() && !grid.is_cleared() => {
                (t!(locale, "battle-stuck"), Hue::Vermilion)
            }
            (Some(it), _) if it.from == rival.id => {
                (t!(locale, "battle-firecracker"), Hue::Vermilion)
            }
            (Some(it), _) => (about("battle-incoming", it.attack, it.from), Hue::Vermilion),
            (
                None,
                Some(Item {
                    kind,
                    attack,
                    other,
                    ..
                }),
            ) => match kind {
                Kind::Sent if has_cancelled(other) => {
                    (about("battle-was-cancelled", attack, other), Hue::Ink)
                }
                Kind::Sent => (about("battle-sent", attack, other), Hue::Jade),
                Kind::Cancelled => (about("battle-cancelled", attack, other), Hue::Jade),
                Kind::Hit {
                    is_reshuffled: true,
                } => (about("battle-hit-reshuffled", attack, other), Hue::Ink),
                Kind::Hit { .. } => (
                    about(&variant_key("battle-hit", attack), attack, other),
                    Hue::Ink,
                ),
            },
            _ if !arena.is_own(rival.id) => (t!(locale, "battle-watching"), Hue::InkSoft),
            _ if let Some(leader) = nearly_done => (
                t!(
                    locale,
                    "battle-nearly-done",
                    who = &leader.name,
                    count = leader.pairs()
                ),
                Hue::Ink,
            ),
            _ if let Some(device) = device.filter(|_| rival.millis == 0) => {
                (device.how_to_play(locale), Hue::Ink)
            }
            _ if arena.battle.rules.attacks
                && (is_first_battle(&self.stats) || rival.millis == 0) =>
            {
                (t!(locale, "battle-how-to-attack"), Hue::Ink)
            }
            _ if self.can_aim(rival) && arena.now < 15_000 => {
                (t!(locale, "battle-how-to-aim"), Hue::InkSoft)
            }
            _ => (t!(locale, "battle-goal"), Hue::InkSoft),
        }
    }
}
