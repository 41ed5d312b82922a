//! The form that sets up a relaxed game: any size, no clock, and many hints, shuffles and lives.

use bevy::prelude::*;
use lian_content::{Problem, Theme};
use lian_tiles::{Draft, Level, Shift};

use super::{
    run::{Mode, Run},
    saved_runs::SavedRuns,
    seed::SEED_LENGTH,
    start::start,
};
use crate::{
    app::{
        play::tiles::{bilingual, progress::Progress, shift_chooser},
        shell::prelude::*,
    },
    board::clock_face,
};

const RELAXED: Screen = Screen::new("Relaxed");
const GENEROUS_SUPPLY: u32 = 99;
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

#[derive(Resource)]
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
            (GENEROUS_SUPPLY, GENEROUS_SUPPLY, GENEROUS_SUPPLY);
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

fn view(
    form: Res<Form>,
    (progress, saved): (Res<Progress>, Res<SavedRuns>),
    locale: Res<Locale>,
    theme: Res<Theme>,
) -> View {
    let best = progress
        .time_for(&form.draft())
        .map_or("–".into(), clock_face);
    let specials = switch(
        form.has_specials,
        set(|form: &mut Form, is_on| form.has_specials = is_on),
    );
    let best = text(Type::Body, t!(locale, "best-time-is", time = best));
    let play_button = command(&locale, "play", &["L"])
        .primary()
        .enabled(form.seed().is_some())
        .on(play);
    let unfinished = saved
        .get(Mode::Relaxed)
        .map(|run| run.continue_button(&locale));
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
            t!(locale, "specials"),
            row(M).children([specials, spacer(), best]),
        ),
        labelled(
            t!(locale, "seed"),
            column(XS)
                .child(seed)
                .child(text(Type::Small, t!(locale, "seed-text"))),
        ),
        equal_row(S, unfinished.into_iter().chain([play_button])).height(46.0),
    ];
    page(&locale, "relaxed", 560.0, [column(M).children(body)])
}

fn play(form: Res<Form>, mut commands: Commands) {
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
