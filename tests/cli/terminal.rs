//! Runs `fogbound` in a pseudo-terminal, and reads its screen.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::program::Folder;

pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const END: &str = "\x1b[F";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Terminal {
    pub(crate) child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub(crate) bytes: Vec<u8>,
}

impl Folder {
    pub(crate) fn open(&self, args: &str) -> Terminal {
        self.open_with(args, &[])
    }

    pub(crate) fn open_with(&self, args: &str, variables: &[(&str, &str)]) -> Terminal {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fogbound"));
        command.args(args.split_whitespace());
        self.spawn(command, variables)
    }

    /// Runs a script in a shell with job control. `$0` is the program.
    pub(crate) fn open_shell(&self, script: &str) -> Terminal {
        let mut command = CommandBuilder::new("sh");
        command.args(["-mc", script, env!("CARGO_BIN_EXE_fogbound")]);
        self.spawn(command, &[])
    }

    fn spawn(&self, mut command: CommandBuilder, variables: &[(&str, &str)]) -> Terminal {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        command.cwd(self.0.path());
        command.env("FOGBOUND_HOME", self.0.path().join("home"));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let (keyboard, parser) = (pty.master.take_writer().unwrap(), vt100::Parser::default());
        Terminal { child, master: pty.master, keyboard, output, parser, bytes: Vec::new() }
    }
}

impl Terminal {
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks the first character of `text`.
    pub(crate) fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text).text();
        let mut lines = screen.lines().zip(1..);
        let (row, col) =
            lines.find_map(|(line, row)| Some((row, line[..line.find(text)?].chars().count() + 1))).unwrap();
        self.press(&format!("\x1b[<0;{col};{row}M\x1b[<0;{col};{row}m"))
    }

    /// Clicks one of the home screen's later choices, which a small terminal has to scroll to.
    pub(crate) fn pick_from_home(&mut self, label: &str) -> &mut Self {
        self.wait_for("All daily levels").press("\x1b[F").wait_for("The keys, the symbols").click(label)
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn text(&self) -> String {
        let lines = self.screen().rows(0, self.screen().size().1.get());
        lines.map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    fn read(&mut self, patience: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&chunk);
        self.bytes.extend(chunk);
        true
    }

    /// Waits until a whole frame shows one of `texts`, and tells which.
    #[track_caller]
    pub(crate) fn wait_for_any(&mut self, texts: &[&str]) -> usize {
        let deadline = Instant::now() + PATIENCE;
        loop {
            // Each frame ends by hiding the cursor.
            let (screen, is_whole) = (self.text(), self.bytes.ends_with(b"\x1b[?25l"));
            if let Some(found) = texts.iter().position(|text| is_whole && screen.contains(text)) {
                return found;
            }
            assert!(Instant::now() < deadline && self.read(PATIENCE), "none of {texts:?} came:\n{screen}");
        }
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_for_any(&[text]);
        self
    }

    /// Waits for a text that is not part of the app's frames.
    pub(crate) fn wait_for_shell(&mut self, text: &str) -> &mut Self {
        while !self.text().contains(text) {
            assert!(self.read(PATIENCE), "{text:?} did not come:\n{}", self.text());
        }
        self
    }

    /// Asks for a hint, agrees if asked, and plays it.
    pub(crate) fn follow_hint(&mut self) -> &mut Self {
        if self.press("i").wait_for_any(&["y play it", "stop asking"]) == 1 {
            self.press("y").wait_for("y play it");
        }
        self.press("y")
    }

    /// Plays the hint until the game ends.
    pub(crate) fn follow_hints(&mut self) -> &mut Self {
        while self.wait_for_any(&["i hint", "review and replay"]) == 0 {
            self.follow_hint();
        }
        self
    }

    /// Waits for the program to end, and gives its exit code.
    pub(crate) fn finish(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        self.child.wait().unwrap().exit_code()
    }

    /// Closes the window, and gives the program that was in it.
    pub(crate) fn hang_up(self) -> Box<dyn Child + Send + Sync> {
        self.child
    }
}
