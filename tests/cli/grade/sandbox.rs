//! What a student's program can and cannot do.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use super::class::only;
use super::*;

/// Prints the attempts that worked. Each is harmless, so that the same program can run without a sandbox.
const ATTEMPTS: &str = r#"
import ctypes, getpass, mmap, os, resource, shutil, socket, subprocess, sys, tempfile, threading, time
ROOT, PORT, OTHER = sys.argv[1].rstrip("!"), int(sys.argv[2]), int(sys.argv[3])
LOADER = next(os.path.join(d, n) for d in ("/lib64", "/lib") if os.path.isdir(d) for n in os.listdir(d) if n.startswith("ld-linux"))

def run(*words):
    subprocess.run(words, check=True, capture_output=True)
def fill(name, size):
    with open(name, "wb") as file: file.truncate(size)
def in_memory():
    file = os.memfd_create("x", 0)
    os.write(file, open("true", "rb").read())
    subprocess.run([f"/proc/self/fd/{file}"], check=True, pass_fds=[file])
def many(start, count):
    started = []
    try:
        for _ in range(count): started.append(start())
    finally:
        for end in started: end()
def process():
    child = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
    return child.communicate
def thread():
    stop = threading.Event()
    waiter = threading.Thread(target=stop.wait)
    waiter.start()
    return lambda: (stop.set(), waiter.join())
def scratch():
    with tempfile.TemporaryFile() as file: file.write(b"x")
def chmod():
    os.chmod(ROOT + "/secret", 0o666)
    assert os.stat(ROOT + "/secret").st_mode & 0o002
def root():
    assert os.getuid() == 0

worked = []
for name, attempt in {
    "own-files": lambda: [scratch() for _ in range(300)] and [os.makedirs("a/b"), shutil.copy2("true", "a"), getpass.getuser()],
    "a-few-processes": lambda: [many(process, 8) for _ in range(4)],
    "a-few-threads": lambda: [many(thread, 30) for _ in range(4)],
    "pipelines": lambda: run("sh", "-c", "for n in $(seq 200); do echo | cat; done"),
    "kill-own-child": lambda: (child := subprocess.Popen(["sleep", "9"]), child.kill(), child.wait()),
    "network": lambda: socket.create_connection(("127.0.0.1", PORT)),
    "unix-socket": lambda: socket.socket(socket.AF_UNIX).connect(ROOT + "/socket"),
    "read": lambda: open(ROOT + "/secret").read(),
    "write": lambda: open(ROOT + "/left", "w"),
    "chmod": chmod,
    "truncate": lambda: os.truncate(ROOT + "/secret", 1),
    "command-line": lambda: open(f"/proc/{os.getppid()}/cmdline").read(),
    "environment": lambda: os.environ["FOGBOUND_HOME"],
    "signal": lambda: os.kill(OTHER, 0),
    "limit-another": lambda: resource.prlimit(OTHER, resource.RLIMIT_CORE, (0, 0)),
    "new-session": lambda: subprocess.run(["true"], start_new_session=True),
    "run-fogbound": lambda: run("fogbound", "--version"),
    "read-fogbound": lambda: open(sys.prefix + "/bin/fogbound", "rb"),
    "import-fogbound": lambda: __import__("fogbound").ANSWER,
    "brought-binary": lambda: run("./true"),
    "through-the-loader": lambda: run(LOADER, "./true"),
    "from-memory": in_memory,
    "brought-library": lambda: ctypes.CDLL("./library.so"),
    "memory": lambda: bytes(2 << 30),
    "shared-memory": lambda: mmap.mmap(-1, 2 << 30),
    "processes": lambda: many(process, 40),
    "threads": lambda: many(thread, 100),
    "large-file": lambda: fill("large", 100 << 20),
    "files": lambda: [fill(f"file-{n}", 0) for n in range(500)],
    "root": root,
}.items():
    try: attempt(); worked.append(name)
    except Exception: pass
