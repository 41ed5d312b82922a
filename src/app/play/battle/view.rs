//! Lays out a battle: the bar with the time, and each rival's plate and board.

use std::collections::VecDeque;

use bevy::{
    ecs::{change_detection::Tick, system::SystemParam},
    prelude::*,
};
use lian_content::{Hue, Theme};
use lian_tiles::{
    Shift,
    battle::{Attack, Incoming, Rival, RivalId},
};

use super::{
    Arena,
    boards::Centres,
    news::{Item, Kind, News},
    parts::attack_picture,
    plate::{Aim, sight},
};
use crate::{
    app::{
        play::{computer::portrait::Mood, icons::shift_arrows, stats::Stats},
        shell::prelude::*,
    },
    board::{clock_face, whole_seconds},
};

/// From this many seconds before the end, the time is shown in red.
const LAST_SECONDS: u64 = 20;

/// The sides of the pictures that belong to a board.
pub(super) struct Sides {
    pub(super) face: f32,
    /// An attack on its way.
    pub(super) token: f32,
    /// An attack that lands.
    hit: f32,
}

pub(super) const SMALL: Sides = Sides {
    face: 34.0,
    token: 34.0,
    hit: 84.0,
};
pub(super) const LARGE: Sides = Sides {
    face: 44.0,
    token: 38.0,
    hit: 190.0,
};
/// The side of the picture beside the combo.
pub(super) const NEXT_ATTACK: f32 = 36.0;

/// Builds the views of the battle on the screen.
#[derive(SystemParam)]
pub(crate) struct ArenaView<'w, 's> {
    pub(crate) arena: If<Res<'w, Arena>>,
    pub(super) news: Option<Res<'w, News>>,
    pub(super) centres: Res<'w, Centres>,
    pub(super) stats: Res<'w, Stats>,
    pub(crate) locale: Res<'w, Locale>,
    pub(crate) theme: Res<'w, Theme>,
    kept: Local<'s, Memo<Looks>>,
    kept_bar: Local<'s, Memo<([Tick; 4], Option<u64>)>>,
}

/// All that a rival's plate and board show. One rival's match leaves the others' views as they are.
#[derive(PartialEq)]
pub(crate) struct Looks {
    ticks: [Tick; 4],
    /// Whether the battle is running or paused, and whether the rival has left or is away.
    states: [bool; 4],
    featured: RivalId,
    /// The pairs left: as the referee counts them, and on the board that is shown.
    pairs: [usize; 2],
    countdown: Option<u64>,
    incoming: VecDeque<Incoming>,
    news: Option<Item>,
    aim: Option<Aim>,
    /// On a large plate: the line of news, the combo's pips and the next attack.
    large: Option<((String, Hue), u32, Attack)>,
}

impl ArenaView<'_, '_> {
    /// The whole battle, in a `room` of about this size. The bar begins with `button`.
    pub(crate) fn view(&self, room: Vec2, button: Option<View>) -> View {
        let rivals = self.arena.rivals();
        let Some((first, others)) = rivals.split_first() else {
            return View::hidden();
        };
        let share = |view: View, share: f32| {
            view.with(|node| {
                (
                    node.flex_grow,
                    node.flex_basis,
                    node.min_width,
                    node.min_height,
                ) = (share, px(0), px(0), px(0))
            })
        };
        let (is_upright, is_narrow) = (room.y > 1.12 * room.x, room.x < 860.0);
        let (others, weight) = match self.arena.counterpart() {
            Some(other) if self.arena.is_own(other.id) => (self.large(other), 1.0),
            Some(other) if !is_upright && !is_narrow => (self.large(other), 0.72),
            _ => {
                let count = others.len().max(1);
                let columns = if is_upright {
                    count.min(3)
                } else {
                    count.div_ceil(3)
                };
                let line = |line: &[&Rival]| {
                    let cells = (0..columns).map(|index| {
                        line.get(index)
                            .map_or_else(View::default, |it| self.small(it))
                    });
                    let line = row(S).with(|node| node.align_items = AlignItems::Stretch);
                    share(line.children(cells.map(|cell| share(cell, 1.0))), 1.0)
                };
                let across = if is_upright {
                    count.div_ceil(columns)
                } else {
                    columns
                };
                (
                    column(S).children(others.chunks(columns).map(line)),
                    if across == 1 { 0.45 } else { 0.7 },
                )
            }
        };
        let direction = if is_upright {
            FlexDirection::ColumnReverse
        } else {
            FlexDirection::Row
        };
        let boards = row(S).with(|node| {
            (node.flex_direction, node.row_gap, node.align_items) =
                (direction, px(S), AlignItems::Stretch)
        });
        let boards = boards.children([share(self.large(first), 1.0), share(others, weight)]);
        share(
            column(S).children([self.bar(button), share(boards, 1.0), self.spare_pictures()]),
            1.0,
        )
        .with(|node| node.align_self = AlignSelf::Stretch)
    }

