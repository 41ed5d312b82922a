//! The real game on an X server of its own, driven by `xdotool`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use bevy::math::{IVec2, Vec2};
use tempfile::TempDir;

pub const GAME: &str = env!("CARGO_BIN_EXE_lian");

/// Makes tests with windows run one at a time, because software rendering takes every core.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child process that is killed when its test ends.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    window: String,
    folder: TempDir,
}

impl Desktop {
    /// Starts `lian` with no sound device, and waits for its window.
    pub fn start(arguments: &str, scale_factor: f32) -> Self {
        Self::start_with(Command::new(GAME), arguments, scale_factor)
    }

    /// Like [`Self::start`], with a `command` that runs [`GAME`] in some special way.
    pub fn start_with(mut command: Command, arguments: &str, scale_factor: f32) -> Self {
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "2400x1600x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is needed, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let (display, folder) = (format!(":{number}"), TempDir::new().unwrap());

        let game = command
            .args(["--data-dir", ".", "--lang", "en"])
            .args(arguments.split_whitespace())
            .current_dir(folder.path())
            .envs([
                ("DISPLAY", display.as_str()),
                ("RUST_LOG", "warn,lian=debug"),
                ("ALSA_CONFIG_PATH", "/dev/null"),
            ])
            .env("WINIT_X11_SCALE_FACTOR", scale_factor.to_string())
            .env_remove("WAYLAND_DISPLAY")
            .stderr(File::create(folder.path().join("log")).unwrap())
            .spawn();
        let game = Process(game.unwrap());
        let mut desktop = Self {
            game,
            _server: server,
            display,
            window: String::new(),
            folder,
        };
        let find = || desktop.run("xdotool", "search --onlyvisible --class lian");
        desktop.until("the window opens", || !find().is_empty());
        desktop.window = String::from_utf8(find()).unwrap().trim().to_owned();
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        Command::new(program)
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .stdout
    }

    pub fn xdotool(&self, arguments: &str) {
        self.run("xdotool", arguments);
    }

    /// The window's width and height in pixels.
    pub fn size(&self) -> Vec<u32> {
        let facts =
            String::from_utf8(self.run("xdotool", &format!("getwindowgeometry {}", self.window)))
                .unwrap();
        facts
            .split_whitespace()
            .last()
            .unwrap()
            .split('x')
            .map(|side| side.parse().unwrap())
            .collect()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The text of a file in the data folder, with white space removed.
    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name))
            .unwrap_or_default()
            .split_whitespace()
            .collect()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Waits until `is_done`. The time limit only keeps a failing test from hanging.
    #[track_caller]
    pub fn until(&self, what: &str, is_done: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_done() {
            assert!(
                start.elapsed() < Duration::from_secs(90),
                "still waiting until {what}; the log says:\n{}",
                self.log()
            );
            thread::sleep(Duration::from_millis(100));
        }
    }

    /// The centre of the top left cell and the size of a cell, in pixels, as the game last logged
    /// them.
    fn geometry(&self) -> Option<(Vec2, Vec2)> {
        let log = self.log();
        let (line, _) = log.rsplit_once("pitch in pixels: ")?.1.split_once('\n')?;
        let numbers: Vec<f32> = line
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        Some((Vec2::from_slice(&numbers), Vec2::from_slice(&numbers[2..])))
    }

    /// Where cell coordinates are in the window.
    pub fn locate(&self, cell: Vec2) -> IVec2 {
        self.until("a board is laid out", || self.geometry().is_some());
        let (first, pitch) = self.geometry().unwrap();
        (first + cell * pitch).as_ivec2()
    }

    /// Waits until the picture no longer changes, as after opening or resizing.
    pub fn until_still(&self) {
        self.until("the layout settles", || {
            let before = self.geometry();
            thread::sleep(Duration::from_millis(700));
            before.is_some() && before == self.geometry()
        });
    }

    pub fn resize(&self, width: u32, height: u32) {
        let before = self.geometry();
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
        self.until("the board follows the window", || self.geometry() != before);
        self.until_still();
    }

    /// Clicks the cells as fast as the X server allows.
    pub fn click(&self, cells: impl IntoIterator<Item = Vec2>) {
        let click = |IVec2 { x, y }| {
            format!(
                "mousemove --window {} {x} {y} click --delay 0 1 ",
                self.window
            )
        };
        self.xdotool(
            &cells
                .into_iter()
                .map(|cell| click(self.locate(cell)))
                .collect::<String>(),
        );
    }

    /// The colour on the screen at cell coordinates.
    pub fn color(&self, cell: Vec2) -> [u8; 3] {
        let IVec2 { x, y } = self.locate(cell);
        self.run(
            "import",
            &format!(
                "-silent -window {} -crop 1x1+{x}+{y} -depth 8 rgb:-",
                self.window
            ),
        )
        .try_into()
        .unwrap()
    }

    /// Quits from the menu, and checks that the game exited without errors.
    pub fn quit(&mut self) {
        self.xdotool("key ctrl+q");
        self.until_it_has_ended_well();
    }

    /// Sends the game a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        self.run("kill", &format!("-{name} {}", self.game.0.id()));
    }

    pub fn until_it_has_ended_well(&mut self) {
        let status = format!("/proc/{}/stat", self.game.0.id());
        self.until("the game quits", || {
            fs::read_to_string(&status).unwrap().contains(") Z ")
        });
        // The gamepad library logs a harmless error whenever a signal interrupts its waiting.
        let is_error = |line: &str| line.contains("ERROR") && !line.contains("EINTR");
        assert!(
            self.game.0.wait().unwrap().success() && !self.log().lines().any(is_error),
            "{}",
            self.log()
        );
    }
}
