//! The text styles, and their fonts: the theme's font or the system's.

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
                style_text.in_set(UiSystems::Style),
            ),
        )
        .add_systems(
            Upkeep,
            drop_unused_atlases.run_if(resource_exists::<FontAtlasSet>),
        );
}

/// A text style, which decides the font, size and weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// The largest style: bold serif.
    Display,
    /// Large bold serif, for the title of a page or a dialog.
    Title,
    /// Large bold sans-serif, for a number such as a score.
    Figure,
    /// Bold text, slightly larger than body text.
    Heading,
    /// Ordinary text.
    Body,
    /// Small text, for notes and captions.
    Small,
}

/// A piece of text with its style, colour and layout.
#[derive(Component, Clone, PartialEq)]
pub(super) struct Words {
    pub(super) text: String,
    pub(super) style: Type,
    pub(super) color: Hue,
    pub(super) justify: Justify,
    pub(super) linebreak: LineBreak,
}

/// The fonts that the interface uses.
#[derive(Resource)]
pub struct Fonts {
    sans: FontSource,
    serif: FontSource,
    has_chinese: bool,
    /// The theme's font, which replaces both `sans` and `serif`. Missing glyphs come from the
    /// system's fonts.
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
        // Bevy drops a font file after two frames without a layout. A shared cache finds the file
        // again among the texts that still use it. Otherwise the file would be loaded as a new
        // font, with new atlases of a megabyte each.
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
    /// Whether a known Chinese font is installed. Always true when the app draws no text.
    pub fn has_chinese(&self) -> bool {
        self.has_chinese
    }

    /// The font, size and weight for a text style.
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

/// The components that colour text. Blending in linear light makes dark text look thin, so dark
/// text is drawn twice.
pub(super) fn ink(color: Srgba) -> impl Bundle {
    let shadow_color = if color.luminance() < 0.2 {
        color.into()
    } else {
        Color::NONE
    };
    (
        TextColor(color.into()),
        TextShadow {
            offset: Vec2::ZERO,
            color: shadow_color,
        },
    )
}

fn style_text(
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

/// Drops unused glyph atlases. Bevy keeps an atlas for every size that a font has ever had, and
/// resizing the window passes through many sizes.
fn drop_unused_atlases(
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
