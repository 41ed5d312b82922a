//! Sets up a relaxed game, which has no clock and no limit on hints, shuffles and lives. There are
//! three sizes to pick from, and a form for any other.

use bevy::prelude::*;
use lian_content::{Part, Problem, Theme, TileSet, art::tiles as art, graphic::Graphic};
use lian_tiles::{Draft, Face, Level, Shift};

use super::{
    bar::ENDLESS_SUPPLY,
    run::{Mode, Run},
    saved_runs::SavedRuns,
    seed::SEED_LENGTH,
    start::start,
};
use crate::{
    app::{
        play::tiles::{bilingual, messages::OpenRelaxed, progress::Progress, shift_chooser},
        shell::{mods::ChosenTileSet, prelude::*},
    },
    board::clock_face,
};

const RELAXED: Screen = Screen::new("Relaxed");
const CUSTOM: Screen = Screen::new("CustomRelaxed");
/// The name, the width, the height and the number of faces of each size.
const SIZES: [(&str, usize, usize, u16); 3] = [
    ("size-small", 8, 6, 10),
    ("size-medium", 14, 8, 20),
    ("size-large", 20, 10, 32),
];
const USUAL_SIZE: &str = SIZES[1].0;
const SAMPLE: Vec2 = Vec2::new(232.0, 150.0);
/// Groups of marks for specials, each with the number of board cells per copy of the group. Crates
/// come in twos, so that the number of tiles stays even.
const SPECIALS: [(&str, usize); 6] = [
    ("++", 48),
    ("kll", 60),
    ("i", 20),
    ("h", 24),
    ("f", 50),
    ("g", 70),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .add_screen(RELAXED, view)
        .open_on::<OpenRelaxed>(RELAXED)
        .add_screen(CUSTOM, form_view)
        .add_menu_entry(MenuSection::LIANLIANKAN.at(2, 3), menu_entry);
}

fn menu_entry(locale: Res<Locale>) -> View {
    let picture = mode_picture(&illustration("relaxed"));
    snug(
        mode_card(
            picture,
            t!(locale, "relaxed"),
            t!(locale, "relaxed-text"),
            &["X"],
        )
        .on(RELAXED.open()),
    )
}

#[derive(Resource, Clone)]
struct Form {
    width: usize,
    height: usize,
    kinds: u16,
    shift: Shift,
    has_specials: bool,
    seed: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            width: 14,
            height: 8,
            kinds: 20,
            shift: Shift::None,
            has_specials: false,
            seed: String::new(),
        }
    }
}

impl Form {
    fn most_kinds(&self) -> u16 {
        (self.width * self.height / 2).min(48) as u16
    }

    fn kinds(&self) -> u16 {
        self.kinds.min(self.most_kinds())
    }

    /// Boards of one size always have their specials in the same places, so that a seed always
    /// gives the same board and times can be compared.
    fn draft(&self) -> Draft {
        let name = bilingual("Relaxed", "休闲模式");
        let mut draft = Draft::rectangle(name, self.width, self.height, self.kinds());
        draft.shift = self.shift;
        (draft.hints, draft.shuffles, draft.lives) =
            (ENDLESS_SUPPLY, ENDLESS_SUPPLY, ENDLESS_SUPPLY);
        if self.has_specials {
            let area = self.width * self.height;
            let marks = SPECIALS.map(|(marks, cells)| marks.repeat(area / cells));
            draft.scatter(&format!("{}g", marks.concat()), 0);
            let pairs = draft.layout.concat().matches('*').count() / 2;
            draft.kinds = Some(self.kinds().min(pairs as u16));
        }
        draft
    }

    /// The typed seed. `Some(None)` for an empty field, which asks for a random seed, and `None`
    /// for text that is not a valid seed.
    fn seed(&self) -> Option<Option<u64>> {
        match self.seed.trim() {
            "" => Some(None),
            typed => typed.parse().ok().map(Some),
        }
    }
}

/// A corner of a board, with tiles as large as that board's would be.
fn sample(form: &Form, theme: &Theme, faces: &TileSet) -> Graphic {
    let count = IVec2::new(form.width as i32, form.height as i32) / 2;
    let scale = ((SAMPLE - 16.0) / (count.as_vec2() * art::PITCH)).min_element();
    let mut table = Graphic::from(theme.picture(Part::Table, SAMPLE).covering(8.0));
    table.extend((0..count.element_product()).map(|index| {
        let cell = IVec2::new(index % count.x, index / count.x).as_vec2();
        let face = Face::from_index((index * 7 % i32::from(form.kinds)) as u16);
        let centre = (cell - (count - 1).as_vec2() / 2.0) * art::PITCH;
        art::tile(faces, face, 0, theme)
            .at(centre)
            .scaled(Vec2::splat(scale))
    }));
    table
}

