//! Runs somebody else's Strange Planet program on a [`Suite`] of games, and tells which rule it gets wrong.
//!
//! The program runs with the user's own rights. This is not a sandbox.

mod case;
mod compare;
mod grade;
mod junit;
mod named;
mod random;
mod report;
mod run;
mod shrink;
mod sketch;
mod submission;

pub use case::Suite;
pub use grade::Grader;
pub use junit::junit;
pub use report::Report;
