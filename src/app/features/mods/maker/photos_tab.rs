//! The tab on which photos become tiles, and are moved and zoomed within them.

use bevy::prelude::*;
use lian_content::{
    Hue,
    art::tiles as art,
    artwork::{Artwork, Crop, Likeness},
    graphic::{Graphic, Inset},
    making::Face,
    palette,
};

use super::{
    adding::{Purpose, choose_files, choose_folder},
    panel::Panel,
    state::{Maker, edit_design},
};
use crate::app::shell::prelude::*;

const COLUMNS: usize = 6;
const TILE_WIDTH: f32 = 56.0;
/// The space for the whole photo.
const PHOTO: Vec2 = Vec2::new(264.0, 216.0);

pub(super) fn view(panel: &Panel) -> View {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let faces = design.faces();
    let add = command(locale, "maker-add-photos", &["A"]);
    let add_folder = command(locale, "maker-add-folder", &["F"]).on(choose_folder);
    let Some(last) = faces.len().checked_sub(1) else {
        return column(M)
            .children([
                nothing_here(t!(locale, "maker-no-photos")),
                add.primary().on(choose_files(Purpose::Faces)).height(46.0),
                add_folder,
            ])
            .child(built_in_faces(panel));
    };
    let chosen = panel.maker.face.min(last);
    let looks: Vec<_> = faces
        .iter()
        .map(|face| panel.thumbnails.face(design, face).map(|(_, look)| look))
        .collect();
    let twins = Vec::from_iter((0..looks.len()).map(|index| twin(&looks, index)));
    let cell = |(index, face): (usize, _)| {
        let mark = twins[index].map(|_| warning_mark());
        let choose = edit(move |maker: &mut Maker| maker.face = index);
        let button = button_with([tile(panel, face)])
            .quiet()
            .chosen(index == chosen)
            .on(choose);
        let name = t!(locale, "maker-photo", number = index + 1);
        snug(button)
            .child(mark)
            .current(index == chosen)
            .named(&name)
    };
    let note = match (twins[chosen], twins.iter().any(Option::is_some)) {
        (Some(other), _) => row(S).children([
            text(Type::Small, t!(locale, "maker-alike"))
                .ink(Hue::Vermilion)
                .grow(),
            tile(panel, &faces[other]),
        ]),
        (None, true) => text(Type::Small, t!(locale, "maker-some-alike"))
            .ink(Hue::Vermilion)
            .keyed("some"),
        (None, false) => text(
            Type::Small,
            t!(locale, "maker-photo-count", count = faces.len()),
        )
        .keyed("count"),
    };
    let remove = edit_design(move |design| design.remove_face(chosen));
    column(S).keyed("faces").children([
        editor(panel, &faces[chosen], chosen),
        equal_row(
            S,
            [
                add.on(choose_files(Purpose::Faces)),
                add_folder,
                command(locale, "remove", &["Del"]).on(remove),
            ],
        ),
        grid(0.0, COLUMNS, faces.iter().enumerate().map(cell))
            .scrolling()
            .filling(80.0),
        note,
    ])
}

/// The index of another face that looks like the face at `index`.
fn twin(looks: &[Option<&Likeness>], index: usize) -> Option<usize> {
    let own = looks[index]?;
    (0..looks.len())
        .find(|&other| other != index && looks[other].is_some_and(|look| look.resembles(own)))
}

fn warning_mark() -> View {
    let mark = row(0.0)
        .centred()
        .width(20.0)
        .height(20.0)
        .skin(Skin::Fill(Hue::Vermilion));
    mark.at(Vec2::ZERO)
        .with(|node| node.border_radius = BorderRadius::MAX)
        .child(text(Type::Small, "!").ink(Hue::Card))
}

fn tile(panel: &Panel, face: &Face) -> View {
    match (panel.thumbnails.face(panel.maker.design(), face), face) {
        (Some((shown, _)), _) => picture(art::tile_with(shown, &panel.theme), TILE_WIDTH),
        (None, Face::Picture(..)) => picture(
            art::block(lian_content::Part::TileBack, &panel.theme),
            TILE_WIDTH,
        ),
        (None, Face::Text(words)) => text(Type::Body, words).unbroken().clipped().keyed("text"),
    }
}

