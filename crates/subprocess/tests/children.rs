//! What a program starts ends with it, on every system. This file's own program plays each part.

use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use fogbound_subprocess::{Deadline, Silence, Subprocess};

const PATIENCE: Duration = Duration::from_secs(60);

fn actor(part: &str, address: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "act", "--ignored", "--nocapture"]).env("PART", part).env("ADDRESS", address);
    command
}

#[test]
#[ignore = "it is the program that the other tests start"]
#[expect(clippy::zombie_processes, reason = "the child is left running on purpose")]
fn act() {
    let (Ok(part), Ok(address)) = (env::var("PART"), env::var("ADDRESS")) else { return };
    match part.as_str() {
        "host" => {
            fogbound_subprocess::supervise();
            let _bot = Subprocess::spawn(&mut actor("bot", &address)).unwrap();
            thread::sleep(PATIENCE * 2);
        }
        "bot" => {
            actor("child", &address).stdin(Stdio::null()).spawn().unwrap();
            BufReader::new(std::io::stdin()).lines().next();
        }
        _ => {
            let _alive = TcpStream::connect(address).unwrap();
            thread::sleep(PATIENCE * 2);
        }
    }
}

/// Starts `part`, and gives a connection that stays open while the bot's child lives.
fn start<T>(part: &str, spawn: impl FnOnce(&mut Command) -> T) -> (T, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let program = spawn(&mut actor(part, &listener.local_addr().unwrap().to_string()));
    let (accepted, connection) = std::sync::mpsc::channel();
    thread::spawn(move || accepted.send(listener.accept().unwrap().0));
    (program, connection.recv_timeout(PATIENCE).unwrap())
}

#[track_caller]
fn assert_ends(mut child: TcpStream) {
    child.set_read_timeout(Some(PATIENCE)).unwrap();
    if let Err(error) = child.read(&mut [0]) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
}

#[test]
fn a_child_ends_when_its_program_is_dropped() {
    let (bot, child) = start("bot", |command| Subprocess::spawn(command).unwrap());
    drop(bot);
    assert_ends(child);
}

#[test]
fn a_child_does_not_keep_the_output_of_an_exited_program_open() {
    let (mut bot, child) = start("bot", |command| Subprocess::spawn(command).unwrap());
    bot.close_input();
    let deadline = &mut Deadline::after(PATIENCE);
    assert!(bot.wait(deadline).unwrap().success());
    while bot.receive(deadline).is_ok() {}
    assert_eq!(bot.receive(deadline), Err(Silence::Ended));
    assert_ends(child);
}

#[test]
fn a_child_ends_when_we_are_killed() {
    let (mut host, child) = start("host", |command| command.stdout(Stdio::null()).spawn().unwrap());
    host.kill().unwrap();
    host.wait().unwrap();
    assert_ends(child);
}
