//! The tab on which the mod gets a theme to start from, and its own pictures and colours.

use bevy::{color::Luminance, prelude::*};
use lian_content::{Hue, Part, graphic::Graphic, making::Design};

use super::{
    adding::{Purpose, ensure_theme},
    panel::Panel,
    state::{Maker, edit_design},
};
use crate::app::{play::previews, shell::prelude::*};

const PARTS: [Part; 9] = [
    Part::Backdrop,
    Part::Table,
    Part::Tray,
    Part::Tile,
    Part::TileBack,
    Part::Wall,
    Part::Board,
    Part::BlackStone,
    Part::WhiteStone,
];
const THUMBNAIL: Vec2 = Vec2::new(72.0, 46.0);
const SWATCH: f32 = 26.0;
const HUES: u8 = 11;

/// A colour that the player chooses, and the theme's colours that follow from it.
struct Paint {
    label: &'static str,
    /// Each colour, and how much darker it is than the chosen colour.
    hues: &'static [(Hue, f32)],
    /// The lightness of each row of swatches. These keep text and faces readable.
    rows: [f32; 2],
}

const PAINTS: [Paint; 7] = [
    Paint {
        label: "maker-color-cloth",
        hues: &[(Hue::FeltLight, 0.0), (Hue::FeltDark, 0.06)],
        rows: [0.3, 0.55],
    },
    Paint {
        label: "maker-color-tray",
        hues: &[
            (Hue::TrayLight, 0.0),
            (Hue::TrayDark, 0.07),
            (Hue::TrayGrain, 0.16),
        ],
        rows: [0.3, 0.55],
    },
    Paint {
        label: "maker-color-tiles",
        hues: &[
            (Hue::TileLight, 0.0),
            (Hue::TileDark, 0.05),
            (Hue::TileSide, 0.25),
        ],
        rows: [0.95, 0.85],
    },
    Paint {
        label: "maker-color-board",
        hues: &[
            (Hue::WoodLight, 0.0),
            (Hue::WoodDark, 0.06),
            (Hue::WoodGrain, 0.25),
        ],
        rows: [0.8, 0.65],
    },
    Paint {
        label: "maker-color-buttons",
        hues: &[(Hue::Jade, 0.0)],
        rows: [0.28, 0.38],
    },
    Paint {
        label: "maker-color-accents",
        hues: &[(Hue::Vermilion, 0.0)],
        rows: [0.35, 0.45],
    },
    Paint {
        label: "maker-color-cards",
        hues: &[(Hue::Card, 0.0), (Hue::PaperDeep, 0.08)],
        rows: [0.96, 0.9],
    },
];

impl Paint {
    fn apply(&self, design: &mut Design, color: Option<Srgba>) {
        ensure_theme(design);
        for &(hue, darker) in self.hues {
            design.set_color(
                hue,
                color.map(|color| Hsla::from(color).darker(darker).into()),
            );
        }
    }

    /// On a dark theme, whose text is light, the interface's colours are as dark as they otherwise
    /// are light.
    fn swatches(&self, is_dark_theme: bool) -> impl Iterator<Item = Srgba> {
        let is_inverted = is_dark_theme && self.hues[0].0.part().is_none();
        self.rows.into_iter().flat_map(move |lightness| {
            let lightness = if is_inverted {
                1.06 - lightness
            } else {
                lightness
            };
            (0..=HUES).map(move |step| {
                Hsla::hsl(
                    f32::from(step % HUES) * 360.0 / f32::from(HUES),
                    if step == HUES { 0.0 } else { 0.58 },
                    lightness,
                )
                .into()
            })
        })
    }
}

pub(super) fn view(panel: &Panel) -> View {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let heading = |key| text(Type::Heading, t!(locale, key));
    let part = |part| {
        let label = variant(locale, "maker-part", part);
        let chooser =
            panel.picture_chooser(Purpose::Theme(part), design.theme_picture(part), THUMBNAIL);
        row(S)
            .child(text(Type::Body, &label).grow())
            .child(chooser.named(&label))
    };
    let (first, others) = PARTS.split_at(1);
    column(S)
        .children([heading("maker-start-from"), themes(panel)])
        .children(first.iter().copied().map(part))
        .child(heading("maker-colors"))
        .children((0..PAINTS.len()).map(|index| paint(panel, index)))
        .child(heading("maker-more-pictures"))
        .children(others.iter().copied().map(part))
        .scrolling()
}

fn themes(panel: &Panel) -> View {
    let (design, built_in) = (panel.maker.design(), panel.library.themes.built_in());
    let current = design
        .base_theme()
        .map(String::from)
        .or(design.look().theme);
    let card = |(stem, theme): (&str, &lian_content::Theme)| {
        let (is_current, stem) = (current.as_deref() == Some(stem), stem.to_owned());
        let name = text(Type::Small, local(&panel.locale, &theme.name)).ink(Hue::Ink);
        let face = column(2.0).centred().children([
            picture(previews::theme(theme, &panel.faces.0), 92.0),
            name.unbroken().clipped(),
        ]);
        snug(
            button_with([face])
                .chosen(is_current)
                .on(edit_design(move |design| design.start_theme_from(&stem))),
        )
    };
    grid(XS, 4, built_in.map(card))
}

fn swatch(color: Srgba) -> View {
    let disc = format!(
        r##"<circle r="12" fill="{}" stroke="#0005"/>"##,
        color.to_hex()
    );
    picture(Graphic::new(SWATCH, SWATCH, disc), SWATCH)
}

/// A line with the colour, which opens into swatches and a field for any other colour.
fn paint(panel: &Panel, index: usize) -> View {
    let (locale, maker, paint) = (&*panel.locale, &**panel.maker, &PAINTS[index]);
    let (label, own) = (
        t!(locale, paint.label),
        maker.design().color(paint.hues[0].0),
    );
    let is_open = maker.color == Some(index);
    let toggle = edit(move |maker: &mut Maker| maker.color = (!is_open).then_some(index));
    let shown = own.map_or_else(
        || {
            text(Type::Small, t!(locale, "maker-as-theme"))
                .unbroken()
                .keyed("none")
        },
        swatch,
    );
    let line = low(button_with([text(Type::Body, &label).grow(), shown]).on(toggle));
    let choose =
        set(move |maker: &mut Maker, color| maker.edit(|design| paint.apply(design, color)));
    let chooser = is_open.then(|| {
        let is_dark = panel.theme.get(Hue::Ink).luminance() > 0.4;
        let option = |color: Srgba| {
            button_with([swatch(color)])
                .quiet()
                .on(choose.with(Some(color)))
                .padding(0.0)
                .named(&color.to_hex())
        };
        let write = set(move |maker: &mut Maker, typed: String| {
            if let Some(color) = Srgba::hex(typed.trim())
                .ok()
                .filter(|color| color.alpha == 1.0)
            {
                maker.go_on_editing(paint.label, |design| paint.apply(design, Some(color)));
            }
        });
        let code = field(
            &own.map(|color| color.to_hex()).unwrap_or_default(),
            1,
            Some(7),
            write,
        );
        let code = code
            .keyed(maker.revision.to_string())
            .named(&label)
            .width(110.0);
        let reset = button(t!(locale, "maker-as-theme"))
            .enabled(own.is_some())
            .on(choose.with(None));
        let other = text(Type::Small, t!(locale, "maker-color-code")).grow();
        column(XS)
            .child(grid(
                0.0,
                usize::from(HUES) + 1,
                paint.swatches(is_dark).map(option),
            ))
            .child(row(S).children([other, code, reset]))
    });
    column(XS).child(line).child(chooser)
}
