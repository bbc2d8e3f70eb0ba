//! Keeping students' code away from the network, the teacher's files and each other, with bubblewrap.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use fogbound_engine::text;
use fogbound_subprocess::{Scratch, Subprocess};

use super::toolchain::{Place, Tool};

/// The limit is on the memory that a process can write. Java reserves far more address space than it uses.
const LIMITS: [&str; 3] = ["--data=1073741824", "--fsize=67108864", "--core=0"];
/// Otherwise Java's heap would start at a share of the machine's memory, which can be over the limit.
const JAVA_HEAP: &str = "-Xms16m -Xmx512m";
const SYSTEM: [&str; 8] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"];
/// How the names start of what interpreters read in `/etc`.
const SETTINGS: [&str; 5] = ["alternatives", "ld.so.cache", "java", "jvm", "crypto-policies"];
/// Where the program finds its copy.
pub(super) const COPY: &str = "/submission";

/// A sandbox that works on this machine. A program in it sees the system's programs and its own copy, which
/// alone it can write to. It has no network, and 1 GiB of memory for each process.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// `prlimit`, and the arguments that are the same for every run.
    start: Vec<OsString>,
    hidden: Vec<PathBuf>,
}

impl Sandbox {
    /// Tries bubblewrap out.
    ///
    /// # Errors
    /// Why it doesn't work here.
    pub fn new() -> Result<Self, String> {
        let find = |name| which::which(name).map_err(|_| format!("{name} is not installed"));
        let mut start: Vec<OsString> = vec![find("prlimit")?.into()];
        start.extend(LIMITS.map(OsString::from));
        start.push(find("bwrap").map_err(|_| "bubblewrap is not installed")?.into());
        let isolation =
            "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev";
        start.extend(isolation.split(' ').map(OsString::from));
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
        let settings = settings.filter(|entry| {
            SETTINGS.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name))
        });
        for path in SYSTEM.map(PathBuf::from).into_iter().chain(settings.map(|entry| entry.path())) {
            match fs::read_link(&path) {
                Ok(target) => start.extend(["--symlink".into(), target.into(), path.into()]),
                Err(_) if path.exists() => {
                    start.extend(["--ro-bind".into(), path.clone().into(), path.into()])
                }
                Err(_) => {}
            }
        }
        let sandbox = Self { start, hidden: Vec::new() }.hide(&env::temp_dir());
        sandbox.try_out().map_err(|error| format!("bubblewrap does not work here: {error}"))?;
        Ok(sandbox)
    }

    /// Keeps `path` out of sight, even if it lies among the system's programs.
    #[must_use]
    pub fn hide(mut self, path: &Path) -> Self {
        self.hidden.extend(path.canonicalize());
        self
    }

    fn try_out(&self) -> io::Result<()> {
        let folder = Scratch::new()?;
        let mut command = self.command(&Tool::installed("true"), &[""; 0], folder.path())?;
        let mut trial = Subprocess::spawn(command.stderr(Stdio::piped()))?;
        match trial.wait(Instant::now() + Duration::from_secs(30)) {
            Some(status) if status.success() => Ok(()),
            _ => Err(io::Error::other(text::excerpt(trial.last_words().trim(), 200))),
        }
    }

    /// The command that starts `tool` in `folder`. The caller adds the `arguments`.
    pub(super) fn command(
        &self,
        tool: &Tool,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
    ) -> io::Result<Command> {
        let program = tool.path_in(Path::new(COPY))?;
        let mut command = Command::new(&self.start[0]);
        command.args(&self.start[1..]).env_clear();
        command.envs([
            ("PATH", "/usr/local/bin:/usr/bin:/bin"),
            ("LC_ALL", "C.UTF-8"),
            ("HOME", COPY),
            ("TMPDIR", COPY),
        ]);
        command.env("JAVA_TOOL_OPTIONS", JAVA_HEAP);

        let mut visible = SYSTEM.map(PathBuf::from).to_vec();
        let (homes, installed) = match &tool.place {
            Place::Installed { path, homes } => (homes.as_slice(), Some(path.as_path())),
            _ => (&[][..], None),
        };
        // A program in `~/bin` or `~/.local/bin` must not bring the teacher's files with it.
        let private = env::home_dir().map(|home| home.join(".local"));
        let homes = homes
            .iter()
            .filter(|&home| !private.iter().chain([&env::temp_dir()]).any(|own| own.starts_with(home)));
        let named = arguments.iter().map(Path::new).filter(|word| word.is_absolute() && word.is_file());
        for path in homes.map(PathBuf::as_path).chain(installed).chain(named) {
            if !visible.iter().any(|shown| path.starts_with(shown)) {
                command.arg("--ro-bind").args([path, path]);
                visible.push(path.to_owned());
            }
        }
        for path in self.hidden.iter().filter(|path| visible.iter().any(|shown| path.starts_with(shown))) {
            match path.is_dir() {
                true => command.arg("--tmpfs").arg(path).arg("--remount-ro").arg(path),
                false => command.args(["--ro-bind", "/dev/null"]).arg(path),
            };
        }
        command.arg("--bind").arg(folder).args([
            COPY,
            "--chdir",
            COPY,
            "--remount-ro",
            "/dev",
            "--remount-ro",
            "/",
            "--",
        ]);
        command.arg(program);
        Ok(command)
    }
}
