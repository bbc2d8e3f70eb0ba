//! The browser app. The server holds the rules and the secrets; the page, which is embedded, only draws.

mod advice;
mod editor;
mod games;
mod guard;
mod lobby;
mod page;
mod play;
mod problem;
mod profile;
mod table;
mod tables;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post, put};
use fogbound_engine::{Record, text};
use fogbound_store::Store;

use crate::tables::Tables;
use crate::work::Lane;

/// The most bytes in a request that is not a file.
const MAX_BODY: usize = 16 << 10;

/// What every request can use.
struct App {
    store: Store,
    tables: Tables,
    /// Slow work waits in a lane of its kind, so that it holds up nothing else.
    hints: Lane,
    reviews: Lane,
    solves: Lane,
}

type Shared = axum::extract::State<Arc<App>>;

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
            axum::serve(listener, routes(self.store, self.port)).await
        })
    }
}

fn routes(store: Store, port: u16) -> Router {
    let (hints, reviews, solves) = (Lane::new(2), Lane::new(2), Lane::new(1));
    let app = Arc::new(App { tables: Tables::new(store.clone()), store, hints, reviews, solves });
    let up_to = DefaultBodyLimit::max;
    let api = Router::new()
        .route("/home", get(lobby::home))
        .route("/scores", get(lobby::scores))
        .route("/saves", get(lobby::saves).post(lobby::start))
        .route("/matches", post(lobby::start_match))
        .route("/files/{game}", post(lobby::start_file).layer(up_to(text::MAX_FILE_BYTES)))
        .route("/imports", post(lobby::import).layer(up_to(Record::MAX_BYTES)))
        .route("/saves/{save}", get(play::show).delete(play::delete))
        .route("/saves/{save}/orders", post(play::order))
        .route("/saves/{save}/marks", put(play::mark))
        .route("/saves/{save}/export", post(play::export))
        .route("/saves/{save}/adjustment", post(games::encounter::adjust))
        .route("/saves/{save}/hint", get(advice::hint))
        .route("/saves/{save}/overlay", get(advice::overlay))
        .route("/saves/{save}/games/{slot}/review", get(advice::review))
        .route("/saves/{save}/games/{slot}/positions/{position}", get(play::position))
        .route("/profile", put(profile::change))
        .route("/portraits", post(profile::upload).layer(up_to(profile::MAX_PICTURE_BYTES)))
        .route("/portraits/{picture}", get(profile::picture))
        .route("/editor/check", post(editor::check).layer(up_to(editor::MAX_BYTES)))
        .route("/editor/open", post(editor::open).layer(up_to(editor::MAX_BYTES)))
        .fallback(problem::no_route);
    Router::new()
        .nest("/api", api)
        .merge(page::routes())
        .layer(up_to(MAX_BODY))
        .layer(from_fn_with_state(port, guard::guard))
        .with_state(app)
}