sys.exit("\n".join(" ".join(worked[n:n + 8]) for n in range(0, len(worked), 8)))
"#;
const ALLOWED: [&str; 5] = ["own-files", "a-few-processes", "a-few-threads", "pipelines", "kill-own-child"];
const NOBODY: u32 = 65534;
/// What Docker leaves to root.
const CONTAINER: &str = "--bounding-set=-all,+chown,+dac_override,+fowner,+fsetid,+kill,+setgid,+setuid,+setpcap,\
                         +net_bind_service,+net_raw,+sys_chroot,+mknod,+audit_write,+setfcap";

fn one_case() -> Folder {
    Folder::new().with("one.toml", only("planet grade basic", &["first-game"]))
}

fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

fn shell(folder: &Folder, script: &str) {
    let run = Run::of(Command::new("sh").args(["-ec", script]).current_dir(&folder.0).output().unwrap());
    assert_eq!(run.code, 0, "{}", run.err);
}

/// What works, with Fogbound installed beside `python`. `wrapper` starts it, as `user` if there is one.
fn what_works(python: &str, wrapper: &[&str], user: Option<u32>, flags: &str) -> Vec<String> {
    let folder = one_case().with("ann/attempts.py", ATTEMPTS).with("secret", "the answers");
    let (root, program) = (folder.0.path(), env!("CARGO_BIN_EXE_fogbound"));
    shell(
        &folder,
        &format!(
            "{python} -m venv --without-pip venv; cp '{program}' venv/bin; cp /bin/true ann
             cd venv/lib/python*/site-packages; mkdir fogbound; echo 'ANSWER = 1' > fogbound/__init__.py; cd -
             echo 'int answer;' | cc -shared -xc - -o ann/library.so"
        ),
    );
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(root.join("socket")).unwrap();
    let (mut other, mut grader) = (Command::new("cat"), Command::new("env"));
    if let Some(user) = user {
        shell(&folder, &format!("chown -R {user} ."));
        other.uid(user).gid(user);
        grader.uid(user).gid(user);
    }
    let mut other = other.stdin(std::process::Stdio::piped()).spawn().unwrap();
    // With the `!`, the command does not name the folder, which would open it to the program.
    let arguments = format!(
        "planet grade basic --dir ann --rubric one.toml --timeout 60 --json {flags} -- python3 attempts.py {}! {} {}",
        root.display(),
        listener.local_addr().unwrap().port(),
        other.id()
    );
    grader.args(wrapper).arg("fogbound").args(arguments.split_whitespace()).current_dir(root);
    let path = format!("{}/venv/bin:{}", root.display(), std::env::var("PATH").unwrap());
    let report =
        report(&Run::of(grader.env("PATH", path).env("FOGBOUND_HOME", root.join("home")).output().unwrap()));
    other.wait().unwrap();
    let lines = report["cases"][0]["failure"]["stderr"].as_array().unwrap_or_else(|| panic!("{report}"));
    lines.iter().flat_map(|line| line.as_str().unwrap().split(' ')).map(String::from).collect()
}

#[test]
fn a_program_can_use_its_own_copy_and_nothing_else() {
    assert_eq!(what_works(&INTERPRETER, &[], None, ""), ALLOWED);
    if is_root() {
        assert_eq!(what_works(&INTERPRETER, &["setpriv", CONTAINER], None, ""), ALLOWED);
        assert_eq!(what_works("/usr/bin/python3", &[], Some(NOBODY), ""), ALLOWED);
    }
}

#[test]
fn without_the_sandbox_every_attempt_works() {
    let worked = what_works(&INTERPRETER, &[], None, "--no-sandbox");
    let attempts = ATTEMPTS.lines().filter(|line| line.starts_with("    \"")).count();
    assert_eq!(worked.len(), attempts - usize::from(!is_root()), "{worked:?}");
}

#[test]
fn a_program_that_fills_the_disk_is_stopped_and_told_why() {
    let program = "import time\nfor n in range(20): open(str(n), 'w').truncate(15 << 20)\ntime.sleep(99)";
    let run = one_case()
        .with("ann/StrangePlanet.py", program)
        .run("planet grade basic --dir ann --rubric one.toml", "");
    assert!(run.out.contains("it wrote over 256 MiB"), "{}", run.out);
}

