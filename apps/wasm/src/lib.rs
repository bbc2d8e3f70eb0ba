//! The site's engine. It answers the server's own routes, with its saves in memory, and tells the Web Worker
//! what to store. `js/engine.js` is the other side of its boundary.

mod boundary;
mod engine;
mod host;
