//! The choice of a battle's level, among all that the player has, and of whether it has attacks.

use bevy::prelude::*;
use lian_content::{Library, Theme};
use lian_tiles::{Level, battle::MOST_CELLS};

use crate::app::{
    play::{
        previews,
        tiles::{Difficulty, campaign::pages, progress::Progress},
    },
    shell::prelude::*,
};

const COLUMNS: usize = 3;
const ROW_PITCH: f32 = 76.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BattleChoice>()
        .add_overlay(Layer::Feature, view);
}

/// What was last chosen for a battle, on any screen.
#[derive(Resource)]
pub(crate) struct BattleChoice {
    key: String,
    pub(crate) has_attacks: bool,
}

impl Default for BattleChoice {
    fn default() -> Self {
        Self {
            key: Difficulty::Beginner.name(),
            has_attacks: true,
        }
    }
}

/// Exists while the list of levels is open, with the row at its top.
#[derive(Resource, Clone)]
struct Picking(usize);

impl BattleChoice {
    /// The chosen level with its key, or the first that fits if a mod has taken that one away.
    pub(crate) fn level<'a>(&self, library: &'a Library) -> Option<(String, &'a Level)> {
        let keys = [self.key.clone(), Difficulty::Beginner.name()].into_iter();
        let wanted = keys.filter_map(|key| Some((key.clone(), library.levels.get(&key)?)));
        wanted
            .chain(library.levels.keyed())
            .find(|(_, level)| level.area() <= MOST_CELLS)
    }

    /// The button that shows the chosen level, and opens the list.
    pub(crate) fn level_button(
        &self,
        locale: &Locale,
        theme: &Theme,
        library: &Library,
    ) -> Option<View> {
        let (_, level) = self.level(library)?;
        let change = text(Type::Body, t!(locale, "change-level")).unbroken();
        let face = level_face(locale, theme, level).into_iter().chain([change]);
        Some(
            button_with(face)
                .keys(&["L"])
                .on(insert(Picking(0)))
                .height(60.0),
        )
    }

    pub(crate) fn attacks_switch(&self, locale: &Locale) -> View {
        let turn = set(|choice: &mut Self, is_on| choice.has_attacks = is_on);
        labelled_switch(t!(locale, "with-attacks"), self.has_attacks, turn)
    }
}

pub(crate) fn level_face(locale: &Locale, theme: &Theme, level: &Level) -> [View; 2] {
    let note = match level.area() {
        ..=MOST_CELLS => t!(locale, "pair-count", count = level.pairs()),
        _ => t!(locale, "too-large-for-battle", most = MOST_CELLS),
    };
    let words = column(0.0).grow().clipped().children([
        text(Type::Heading, local(locale, level.name())).unbroken(),
        text(Type::Small, note).unbroken(),
    ]);
    let shape = previews::shape(theme, level.draft(), Vec2::new(60.0, 46.0), 5.4);
    [row(0.0).width(62.0).centred().child(shape), words]
}

/// The classic levels come first, then the player's own, and then the campaigns' in their order.
fn keys_in_order(library: &Library, progress: &Progress, locale: &Locale) -> Vec<String> {
    let stops = pages(library, progress, locale)
        .into_iter()
        .flat_map(|page| page.stops);
    let mut keys = Vec::from_iter(Difficulty::CLASSIC.map(Difficulty::name));
    let mut seen = std::collections::HashSet::<_>::from_iter(keys.clone());
    keys.extend(
        stops
            .map(|stop| stop.name)
            .filter(|key| seen.insert(key.clone())),
    );
    keys[Difficulty::CLASSIC.len()..].sort_by_key(|key| !key.contains('/'));
    keys
}

fn view(
    (picking, choice): (If<Res<Picking>>, Res<BattleChoice>),
    (library, progress): (Res<Library>, Res<Progress>),
    (locale, theme): (Res<Locale>, Res<Theme>),
) -> View {
    let keys = keys_in_order(&library, &progress, &locale);
    let choose = set(|choice: &mut BattleChoice, key| choice.key = key).then(remove::<Picking>());
    let option = |key: &String| {
        let level = library.levels.get(key)?;
        let option = button_with(level_face(&locale, &theme, level));
        let option = option.on_some((level.area() <= MOST_CELLS).then(|| key.clone()), &choose);
        let option = snug(option).height(ROW_PITCH - S);
        Some(if *key == choice.key {
            option.preferred()
        } else {
            option
        })
    };
    let rows = Vec::from_iter(keys.chunks(COLUMNS));
    let list = LongList {
        count: rows.len(),
        first: picking.0.0,
        pitch: ROW_PITCH,
    };
    let list = list.view(
        |index| grid(S, COLUMNS, rows[index].iter().filter_map(option)),
        set(|picking: &mut Picking, first| picking.0 = first),
    );
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<Picking>());
    dialog(
        "battle-level",
        820.0,
        t!(locale, "choose-level"),
        [list.height(5.6 * ROW_PITCH), cancel],
    )
}
