//! The editor's state: the draft, the chosen tools, and the undo history.

use bevy::prelude::*;
use lian_text::{Name, Version};
use lian_tiles::{Draft, Grid};
use serde::{Deserialize, Serialize};

use super::{
    EDITOR,
    painting::{self, Brush, Mirror},
};
use crate::app::{
    platform::store::{self, Corrections, Document},
    shell::prelude::*,
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .init_resource::<UndoHistory>()
        .add_plugins(store::load_and_save::<Work>)
        .add_systems(OnEnter(EDITOR), name_first_draft);
}

/// The level that is being edited, and where it is saved.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Work {
    #[serde(default)]
    version: Version<VERSION>,
    pub(super) draft: Draft,
    /// The draft as it was when last saved or opened.
    pub(super) saved: Draft,
    /// The mod that the level is saved in. `None` means the player's own mod.
    #[serde(default)]
    pub(super) target: Option<String>,
    /// The name of the level's file in that mod, without the extension, once the level has a file.
    pub(super) file: Option<String>,
}

impl Document for Work {
    const FILE: &str = "editor.ron";
    const VERSION: u32 = VERSION;

    fn correct(&mut self, corrections: &mut Corrections) {
        for draft in [&mut self.draft, &mut self.saved] {
            let mut width = draft
                .layout
                .iter()
                .map(|row| row.chars().count())
                .max()
                .unwrap_or(0);
            corrections.clamp("the layout's width", &mut width, 1..=Grid::MAX_SIDE);
            corrections.clamp(
                "the layout's height",
                &mut draft.layout.len(),
                1..=Grid::MAX_SIDE,
            );
            *draft = painting::padded(draft.clone());
        }
    }
}

impl Default for Work {
    fn default() -> Self {
        Self::of(Draft::rectangle(Name::from("My level"), 8, 6, 8), None)
    }
}

impl Work {
    pub(super) fn of(draft: Draft, file: Option<String>) -> Self {
        let draft = painting::padded(draft);
        Self {
            version: Version,
            saved: draft.clone(),
            draft,
            target: None,
            file,
        }
    }

    /// A draft to start from, with a name in the player's language.
    pub(super) fn fresh(locale: &Locale) -> Self {
        let mut draft = Self::default().draft;
        draft
            .name
            .set(locale.language(), &t!(locale, "new-level-name"));
        Self::of(draft, None)
    }
}

#[derive(Resource)]
pub(super) struct Tools {
    pub(super) brush: Brush,
    /// The letter that the face brush paints. It is remembered while another brush is chosen.
    pub(super) face: char,
    pub(super) mirror: Mirror,
    pub(super) dialog: Option<Dialog>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            brush: Brush::Cell('*'),
            face: 'a',
            mirror: Mirror::default(),
            dialog: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Details,
    Look,
    Open,
}

#[derive(Resource, Default)]
pub(super) struct UndoHistory {
    pub(super) undo: Vec<Draft>,
    pub(super) redo: Vec<Draft>,
}

impl UndoHistory {
    /// Changes the draft as one step that can be undone.
    pub(super) fn edit(&mut self, work: &mut Work, change: impl FnOnce(&mut Draft)) {
        let before = work.draft.clone();
        change(&mut work.draft);
        if work.draft != before {
            self.undo.push(before);
            self.redo.clear();
        }
    }
}

fn name_first_draft(mut work: ResMut<Work>, locale: Res<Locale>) {
    if *work == Work::default() {
        *work = Work::fresh(&locale);
    }
}

/// A callback that changes the draft through [`UndoHistory::edit`].
pub(super) fn set_draft<T: Send + 'static>(
    change: impl Fn(&mut Draft, T) + Copy + Send + Sync + 'static,
) -> Callback<T> {
    Callback::new(
        move |In(value): In<T>, mut work: ResMut<Work>, mut history: ResMut<UndoHistory>| {
            history.edit(&mut work, |draft| change(draft, value));
        },
    )
}

pub(super) fn undo(mut work: ResMut<Work>, mut history: ResMut<UndoHistory>) {
    if let Some(draft) = history.undo.pop() {
        history.redo.push(std::mem::replace(&mut work.draft, draft));
    }
}

pub(super) fn redo(mut work: ResMut<Work>, mut history: ResMut<UndoHistory>) {
    if let Some(draft) = history.redo.pop() {
        history.undo.push(std::mem::replace(&mut work.draft, draft));
    }
}

/// Replaces the open level with another. Asks first if there are unsaved changes.
pub(super) fn replace(
    In(other): In<Work>,
    work: Res<Work>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let target = other.target.clone().or(work.target.clone());
    let other = Work { target, ..other };
    let replace = move |mut commands: Commands| {
        commands.insert_resource(other.clone());
        commands.insert_resource(Tools::default());
        commands.insert_resource(UndoHistory::default());
    };
    if work.draft == work.saved {
        commands.run(replace);
    } else {
        commands.run(ask(&locale, "ask-discard-level", replace));
    }
}
