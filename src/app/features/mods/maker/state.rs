//! The maker's state: the design, its undo history, and saving it as it changes.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;
use lian_content::{
    Content, Library, Problem, child, file_name, file_stem,
    making::{Design, Intake, ModFolder},
    numbered, qualified,
};
use lian_runtime::Wake;
use lian_text::{Name, Phrase};
use lian_tiles::Draft;
use lian_ui::schedule::Upkeep;

use super::{MAKER, adding::Adding};
use crate::app::{
    features::mods::{MODS, files::switch_on},
    platform::store::Store,
    play::tiles::progress::Progress,
    shell::{mods, prelude::*, screens::Detour},
};

/// How long edits have to stop before they are saved, so that a drag is written once.
const SAVE_DELAY: Duration = Duration::from_millis(350);

pub(super) fn plugin(app: &mut App) {
    let leave = save.into_callback().then(close);
    app.add_systems(Upkeep, save_when_due.run_if(resource_exists::<Maker>))
        .add_systems(PreUpdate, follow_files.run_if(resource_changed::<Library>))
        .add_systems(OnExit(MAKER), move |mut commands: Commands| {
            commands.run(leave.clone())
        });
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Photos,
    Look,
    Music,
    Levels,
    Card,
}

/// Exists while the maker is open.
#[derive(Resource)]
pub(crate) struct Maker {
    pub(super) folder: ModFolder,
    pub(super) intake: Arc<Intake>,
    design: Design,
    undo: Vec<Design>,
    redo: Vec<Design>,
    /// The name of the last edit, if more edits of that name belong to the same undo step.
    last_edit: Option<String>,
    unsaved: Unsaved,
    /// Counts the changes that did not come from typing. Text fields start afresh at each.
    pub(super) revision: u32,
    pub(super) tab: Tab,
    /// The index of the chosen face.
    pub(super) face: usize,
    /// The stem of the chosen level.
    pub(super) level: Option<String>,
    /// The index of the open colour chooser.
    pub(super) color: Option<usize>,
    pub(super) adding: Adding,
}

#[derive(Clone, Copy, PartialEq)]
enum Unsaved {
    Nothing,
    JustEdited,
    DueAt(Duration),
    /// The player has been told, and the next edit tries again.
    Failed,
}

impl Maker {
    pub(super) fn design(&self) -> &Design {
        &self.design
    }