fn view(
    (progress, saved): (Res<Progress>, Res<SavedRuns>),
    (theme, faces): (Res<Theme>, Res<ChosenTileSet>),
    (locale, canvas): (Res<Locale>, Res<Canvas>),
) -> View {
    const KEYS: [&[&str]; 3] = [&["1"], &["2", "L"], &["3"]];
    let card = |((name, width, height, kinds), keys): ((&str, _, _, _), _)| {
        let (width, height) = if canvas.is_upright() {
            (height, width)
        } else {
            (width, height)
        };
        let form = Form {
            width,
            height,
            kinds,
            ..default()
        };
        let pairs = t!(locale, "pair-count", count = width * height / 2);
        let best = progress.time_for(&form.draft());
        let best = best.map(|time| t!(locale, "best-time-is", time = clock_face(time)));
        let face = column(XS).centred().padding(XS).children([
            picture(sample(&form, &theme, &faces.0), SAMPLE.x),
            text(Type::Heading, t!(locale, name)).unbroken(),
            text(Type::Small, best.unwrap_or(pairs)).unbroken(),
        ]);
        let card = snug(
            button_with([face])
                .keys(keys)
                .on(Callback::new(play).with(form)),
        );
        if name == USUAL_SIZE {
            card.preferred()
        } else {
            card
        }
    };
    let unfinished = saved
        .get(Mode::Relaxed)
        .map(|run| run.continue_button(&locale));
    let custom = link(&locale, "custom-board", &["C"], CUSTOM);
    let body = [
        text(Type::Body, t!(locale, "relaxed-text")),
        equal_row(M, SIZES.into_iter().zip(KEYS).map(card)),
        equal_row(S, unfinished.into_iter().chain([custom])),
    ];
    page(&locale, "relaxed", 840.0, body)
}

fn form_view(
    form: Res<Form>,
    progress: Res<Progress>,
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let best = progress.time_for(&form.draft());
    let play_form = |form: Res<Form>, mut commands: Commands| commands.run_with(play, form.clone());
    let specials = switch(
        form.has_specials,
        set(|form: &mut Form, is_on| form.has_specials = is_on),
    );
    let best = best.map(|time| {
        text(
            Type::Body,
            t!(locale, "best-time-is", time = clock_face(time)),
        )
    });
    let play_button = command(&locale, "play", &["L"])
        .primary()
        .enabled(form.seed().is_some())
        .on(play_form);
    let count = |label: &str, value: usize, most: usize, change: fn(&mut Form, usize)| {
        labelled(
            t!(locale, label),
            stepper(
                value.to_string(),
                &Vec::from_iter(2..=most),
                value,
                set(change),
            ),
        )
    };
    let seed = field(
        &form.seed,
        1,
        Some(SEED_LENGTH),
        set(|form: &mut Form, seed| form.seed = seed),
    )
    .on_enter(play_form);
    let body = [
        count("width", form.width, 30, |form, width| form.width = width),
        count("height", form.height, 16, |form, height| {
            form.height = height
        }),
        count(
            "kinds",
            form.kinds().into(),
            form.most_kinds().into(),
            |form, kinds| form.kinds = kinds as u16,
        ),
        shift_chooser(
            &locale,
            &theme,
            form.shift,
            set(|form: &mut Form, shift| form.shift = shift),
        ),
        labelled(
            t!(locale, "specials"),
            row(M).children([specials, spacer()]).child(best),
        ),
        labelled(
            t!(locale, "seed"),
            column(XS)
                .child(seed)
                .child(text(Type::Small, t!(locale, "seed-text"))),
        ),
        play_button.height(46.0),
    ];
    let back = link(&locale, "back", &["Esc"], RELAXED);
    page_with_back_button(
        t!(locale, "relaxed"),
        back,
        560.0,
        [column(M).children(body)],
    )
}

fn play(In(form): In<Form>, mut commands: Commands) {
    let Some(seed) = form.seed() else { return };
    let draft = form.draft();
    let level = Level::try_from(draft).map_err(|error| Problem::new("relaxed", error));
    commands.run_with(
        start,
        level.and_then(|level| Run::new(Mode::Relaxed, None, level, seed)),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_can_be_dealt_with_specials() {
        let sizes = (2..=30).flat_map(|width| (2..=16).map(move |height| (width, height)));
        for ((width, height), seed) in sizes.zip(0..) {
            let form = Form {
                width,
                height,
                kinds: 48,
                shift: Shift::ALL[seed as usize % Shift::ALL.len()],
                has_specials: true,
                ..default()
            };
            let level = Level::try_from(form.draft()).unwrap();
            assert!(
                level.draft().has_specials() && level.deal(seed).is_ok(),
                "{width}×{height}"
            );
        }
    }
}
