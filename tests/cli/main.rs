//! The built program, run as a user would run it.

mod battleship;
mod bot;
mod eval;
mod examples;
mod planet;
mod program;
mod review;
mod solve;