    /// Changes the design as one step that can be undone.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Design)) {
        self.revision += 1;
        self.apply(None, change);
    }

    /// Like [`Self::edit`], but edits in a row with the same `name` make one step, as for a drag or
    /// for typing.
    pub(super) fn go_on_editing(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Design),
    ) {
        self.apply(Some(name.into()), change);
    }

    fn apply(&mut self, name: Option<String>, change: impl FnOnce(&mut Design)) {
        let before = self.design.clone();
        change(&mut self.design);
        if self.design != before {
            if name.is_none() || name != self.last_edit {
                self.undo.push(before);
            }
            self.redo.clear();
            (self.last_edit, self.unsaved) = (name, Unsaved::JustEdited);
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn undo(&mut self) {
        let undone = self.undo.pop().map(|design| self.show(design));
        self.redo.extend(undone);
    }

    pub(super) fn redo(&mut self) {
        let redone = self.redo.pop().map(|design| self.show(design));
        self.undo.extend(redone);
    }

    /// Replaces the design, and returns the old one.
    fn show(&mut self, design: Design) -> Design {
        (self.last_edit, self.unsaved) = (None, Unsaved::JustEdited);
        self.revision += 1;
        std::mem::replace(&mut self.design, design)
    }

    /// The stem of the level on the board: the chosen level, or else the campaign's first.
    pub(super) fn shown_level(&self) -> Option<&String> {
        let listed = || {
            self.design
                .campaign()
                .into_iter()
                .flat_map(|campaign| campaign.levels())
        };
        listed()
            .find(|&stem| Some(stem) == self.level.as_ref())
            .or(listed().next())
    }

    /// The mod's own level with this stem, or else the level that the campaign borrows.
    pub(super) fn draft<'a>(&'a self, library: &'a Library, stem: &str) -> Option<&'a Draft> {
        let borrowed = || library.levels.get(&qualified(Some(&self.owner()), stem));
        self.design
            .level(stem)
            .or_else(|| Some(borrowed()?.draft()))
    }

    /// The name of the mod's folder.
    pub(super) fn owner(&self) -> String {
        file_name(self.folder.root())
    }
}

/// Quitting gives the maker no last frame.
impl Drop for Maker {
    fn drop(&mut self) {
        if self.unsaved != Unsaved::Nothing
            && let Err(problem) = self.folder.save(&self.design)
        {
            error!("{problem}");
        }
    }
}

/// A callback that changes the design through [`Maker::edit`].
pub(super) fn edit_design(change: impl Fn(&mut Design) + Send + Sync + 'static) -> Callback {
    edit(move |maker: &mut Maker| maker.edit(&change))
}

/// Opens the maker on the mod in this folder, or with `None`, on a new mod.
pub(crate) fn open(
    In(root): In<Option<PathBuf>>,
    (store, content): (Res<Store>, Res<Content>),
    (locale, progress): (Res<Locale>, Res<Progress>),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let (mods, name) = (mods::folder(&store), t!(locale, "new-mod-name"));
    let root = root.unwrap_or_else(|| {
        let stem = file_stem(&name).unwrap_or("mod".into());
        let mut roots = numbered(&stem)
            .filter(|stem| !progress.has_stars_under(stem))
            .map(|stem| child(&mods, &stem));
        roots.find(|root| !root.exists()).unwrap_or_default()
    });
    let opened = ModFolder::open(&root, Name::from(&*name), &mods::removed_folder(&store))
        .and_then(|folder| Ok((folder, Intake::new(&mods, content.cache.clone())?)));
    let (folder, intake) = match opened {
        Ok(opened) => opened,
        Err(problems) => {
            let problems = problems
                .iter()
                .map(|problem| problem.moved(&mods, "".as_ref()));
            return dialogs.notify("notice-maker-closed", Phrase::join(problems, "\n"));
        }
    };
    commands.remove_resource::<Waiting>();
    commands.insert_resource(Maker {
        design: folder.saved().clone(),
        folder,
        intake: intake.into(),
        undo: Vec::new(),
        redo: Vec::new(),
        last_edit: None,
        unsaved: Unsaved::Nothing,
        revision: 0,
        tab: default(),
        face: 0,
        level: None,
        color: None,
        adding: default(),
    });
    commands.run(switch_on(&root));
    commands.set_state_if_neq(MAKER);
}

/// The maker with its undo history, while the player tries the mod or is in the level editor.
#[derive(Resource)]
struct Waiting(Maker);

fn close(world: &mut World) {
    let maker = world.remove_resource::<Maker>();
    if let Some(maker) = maker.filter(|_| world.contains_resource::<Detour>()) {
        world.insert_resource(Waiting(maker));
    }
}

/// A callback that makes the way back to the menu lead to the maker, and then run `on_return`.
pub(super) fn promise_return(on_return: Callback) -> Callback {
    let resume = |world: &mut World| {
        let waiting = world.remove_resource::<Waiting>();
        let screen = if waiting.is_some() { MAKER } else { MODS };
        waiting
            .into_iter()
            .for_each(|Waiting(maker)| world.insert_resource(maker));
        screen.open().then(follow_files).call(()).apply(world);
    };
    let way_back = resume.into_callback().then(on_return);
    (move |mut commands: Commands| commands.insert_resource(Detour(way_back.clone())))
        .into_callback()
}

/// A callback that saves and goes to the Mods screen. If saving fails, it asks first.
pub(super) fn finish() -> Callback {
    let leave = |maker: If<Res<Maker>>, locale: Res<Locale>, mut commands: Commands| {
        let leave = remove::<Detour>().then(MODS.open());
        commands.run(if maker.unsaved == Unsaved::Failed {
            ask(&locale, "ask-leave-maker", leave)
        } else {
            leave
        });
    };
    save.into_callback().then(leave)
}

fn save_when_due(
    mut maker: ResMut<Maker>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let unsaved = &mut maker.bypass_change_detection().unsaved;
    if *unsaved == Unsaved::JustEdited {
        *unsaved = Unsaved::DueAt(time.elapsed() + SAVE_DELAY);
    }
    if let Unsaved::DueAt(due) = *unsaved {
        match due.checked_sub(time.elapsed()) {
            Some(left) => wake.after(left),
            None => commands.run(save),
        }
    }
}

/// Saves the edits that are not saved yet.
fn save(maker: If<Res<Maker>>, mut commands: Commands) {
    if maker.unsaved != Unsaved::Nothing {
        commands.run(save_then((|| {}).into_callback()));
    }
}

/// A callback that brings the mod's folder up to date, and if that works, runs `next`.
pub(super) fn save_then(next: Callback) -> Callback {
    let save = move |If(mut maker): If<ResMut<Maker>>,
                     mut toasts: Toasts,
                     mut dialogs: ResMut<Dialogs>,
                     mut commands: Commands| {
        let Maker {
            folder,
            design,
            unsaved,
            ..
        } = &mut *maker;
        let saved: Result<_, Problem> = folder.save(design);
        *unsaved = if saved.is_ok() {
            Unsaved::Nothing
        } else {
            Unsaved::Failed
        };
        match saved {
            Ok(copies) => {
                if !copies.is_empty() {
                    toasts.show("maker-kept-copy");
                }
                commands.run(mods::reload);
                commands.run(next.clone());
            }
            Err(problem) => dialogs.notify("notice-maker-unsaved", problem),
        }
    };
    save.into_callback()
}

/// Takes in changes that were made to the files elsewhere, as one step that can be undone.
fn follow_files(If(mut maker): If<ResMut<Maker>>) {
    if maker.unsaved == Unsaved::Nothing && maker.bypass_change_detection().folder.refresh() {
        let found = maker.folder.saved().clone();
        let can_go_back = found.has_same_parts(&maker.design);
        maker.edit(|design| *design = found);
        maker.unsaved = Unsaved::Nothing;
        maker.undo.retain(|_| can_go_back);
    }
}