/// Without photos, the levels may use one of the other tile sets.
fn built_in_faces(panel: &Panel) -> Option<View> {
    let (locale, campaign) = (&*panel.locale, panel.maker.design().campaign()?);
    let sets = panel.library.tile_sets.built_in();
    let sets = sets.map(|(stem, set)| (local(locale, &set.name), Some(stem.to_owned())));
    let options = [(t!(locale, "look-unset"), None)]
        .into_iter()
        .chain(sets)
        .collect();
    let choose =
        set(|maker: &mut Maker, stem| maker.edit(|design| design.campaign_mut().tileset = stem));
    Some(labelled(
        t!(locale, "tile-set"),
        choice_among(options, &campaign.tileset, choose),
    ))
}

/// The whole photo with a frame around the part that the tile shows, and sliders that do the same
/// as dragging the frame.
fn editor(panel: &Panel, face: &Face, index: usize) -> View {
    let place = well(0.0)
        .padding(0.0)
        .centred()
        .width(PHOTO.x)
        .height(PHOTO.y);
    let Face::Picture(path, crop) = face else {
        return row(M).child(place.child(tile(panel, face)));
    };
    let Some(whole) = panel.thumbnails.whole(panel.maker.design(), path) else {
        return row(M).child(place);
    };
    let (aspect, shown, crop) = (whole.aspect(), *crop, crop.unwrap_or_default());
    let size = Vec2::new(aspect, 1.0) * (PHOTO / Vec2::new(aspect, 1.0)).min_element();
    let photo = picture(Inset::new(whole, size).into(), size.x).keyed("photo");
    if !can_crop(whole) {
        return row(M).child(place.child(photo));
    }
    let change = set(move |maker: &mut Maker, crop| {
        maker.go_on_editing(format!("crop {index}"), |design| {
            design.crop_face(index, crop)
        })
    });
    let frame = shown.map(|crop| picture(frame(crop.part(aspect), size), size.x).at(Vec2::ZERO));
    let area = pad(
        column(0.0).child(photo).child(frame),
        change.map(move |centre| crop.centred_on(centre, aspect)),
    );
    let zooms = f32::from(Crop::MOST_ZOOM - 100);
    let percent = |share: f32| (share * 100.0).round() as u16;
    let line = |label: &str, value: f32, to: Callback<f32>| {
        let label = t!(panel.locale, label);
        column(0.0)
            .child(text(Type::Small, &label))
            .child(slider(value, to).named(&label))
    };
    let sliders = column(XS).grow().children([
        line(
            "maker-zoom",
            f32::from(crop.zoom.saturating_sub(100)) / zooms,
            change.map(move |share: f32| crop.zoomed(100 + (share * zooms).round() as u16, aspect)),
        ),
        line(
            "maker-across",
            f32::from(crop.x) / 100.0,
            change.map(move |share| Crop {
                x: percent(share),
                ..crop
            }),
        ),
        line(
            "maker-down",
            f32::from(crop.y) / 100.0,
            change.map(move |share| Crop {
                y: percent(share),
                ..crop
            }),
        ),
    ]);
    row(M)
        .child(
            place.child(
                area.keyed("pad")
                    .named(&t!(panel.locale, "maker-move-photo")),
            ),
        )
        .child(sliders)
}

/// Vector art is always shown whole.
fn can_crop(picture: &Artwork) -> bool {
    picture.size().is_some()
}

/// Dims all of a photo of this `size` but its `part`.
fn frame(part: Rect, size: Vec2) -> Graphic {
    let outline = |part: Rect| {
        let (corner, sides) = ((part.min - 0.5) * size, part.size() * size);
        format!(
            "M{} {}h{}v{}h{}z",
            corner.x, corner.y, sides.x, sides.y, -sides.x
        )
    };
    let (all, part) = (outline(Rect::new(0.0, 0.0, 1.0, 1.0)), outline(part));
    let [shade, line] = [palette::INK, palette::IVORY].map(|color| color.to_hex());
    let body = format!(
        r#"<path d="{all}{part}" fill="{shade}" fill-opacity=".6" fill-rule="evenodd"/>
        <path d="{part}" fill="none" stroke="{line}" stroke-width="2.5"/>"#
    );
    Graphic::new(size.x, size.y, body)
}
