//! The local server: the embedded page and the routes, on 127.0.0.1.

mod guard;
mod page;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::middleware::from_fn_with_state;
use fogbound_store::Store;

use self::work::Worker;
use crate::api;

/// A server that is listening on 127.0.0.1.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    store: Store,
}

impl Server {
    /// Listens on `port`, or with 0 on any that is free.
    ///
    /// # Errors
    /// If the port is in use or not allowed.
    pub fn bind(store: Store, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener, store })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests until the program ends.
    ///
    /// # Errors
    /// If it cannot start.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes(&self.store, self.port)).await
        })
    }
}

fn routes(store: &Store, port: u16) -> Router {
    Router::new()
        .nest("/api", api::routes(Worker::new(store.service())))
        .merge(page::routes())
        .layer(from_fn_with_state(port, guard::guard))
}
