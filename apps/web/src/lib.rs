//! The browser app. Its routes pass requests to the application layer; the page only draws.

pub mod api;
mod bodies;
mod problem;
mod qr;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
pub use server::Server;

pub use problem::Problem;
