//! The real game in a window on a virtual X display, with a keyboard, a mouse and a view of the screen.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use glam::{UVec2, Vec2};
use image::{Rgb, RgbImage};

pub(crate) const SIZE: UVec2 = UVec2::new(1280, 720);
/// Only a hung game takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

const GROUND: (u32, u32) = (100, SIZE.y - 60);

pub(crate) fn is_grass(Rgb([red, green, blue]): Rgb<u8>) -> bool {
    green > red.saturating_add(30) && green > blue.saturating_add(30)
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    game: Process,
    command: Command,
    _x_server: Process,
    display: String,
    folder: tempfile::TempDir,
    /// Software rendering takes every core, so games take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub(crate) fn play(packs: &Path, options: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, folder) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), tempfile::tempdir().unwrap());
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{}x{}x24", SIZE.x, SIZE.y),
        ]);
        xvfb.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut x_server = Process(xvfb.spawn().expect("this test needs Xvfb, which `./x test` installs"));
        let number = BufReader::new(x_server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let mut game = crate::packwright();
        game.arg("play").arg(packs).args(["--view-distance", "2"]).args(options).env("DISPLAY", &display);
        let running = Process(game.stderr(std::fs::File::create(folder.path().join("log")).unwrap()).spawn().unwrap());
        let mut desktop = Self { game: running, command: game, _x_server: x_server, display, folder, _turn: turn };
        desktop.take_up_the_window();
        desktop
    }

    /// The new game has the same settings and the same world.
    pub(crate) fn kill_and_restart(&mut self) {
        self.game.0.kill().and_then(|()| self.game.0.wait()).unwrap();
        self.until_the_screen_is_blank();
        self.game = Process(self.command.spawn().unwrap());
        self.take_up_the_window();
    }

    fn until_the_screen_is_blank(&self) {
        let started = Instant::now();
        while is_grass(self.screen()[GROUND]) && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn take_up_the_window(&mut self) {
        self.until("the ground is drawn", |screen| is_grass(screen[GROUND]));
        // With no window manager, nothing else gives the window the keyboard.
        self.xdotool("search --name Packwright windowfocus");
    }

    pub(crate) fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    pub(crate) fn click(&self, at: Vec2) {
        self.xdotool(&format!("mousemove {} {} click 1", at.x.round(), at.y.round()));
    }

    pub(crate) fn type_line(&self, line: &str) {
        let typed = Command::new("xdotool").args(["type", line]).env("DISPLAY", &self.display).status();
        assert!(typed.unwrap().success());
        self.xdotool("key Return");
    }

    /// What the game has printed to its terminal.
    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Xvfb keeps the screen in an XWD file, whose last bytes are the pixels: blue, green, red and a spare.
    fn screen(&self) -> RgbImage {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - SIZE.element_product() as usize * 4..].as_chunks::<4>().0;
        RgbImage::from_raw(
            SIZE.x,
            SIZE.y,
            pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect(),
        )
        .unwrap()
    }

    /// Watches the screen until `holds`, and returns it then.
    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.until_doing(what, holds, |_| ())
    }

    /// The same, doing `act` after each look that fails.
    #[track_caller]
    pub(crate) fn until_doing(
        &mut self,
        what: &str,
        holds: impl Fn(&RgbImage) -> bool,
        act: impl Fn(&Self),
    ) -> RgbImage {
        let started = Instant::now();
        loop {
            let screen = self.screen();
            if holds(&screen) {
                return screen;
            }
            if self.game.0.try_wait().unwrap().is_some() || started.elapsed() > PATIENCE {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
                screen.save(&path).unwrap();
                panic!("never saw that {what}; the screen is at {}\n{}", path.display(), self.log());
            }
            act(self);
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

pub(crate) fn pixel(screen: &RgbImage, at: Vec2) -> [u8; 3] {
    screen[(at.x as u32, at.y as u32)].0
}
