//! The bag, which keeps earned items from one level of a run or a campaign to the next.

use bevy::prelude::*;
use lian_content::{Hue, Theme, art::tiles::icon_of};
use lian_tiles::{Game, Item};
use serde::{Deserialize, Serialize};

use crate::app::{play::icons::sized_icon, shell::prelude::*};

/// A level's own hints and shuffles are not in the bag, and are spent first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bag {
    hints: u32,
    shuffles: u32,
    hammers: u32,
    clocks: u32,
}

impl Bag {
    /// How many items of each kind the bag holds.
    pub(crate) const LIMIT: u32 = 5;

    fn count(mut self, item: Item) -> u32 {
        Self::LIMIT.min(*self.pocket(item))
    }

    fn pocket(&mut self, item: Item) -> &mut u32 {
        match item {
            Item::Hint => &mut self.hints,
            Item::Shuffle => &mut self.shuffles,
            Item::Clock => &mut self.clocks,
            _ => &mut self.hammers,
        }
    }

    /// A new `game` with the bag's items added to the level's own.
    pub(crate) fn given_to(self, game: Game) -> Game {
        Item::ALL.into_iter().fold(game, |game, item| {
            let count = game.items(item).saturating_add(self.count(item));
            game.with_items(item, count)
        })
    }

    /// The bag with the `earned` items, and without those that `game` shows to be spent.
    pub(crate) fn after(mut self, earned: &[Item], game: &Game) -> Self {
        for item in Item::ALL {
            let new = earned.iter().filter(|&&other| other == item).count() as u32;
            *self.pocket(item) = (self.count(item) + new)
                .min(Self::LIMIT)
                .min(game.items(item));
        }
        self
    }

    /// A line with the items that the bag adds to a level's own, unless the bag is empty.
    pub(crate) fn view(self, locale: &Locale, theme: &Theme) -> Option<View> {
        let pocket = |item: Item| {
            let name = variant(locale, "item", item);
            row(2.0).children([
                sized_icon(icon_of(item), theme, Hue::Jade, 26.0),
                text(Type::Small, format!("{name} +{}", self.count(item)))
                    .ink(Hue::Ink)
                    .unbroken(),
            ])
        };
        let held = Item::ALL.into_iter().filter(|&item| self.count(item) > 0);
        let label = text(Type::Small, t!(locale, "bag")).unbroken();
        (self != Self::default()).then(|| row(S).centred().child(label).children(held.map(pocket)))
    }
}
