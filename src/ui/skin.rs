//! The colours, borders and shadows of boxes, and how controls show hover, press and focus.

use std::time::Duration;

use bevy::{
    input_focus::{InputFocus, InputFocusVisible},
    picking::hover::Hovered,
    prelude::*,
};

use super::{
    UiStep,
    controls::{Held, keep_focus},
};
use crate::{
    palette::{CARD, EDGE, INK, IVORY, JADE, PAPER_DEEP, VERMILION},
    wake::Wake,
};

const ENTRANCE_SECONDS: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (dress, bring_in).chain().in_set(UiStep::Dress).after(keep_focus));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Skin {
    #[default]
    None,
    Card,
    /// A recess in a card.
    Well,
    /// Dims and blocks everything below it.
    Scrim,
    Toast,
    Fill(Srgba),
    /// An outline alone.
    Frame(Srgba),
    Button(Tone),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Plain,
    Primary,
    Chosen,
    /// Shows only under the pointer.
    Quiet,
    Disabled,
}

/// When a dialog or a toast appeared.
#[derive(Component)]
struct Entrance(Duration);

impl Skin {
    /// The fill and the border.
    fn colors(self) -> (Srgba, Srgba) {
        match self {
            Self::None => (Srgba::NONE, Srgba::NONE),
            Self::Card => (CARD, EDGE),
            Self::Well => (PAPER_DEEP.mix(&CARD, 0.45), Srgba::NONE),
            Self::Scrim => (INK.with_alpha(0.6), Srgba::NONE),
            Self::Toast => (INK, INK),
            Self::Fill(color) => (color, color),
            Self::Frame(color) => (Srgba::NONE, color),
            Self::Button(Tone::Plain) => (IVORY, EDGE),
            Self::Button(Tone::Primary) => (VERMILION, VERMILION.mix(&INK, 0.3)),
            Self::Button(Tone::Chosen) => (JADE, JADE.mix(&INK, 0.3)),
            Self::Button(Tone::Quiet) => (Srgba::NONE, Srgba::NONE),
            Self::Button(Tone::Disabled) => (Srgba::NONE, EDGE.with_alpha(0.5)),
        }
    }

    /// The fill and the border under the pointer: `depth` is 1 for hover and 2 for press.
    fn touched(self, depth: f32) -> (Srgba, Srgba) {
        let (fill, border) = self.colors();
        match self {
            Self::Button(Tone::Plain) => (fill.mix(&PAPER_DEEP, 0.45 * depth), border.mix(&VERMILION, 0.6)),
            Self::Button(Tone::Primary | Tone::Chosen) => (fill.mix(&INK, 0.14 * depth), border),
            Self::Button(Tone::Quiet) => (EDGE.with_alpha(0.35 * depth), border),
            _ => (fill, border),
        }
    }
}

fn dress(
    mut boxes: Query<(Entity, Ref<Skin>, Option<&Hovered>, &mut BackgroundColor, &mut BorderColor, Option<&Outline>)>,
    (held, focus, ring): (Res<Held>, Res<InputFocus>, Res<InputFocusVisible>),
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    for (entity, skin, hovered, mut background, mut border, outline) in &mut boxes {
        let (fill, edge) = match hovered {
            Some(Hovered(true)) => skin.touched(if held.0 == Some(entity) { 2.0 } else { 1.0 }),
            _ => skin.colors(),
        };
        background.set_if_neq(BackgroundColor(fill.into()));
        border.set_if_neq(BorderColor::all(edge));

        let mut commands = commands.entity(entity);
        match (ring.0 && focus.get() == Some(entity), outline) {
            (true, None) => _ = commands.insert(Outline::new(px(2), px(2), INK.into())),
            (false, Some(_)) => _ = commands.remove::<Outline>(),
            _ => {}
        }
        if skin.is_added() && matches!(*skin, Skin::Card | Skin::Toast) {
            commands.insert(BoxShadow::new(Color::srgba(0.2, 0.12, 0.04, 0.3), px(0), px(4), px(-2), px(7)));
        }
        if skin.is_added() && matches!(*skin, Skin::Scrim | Skin::Toast) {
            commands.insert(Entrance(time.elapsed()));
        }
    }
}

/// A scrim fades in while its dialog rises; a toast rises.
fn bring_in(
    mut arriving: Query<(Entity, &Skin, &Entrance, &mut BackgroundColor, &Children)>,
    mut transforms: Query<&mut UiTransform>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, &skin, entrance, mut background, children) in &mut arriving {
        let eased =
            EaseFunction::CubicOut.sample_clamped((time.elapsed() - entrance.0).as_secs_f32() / ENTRANCE_SECONDS);
        let riser = if skin == Skin::Scrim { children.first().copied() } else { Some(entity) };
        if let Some(mut transform) = riser.and_then(|riser| transforms.get_mut(riser).ok()) {
            transform.translation.y = px(14.0 * (1.0 - eased));
        }
        if skin == Skin::Scrim {
            background.0.set_alpha(skin.colors().0.alpha * eased);
        }
        if eased < 1.0 {
            wake.now();
        } else {
            commands.entity(entity).remove::<Entrance>();
        }
    }
}
