//! The form for a relaxed game: any size, no clock, and plenty of help.

use bevy::prelude::*;
use lian_text::Name;
use lian_tiles::{Draft, Level, Shift};

use super::seed::SEED_LENGTH;
use crate::{
    app::{
        play::tiles::{Mode, Run, shift_chooser, start},
        shell::prelude::*,
    },
    content::{Problem, Theme},
};

const RELAXED: Screen = Screen::new("Relaxed");
const PLENTY: u32 = 99;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .add_screen(RELAXED, view)
        .add_menu_entry(
            MenuSection::Lianliankan.at(3, 2),
            snug_link_to("relaxed", &["X"], RELAXED),
        );
}

#[derive(Resource)]
struct Form {
    width: usize,
    height: usize,
    kinds: u16,
    shift: Shift,
    seed: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            width: 14,
            height: 8,
            kinds: 20,
            shift: Shift::None,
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

    /// `Some(None)` for an empty field, which leaves the seed to chance.
    fn seed(&self) -> Option<Option<u64>> {
        match self.seed.trim() {
            "" => Some(None),
            typed => typed.parse().ok().map(Some),
        }
    }
}

fn view(form: Res<Form>, locale: Res<Locale>, theme: Res<Theme>) -> View {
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
    .on_enter(play);
    let body = [
        text(Type::Body, t!(locale, "relaxed-text")),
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
            t!(locale, "seed"),
            column(XS)
                .child(seed)
                .child(text(Type::Small, t!(locale, "seed-text"))),
        ),
        command(&locale, "play", &["L"])
            .primary()
            .enabled(form.seed().is_some())
            .on(play)
            .height(46.0),
    ];
    page(&locale, "relaxed", 560.0, body)
}

fn play(form: Res<Form>, mut commands: Commands) {
    let Some(seed) = form.seed() else { return };
    let mut name = Name::from("Relaxed");
    name.set("zh", "休闲模式");
    let mut draft = Draft::rectangle(name, form.width, form.height, form.kinds());
    draft.shift = form.shift;
    (draft.hints, draft.shuffles, draft.lives) = (PLENTY, PLENTY, PLENTY);
    let level = Level::try_from(draft).map_err(|error| Problem::new("relaxed", error));
    commands.run_with(
        start,
        level.and_then(|level| Run::new(Mode::Relaxed, None, level, seed)),
    );
}
