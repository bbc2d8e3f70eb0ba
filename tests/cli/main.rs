//! The built program, run as a user would run it.

#[cfg(unix)]
mod app;
#[cfg(unix)]
mod apps_agree;
mod battleship;
mod bot;
mod deadline;
mod duel_bot;
#[cfg(unix)]
mod duel_terminal;
mod eval;
mod eval_duel;
mod examples;
mod fixtures;
// The grader runs programs in its sandbox.
#[cfg(target_os = "linux")]
mod grade;
#[cfg(unix)]
mod guests;
#[cfg(target_os = "linux")]
mod limits;
// It runs the grader too.
#[cfg(target_os = "linux")]
mod pinned;
mod planet;
mod program;
#[cfg(unix)]
mod progress;
mod review;
mod saves;
#[cfg(unix)]
mod server;
mod solve;
#[cfg(unix)]
mod store_file;
#[cfg(unix)]
mod teaching;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tournament;
