//! The browser app. Its routes pass requests to the application layer; the page only draws.

#[doc(hidden)]
pub mod api;
mod problem;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
pub use server::Server;
