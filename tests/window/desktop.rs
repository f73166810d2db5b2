//! A private X server, and the game's window on it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

use super::screen::Screen;

/// Generous: it bounds a hang, and says nothing about speed.
const PATIENCE: Duration = Duration::from_secs(90);
const INSTALL: &str = "Xvfb, xdotool, openbox and wmctrl are needed; scripts/test installs them";

/// A software renderer takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    server: Child,
    game: Option<Child>,
    manager: Option<Child>,
    display: String,
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path());
        let mut server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(INSTALL);
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            server,
            game: None,
            manager: None,
            display: format!(":{}", number.trim()),
            folder,
            _turn: turn,
        }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cachestorm"));
        // With no configuration, ALSA finds no sound device, whatever the machine has.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.folder.path());
        command
            .current_dir(self.folder.path())
            .args(["--data-dir", "data"])
            .args(arguments.split_whitespace());
        command
    }

    pub fn with_window_manager() -> Self {
        let mut desktop = Self::new();
        desktop.manager =
            Some(desktop.tool("openbox").stderr(Stdio::null()).spawn().expect(INSTALL));
        let mut ask = desktop.tool("wmctrl -m");
        desktop.watch("the window manager", |_| ask.output().expect(INSTALL).status.success());
        desktop
    }

    pub fn tool(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display);
        command
    }

    pub fn launch(&mut self, arguments: &str) {
        self.start(self.command(arguments));
    }

    pub fn start(&mut self, mut command: Command) {
        let _ = std::fs::remove_file(self.folder.path().join("labels.json"));
        self.game = Some(command.args(["--labels", "labels.json"]).spawn().unwrap());
        self.wait_for("the first frame", |screen| {
            screen.pixels.pixels().any(|pixel| pixel.0 != [0; 3])
        });
        self.xdotool("search --sync --onlyvisible --name Cachestorm windowfocus");
    }

    /// Asks the game to end, as the system does at logout.
    pub fn close(&mut self) {
        if let Some(mut game) = self.game.take() {
            Command::new("sh").args(["-c", &format!("kill -TERM {}", game.id())]).status().unwrap();
            assert!(game.wait().unwrap().success());
            self.wait_for_empty_screen();
        }
    }

    /// Ends the game with no chance to save.
    pub fn kill(&mut self) {
        let mut game = self.game.take().unwrap();
        game.kill().and_then(|()| game.wait()).unwrap();
        self.wait_for_empty_screen();
    }

    pub fn game_id(&self) -> u32 {
        self.game.as_ref().unwrap().id()
    }

    fn wait_for_empty_screen(&mut self) {
        self.wait_for("an empty screen", |screen| {
            screen.pixels.pixels().all(|pixel| pixel.0 == [0; 3])
        });
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = self.tool(&format!("xdotool {arguments}")).status();
        assert!(status.expect(INSTALL).success(), "xdotool {arguments}");
    }

    /// Waits for the control with this name, and moves the pointer onto it.
    pub fn point_at(&mut self, name: &str) {
        let mut found = None;
        self.watch(name, |screen| {
            found = screen.find(name);
            found.is_some()
        });
        let [left, top, right, bottom] = found.unwrap();
        self.xdotool(&format!("mousemove {} {} sleep 0.4", (left + right) / 2, (top + bottom) / 2));
    }

    pub fn click(&mut self, name: &str) {
        self.point_at(name);
        self.xdotool("click 1 sleep 0.4");
    }

    /// Moves the menu's cursor to each item in turn with the keys, and presses Enter on it.
    pub fn choose(&mut self, names: &[&str]) {
        for name in names {
            self.wait_for(name, |screen| screen.has(name) && screen.cursor().is_some());
            // A page that the game has opened ignores keys for a moment.
            self.xdotool("sleep 1");
            let mut cursor = self.settled_cursor(None);
            for presses in 0.. {
                if cursor.starts_with(name) {
                    break;
                }
                assert!(presses < 30, "the cursor never reached {name}");
                self.xdotool("key Down");
                cursor = self.settled_cursor(Some(&cursor));
            }
            self.xdotool("key Return sleep 0.3");
        }
    }

    fn settled_cursor(&mut self, left: Option<&str>) -> String {
        let mut found = None;
        self.watch("the cursor", |screen| {
            found = screen.cursor().filter(|&it| Some(it) != left).map(str::to_owned);
            found.is_some()
        });
        found.unwrap()
    }

    pub fn wait_for(&mut self, what: &str, seen: impl Fn(&Screen) -> bool) {
        self.watch(what, |screen| {
            std::thread::sleep(Duration::from_millis(50));
            seen(screen)
        });
    }

    /// Like `wait_for`, but it looks as often as it can.
    pub fn watch(&mut self, what: &str, mut seen: impl FnMut(&Screen) -> bool) {
        let started = Instant::now();
        while !seen(&self.screen()) {
            let exit = self.game.as_mut().and_then(|game| game.try_wait().unwrap());
            assert!(
                exit.is_none() && started.elapsed() < PATIENCE,
                "never saw {what}; exit: {exit:?}"
            );
        }
    }

    /// The server keeps its screen in a file, which ends with the pixels as BGRX.
    pub fn screen(&self) -> Screen {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels =
            dump[dump.len() - 1280 * 720 * 4..].chunks(4).flat_map(|it| [it[2], it[1], it[0]]);
        let labels = std::fs::read(self.folder.path().join("labels.json")).unwrap_or_default();
        Screen {
            pixels: RgbImage::from_vec(1280, 720, pixels.collect()).unwrap(),
            labels: serde_json::from_slice(&labels).unwrap_or_default(),
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.game.iter_mut().chain(&mut self.manager).chain([&mut self.server]) {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
