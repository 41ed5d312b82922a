use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::*;

const PIXELS: u32 = 1 << 17;

fn svg(inside: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{inside}</svg>"#)
}

fn refusal(svg: &str) -> String {
    Artwork::from_svg(svg, "", PIXELS).unwrap_err().to_string()
}

/// Joins `count` definitions. `link` makes each from its own number and the previous number.
fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|own| link(own, own - 1)).collect()
}

fn drawn(artwork: &Artwork, side: u32, fit: Fit) -> Pixmap {
    let room = IntSize::from_wh(side, side).unwrap();
    artwork.draw(room, fit, "").unwrap()
}

fn color(pixels: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    let pixel = pixels.pixel(x, y).unwrap().demultiply();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

fn encoded(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Red on the left, and blue on the right.
fn flag(width: u32, height: u32) -> RgbImage {
    let half = |x| {
        Rgb(if x < width / 2 {
            [255, 0, 0]
        } else {
            [0, 0, 255]
        })
    };
    RgbImage::from_fn(width, height, |x, _| half(x))
}

#[test]
fn every_format_is_read_and_shrunk_in_its_proportions() {
    use ImageFormat::*;
    for format in [Jpeg, Png, WebP, Gif, Bmp] {
        let pixels = decode(&encoded(flag(320, 160), format), 200).unwrap();
        assert_eq!((pixels.width(), pixels.height()), (20, 10), "{format:?}");
        let ([red, ..], [_, _, blue, alpha]) = (color(&pixels, 0, 0), color(&pixels, 19, 9));
        assert!(red > 240 && blue > 240 && alpha == 255, "{format:?}");
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let quarter_turn =
        b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = encoded(flag(64, 32), ImageFormat::Jpeg);
    let pixels = decode(&[&jpeg[..2], quarter_turn, &jpeg[2..]].concat(), PIXELS).unwrap();
    assert_eq!((pixels.width(), pixels.height()), (32, 64));
    assert!(color(&pixels, 16, 4)[0] > 240 && color(&pixels, 16, 60)[2] > 240);
}

#[test]
fn the_colour_under_transparent_pixels_does_not_bleed() {
    let stripe = |x: u32, _| {
        Rgba(if x.is_multiple_of(2) {
            [255; 4]
        } else {
            [255, 0, 0, 0]
        })
    };
    let png = encoded(RgbaImage::from_fn(64, 64, stripe), ImageFormat::Png);
    let [red, green, _, alpha] = color(&decode(&png, 16).unwrap(), 1, 1);
    assert!(red == green && alpha.abs_diff(128) < 3);
}

#[test]
fn oversized_unsupported_and_damaged_pictures_each_get_their_own_error() {
    let mut bmp = encoded(flag(2, 2), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice([15_000_u32.to_le_bytes(); 2].as_flattened());
    assert!(matches!(decode(&bmp, PIXELS), Err(Refusal::TooLarge)));
    let avif = b"\0\0\0\x18ftypavif\0\0\0\0mif1avif";
    assert!(matches!(decode(avif, PIXELS), Err(Refusal::UnknownFormat)));
    let png = encoded(flag(64, 64), ImageFormat::Png);
    assert!(matches!(
        decode(&png[..60], PIXELS),
        Err(Refusal::Damaged(_))
    ));
}

#[test]
fn a_wide_picture_is_contained_or_covers_and_pixel_art_stays_crisp() {
    let pixels = decode(&encoded(flag(4, 2), ImageFormat::Png), PIXELS).unwrap();
    let artwork = Artwork::from_pixels(1, pixels);
    assert_eq!(color(&drawn(&artwork, 40, Fit::Contain), 5, 2)[3], 0);
    assert_eq!(
        color(&drawn(&artwork, 40, Fit::Cover), 5, 2),
        [255, 0, 0, 255]
    );
    let crisp = drawn(&artwork.crisp(), 42, Fit::Contain);
    let row = [0, 1, 20, 21, 40, 41].map(|x| color(&crisp, x, 20));
    let (none, red, blue) = ([0; 4], [255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(row, [none, red, red, blue, blue, none]);
}

#[test]
fn svg_as_editors_save_it_is_drawn() {
    let green = r##"<linearGradient id="g"><stop stop-color="#0F0"/></linearGradient>"##;
    let square = r#"<rect width="100" height="100" fill="lime"/>"#;
    let illustrator = r#"<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns_ai "urn:ai"><!ENTITY st0 "fill:lime">]>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ns_ai;" viewBox="0 0 9 9"><switch>
        <foreignObject requiredExtensions="&ns_ai;"/><rect style="&st0;" width="9" height="9"/></switch><i:pgf>x</i:pgf></svg>"#;
    for picture in [
        illustrator.to_owned(),
        svg(&format!(
            r#"{green}<rect style="fill:url(&quot;#g&quot;)" width="100" height="100"/>"#
        )),
        svg(&format!(
            r#"<style>.st0{{fill:url(#g)}}</style>{green}<circle class="st0" r="200"/>"#
        )),
        svg(&format!(r#"<a href="https://example.org">{square}</a>"#)),
        svg(&format!(
            r#"<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><g filter="url(#f)">{square}</g>"#
        )),
        svg(&format!(
            r#"<defs><g id="a">{square}</g></defs>{}"#,
            r##"<use href="#a"/>"##.repeat(200)
        )),
    ] {
        let artwork = Artwork::from_svg(&picture, "", PIXELS).unwrap();
        assert_eq!(
            color(&drawn(&artwork, 20, Fit::Contain), 10, 10),
            [0, 255, 0, 255],
            "{picture}"
        );
    }
}

#[test]
fn references_that_multiply_are_refused() {
    let zigzag = r#"d="M0 0L1 9L2 0L3 9L4 0L5 9L6 0L7 9" stroke="red""#;
    let square = r#"width="100" height="100""#;
    let thrice = |element: String| element.repeat(3);
    let masks = chain(20, |own, before| {
        let held = thrice(format!(
            r#"<rect {square} fill="white" mask="url(#m{before})"/>"#
        ));
        format!(r#"<mask id="m{own}">{held}</mask>"#)
    });
    let patterns = chain(20, |own, before| {
        let held = thrice(format!(r#"<rect {square} fill="url(#m{before})"/>"#));
        format!(r#"<pattern id="m{own}" {square} patternUnits="userSpaceOnUse">{held}</pattern>"#)
    });
    let uses = chain(20, |own, before| {
        format!(
            r#"<g id="m{own}">{}</g>"#,
            thrice(format!(r##"<use href="#m{before}"/>"##))
        )
    });
    let markers = chain(12, |own, before| {
        format!(r#"<marker id="m{own}"><path {zigzag} marker-mid="url(#m{before})"/></marker>"#)
    });
    let styled_markers = chain(12, |own, before| {
        format!(
            r#"<style>#m{own} path{{marker:url(#m{before})}}</style><marker id="m{own}"><path {zigzag}/></marker>"#
        )
    });
    let inherited_markers = chain(12, |own, before| {
        format!(
            r#"<g marker-mid="url(#m{before})"><marker id="m{own}"><path {zigzag}/></marker></g>"#
        )
    });
    let mask_ids = |id: &str| masks.replace("id=\"m", id);
    let decoys = |tag: &str| chain(20, |own, _| format!(r#"<{tag} id="m{own}"/>"#));
    let among_decoys = [decoys("mask"), masks.clone(), decoys("x")].concat();
    let in_a_namespace = mask_ids("xml:id=\"m");
    let with_a_hash = mask_ids("id=\"a#m").replace("url(#m", "url(#a#m");
    let after_a_comment = format!("<style>/*</style>{styled_markers}");
    for bomb in [
        among_decoys,
        in_a_namespace,
        after_a_comment,
        masks,
        patterns,
        uses,
        markers,
        styled_markers,
        inherited_markers,
    ] {
        assert!(refusal(&svg(&bomb)).contains("too costly"), "{bomb}");
    }
    assert!(refusal(&svg(&with_a_hash)).contains("refers to itself"));
}

#[test]
fn a_picture_that_is_slow_to_style_is_drawn_only_once() {
    let is_drawn_once = |rules| {
        let sheet = chain(rules, |own, _| format!(".a{own}{{fill:red}}"));
        let picture = svg(&format!(
            "<style>{sheet}</style>{}",
            "<circle r='1'/>".repeat(100)
        ));
        Artwork::from_svg(&picture, "", PIXELS)
            .unwrap()
            .size()
            .is_some()
    };
    assert_eq!([10, 5000].map(is_drawn_once), [false, true]);
}

#[test]
fn other_costly_pictures_are_refused() {
    let blurs = r#"<feGaussianBlur stdDeviation="3"/>"#.repeat(2000);
    let entity = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "x".repeat(10_000));
    let laughs = r#"<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>"#;
    let selector = "g ".repeat(12);
    for picture in [
        svg(&format!(
            r#"<filter id="f">{blurs}</filter><circle r="99" filter="url(#f)"/>"#
        )),
        svg(
            r#"<filter id="f"><feTurbulence numOctaves="99999"/></filter><circle r="99" filter="url(#f)"/>"#,
        ),
        svg(
            r#"<pattern id="p" width="9000" height="9000" patternUnits="userSpaceOnUse"><circle r="1"/></pattern><circle r="9" fill="url(#p)"/>"#,
        ),
        svg(r#"<path d="M0 0H99" stroke="red" stroke-dasharray=".0001"/>"#),
        svg(&format!(
            "<style>a {selector}{{fill:red}}</style>{}{}",
            "<g>".repeat(60),
            "</g>".repeat(60)
        )),
        svg(&format!("<text>{}</text>", "x".repeat(10_000))),
        svg(&format!(
            "<g {}/>",
            chain(20_000, |own, _| format!("a{own}='' "))
        )),
        entity + &svg(&"&a;".repeat(10_000)),
        laughs.to_owned() + &svg("&b;"),
    ] {
        assert!(refusal(&picture).contains("too costly"), "{picture:.200}");
    }
}

#[test]
fn depth_is_bounded_through_references_too() {
    let clips = |count| {
        let link = |own, before| {
            format!(r#"<mask id="c{own}" mask="url(#c{before})"><circle r="1"/></mask>"#)
        };
        svg(&format!(
            r#"{}<circle r="1" mask="url(#c{count})"/>"#,
            chain(count, link)
        ))
    };
    let nested = |count| {
        svg(&format!(
            "{}<circle r='9'/>{}",
            "<g opacity='.9'>".repeat(count),
            "</g>".repeat(count)
        ))
    };
    let circle = svg(r##"<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>"##);
    for picture in [clips(5000), nested(20_000), circle] {
        assert!(refusal(&picture).contains("nested more than 96 deep"));
    }
    // The deepest pictures that are allowed fit in the stack of an ordinary thread.
    assert!(Artwork::from_svg(&clips(40), "", PIXELS).is_ok());
    assert!(Artwork::from_svg(&nested(94), "", PIXELS).is_ok());
}

#[test]
fn nothing_outside_a_picture_is_read() {
    for inside in [
        r#"<image href="/etc/hostname"/>"#,
        r#"<use href="other.svg#a"/>"#,
    ] {
        assert!(refusal(&svg(inside)).contains("outside itself"));
    }
    let nested = r#"<image href="data:image/svg+xml,%3Csvg/%3E"/>"#;
    assert!(refusal(&svg(nested)).contains("has a picture in it"));
}

#[test]
#[cfg(feature = "lettering")]
fn text_is_drawn_in_any_font_that_has_it() {
    let text = |text| {
        let inside =
            format!(r#"<text y="80" font-size="90" font-family="NoSuchFont">{text}</text>"#);
        Artwork::from_svg(&svg(&inside), "", PIXELS)
    };
    let faces = [text("發"), text("中"), Artwork::from_text("<&", PIXELS)];
    let [first, second, third] = faces.map(|face| Likeness::of(&face.unwrap(), Fit::Contain));
    assert!(!first.is_blank() && !third.is_blank() && !first.is_like(&second));
    assert!(matches!(text("\u{10FFFD}"), Err(Refusal::NoFont(_))));
}
