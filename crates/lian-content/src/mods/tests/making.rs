//! Tests that the maker's edits give a sound mod, touch only what they change, and can be undone.

use std::{collections::BTreeMap, fs, path::PathBuf};

use image::ImageFormat;

use super::{LEVEL, Mods, picture};
use crate::{
    Content, Hue, Library, Part, Problems,
    artwork::Crop,
    descendants,
    making::{Design, Intake, ModFolder, Taken},
};

/// The mod `m` in the maker, with a folder beside it for everything that is no mod.
struct Workshop {
    mods: Mods,
    outside: Mods,
    folder: ModFolder,
    intake: Intake,
    design: Design,
}

impl Workshop {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let (mods, outside) = (Mods::with(files), Mods::with(&[]));
        let folder =
            ModFolder::open(&mods.path("m"), "Gift".into(), &outside.path("removed")).unwrap();
        let intake = Intake::new(mods.0.path(), None).unwrap();
        Self {
            design: folder.saved().clone(),
            mods,
            outside,
            folder,
            intake,
        }
    }

    fn take(&self, name: &str, bytes: &[u8]) -> PathBuf {
        fs::write(self.outside.path(name), bytes).unwrap();
        let taken = self
            .intake
            .take(&self.outside.path(name), |_| Problems::new());
        let (Taken::Picture(file, _) | Taken::Song(file)) = taken.unwrap();
        file
    }

    fn add_photo(&mut self, number: u8) {
        let file = self.take("IMG.JPG", &picture(number, (120, 90), ImageFormat::Jpeg));
        self.design.add_face(file, Some(Crop::default())).unwrap();
    }

    /// Saves the design, checks that it reads back the same, and returns the mod's files.
    fn save(&mut self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.folder.save(&self.design).unwrap();
        assert!(!self.folder.refresh());
        let files = descendants(&self.mods.path("m")).into_iter();
        files
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    fn sound_library(&self) -> Library {
        let library = self.mods.library();
        assert_eq!(
            self.mods
                .lines(&[library.problems.clone(), library.warnings.clone()].concat()),
            [""; 0]
        );
        library
    }
}

