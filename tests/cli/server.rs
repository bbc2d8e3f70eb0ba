//! Runs `fogbound serve`, and asks it things.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::program::Folder;

pub(crate) struct Server {
    pub(crate) child: Child,
    host: Listener,
    /// The guests' listener, if there is one.
    pub(crate) guests: Option<Listener>,
}

pub(crate) struct Listener(pub(crate) String);

impl Folder {
    pub(crate) fn serve(&self) -> Server {
        self.serve_with("")
    }

    pub(crate) fn serve_with(&self, args: &str) -> Server {
        let mut child = self
            .command(&format!("serve --port 0 --no-open {args}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut listener = || {
            let line = lines.next().unwrap().unwrap();
            Listener(line[line.rfind("127.0.0.1").unwrap()..].trim_end_matches(['/', ')']).to_owned())
        };
        Server { host: listener(), guests: args.contains("--guests").then(listener), child }
    }
}

impl Listener {
    /// `route` is a method and a path under `/api`. Gives the status and the reply.
    pub(crate) fn ask(&self, route: &str, body: impl ToString) -> (u16, Value) {
        let (route, host, body) = (route.replacen(' ', " /api", 1), &self.0, body.to_string());
        let head = format!(
            "{route} HTTP/1.0\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        let (mut connection, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
        connection.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        connection.read_to_string(&mut reply).unwrap();
        (
            reply[9..12].parse().unwrap(),
            serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }
}

impl Server {
    pub(crate) fn ask(&self, route: &str, body: impl ToString) -> (u16, Value) {
        self.host.ask(route, body)
    }

    #[track_caller]
    pub(crate) fn ok(&self, route: &str, body: impl ToString) -> Value {
        let (status, reply) = self.ask(route, body);
        assert_eq!(status, 200, "{reply}");
        reply
    }

    pub(crate) fn play(&self, shown: &Value, action: &str) -> (u16, Value) {
        let order = serde_json::json!({ "version": shown["version"], "order": "play", "action": action });
        self.ask(&format!("POST /saves/{}/orders", shown["save"].as_str().unwrap()), order)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