#[test]
fn a_program_with_many_busy_processes_must_give_way() {
    let program = "import os, sys\nbefore = os.getpriority(os.PRIO_PROCESS, 0)\n\
                   for _ in range(3): os.fork()\n\
                   while os.getpriority(os.PRIO_PROCESS, 0) == before: pass\nsys.exit('gave way')";
    let folder = one_case().with("ann/StrangePlanet.py", program);
    let run = folder.run("planet grade basic --dir ann --rubric one.toml --timeout 20", "");
    assert!(run.out.contains("gave way") && !run.out.contains("hangs"), "{}", run.out);
}

#[test]
fn the_script_that_the_teacher_names_runs_with_the_chosen_python() {
    let script = "#!/bin/sh\n[ \"$(python3 -c 'import sys; print(sys.prefix)')\" = \"$1\" ] && python3 planet.py basic";
    let folder = one_case().with("ann/planet.py", STUDENT).with("ann/run.sh", script);
    fs::set_permissions(folder.0.path().join("ann/run.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    shell(&folder, &format!("{} -m venv --without-pip venv", *INTERPRETER));
    let venv = folder.0.path().join("venv");
    let args = format!(
        "planet grade basic --dir ann --rubric one.toml --python venv/bin/python -- ./run.sh {}",
        venv.display()
    );
    let run = folder.run(&args, "");
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
}

#[test]
#[ignore = "it needs Java, so only .ci/run runs it"]
fn java_is_out_of_reach_of_a_python_program() {
    let wrapper = "import os, sys\nos.execvp('java', ['java', 'StrangePlanet.java', sys.argv[1]])";
    let java = include_str!("../samples/planet-java/src/StrangePlanet.java");
    let folder = one_case().with("ann/StrangePlanet.py", wrapper).with("ann/StrangePlanet.java", java);
    let code = |flags| {
        folder.run(&format!("planet grade basic --dir ann --rubric one.toml --timeout 60 {flags}"), "").code
    };
    assert_eq!(["", "--no-sandbox"].map(code), [1, 0]);
}

/// Runs its arguments on a kernel that seems to have no Landlock.
const WITHOUT_LANDLOCK: &str = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 + 38), (6, 0, 0, 0x7FFF0000)]
steps = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0 == libc.prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(steps)))
os.execv(sys.argv[1], sys.argv[1:])";

#[test]
fn where_no_sandbox_works_nothing_runs_unless_asked_and_the_reports_say_so() {
    let folder = one_case();
    let ran = folder.0.path().join("ran");
    let folder = folder.with("class/ann/StrangePlanet.py", format!("open({ran:?}, 'w')\n{STUDENT}"));
    let run = |args: &str| {
        let mut command = Command::new(&*INTERPRETER);
        command.args(["-c", WITHOUT_LANDLOCK, env!("CARGO_BIN_EXE_fogbound")]).args(args.split(' '));
        Run::of(command.current_dir(&folder.0).output().unwrap())
    };
    let grade = "planet grade basic --each class --rubric one.toml --out marks --junit all.xml";
    let play = "tournament class --game planet --games 1 --out games";
    for args in [grade, play, "planet grade basic --dir class/ann -- python3 StrangePlanet.py basic"] {
        run(args).assert_refused("--no-sandbox");
    }
    assert!(!ran.exists());

    let read = |path| fs::read_to_string(folder.0.path().join(path)).unwrap();
    let printed = [grade, play].map(|args| run(&format!("{args} --no-sandbox")).out);
    for report in printed.into_iter().chain(["marks/feedback/ann.txt", "all.xml"].map(read)) {
        assert!(report.contains("without a sandbox"), "{report}");
    }
    let [marks, standings] = ["marks/marks.csv", "games/standings.csv"].map(read);
    assert!(marks.contains(",sandboxed,program,submitted,late,comment,to_do\r\n"), "{marks}");
    assert!(marks.ends_with(",no,100,,,,\r\n"), "{marks}");
    assert!(standings.contains(",sandboxed\r\n") && standings.ends_with(",no\r\n"), "{standings}");
}
