//! The colours, borders and shadows of boxes, and how controls show hover, press and focus.

use std::time::Duration;

use bevy::{
    input_focus::{InputFocus, InputFocusVisible},
    picking::hover::Hovered,
    prelude::*,
    ui::Pressed,
};
use lian_content::{Hue, Theme, palette::INK as SHADE};
use lian_runtime::{ReducedMotion, Wake};

use super::UiSystems;
use crate::schedule::Interface;

const SCRIM: Srgba = Srgba::new(0.07, 0.06, 0.05, 0.6);
const ENTRANCE_SECONDS: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        (
            repaint_all.run_if(resource_changed::<Theme>),
            paint_boxes,
            animate_entrances,
        )
            .chain()
            .in_set(UiSystems::Style),
    );
}

/// How a box is painted: its fill, border and shadow.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Skin {
    /// Transparent.
    #[default]
    None,
    /// A raised card with a border and a shadow.
    Card,
    /// An area inside a card that looks sunken.
    Well,
    /// The backdrop of a dialog, which dims everything behind it and blocks input there.
    Scrim,
    /// An invisible layer that blocks input to everything behind it.
    Shield,
    /// The background of a short notification, which slides in.
    Toast,
    /// A solid colour.
    Fill(Hue),
    /// A border with no fill.
    Frame(Hue),
    /// The label of a control's key, which shows only while the keyboard is in use.
    KeyHint,
    /// A button, whose colours change when it is hovered or pressed.
    Button(Tone),
}

/// The colour scheme of a button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// An ordinary button.
    Plain,
    /// The main action of a screen or a dialog.
    Primary,
    /// A selected option.
    Chosen,
    /// No background, except under the pointer.
    Quiet,
    /// A button that cannot be pressed now.
    Disabled,
}

/// When a dialog or a toast appeared.
#[derive(Component)]
struct Entrance(Duration);

impl Skin {
    pub(super) fn blocks(self) -> bool {
        matches!(self, Self::Scrim | Self::Shield)
    }

    /// The fill and border colours. `emphasis` is 0 normally, 1 when hovered and 2 when pressed.
    fn colors(self, theme: &Theme, emphasis: f32) -> (Srgba, Srgba) {
        let [card, deep, edge] = [Hue::Card, Hue::PaperDeep, Hue::Edge].map(|hue| theme.get(hue));
        let accent = |hue| {
            (
                theme.get(hue).mix(&SHADE, 0.14 * emphasis),
                theme.get(hue).mix(&SHADE, 0.3),
            )
        };
        match self {
            Self::None | Self::Shield => (Srgba::NONE, Srgba::NONE),
            Self::Card => (card, edge),
            Self::Well => (deep.mix(&card, 0.45), Srgba::NONE),
            Self::Scrim => (SCRIM, Srgba::NONE),
            Self::Toast => (theme.get(Hue::Ink), Srgba::NONE),
            Self::Fill(hue) => (theme.get(hue), theme.get(hue)),
            Self::Frame(hue) => (Srgba::NONE, theme.get(hue)),
            Self::KeyHint => (card, theme.get(Hue::InkSoft)),
            Self::Button(Tone::Plain) => (
                theme.get(Hue::Face).mix(&deep, 0.45 * emphasis),
                edge.mix(&theme.get(Hue::Vermilion), 0.6 * emphasis.min(1.0)),
            ),
            Self::Button(Tone::Primary) => accent(Hue::Vermilion),
            Self::Button(Tone::Chosen) => accent(Hue::Jade),
            Self::Button(Tone::Quiet) => (edge.with_alpha(0.35 * emphasis), Srgba::NONE),
            Self::Button(Tone::Disabled) => (Srgba::NONE, edge.with_alpha(0.5)),
        }
    }
}

/// Only controls, which have `Hovered`, can change colour while their skin stays the same.
type MayChangeColor = Or<(With<Hovered>, Changed<Skin>)>;

fn repaint_all(mut skins: Query<&mut Skin>) {
    skins.iter_mut().for_each(|mut skin| skin.set_changed());
}

fn paint_boxes(
    mut boxes: Query<
        (
            Entity,
            Ref<Skin>,
            Option<&Hovered>,
            &mut BackgroundColor,
            &mut BorderColor,
            Option<&Outline>,
        ),
        MayChangeColor,
    >,
    pressed: Query<(), With<Pressed>>,
    (focus, ring): (Res<InputFocus>, Res<InputFocusVisible>),
    (time, theme): (Res<Time<Real>>, Res<Theme>),
    mut commands: Commands,
) {
    for (entity, skin, hovered, mut background, mut border, outline) in &mut boxes {
        let emphasis = if pressed.contains(entity) {
            2
        } else {
            u8::from(hovered.is_some_and(Hovered::get))
        };
        let (fill, edge) = skin.colors(&theme, emphasis.into());
        background.set_if_neq(BackgroundColor(fill.into()));
        border.set_if_neq(BorderColor::all(edge));

        let mut commands = commands.entity(entity);
        match (ring.0 && focus.get() == Some(entity), outline) {
            (true, None) => {
                _ = commands.insert(Outline::new(px(2), px(2), theme.get(Hue::Ink).into()))
            }
            (false, Some(_)) => _ = commands.remove::<Outline>(),
            _ => {}
        }
        if skin.is_added() && matches!(*skin, Skin::Card | Skin::Toast) {
            commands.insert(BoxShadow::new(
                Color::srgba(0.2, 0.12, 0.04, 0.3),
                px(0),
                px(4),
                px(-2),
                px(7),
            ));
        }
        if skin.is_added() && matches!(*skin, Skin::Scrim | Skin::Toast) {
            commands.insert(Entrance(time.elapsed()));
        }
    }
}

/// Slides a new dialog or toast up into place, and fades in a dialog's backdrop.
fn animate_entrances(
    mut arriving: Query<(Entity, &Skin, &Entrance, &mut BackgroundColor, &Children)>,
    mut transforms: Query<&mut UiTransform>,
    (time, reduced): (Res<Time<Real>>, Res<ReducedMotion>),
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, &skin, entrance, mut background, children) in &mut arriving {
        let eased = EaseFunction::CubicOut
            .sample_clamped((time.elapsed() - entrance.0).as_secs_f32() / ENTRANCE_SECONDS);
        let sliding = if skin == Skin::Scrim {
            children.first().copied()
        } else {
            Some(entity)
        };
        if let Some(mut transform) = sliding
            .filter(|_| !reduced.0)
            .and_then(|sliding| transforms.get_mut(sliding).ok())
        {
            transform.translation.y = px(14.0 * (1.0 - eased));
        }
        if skin == Skin::Scrim {
            background.0.set_alpha(SCRIM.alpha * eased);
        }
        if eased < 1.0 {
            wake.now();
        } else {
            commands.entity(entity).remove::<Entrance>();
        }
    }
}
