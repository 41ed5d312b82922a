//! The type scale, set in the theme's font or the system's.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    text::{FontAtlasSet, FontCx, FontSource, FontWeight, LineHeight, TextLayoutInfo},
};
use lian_content::{
    FontFile, Hue, Theme,
    artwork::lettering::{CHINESE_SANS, CHINESE_SERIF},
};

use super::UiSystems;
use crate::schedule::{Interface, Upkeep};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .add_systems(
            Interface,
            (
                follow_theme
                    .run_if(resource_changed::<Theme>)
                    .in_set(UiSystems::Prepare),
                set_words.in_set(UiSystems::Style),
            ),
        )
        .add_systems(
            Upkeep,
            drop_spare_atlases.run_if(resource_exists::<FontAtlasSet>),
        );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Display,
    Title,
    Figure,
    Heading,
    Body,
    Small,
}

/// A piece of text, and how it is set.
#[derive(Component, Clone, PartialEq)]
pub(super) struct Words {
    pub(super) text: String,
    pub(super) style: Type,
    pub(super) color: Hue,
    pub(super) justify: Justify,
    pub(super) linebreak: LineBreak,
}

#[derive(Resource)]
pub struct Fonts {
    sans: FontSource,
    serif: FontSource,
    has_chinese: bool,
    /// It takes the place of both. What it lacks comes from the system's fonts.
    themed: Option<(FontFile, FontSource)>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let Some(mut system) = world.get_resource_mut::<FontCx>() else {
            // With no text engine nothing is drawn, so no glyph can be missing.
            return Self {
                sans: default(),
                serif: default(),
                has_chinese: true,
                themed: None,
            };
        };
        // Bevy lets go of a font file after two frames without a layout. Unless this finds it again among the texts
        // that still use it, it is loaded as another font, with new atlases of a megabyte each.
        system.source_cache.make_shared();
        let mut installed = |names: &[&str]| {
            names
                .iter()
                .find(|name| system.collection.family_id(name).is_some())
                .map(|&name| FontSource::Family(name.into()))
        };
        let (sans, serif) = (installed(CHINESE_SANS), installed(CHINESE_SERIF));
        let has_chinese = sans.is_some();
        let sans = sans
            .or_else(|| {
                system
                    .get_family(&FontSource::SansSerif)
                    .map(|_| FontSource::SansSerif)
            })
            .unwrap_or_default();
        Self {
            serif: serif.unwrap_or_else(|| sans.clone()),
            sans,
            has_chinese,
            themed: None,
        }
    }
}

impl Fonts {
    pub fn has_chinese(&self) -> bool {
        self.has_chinese
    }

    pub fn get(&self, style: Type) -> TextFont {
        let (font, size, weight) = match style {
            Type::Display => (&self.serif, 44.0, FontWeight::BOLD),
            Type::Title => (&self.serif, 26.0, FontWeight::BOLD),
            Type::Figure => (&self.sans, 26.0, FontWeight::BOLD),
            Type::Heading => (&self.sans, 17.0, FontWeight::BOLD),
            Type::Body => (&self.sans, 15.0, FontWeight::NORMAL),
            Type::Small => (&self.sans, 13.0, FontWeight::NORMAL),
        };
        TextFont {
            font: self
                .themed
                .as_ref()
                .map_or(font, |(_, themed)| themed)
                .clone(),
            font_size: FontSize::Px(size),
            weight,
            ..default()
        }
    }
}

fn follow_theme(theme: Res<Theme>, mut fonts: ResMut<Fonts>, mut assets: If<ResMut<Assets<Font>>>) {
    if theme.font.as_ref() != fonts.themed.as_ref().map(|(file, _)| file) {
        fonts.themed = theme.font.clone().map(|file| {
            let font = assets.add(Font::from_bytes(file.0.to_vec()));
            (file, FontSource::Handle(font))
        });
    }
}

/// Blending in linear light thins dark text. Drawing it twice gives it back its weight.
pub(super) fn ink(color: Srgba) -> impl Bundle {
    let second_coat = if color.luminance() < 0.2 {
        color.into()
    } else {
        Color::NONE
    };
    (
        TextColor(color.into()),
        TextShadow {
            offset: Vec2::ZERO,
            color: second_coat,
        },
    )
}

fn set_words(
    texts: Query<(Entity, Ref<Words>)>,
    fonts: Res<Fonts>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    for (entity, words) in texts
        .iter()
        .filter(|(_, words)| words.is_changed() || theme.is_changed())
    {
        let color = theme.get(words.color);
        let leading = if matches!(words.style, Type::Body | Type::Small) {
            1.4
        } else {
            1.25
        };
        commands.entity(entity).insert((
            ink(color),
            Text::new(&words.text),
            fonts.get(words.style),
            TextLayout::new(words.justify, words.linebreak),
            LineHeight::RelativeToFont(leading),
        ));
    }
}

/// Bevy keeps an atlas for every size that a font has ever had, and resizing the window goes through many.
fn drop_spare_atlases(
    mut atlases: ResMut<FontAtlasSet>,
    texts: Query<&TextLayoutInfo>,
    mut count: Local<usize>,
) {
    const KEPT: usize = 12;
    if atlases.len() > KEPT.max(*count) {
        let used: HashSet<_> = texts
            .iter()
            .flat_map(|text| &text.glyphs)
            .map(|glyph| glyph.atlas_info.texture)
            .collect();
        atlases.retain(|_, pages| pages.iter().any(|page| used.contains(&page.texture.id())));
        *count = atlases.len();
    }
}