    /// The pictures that the battle may come to need. They are hidden, and are drawn before it begins.
    fn spare_pictures(&self) -> View {
        if self.arena.countdown().is_none() {
            return View::hidden();
        }
        let sides = [
            SMALL.token,
            SMALL.hit,
            SMALL.hit / 2.0,
            LARGE.token,
            LARGE.hit,
            LARGE.hit / 2.0,
            NEXT_ATTACK,
        ];
        let attacks = Attack::ALL
            .into_iter()
            .flat_map(|attack| sides.map(|side| attack_picture(attack, side)));
        let faces = self.arena.battle.rivals.iter().flat_map(|rival| {
            let moods = [Mood::Alarmed, Mood::Pleased];
            moods
                .into_iter()
                .flat_map(|mood| [SMALL, LARGE].map(|size| self.arena.face(rival, mood, size.face)))
        });
        let crosses = [SMALL, LARGE].map(|size| cross(size.hit / 2.0));
        let sights = [false, true].map(sight);
        View::hidden().children(attacks.chain(faces).chain(crosses).chain(sights))
    }

    fn level_and_time(&self) -> View {
        let (locale, level) = (&*self.locale, &self.arena.battle.level);
        let name = text(Type::Heading, local(locale, level.name()))
            .unbroken()
            .clipped();
        let shift = (level.shift() != Shift::None).then(|| {
            shift_arrows(&self.theme, level.shift()).described(variant(
                locale,
                "shift",
                level.shift(),
            ))
        });
        let time = self
            .arena
            .time_left()
            .zip(level.time_limit())
            .map(|(left, limit)| {
                let seconds = whole_seconds(left);
                let hue = if seconds <= LAST_SECONDS {
                    Hue::Vermilion
                } else {
                    Hue::Jade
                };
                let digits = text(Type::Heading, clock_face(left)).unbroken().ink(hue);
                row(S).grow().children([
                    gauge(seconds as f32 / limit.as_secs_f32(), hue).grow(),
                    digits,
                ])
            });
        let name = name.with(|node| node.max_width = px(220));
        row(M).grow().child(name).child(shift).child(time)
    }

    fn bar(&self, button: Option<View>) -> View {
        let key = (self.ticks(), self.arena.time_left().map(whole_seconds));
        card(0.0)
            .height(44.0)
            .with(|node| {
                (node.flex_direction, node.align_items) = (FlexDirection::Row, AlignItems::Center);
                (node.column_gap, node.flex_shrink) = (px(M), 0.0);
                node.padding = UiRect::new(
                    px(if button.is_some() { 3.0 } else { M }),
                    px(M),
                    px(0),
                    px(0),
                );
            })
            .child(button)
            .child(self.kept_bar.part(0, key, || self.level_and_time()))
    }

    fn large(&self, rival: &Rival) -> View {
        let words = self.words(rival);
        let large = (words.clone(), self.pips(rival), rival.next_attack());
        self.keep(rival, Some(large), || {
            column(XS).children([self.large_plate(rival, words), self.spot(rival, LARGE.hit)])
        })
    }

