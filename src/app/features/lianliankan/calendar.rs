//! The calendar of daily boards.

use bevy::prelude::*;
use jiff::{Span, civil::Date};
use lian_content::{Hue, Theme, TileSet, graphic::Inset};

use super::{daily, run::Mode, saved_runs::SavedRuns, start::start};
use crate::app::{
    platform::today::Today,
    play::{
        help_pictures,
        icons::{shift_arrows, stars},
        tiles::progress::Progress,
    },
    shell::{mods::ChosenTileSet, prelude::*},
};

pub(super) const CALENDAR: Screen = Screen::new("Calendar");
const DAY_HEIGHT: f32 = 54.0;
const DETAILS_WIDTH: f32 = 264.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChosenDay>()
        .add_screen(CALENDAR, view)
        .add_menu_entry(MenuSection::LIANLIANKAN.at(2, 1), menu_button);
}

/// The day that is selected in the calendar. `None` means today.
#[derive(Resource, Default)]
struct ChosenDay(Option<Date>);

fn choose() -> Callback<Date> {
    set(|chosen: &mut ChosenDay, date: Date| chosen.0 = Some(date))
}

fn menu_button(progress: Res<Progress>, today: Res<Today>, locale: Res<Locale>) -> View {
    let note = match (
        progress.days.contains_key(&**today),
        progress.streak(**today),
    ) {
        (_, 0) => t!(locale, "daily-note"),
        (is_done, count) => format!(
            "{}{}",
            if is_done { "✓ " } else { "" },
            t!(locale, "streak", count = count)
        ),
    };
    let open = edit(|chosen: &mut ChosenDay| chosen.0 = None).then(CALENDAR.open());
    snug(
        mode_card(
            mode_picture(&illustration("daily")),
            t!(locale, "daily"),
            note,
            &["D"],
        )
        .on(open),
    )
}

fn view(
    (chosen, today): (Res<ChosenDay>, Res<Today>),
    (progress, saved): (Res<Progress>, Res<SavedRuns>),
    (theme, faces): (Res<Theme>, Res<ChosenTileSet>),
    locale: Res<Locale>,
) -> View {
    let date = chosen.0.unwrap_or(**today);
    let unfinished = saved.get(Mode::Daily(date));
    let play = move |mut commands: Commands| commands.run_with(start, daily::run(date));
    let streak = t!(locale, "streak", count = progress.streak(**today));
    let side = column(S).width(DETAILS_WIDTH).children([
        row(0.0)
            .height(CONTROL_HEIGHT)
            .child(text(Type::Heading, streak).ink(Hue::Vermilion)),
        details(&locale, &theme, &faces.0, &progress, date),
    ]);
    let side = side
        .child(unfinished.map(|run| run.continue_button(&locale)))
        .child(daily::copy_button(&locale, &progress, date))
        .child(
            command(&locale, "play", &["D"])
                .primary()
                .on(play)
                .height(46.0),
        );
    let both = row(L)
        .with(|node| node.align_items = AlignItems::Stretch)
        .children([month(&locale, &progress, date, **today).grow(), side]);
    page(&locale, "daily", 820.0, [both])
}

/// Six weeks, from the Monday on or before the first of the month.
fn month(locale: &Locale, progress: &Progress, chosen: Date, today: Date) -> View {
    let first = chosen.first_of_month();
    let turn = |label: &str, keys, date: Option<Date>| {
        let date = date.filter(|date| *date <= today && date.year() > 0);
        button(label)
            .unshown_keys(keys)
            .on_some(date, &choose())
            .width(CONTROL_HEIGHT)
    };
    let title = t!(
        locale,
        "month-of-year",
        month = first.month(),
        year = first.year().to_string()
    );
    let header = row(S).children([
        turn("‹", &["PgUp"], first.yesterday().ok()).named(&t!(locale, "previous")),
        text(Type::Heading, title).centred().grow(),
        turn("›", &["PgDn"], first.last_of_month().tomorrow().ok()).named(&t!(locale, "next")),
    ]);
    let names = t!(locale, "weekdays");
    let names = names
        .split_whitespace()
        .map(|name| text(Type::Small, name).centred());
    let day = |index: i8| {
        let days = Span::new().days(index - first.weekday().to_monday_zero_offset());
        match first.checked_add(days) {
            Ok(date) if date.month() == first.month() => day(progress, date, chosen, today),
            _ => View::default(),
        }
    };
    let week = |week: i8| equal_row(XS, (week * 7..).take(7).map(day)).height(DAY_HEIGHT);
    column(XS)
        .child(header)
        .child(equal_row(XS, names))
        .children((0..6).map(week))
        .child(trophy(locale, progress, chosen))
}

/// How near the player is to the trophy of the month of `date`.
fn trophy(locale: &Locale, progress: &Progress, date: Date) -> View {
    let (cleared, all) = (
        progress.days_cleared_in_month(date),
        date.days_in_month() as usize,
    );
    let mut cup = Inset::new(&illustration("endings/trophy"), Vec2::splat(52.0));
    cup.opacity = if cleared == all { 1.0 } else { 0.45 };
    let message = if cleared == all {
        "trophy-won"
    } else {
        "trophy-to-win"
    };
    let words = column(XS).grow().children([
        text(
            Type::Small,
            t!(locale, message, cleared = cleared, all = all),
        ),
        gauge(cleared as f32 / all as f32, Hue::Gold),
    ]);
    strip()
        .padding(S)
        .children([picture(cup.into(), 52.0), words])
}

fn day(progress: &Progress, date: Date, chosen: Date, today: Date) -> View {
    let earned = progress.days.get(&date).map_or(0, |best| best.stars);
    let style = if date == today {
        Type::Heading
    } else {
        Type::Body
    };
    let face = column(0.0).centred().children([
        text(style, date.day().to_string()).unbroken(),
        text(Type::Small, "★".repeat(earned.into()))
            .unbroken()
            .ink(Hue::Vermilion)
            .height(16.0),
    ]);
    snug(
        button_with([face])
            .chosen(date == chosen)
            .enabled(date <= today)
            .on(choose().with(date)),
    )
}

fn details(
    locale: &Locale,
    theme: &Theme,
    faces: &TileSet,
    progress: &Progress,
    date: Date,
) -> View {
    let (draft, twist) = daily::draft(date);
    let mut marks = Vec::from_iter(draft.marks().map(|(_, mark)| mark));
    marks.extend(draft.layout.concat().contains('+').then_some('+'));
    marks.sort_unstable();
    marks.dedup();
    let pictures = marks
        .into_iter()
        .map(|mark| picture(help_pictures::special(mark, faces, theme), 30.0));
    let twist = t!(locale, &format!("twist-{}", twist.unwrap_or("none")));
    let sliding = text(Type::Small, variant(locale, "shift", draft.shift)).grow();
    let best = progress.days.get(&date).map(|best| {
        let score = text(Type::Heading, best.score.to_string());
        row(S).children([stars(theme, best.stars).grow(), score])
    });
    well(S)
        .with(|node| node.flex_grow = 1.0)
        .child(text(Type::Heading, day_words(locale, date)))
        .child(row(XS).children(pictures))
        .child(text(Type::Body, twist))
        .child(row(M).children([sliding, shift_arrows(theme, draft.shift)]))
        .child(best)
}
