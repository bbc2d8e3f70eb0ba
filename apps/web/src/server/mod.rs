//! The local server: the embedded page and the routes, on 127.0.0.1, and perhaps a listener for guests.

mod changes;
mod guard;
mod guests;
mod page;
mod rooms;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use axum::serve::ListenerExt;
use fogbound_app::Hosting;
use fogbound_store::LocalService;

use self::work::Worker;
use crate::api;

/// A server that is listening on 127.0.0.1.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    guests: Option<(TcpListener, Hosting)>,
}

impl Server {
    /// The port to listen on if none is asked for.
    pub const USUAL_PORT: u16 = 7364;

    /// Listens on `port`, or with 0 on any that is free.
    ///
    /// # Errors
    /// If the port is in use or not allowed.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener, guests: None })
    }

    /// Also listens at `address`, for invited guests alone. Their links start with `public_url`, if that is given.
    ///
    /// # Errors
    /// If the address is in use or not this machine's; or, with the kind `InvalidInput`, if the URL is not one.
    pub fn with_guests(self, address: SocketAddr, public_url: Option<&str>) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        let address = listener.local_addr()?;
        let url = guests::url(address, public_url)?;
        let mut command = format!("fogbound serve --guests {address}");
        if public_url.is_some() {
            let quoted =
                fogbound_subprocess::command_line([url.as_str()]).ok_or(io::ErrorKind::InvalidInput)?;
            command += &format!(" --public-url {quoted}");
        }
        if self.port != Self::USUAL_PORT {
            command += &format!(" --port {}", self.port);
        }
        Ok(Self { guests: Some((listener, Hosting { url, command })), ..self })
    }

    /// Where it listens for guests, and the address that their links start with.
    pub fn guests(&self) -> Option<(SocketAddr, &str)> {
        self.guests
            .as_ref()
            .and_then(|(listener, hosting)| Some((listener.local_addr().ok()?, &*hosting.url)))
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests until the program ends.
    ///
    /// # Errors
    /// If it cannot start.
    pub fn run(self, service: LocalService) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (guests, hosting) = self.guests.unzip();
        let worker =
            Worker::new(if let Some(hosting) = hosting { service.with_guests(hosting) } else { service });
        runtime.block_on(async {
            if let Some(listener) = guests {
                tokio::spawn(guests::serve(for_tokio(listener)?, worker.clone()));
            }
            // An answer is small, and would otherwise wait for the one before it to be acknowledged.
            let listener = for_tokio(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes(worker, self.port)).await
        })
    }
}

fn for_tokio(listener: TcpListener) -> io::Result<tokio::net::TcpListener> {
    listener.set_nonblocking(true)?;
    tokio::net::TcpListener::from_std(listener)
}

/// A table's `routes`, with the one that waits for a change.
fn live(routes: Router<Worker>, worker: &Worker) -> Router<Worker> {
    routes
        .route("/saves/{save}/changes", get(changes::follow))
        .route_layer(from_fn_with_state(worker.clone(), rooms::attend))
}

fn routes(worker: Worker, port: u16) -> Router {
    Router::new()
        .nest(
            "/api",
            api::finished(live(api::owners_table_routes(), &worker).merge(api::lobby_routes()), worker),
        )
        .merge(page::routes())
        .layer(from_fn_with_state(port, guard::guard))
}
