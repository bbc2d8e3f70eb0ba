//! The engine, tested through a toy game.

mod conformance;
mod dice;
mod record;
mod review;
mod session;
mod two_player;
