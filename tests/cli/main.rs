//! The built program, run as a user would run it.

#[cfg(unix)]
mod app;
mod battleship;
mod bot;
mod eval;
mod examples;
mod fixtures;
mod grade;
#[cfg(target_os = "linux")]
mod limits;
mod pinned;
mod planet;
mod program;
mod review;
mod saves;
mod solve;
#[cfg(unix)]
mod terminal;
