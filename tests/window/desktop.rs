//! A private X server, and the game's window on it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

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
        self.game = Some(command.spawn().unwrap());
        self.wait_for("the first frame", |screen| screen.pixels().any(|pixel| pixel.0 != [0; 3]));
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
        self.wait_for("an empty screen", |screen| screen.pixels().all(|pixel| pixel.0 == [0; 3]));
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = self.tool(&format!("xdotool {arguments}")).status();
        assert!(status.expect(INSTALL).success(), "xdotool {arguments}");
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.4 click 1 sleep 0.4"));
    }

    pub fn wait_for(&mut self, what: &str, seen: impl Fn(&RgbImage) -> bool) {
        self.watch(what, |screen| {
            std::thread::sleep(Duration::from_millis(50));
            seen(screen)
        });
    }

    /// Like `wait_for`, but it looks as often as it can.
    pub fn watch(&mut self, what: &str, mut seen: impl FnMut(&RgbImage) -> bool) {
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
    pub fn screen(&self) -> RgbImage {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels =
            dump[dump.len() - 1280 * 720 * 4..].chunks(4).flat_map(|it| [it[2], it[1], it[0]]);
        RgbImage::from_vec(1280, 720, pixels.collect()).unwrap()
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
