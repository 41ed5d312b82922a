//! The About screen: the version, the licence and the credits. It opens from the menu's More page.

use bevy::prelude::*;
use lian_ui::Fonts;

use crate::app::shell::prelude::*;

const ABOUT: Screen = Screen::new("About");

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(ABOUT, view)
        .add_menu_entry(MenuSection::More.at(3, 0), link_to("about", &["A"], ABOUT));
}

fn view(locale: Res<Locale>, fonts: Res<Fonts>) -> View {
    let credit = |name: &str| {
        column(XS)
            .child(text(Type::Heading, t!(locale, name)))
            .child(text(Type::Body, t!(locale, &format!("{name}-text"))))
    };
    let version = text(
        Type::Small,
        t!(locale, "about-version", version = env!("CARGO_PKG_VERSION")),
    );
    let header = row(M).child(logo(&locale, &fonts).grow()).child(version);
    let credits = ["about-licence", "about-faces", "about-built"].map(credit);
    page(&locale, "about", 640.0, [header].into_iter().chain(credits))
}
