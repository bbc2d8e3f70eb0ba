//! A move, saved, over a real connection. The baseline is a request that does no work, or for a duel, no other duel.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use criterion::Criterion;
use fogbound_store::Store;
use fogbound_web::Server;
use serde_json::{Value, json};

struct Client {
    host: String,
    connection: BufReader<TcpStream>,
}

impl Client {
    fn new(host: &str) -> Self {
        Self { connection: BufReader::new(TcpStream::connect(host).unwrap()), host: host.to_owned() }
    }

    fn send(&mut self, method: &str, path: &str, body: &Value) {
        let (host, body) = (&self.host, body.to_string());
        let head =
            format!("{method} /api{path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n");
        let request = format!("{head}Content-Length: {}\r\n\r\n{body}", body.len());
        self.connection.get_mut().write_all(request.as_bytes()).unwrap();
    }

    fn post(&mut self, path: &str, body: &Value) -> Value {
        self.ask("POST", path, body)
    }

    fn ask(&mut self, method: &str, path: &str, body: &Value) -> Value {
        self.send(method, path, body);
        self.answer()
    }

    fn answer(&mut self) -> Value {
        let headers =
            self.connection.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = headers.filter_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).last();
        let mut answer = vec![0; length.unwrap()];
        self.connection.read_exact(&mut answer).unwrap();
        serde_json::from_slice(&answer).unwrap()
    }
}

/// A duel in which both sides wait for each change, as their pages would.
struct LiveDuel {
    paths: [String; 2],
    waits: Vec<Client>,
    first: usize,
}

impl LiveDuel {
    fn start(sides: &mut [Client; 2]) -> Self {
        let rules = json!({ "rows": 10, "cols": 10, "fleet": "5 4 3 3 2", "touching": true, "announce": "sunk-name" });
        let shown =
            sides[0].post("/duels", &json!({ "rules": rules, "turns": "single", "opponent": "guest" }));
        let token = shown["invitation"]["link"].as_str().unwrap().rsplit('/').next().unwrap();
        let paths = [shown["save"].as_str().unwrap(), &format!("{token}-{:032}", 1)]
            .map(|key| format!("/saves/{key}"));
        let (mut waits, mut first) = (Vec::new(), 0);
        for (seat, (side, path)) in sides.iter_mut().zip(&paths).enumerate() {
            let fleet =
                side.ask("PUT", &format!("{path}/fleet?seat={seat}"), &json!("shuffle"))["action"].take();
            let placed = side.post(
                &format!("{path}/orders"),
                &json!({ "version": format!("{seat}.0"), "order": "play", "action": fleet }),
            );
            first = usize::from(placed["stage"] == "moving");
            waits.push(Client::new(&side.host));
            waits[seat].send("GET", &format!("{path}/changes"), &json!({}));
        }
        let mut duel = Self { paths, waits, first };
        (0..2).for_each(|side| duel.wait_for(side, 2));
        duel
    }

    /// Reads changes until one has so many `moves`, and asks for the next after each.
    fn wait_for(&mut self, side: usize, moves: usize) {
        loop {
            let change = self.waits[side].answer();
            let next = format!("{}/changes?after={}", self.paths[side], change["mark"].as_str().unwrap());
            self.waits[side].send("GET", &next, &json!({}));
            if change["view"]["moves"] == moves {
                return;
            }
        }
    }

    /// The time from sending attack number `number` until the other side has it.
    fn attack(&mut self, sides: &mut [Client; 2], number: usize) -> Duration {
        let (side, own, start) = ((self.first + number) % 2, number / 2, Instant::now());
        let square = format!("{} {}", own / 10, own % 10);
        let order = json!({ "version": format!("{side}.{}", own + 1), "order": "play", "action": square });
        assert!(sides[side].post(&format!("{}/orders", self.paths[side]), &order)["error"].is_null());
        self.wait_for(1 - side, number + 3);
        let time = start.elapsed();
        self.wait_for(side, number + 3);
        time
    }
}

/// Criterion cannot help here, as a duel has only so many moves. No fleet sinks in 16 attacks.
fn time_duels(host: &str, guests: &str) {
    let sides = &mut [Client::new(host), Client::new(guests)];
    for at_once in [1, 200] {
        let mut times = Vec::new();
        for _ in 0..200 / at_once {
            let mut duels: Vec<_> = (0..at_once).map(|_| LiveDuel::start(sides)).collect();
            for number in 0..32 {
                times.extend(duels.iter_mut().map(|duel| duel.attack(sides, number)));
            }
        }
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!(
            "A guest's or a host's move with {at_once} in play: median {median:.2?}, 99th percentile {slow:.2?}"
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let service = Store::in_folder(folder.path()).service();
    let server = Server::bind(0).unwrap();
    let server = server.with_guests(([127, 0, 0, 1], 0).into(), None).unwrap();
    let guests = server.guests().unwrap().0.to_string();
    let host = server.url().replace("http://", "").replace('/', "");
    std::thread::spawn(|| server.run(service));
    time_duels(&host, &guests);
    let mut client = Client::new(&host);

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("server");
    group.bench_function("baseline: no such route", |b| b.iter(|| client.post("/nothing", &json!({}))));
    for id in ["planet:hard:1", "battleship:standard:1", "encounter:classic:1"] {
        let mut table = client.post("/saves", &json!({ "id": id }));
        let path = format!("/saves/{}/orders", table["save"].as_str().unwrap());
        group.bench_function(format!("a move or an undo in {id}"), |b| {
            b.iter(|| {
                let (game, version) = (&table["game"], &table["version"]);
                let order = if game["status"] == "playing" && game["position"].as_u64() < Some(40) {
                    json!({ "version": version, "order": "play", "action": game["legal"][0] })
                } else {
                    json!({ "version": version, "order": "undo" })
                };
                table = client.post(&path, &order);
                assert!(table["error"].is_null() && table["trouble"].is_null());
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