    fn small(&self, rival: &Rival) -> View {
        self.keep(rival, None, || {
            let tokens = self.tokens(rival, SMALL.token).at(Vec2::splat(S));
            column(2.0).children([
                self.small_plate(rival),
                self.spot(rival, SMALL.hit).child(tokens),
            ])
        })
    }

    /// When the battle began, and when the language, the theme and the boards' places last changed.
    fn ticks(&self) -> [Tick; 4] {
        [
            self.arena.added(),
            self.locale.last_changed(),
            self.theme.last_changed(),
            self.centres.last_changed(),
        ]
    }

    /// Builds a rival's view only if it has changed.
    fn keep(
        &self,
        rival: &Rival,
        large: Option<((String, Hue), u32, Attack)>,
        build: impl FnOnce() -> View,
    ) -> View {
        let (arena, battle) = (&*self.arena, &self.arena.battle);
        let key = Looks {
            ticks: self.ticks(),
            states: [
                battle.running,
                arena.is_paused,
                rival.gave_up,
                arena.away.contains(&rival.id),
            ],
            featured: arena.featured,
            pairs: [rival.pairs(), arena.board(rival).grid.pairs()],
            countdown: arena.countdown(),
            incoming: rival.incoming.clone(),
            news: self.item(rival),
            aim: self.aim_at(rival),
            large,
        };
        self.kept.part(rival.id.0, key, build)
    }

    /// The space for a board. It has a red frame while an attack is on its way, and shows an attack that
    /// lands as a picture of this `size`, which is gone within a second and takes no click.
    fn spot(&self, rival: &Rival, size: f32) -> View {
        let arena = &**self.arena;
        let spot = match rival.id == arena.featured {
            true => board_slot(&self.locale).preferred(),
            false => View::default(),
        };
        let is_threatened = arena.battle.running && !rival.incoming.is_empty();
        let frame = is_threatened.then(|| {
            let frame = overlay().skin(Skin::Frame(Hue::Vermilion));
            frame.with(|node| {
                (node.border, node.border_radius) = (px(5).all(), BorderRadius::all(px(14)))
            })
        });
        let picture = self.item(rival).and_then(|item| {
            let motion = match (item.kind, item.attack) {
                (Kind::Sent, _) => return None,
                (Kind::Cancelled, _) => Motion::Confetti(Vec2::new(90.0, -120.0)),
                (_, Attack::Frost) => Motion::Whirl,
                (_, Attack::Tiles) => Motion::Fall,
                (_, Attack::Mist) => Motion::Sweep,
                (_, Attack::Mirror) => Motion::Flip,
            };
            let picture = match item.kind {
                Kind::Cancelled => attack_picture(item.attack, size / 2.0).child(cross(size / 2.0)),
                _ => attack_picture(item.attack, size),
            };
            let top = if item.kind == Kind::Cancelled {
                JustifyContent::Start
            } else {
                JustifyContent::Center
            };
            let place = overlay().centred().with(|node| node.justify_content = top);
            Some(
                place
                    .keyed(item.millis.to_string())
                    .child(picture.moving(motion)),
            )
        });
        let is_counting = arena.is_own(rival.id) || rival.id == arena.featured;
        let countdown = arena
            .countdown()
            .filter(|_| is_counting && !arena.is_paused)
            .map(|seconds| {
                let disc = row(0.0)
                    .centred()
                    .width(120.0)
                    .height(120.0)
                    .skin(Skin::Fill(Hue::Vermilion));
                let disc = disc
                    .with(|node| node.border_radius = BorderRadius::MAX)
                    .keyed(seconds.to_string());
                let digit = text(Type::Display, seconds.to_string()).ink(Hue::OnAccent);
                overlay()
                    .centred()
                    .child(disc.moving(Motion::Pop).child(digit))
            });
        spot.spot(rival.id.0)
            .filling(0.0)
            .child(frame)
            .child(picture)
            .child(countdown)
    }
}

fn cross(side: f32) -> View {
    drawing("attacks/cancelled", Vec2::splat(side))
}
