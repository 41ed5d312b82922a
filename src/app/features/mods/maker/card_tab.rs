//! The tab with what the receiver sees first and last: the name, the cover and the greetings.

use bevy::prelude::*;
use lian_content::{
    Campaign,
    making::{Design, reword_optional},
};
use lian_text::Name;

use super::{adding::Purpose, panel::Panel, state::Maker};
use crate::app::shell::prelude::*;

/// The proportions of a book on the shelf.
const COVER: Vec2 = Vec2::new(80.0, 108.0);
const NAME_LENGTH: usize = 60;
const GREETING_LENGTH: usize = 500;

pub(super) fn view(panel: &Panel) -> View {
    let (locale, design) = (&*panel.locale, panel.maker.design());
    let name = panel.name_field("name".into(), design.name(), Design::rename);
    let cover = panel.picture_chooser(Purpose::Cover, design.cover(), COVER);
    column(S)
        .children([
            labelled(t!(locale, "mod-name"), name),
            labelled(t!(locale, "maker-cover"), cover),
            greeting(panel, "maker-greeting", |campaign| &mut campaign.greeting),
            greeting(panel, "maker-farewell", |campaign| &mut campaign.ending),
        ])
        .scrolling()
}

fn greeting(
    panel: &Panel,
    label: &'static str,
    words: fn(&mut Campaign) -> &mut Option<Name>,
) -> View {
    let (locale, maker) = (&*panel.locale, &**panel.maker);
    let current = maker
        .design()
        .campaign()
        .cloned()
        .and_then(|mut campaign| words(&mut campaign).take());
    let language = locale.language().to_owned();
    let write = set(move |maker: &mut Maker, typed: String| {
        maker.go_on_editing(label, |design| {
            reword_optional(words(design.campaign_mut()), &language, typed.trim())
        })
    });
    let current = current
        .map(|words| local(locale, &words))
        .unwrap_or_default();
    let field = field(
        &current,
        5,
        Some(GREETING_LENGTH.max(current.chars().count())),
        write,
    );
    let label = t!(locale, label);
    column(XS)
        .child(text(Type::Body, &label))
        .child(field.keyed(maker.revision.to_string()).named(&label))
}

impl Panel<'_> {
    /// A field for `name`, which `rename` changes with the language and the text. `key` tells the
    /// field from the others. While the field is empty, the name stays as it last was.
    pub(super) fn name_field(
        &self,
        key: String,
        name: &Name,
        rename: impl Fn(&mut Design, &str, &str) + Send + Sync + 'static,
    ) -> View {
        let (language, step) = (self.locale.language().to_owned(), key.clone());
        let write = set(move |maker: &mut Maker, typed: String| {
            if !typed.trim().is_empty() {
                maker.go_on_editing(&step, |design| rename(design, &language, typed.trim()));
            }
        });
        let name = local(&self.locale, name);
        let field = field(&name, 1, Some(NAME_LENGTH.max(name.chars().count())), write);
        field.keyed(format!("{key} {}", self.maker.revision))
    }
}
