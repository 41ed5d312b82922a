//! The Mods screen.

mod files;

use bevy::prelude::*;

use crate::{
    app::{
        platform::{
            settings::{ModChoice, Settings},
            store::Store,
        },
        shell::{
            mods::{self, Installed, Mods},
            prelude::*,
        },
    },
    content::{AssumedEncoding, Hue, Library},
};

const MODS: Screen = Screen::new("Mods");
const PAGE_LENGTH: usize = 5;
const ROW_HEIGHT: f32 = 60.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OpenPage>()
        .add_screen(MODS, view)
        .add_menu_entry(MenuSection::Footer.at(0, 2), link_to("mods", &["M"], MODS))
        .add_file_handler(Some("zip"), Callback::new(files::install));
}

#[derive(Resource, Default)]
struct OpenPage(usize);

fn view(
    locale: Res<Locale>,
    mods: Res<Mods>,
    library: Res<Library>,
    store: Res<Store>,
    open: Res<OpenPage>,
) -> View {
    let count = mods.installed.len();
    let (current, pages) = paging(count, PAGE_LENGTH, open.0);
    let shown = mods
        .installed
        .iter()
        .enumerate()
        .rev()
        .skip(current * PAGE_LENGTH)
        .take(PAGE_LENGTH);
    let list = match count {
        0 => nothing_here(t!(locale, "no-mods")),
        _ => column(XS).children(shown.map(|(index, found)| mod_row(&locale, found, index, count))),
    };
    let list = list.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS));
    let actions = [
        command(&locale, "open-mods-folder", &["O"]).on(files::open_folder),
        command(&locale, "install-zip", &["I"]).on(files::choose_zip),
    ];
    let pager = pager(
        &locale,
        current,
        pages,
        set(|open: &mut OpenPage, page| open.0 = page),
    );
    let body = [equal_row(S, actions), list]
        .into_iter()
        .chain(pager)
        .chain([footer(&locale, &library, &store)]);
    page(&locale, "mods", 760.0, body)
}

/// The files whose encoding was assumed, or else where mods go.
fn footer(locale: &Locale, library: &Library, store: &Store) -> View {
    const MOST_SHOWN: usize = 3;
    let (assumed, folder) = (&library.assumed_encodings, mods::folder(store));
    if assumed.is_empty() {
        return text(
            Type::Small,
            t!(locale, "mods-text", folder = folder.display().to_string()),
        );
    }
    let name = |AssumedEncoding { path, encoding }: &AssumedEncoding| {
        format!(
            "{} ({encoding})",
            path.strip_prefix(&folder).unwrap_or(path).display()
        )
    };
    let more = (assumed.len() > MOST_SHOWN).then(|| "…".into());
    let names: Vec<_> = assumed
        .iter()
        .take(MOST_SHOWN)
        .map(name)
        .chain(more)
        .collect();
    text(
        Type::Small,
        t!(locale, "mods-encodings", files = names.join(", ")),
    )
    .ink(Hue::Vermilion)
}

fn mod_row(
    locale: &Locale,
    Installed {
        path,
        manifest,
        choice,
    }: &Installed,
    index: usize,
    count: usize,
) -> View {
    let title = manifest.as_ref().map_or_else(
        || choice.name.clone(),
        |manifest| local(locale, &manifest.name),
    );
    let description = match manifest
        .as_ref()
        .and_then(|manifest| manifest.description.as_ref())
    {
        Some(description) => local(locale, description),
        None => t!(
            locale,
            if path.is_dir() {
                "mod-folder"
            } else {
                "mod-level"
            }
        ),
    };
    // The folder may have lost a mod since the list was drawn.
    let swap = change_choices(move |choices, other: usize| {
        if index.max(other) < choices.len() {
            choices.swap(index, other);
        }
    });
    let turn = change_choices(move |choices, is_on| {
        if let Some(choice) = choices.get_mut(index) {
            choice.on = is_on;
        }
    });
    let above = Some(index + 1).filter(|&above| above < count);
    let shifts = [("↑", above), ("↓", index.checked_sub(1))]
        .map(|(label, to)| button(label).on_some(to, &swap).width(CONTROL_HEIGHT));
    let words = column(0.0)
        .child(text(Type::Body, &title).unbroken())
        .child(text(Type::Small, description).unbroken());
    strip()
        .height(ROW_HEIGHT)
        .children([switch(choice.on, turn), words.clipped().grow()])
        .children(shifts)
        .child(button(t!(locale, "export")).on(Callback::new(files::export).with(path.clone())))
        .named(&title)
}

/// Changes which mods are on, or their order, and loads them again.
fn change_choices<T: Send + 'static>(
    change: impl Fn(&mut [ModChoice], T) + Copy + Send + Sync + 'static,
) -> Callback<T> {
    let store = move |In(value): In<T>, mods: Res<Mods>, mut settings: ResMut<Settings>| {
        settings.mods = mods
            .installed
            .iter()
            .map(|found| found.choice.clone())
            .collect();
        change(&mut settings.mods, value);
    };
    Callback::new(store).then(mods::reload)
}
