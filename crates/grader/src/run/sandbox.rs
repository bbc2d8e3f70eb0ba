//! What students' code may see: the system's programs and its own copy, but never Fogbound or the teacher's files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use fogbound_subprocess::{Confinement, Deadline, Scratch, StartError, Subprocess};
use walkdir::{DirEntry, WalkDir};

use super::tool::Tool;

/// Otherwise Java would take a share of the machine's memory, and threads for all its cores, over the limits.
const JAVA_OPTIONS: &str = "-Xms16m -Xmx512m -XX:ActiveProcessorCount=2";
const PROGRAMS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const SYSTEM: [&str; 9] =
    ["/usr", "/usr/local", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"];
/// The rest of `/proc` would show our command line, with the seed.
const FACTS: [&str; 8] = [
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
];
/// How the names start of what interpreters read in `/etc`.
const SETTINGS: [&str; 5] = ["ld.so.cache", "java", "jvm", "crypto-policies", "python"];

/// A sandbox that works on this machine. A program in it sees the system's programs and its own copy, which
/// alone it can write to. It has no network, and its memory, processes and files are limited.
#[derive(Clone, Debug)]
pub struct Sandbox {
    system: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    /// Hidden from Python, since every student is given a finished program in Java.
    java: Vec<PathBuf>,
}

impl Sandbox {
    /// Tries the sandbox out.
    ///
    /// # Errors
    /// Why it doesn't work here.
    pub fn new() -> Result<Self, String> {
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
        let settings =
            settings.filter(|entry| SETTINGS.iter().any(|name| starts_with(&entry.file_name(), name)));
        let system = SYSTEM.iter().chain(&FACTS).map(PathBuf::from).chain(settings.map(|entry| entry.path()));
        let system = real_paths(system);
        let mut java = real_paths(Tool::installed("java").homes.iter().chain(&["/usr/lib/jvm".into()]));
        java.retain(|home| !system.contains(home));
        let ours = env::current_exe().into_iter().chain(which::which_all("fogbound").into_iter().flatten());
        let mut hidden = real_paths(ours.chain([env::temp_dir()]));
        hidden.extend(system.iter().flat_map(|home| fogbound_in(home)));
        let sandbox = Self { system, hidden, java };
        sandbox.try_out().map_err(|error| error.to_string())?;
        Ok(sandbox)
    }

    /// Keeps `path` out of reach, even if it lies among the system's programs.
    #[must_use]
    pub fn hide(mut self, path: &Path) -> Self {
        self.hidden.extend(path.canonicalize());
        self
    }

    fn try_out(&self) -> io::Result<()> {
        let (folder, shell) = (Scratch::new()?, Tool::installed("/bin/sh"));
        let mut command = Command::new("/bin/sh");
        command.args(["-c", ":"]).current_dir(folder.path());
        let mut trial = self.start(command, &shell, folder.path(), 0)?;
        match trial.wait(&mut Deadline::after(Duration::from_secs(30))) {
            Some(status) if status.success() => Ok(()),
            _ => Err(io::Error::other(format!("a shell failed in it: {}", trial.last_words().trim()))),
        }
    }

    /// Starts `command`, which runs `tool` in `folder`. Of our environment, it gets only what `command` sets.
    pub(super) fn start(
        &self,
        mut command: Command,
        tool: &Tool,
        folder: &Path,
        max_new_files: u64,
    ) -> Result<Subprocess, StartError> {
        // A program in `~/bin` or `~/.local/bin` must not bring the teacher's files with it.
        let private: Vec<_> = env::home_dir().map(|home| home.join(".local")).into_iter().collect();
        let mut homes = real_paths(&tool.homes);
        homes.retain(|home| {
            !private.iter().any(|folder| folder.starts_with(home)) && !self.system.contains(home)
        });
        let mut hidden = self.hidden.clone();
        hidden.extend(homes.iter().flat_map(|home| fogbound_in(home)));
        if tool.is_python() {
            hidden.extend(self.java.iter().filter(|java| !homes.contains(java)).cloned());
            hidden.extend(homes.iter().flat_map(|home| home.join("lib/jvm").canonicalize()));
        }

        // The teacher has chosen the program and the files that the command names, whatever they are.
        let named = command.get_args().map(Path::new).filter(|word| word.is_absolute());
        let (files, folders): (Vec<_>, Vec<_>) = real_paths(named.chain([command.get_program().as_ref()]))
            .into_iter()
            .partition(|path| path.is_file());
        let mut confinement = Confinement { folder, readable: files, listable: Vec::new(), max_new_files };
        for path in self.system.iter().chain(&homes).chain(&folders) {
            show(path, &hidden, &mut confinement);
        }

        let own: Vec<_> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())))
            .collect();
        let programs = homes.iter().map(|home| home.join("bin")).chain(PROGRAMS.map(PathBuf::from));
        command.env_clear().envs(own).env("PATH", env::join_paths(programs).map_err(io::Error::other)?);
        command.env("HOME", folder).env("TMPDIR", folder).envs([
            ("LC_ALL", "C.UTF-8"),
            ("JAVA_TOOL_OPTIONS", JAVA_OPTIONS),
            ("USER", "student"),
            ("OMP_NUM_THREADS", "1"),
        ]);
        Subprocess::spawn_confined(command, &confinement)
    }
}

/// Shows all of `path` that is not hidden. The sandbox can only allow, so a folder with something hidden in it is
/// allowed piece by piece.
fn show(path: &Path, hidden: &[PathBuf], confinement: &mut Confinement) {
    let inside: Vec<_> = hidden.iter().filter(|secret| secret.starts_with(path)).cloned().collect();
    if inside.is_empty() {
        confinement.readable.push(path.to_owned());
    } else if inside.iter().all(|secret| secret != path) {
        confinement.listable.push(path.to_owned());
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // Allowing a link would allow what it points to.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                show(&entry.path(), &inside, confinement);
            }
        }
    }
}

/// The copies of our program and our Python package that are installed in `home`.
fn fogbound_in(home: &Path) -> Vec<PathBuf> {
    let is_ours = |entry: &DirEntry| starts_with(entry.file_name(), "fogbound");
    let is_on_the_way = |entry: &DirEntry| match (entry.depth(), entry.file_name().to_str()) {
        (0, _) | (1, Some("bin" | "lib" | "lib64")) | (3, Some("site-packages" | "dist-packages")) => true,
        (2, Some(name)) => name.starts_with("python"),
        _ => false,
    };
    let walk = WalkDir::new(home).max_depth(4).into_iter();
    let entries = walk.filter_entry(|entry| is_ours(entry) || is_on_the_way(entry)).flatten();
    real_paths(entries.filter(|entry| entry.depth() > 0 && is_ours(entry)).map(DirEntry::into_path))
}

fn starts_with(name: &OsStr, start: &str) -> bool {
    name.as_encoded_bytes().starts_with(start.as_bytes())
}

/// Those that exist, with their links resolved, and each once.
fn real_paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    let real = paths.into_iter().flat_map(|path| path.as_ref().canonicalize());
    real.filter(|path| seen.insert(path.clone())).collect()
}
