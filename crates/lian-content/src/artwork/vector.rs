//! Checks and draws SVG pictures.

use std::sync::OnceLock;

use resvg::{
    tiny_skia::{IntSize, Pixmap},
    usvg::{
        self, ImageHrefResolver, ImageKind,
        roxmltree::{Document, ParsingOptions},
    },
};

use super::{Fit, Refusal, centring, drawing_cost, entities, lettering, markup_cost, with_area};

/// A picture within these three limits stays vector art, and is drawn during the first frame that
/// shows it at a new size.
const LIGHT_MARKUP_BYTES: u64 = 1 << 20;
const LIGHT_SELECTOR_STEPS: u64 = 100_000;
const LIGHT_WORK_PER_PIXEL: f64 = 60.0;

/// The work of parsing a byte, or of building a byte of the tree, in the units of `drawing_cost`.
const WORK_PER_BYTE: f64 = 10.0;

/// The work that the SVGs of one mod may still take together, in about nanoseconds.
pub(crate) struct SvgBudget(f64);

impl Default for SvgBudget {
    fn default() -> Self {
        Self(15e9)
    }
}

impl SvgBudget {
    fn spend(&mut self, work: f64) -> Result<(), Refusal> {
        self.0 -= work;
        (self.0 >= 0.0).then_some(()).ok_or(Refusal::OverBudget)
    }
}

/// Refuses a picture that costs too much. Returns `None` for a picture that is quick to draw, and
/// otherwise its pixels and whether it asks to be stretched.
pub(super) fn check(
    svg: &str,
    style: &str,
    pixels: u32,
    budget: &mut SvgBudget,
) -> Result<Option<(Pixmap, bool)>, Refusal> {
    budget.spend(svg.len() as f64 * WORK_PER_BYTE)?;
    entities::check(svg)?;
    let document = read(svg)?;
    let markup = markup_cost::of(&document)?;
    budget.spend((markup.bytes + markup.selector_steps) as f64 * WORK_PER_BYTE)?;
    let tree = convert(&document, style)?;
    lettering::check(tree.root())?;

    let no_size = || Refusal::NoSize;
    let room = with_area(tree.size(), pixels).ok_or_else(no_size)?;
    let scale = Fit::Cover.scale(tree.size(), room, true);
    let placement = centring(tree.size(), room, scale);
    let cost = drawing_cost::of(&tree, placement, room)?;
    budget.spend(cost.work)?;
    // To cover an area, a narrow picture is enlarged far more than the estimate assumed.
    let is_narrow = room.width().max(room.height()) > 4 * room.width().min(room.height());
    if markup.bytes.max(svg.len() as u64) <= LIGHT_MARKUP_BYTES
        && markup.selector_steps <= LIGHT_SELECTOR_STEPS
        && cost.work <= LIGHT_WORK_PER_PIXEL * f64::from(pixels)
        && !(cost.has_effects || is_narrow)
    {
        return Ok(None);
    }
    let mut drawn = Pixmap::new(room.width(), room.height()).ok_or_else(no_size)?;
    resvg::render(&tree, placement, &mut drawn.as_mut());
    Ok(Some((drawn, is_stretched(&document))))
}

pub fn draw(svg: &str, style: &str, room: IntSize, fit: Fit) -> Option<Pixmap> {
    let document = read(svg).ok()?;
    let tree = convert(&document, style).ok()?;
    let scale = fit.scale(tree.size(), room, is_stretched(&document));
    let mut drawn = Pixmap::new(room.width(), room.height())?;
    let placement = centring(tree.size(), room, scale);
    resvg::render(&tree, placement, &mut drawn.as_mut());
    Some(drawn)
}

pub(super) fn size(svg: &str) -> Option<usvg::Size> {
    Some(convert(&read(svg).ok()?, "").ok()?.size())
}

fn read(svg: &str) -> Result<Document<'_>, Refusal> {
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: 300_000,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(svg, options).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => Refusal::TooCostly("many elements"),
        other => Refusal::NotSvg(other.to_string()),
    })
}

fn is_stretched(document: &Document) -> bool {
    document.root_element().attribute("preserveAspectRatio") == Some("none")
}

/// Converts an SVG that the game generated to the bytes of a PNG file, at the SVG's own size.
#[cfg(feature = "mods")]
pub fn png_of(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let tree = convert(&read(svg)?, "")?;
    lettering::check(tree.root())?;
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(size.width(), size.height()).ok_or("the picture has no size")?;
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    let mut png = std::io::Cursor::new(Vec::new());
    let (pixels, kind) = (pixmap.take_demultiplied(), image::ColorType::Rgba8);
    image::write_buffer_with_format(
        &mut png,
        &pixels,
        size.width(),
        size.height(),
        kind,
        image::ImageFormat::Png,
    )?;
    Ok(png.into_inner())
}

/// Builds the render tree. Refuses references to files, and embedded SVGs, which would bypass the
/// cost checks.
pub(super) fn convert(document: &Document, style: &str) -> Result<usvg::Tree, Refusal> {
    let refusal = OnceLock::new();
    let refuse = |cause| {
        _ = refusal.set(cause);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|_, _, _| refuse(Refusal::Outside)),
        resolve_data: Box::new(|_, bytes, _, _| match image::guess_format(&bytes) {
            Ok(image::ImageFormat::Jpeg) => Some(ImageKind::JPEG(bytes)),
            Ok(image::ImageFormat::Png) => Some(ImageKind::PNG(bytes)),
            Ok(image::ImageFormat::WebP) => Some(ImageKind::WEBP(bytes)),
            Ok(image::ImageFormat::Gif) => Some(ImageKind::GIF(bytes)),
            _ => refuse(Refusal::UnknownInside),
        }),
    };
    let options = usvg::Options {
        style_sheet: Some(style.to_owned()),
        ..usvg::Options::default()
    };
    let mut resolvers = lettering::resolvers();
    resolvers.image_href = image_href;
    let tree = usvg::Tree::from_xmltree(document, &options, &resolvers);
    drop(resolvers);
    match refusal.into_inner() {
        Some(refusal) => Err(refusal),
        None => tree.map_err(|error| Refusal::NotSvg(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_that_pass_one_by_one_are_refused_when_they_have_spent_the_budget() {
        let svg =
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#;
        let mut budget = SvgBudget(1e8);
        let results = (0..10_000).map(|_| check(svg, "", 1 << 17, &mut budget));
        let passed = results
            .take_while(|result| !matches!(result, Err(Refusal::OverBudget)))
            .count();
        assert!((10..10_000).contains(&passed), "{passed}");
    }
}
