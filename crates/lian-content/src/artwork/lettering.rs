//! Draws text in pictures with the system's fonts. Without the feature `lettering`, no fonts are
//! available.

use resvg::usvg;

use super::{Artwork, Refusal};

/// Sans-serif font families for Simplified Chinese, in order of preference. Without such a list, a
/// text engine's fallback picks the Japanese forms of Chinese characters.
#[cfg(feature = "lettering")]
pub const CHINESE_SANS: &[&str] = &[
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "Microsoft YaHei UI",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
];
/// Serif font families for Simplified Chinese, in order of preference.
#[cfg(feature = "lettering")]
pub const CHINESE_SERIF: &[&str] = &[
    "Noto Serif CJK SC",
    "Noto Serif SC",
    "Source Han Serif SC",
    "Source Han Serif CN",
    "Songti SC",
];

#[cfg(not(feature = "lettering"))]
pub(super) fn resolvers<'a>() -> usvg::Resolvers<'a> {
    usvg::Resolvers::default()
}

/// The system's fonts are not scanned until some text needs a font.
#[cfg(feature = "lettering")]
pub(super) fn resolvers<'a>() -> usvg::Resolvers<'a> {
    static FONTS: std::sync::LazyLock<usvg::FontdbResolver> =
        std::sync::LazyLock::new(|| usvg::FontdbResolver::new(system_fonts));
    usvg::Resolvers {
        font: &*FONTS,
        ..usvg::Resolvers::default()
    }
}

/// Text in a font that is not installed falls back to the serif family, which must therefore exist.
#[cfg(feature = "lettering")]
fn system_fonts() -> usvg::fontdb::Database {
    use usvg::fontdb::{Database, Family};

    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let families = fonts.faces().flat_map(|face| &face.families);
    let installed: Vec<_> = families.map(|(name, _)| name.clone()).collect();
    let [sans, serif] = [
        (CHINESE_SANS, Family::SansSerif),
        (CHINESE_SERIF, Family::Serif),
    ]
    .map(|(chinese, generic)| {
        let mut wanted = chinese.iter().copied().chain([fonts.family_name(&generic)]);
        let found = wanted.find_map(|name| installed.iter().find(|&own| own == name));
        found.or(installed.first()).cloned().unwrap_or_default()
    });
    fonts.set_sans_serif_family(sans);
    fonts.set_serif_family(serif);
    fonts
}

/// Accepts any bytes, because only the game uses a theme's font, and the game has `lettering`.
#[cfg(not(feature = "lettering"))]
pub(crate) fn is_font(_: std::sync::Arc<Vec<u8>>) -> bool {
    true
}

/// Whether these bytes are a font.
#[cfg(feature = "lettering")]
pub(crate) fn is_font(bytes: std::sync::Arc<Vec<u8>>) -> bool {
    let source = usvg::fontdb::Source::Binary(bytes);
    !usvg::fontdb::Database::new()
        .load_font_source(source)
        .is_empty()
}

#[cfg(not(feature = "lettering"))]
pub(super) fn check(_: &usvg::Group) -> Result<(), Refusal> {
    Ok(())
}

/// Refuses text that would be drawn as empty boxes.
#[cfg(feature = "lettering")]
pub(super) fn check(group: &usvg::Group) -> Result<(), Refusal> {
    group.children().iter().try_for_each(|node| match node {
        usvg::Node::Group(group) => check(group),
        usvg::Node::Text(text) => {
            let spans = text.layouted().iter();
            let mut glyphs = spans.flat_map(|span| &span.positioned_glyphs);
            match glyphs.find(|glyph| glyph.id.0 == 0) {
                Some(missing) => Err(Refusal::NoFont(missing.text.clone())),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    })
}

impl Artwork {
    /// Draws a few characters in dark ink, as large as fits in a square. Each line is centred.
    pub fn from_text(text: &str, pixels: u32) -> Result<Self, Refusal> {
        let line = |(line, row): (&str, u8)| {
            let line = line.replace('&', "&amp;").replace('<', "&lt;");
            format!(r#"<text y="{}">{line}</text>"#, 110 * u32::from(row))
        };
        let lines: String = text.lines().zip(0..u8::MAX).map(line).collect();
        let picture = |view: &str| {
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill="#2E2720" text-anchor="middle"
                font-family="sans-serif" font-weight="bold" font-size="100">{lines}</svg>"##
            )
        };
        let no_font = || Refusal::NoFont(text.to_owned());
        let unplaced = picture("0 0 1 1");
        let document = usvg::roxmltree::Document::parse(&unplaced).map_err(|_| no_font())?;
        let tree = super::vector::convert(&document, "")?;
        let ink = tree.root().abs_stroke_bounding_box().ok_or_else(no_font)?;
        // The minimum keeps a lower-case letter smaller than its capital.
        let side = ink.width().max(ink.height()).max(85.0) * 1.02;
        let left = ink.left().midpoint(ink.right()) - side / 2.0;
        let top = ink.top().midpoint(ink.bottom()) - side / 2.0;
        Self::from_svg(&picture(&format!("{left} {top} {side} {side}")), "", pixels)
    }
}