#[test]
fn every_step_of_a_gift_leaves_a_sound_mod_and_each_can_be_undone_and_redone() {
    let steps: [fn(&mut Workshop); 9] = [
        |shop| (0..6).for_each(|number| shop.add_photo(number)),
        |shop| shop.design.add_song(&shop.take("Song: 1?.mp3", b"song")),
        |shop| shop.design.add_shaped_levels(6),
        |shop| {
            shop.design.start_theme_from("tea-house");
            let origin = shop.design.origin(&shop.design.pictures()[2]);
            shop.design.set_theme_picture(Part::Backdrop, Some(&origin));
        },
        |shop| shop.design.remove_face(0),
        |shop| shop.add_photo(7),
        |shop| shop.design.remove_level((0, 1)),
        |shop| shop.design.rename("en", r#"Mum's "60" \ // 妈"#),
        |shop| shop.design.remove_song(&shop.design.songs()[0].clone()),
    ];
    let mut shop = Workshop::with(&[]);
    let mut history = vec![(shop.design.clone(), shop.save())];
    for step in steps {
        step(&mut shop);
        history.push((shop.design.clone(), shop.save()));
        shop.sound_library();
    }
    for (design, files) in history.iter().rev().chain(&history) {
        shop.design = design.clone();
        assert!(shop.save() == *files, "{:?}", files.keys());
    }
    assert_eq!(
        shop.sound_library()
            .campaigns
            .of_mod("m")
            .next()
            .unwrap()
            .1
            .name
            .get("zh"),
        r#"Mum's "60" \ // 妈"#
    );
}

#[test]
fn levels_use_every_photo_and_each_hides_one_and_the_song_plays_only_there() {
    let mut shop = Workshop::with(&[]);
    (0..5).for_each(|number| shop.add_photo(number));
    shop.design.add_song(&shop.take("song.m4a", b"song"));
    shop.save();
    shop.design.add_shaped_levels(3);
    (5..8).for_each(|number| shop.add_photo(number));
    shop.save();
    let library = shop.sound_library();
    let (_, campaign) = library.campaigns.of_mod("m").next().unwrap();
    assert_eq!(campaign.levels().count(), 3);
    for stem in campaign.levels() {
        assert_eq!(library.levels.get(stem).unwrap().draft().kinds, Some(8));
        assert!(campaign.hidden_picture(stem).is_some());
    }
    let content = shop.mods.content();
    assert!(content.playlist("music")[0].is_built_in());
    assert!(
        content.playlist(campaign.music.as_ref().unwrap())[0]
            .path()
            .ends_with("song.m4a")
    );
}

#[test]
fn two_gifts_of_the_same_name_do_not_replace_each_others_files() {
    let shops = [1, 2].map(|number| {
        let mut shop = Workshop::with(&[]);
        shop.add_photo(number);
        shop.design.add_shaped_levels(1);
        shop.save();
        shop
    });
    let library = Library::default().reloaded(&Content::of(
        shops.iter().map(|shop| shop.mods.path("m")).collect(),
    ));
    assert_eq!(library.campaigns.iter().count(), 4);
}

#[test]
fn only_changed_files_are_written_and_a_hand_written_one_is_copied_first() {
    let set = b"// Ours\n(name: \"Ours\", faces: [\"In\\\\A.png\", \"x\", \"b.png\"])";
    let mut shop = Workshop::with(&[
        ("m/TileSets/in/a.png", &super::png(1)),
        ("m/TileSets/b.png", &super::png(2)),
        ("m/TileSets/ours.ron", set),
        (
            "m/TileSets/second.ron",
            br#"(name: "Second", faces: ["b.png"])"#,
        ),
        ("m/levels/1.ron", LEVEL),
        ("m/themes/own.ron", b"(name: \"Own\") // Mine"),
    ]);
    let mut before = shop.save();
    shop.design.crop_face(
        0,
        Crop {
            zoom: 200,
            ..Crop::default()
        },
    );
    shop.save();
    shop.design.remove_face(2);
    let mut after = shop.save();
    let changed = shop.mods.path("m/TileSets/ours.ron");
    assert_ne!(before.remove(&changed), after.remove(&changed));
    assert!(before == after);
    let copies = descendants(&shop.outside.path("removed"));
    assert_eq!(
        Vec::from_iter(copies.iter().map(|copy| fs::read(copy).unwrap())),
        [set]
    );
    shop.sound_library();
}

#[test]
fn a_folder_of_pixel_art_stays_the_same_set_when_it_gets_a_file() {
    let sprites = [1, 2, 3].map(|number| picture(number, (16, 16), ImageFormat::Png));
    let mut shop = Workshop::with(&[
        ("m/tilesets/t/1.png", &sprites[0]),
        ("m/tilesets/t/2.png", &sprites[1]),
        ("m/tilesets/t/3.png", &sprites[2]),
        ("m/tilesets/t/4.png", b"no picture"),
    ]);
    let first = |library: Library| {
        library
            .tile_sets
            .get("t")
            .unwrap()
            .pictures_and_repeats(0)
            .0
            .to_vec()
    };
    let before = first(shop.mods.library());
    shop.design.remove_face(2);
    shop.save();
    assert_eq!(first(shop.mods.library()), before);
}

#[test]
fn a_theme_has_its_bases_pictures_except_where_it_sets_their_colour() {
    let mut shop = Workshop::with(&[]);
    shop.design.start_theme_from("tea-house");
    shop.design
        .set_color(Hue::FeltLight, Some(bevy_color::Srgba::RED));
    shop.save();
    let themes = shop.sound_library().themes;
    let ((_, own), [base, light]) = (
        themes.of_mod("m").next().unwrap(),
        ["tea-house", "light"].map(|stem| themes.get(stem).unwrap()),
    );
    assert_eq!(
        [Part::Tile, Part::Table].map(|part| own.artwork(part)),
        [base.artwork(Part::Tile), light.artwork(Part::Table)]
    );
    assert_eq!(
        (own.get(Hue::Card), &own.music),
        (base.get(Hue::Card), &base.music)
    );
}

#[test]
fn a_level_moves_within_its_chapter_and_then_into_the_next() {
    let campaign =
        br#"(name: "c", chapters: [(name: "x", levels: ["a", "b"]), (name: "y", levels: ["c"])])"#;
    let mut design = Workshop::with(&[("m/campaigns/c.ron", campaign)]).design;
    let order = |design: &Design| {
        Vec::from_iter(
            design
                .campaign()
                .unwrap()
                .chapters
                .iter()
                .map(|chapter| chapter.levels.concat()),
        )
    };
    for (place, is_earlier, after) in [
        ((0, 0), true, ["ab", "c"]),
        ((0, 0), false, ["ba", "c"]),
        ((0, 1), false, ["b", "ac"]),
        ((1, 1), false, ["b", "ac"]),
        ((1, 0), true, ["ba", "c"]),
    ] {
        design.move_level(place, is_earlier);
        assert_eq!(order(&design), after);
    }
    design.remove_chapter(0);
    assert_eq!(order(&design), ["bac"]);
}

#[test]
fn a_mod_with_a_broken_file_is_not_opened() {
    let mods = Mods::with(&[("m/themes/t.ron", b"(name: ")]);
    let problems = ModFolder::open(&mods.path("m"), "".into(), &mods.path("removed"))
        .err()
        .unwrap();
    assert!(mods.lines(&problems)[0].starts_with("m/themes/t.ron:1:"));
}

#[test]
fn a_removed_photo_leaves_the_whole_mod_also_on_another_day() {
    let mut shop = Workshop::with(&[]);
    (0..4).for_each(|number| shop.add_photo(number));
    shop.design.add_shaped_levels(3);
    shop.design.start_theme_from("dark");
    shop.design
        .set_theme_picture(Part::Backdrop, Some(&shop.design.photos()[0]));
    let copies = |files: BTreeMap<_, Vec<u8>>| {
        files
            .into_values()
            .filter(|bytes| *bytes == picture(0, (120, 90), ImageFormat::Jpeg))
            .count()
    };
    assert_eq!(copies(shop.save()), 3);
    shop.folder = ModFolder::open(
        &shop.mods.path("m"),
        "".into(),
        &shop.outside.path("removed"),
    )
    .unwrap();
    shop.design = shop.folder.saved().clone();
    shop.design.remove_face(0);
    assert_eq!(copies(shop.save()), 0);
    assert!(shop.design.cover().is_some());
    assert_eq!(shop.design.campaign().unwrap().hidden_pictures.len(), 3);
    shop.sound_library();
}

#[test]
fn what_a_failed_save_has_written_is_taken_back_by_an_undo() {
    let mut shop = Workshop::with(&[]);
    shop.add_photo(1);
    let (before, files) = (shop.design.clone(), shop.save());
    shop.add_photo(2);
    shop.design.start_theme_from("dark");
    fs::write(shop.mods.path("m/themes"), "in the way").unwrap();
    assert!(shop.folder.save(&shop.design).is_err());
    fs::remove_file(shop.mods.path("m/themes")).unwrap();
    shop.design = before;
    assert!(shop.save() == files);
}

#[test]
fn a_mod_that_names_a_missing_or_an_outside_file_is_not_opened() {
    for cover in ["../../private.png", "missing.png"] {
        let campaign = format!(r#"(name: "c", cover: "{cover}", chapters: [])"#);
        let mods = Mods::with(&[
            ("m/campaigns/c.ron", campaign.as_bytes()),
            ("private.png", &super::png(1)),
        ]);
        let problems = ModFolder::open(&mods.path("m"), "".into(), &mods.path("removed"))
            .err()
            .unwrap();
        assert!(mods.lines(&problems)[0].ends_with("which is no file in its folder"));
    }
}

#[test]
fn a_song_joins_the_playlist_however_the_campaign_spells_it() {
    for music in ["Song.m4a", "../../../elsewhere/song.m4a"] {
        let campaign =
            format!(r#"(name: "c", music: "{music}", chapters: [(name: "x", levels: ["sail"])])"#);
        let mut shop = Workshop::with(&[
            ("m/campaigns/c.ron", campaign.as_bytes()),
            ("m/sounds/song.m4a", b""),
        ]);
        shop.design.add_song(&shop.take("new.mp3", b"song"));
        assert!(
            shop.save()
                .contains_key(&shop.mods.path("m/sounds/song/new.mp3"))
        );
        assert_eq!(shop.mods.content().playlist("song").len(), 2);
    }
}

#[test]
fn a_level_that_another_campaign_has_stays_in_the_mod() {
    let campaign = br#"(name: "c", chapters: [(name: "x", levels: ["1"])])"#;
    let mut shop = Workshop::with(&[
        ("m/campaigns/a.ron", campaign),
        ("m/campaigns/b.ron", campaign),
        ("m/levels/1.ron", LEVEL),
    ]);
    shop.design.remove_level((0, 0));
    shop.save();
    assert_eq!(
        shop.sound_library()
            .campaigns
            .get("a")
            .unwrap()
            .levels()
            .count(),
        0
    );
}
