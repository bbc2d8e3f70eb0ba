//! A move, saved, over a real connection. The baseline is a request that does no work.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use criterion::Criterion;
use fogbound_store::Store;
use fogbound_web::Server;
use serde_json::{Value, json};

struct Client {
    host: String,
    connection: BufReader<TcpStream>,
}

impl Client {
    fn post(&mut self, path: &str, body: &Value) -> Value {
        let (host, body) = (&self.host, body.to_string());
        let head = format!("POST /api{path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n");
        let request = format!("{head}Content-Length: {}\r\n\r\n{body}", body.len());
        self.connection.get_mut().write_all(request.as_bytes()).unwrap();
        let headers =
            self.connection.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = headers.filter_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).last();
        let mut answer = vec![0; length.unwrap()];
        self.connection.read_exact(&mut answer).unwrap();
        serde_json::from_slice(&answer).unwrap()
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::bind(Store::in_folder(folder.path()), 0).unwrap();
    let host = server.url().replace("http://", "").replace('/', "");
    std::thread::spawn(|| server.run());
    let mut client = Client { connection: BufReader::new(TcpStream::connect(&host).unwrap()), host };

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
