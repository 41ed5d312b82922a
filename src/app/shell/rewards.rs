//! The sparks, tile backs, tables and stones that stars earn, and which of them a player uses.

use bevy::prelude::*;
use lian_content::{
    Hue, Icon, Part, Theme,
    art::tiles::PITCH,
    graphic::{Graphic, Inset},
};
use lian_text::Version;
use lian_ui::prelude::*;
use serde::{Deserialize, Serialize};

use super::{illustrations::illustration, language::variant, settings::Settings};
use crate::app::platform::store::{self, Document, Merge};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    let has_charm = |settings: Res<Settings>| settings.charm.is_some();
    let migrate = |mut settings: ResMut<Settings>, mut used: ResMut<UsedRewards>| {
        settings
            .charm
            .take()
            .into_iter()
            .for_each(|charm| used.set(charm, true));
    };
    app.add_plugins(store::load_and_save::<UsedRewards>)
        .add_systems(Startup, migrate.run_if(has_charm));
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reward {
    Porcelain,
    Blossom,
    Indigo,
    Jade,
    Leaf,
    Lacquer,
    Snow,
    Pond,
    Agate,
    Coin,
    Cloisonne,
    Brocade,
    Butterfly,
    Pearl,
    Dragon,
    Carp,
    Stars,
}

/// What a reward replaces in the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RewardKind {
    Back,
    Table,
    Stones,
    Spark,
}

impl RewardKind {
    pub(crate) const ALL: [Self; 4] = [Self::Back, Self::Table, Self::Stones, Self::Spark];
}

impl Reward {
    /// Each reward with its kind and the stars that earn it, in the order of the enum.
    const TABLE: [(Self, RewardKind, u32); 17] = [
        (Self::Porcelain, RewardKind::Back, 5),
        (Self::Blossom, RewardKind::Spark, 9),
        (Self::Indigo, RewardKind::Table, 15),
        (Self::Jade, RewardKind::Stones, 22),
        (Self::Leaf, RewardKind::Spark, 30),
        (Self::Lacquer, RewardKind::Back, 44),
        (Self::Snow, RewardKind::Spark, 60),
        (Self::Pond, RewardKind::Table, 75),
        (Self::Agate, RewardKind::Stones, 92),
        (Self::Coin, RewardKind::Spark, 110),
        (Self::Cloisonne, RewardKind::Back, 132),
        (Self::Brocade, RewardKind::Table, 155),
        (Self::Butterfly, RewardKind::Spark, 180),
        (Self::Pearl, RewardKind::Stones, 205),
        (Self::Dragon, RewardKind::Back, 230),
        (Self::Carp, RewardKind::Spark, 260),
        (Self::Stars, RewardKind::Table, 288),
    ];

    /// Every reward, in the order in which they are earned.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.into_iter().map(|(reward, ..)| reward)
    }

    pub(crate) fn kind(self) -> RewardKind {
        Self::TABLE[self as usize].1
    }

    /// The number of stars that earns this reward.
    pub(crate) fn stars(self) -> u32 {
        Self::TABLE[self as usize].2
    }

    pub(crate) fn name(self, locale: &Locale) -> String {
        variant(locale, "reward", self)
    }

    /// The parts of a theme that the reward replaces, each with its new picture.
    pub(super) fn parts(self) -> impl Iterator<Item = (Part, lian_content::artwork::Artwork)> {
        let parts: &[_] = match self.kind() {
            RewardKind::Back => &[(Part::TileBack, "")],
            RewardKind::Table => &[(Part::Table, "")],
            RewardKind::Stones => &[(Part::BlackStone, "-black"), (Part::WhiteStone, "-white")],
            RewardKind::Spark => &[(Part::Icon(Icon::Spark), "")],
        };
        parts.iter().map(move |&(part, ending)| {
            let name = format!("rewards/{:?}-{self:?}{ending}", self.kind());
            (part, illustration(&name.to_lowercase()))
        })
    }

    /// The next reward for a player with this many `stars`, and how near it is.
    pub(crate) fn next(locale: &Locale, stars: u32) -> Option<View> {
        let reward = Self::all().find(|reward| reward.stars() > stars)?;
        let last = Self::all()
            .map(Self::stars)
            .filter(|&needed| needed <= stars)
            .max()
            .unwrap_or(0);
        let words = t!(
            locale,
            "next-reward",
            count = reward.stars() - stars,
            name = reward.name(locale)
        );
        let nearness = gauge(
            (stars - last) as f32 / (reward.stars() - last) as f32,
            Hue::Gold,
        );
        let words = column(2.0).children([text(Type::Small, words).unbroken(), nearness]);
        Some(row(S).centred().children([reward.sample(34.0), words]))
    }

    /// A picture of the reward in a square of `side` units.
    pub(crate) fn sample(self, side: f32) -> View {
        let mut sample = Graphic::empty(Vec2::splat(PITCH.y));
        let (room, size) = (sample.size, sample.size * 0.66);
        for (part, artwork) in self.parts() {
            let stone =
                |side: f32| Graphic::from(Inset::new(&artwork, size)).at((room - size) * side);
            sample += match part {
                Part::BlackStone => stone(-0.5),
                Part::WhiteStone => stone(0.5),
                Part::Table => Inset::new(&artwork, room).covering(14.0).into(),
                _ => Inset::new(&artwork, room).into(),
            };
        }
        picture(sample, side)
    }
}

/// The rewards that the player uses: at most one of each kind.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct UsedRewards {
    version: Version<VERSION>,
    used: Vec<Reward>,
}

impl Document for UsedRewards {
    const FILE: &str = "rewards.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|_, ours, _| ours);
}

impl UsedRewards {
    pub(crate) fn has(&self, reward: Reward) -> bool {
        self.used.contains(&reward)
    }

    fn set(&mut self, reward: Reward, is_used: bool) {
        self.used.retain(|other| other.kind() != reward.kind());
        self.used.extend(is_used.then_some(reward));
    }

    /// A callback that starts or stops using `reward`.
    pub(crate) fn toggle(reward: Reward) -> Callback {
        edit(move |used: &mut Self| used.set(reward, !used.has(reward)))
    }

    pub(super) fn apply_to(&self, theme: &mut Theme) {
        for (part, artwork) in self.used.iter().flat_map(|reward| reward.parts()) {
            theme.replace(part, artwork);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_order_and_every_reward_has_its_pictures() {
        assert!(Reward::all().map(Reward::stars).is_sorted());
        for (index, reward) in Reward::all().enumerate() {
            assert_eq!(reward as usize, index);
            assert!(reward.parts().all(|(_, artwork)| artwork.bytes() > 100));
        }
    }
}
