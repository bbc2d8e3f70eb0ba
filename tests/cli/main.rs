//! The built program, run as a user would run it.

mod bot;
mod planet;
mod program;
