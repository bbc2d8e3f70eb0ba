//! Runs students' programs on a [`Suite`] of cases, and gives each a [`Report`] with points and findings.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use fogbound_grader::{Grader, Suite};
//! use fogbound_planet::Mode;
//!
//! let grader = Grader::new(vec!["python3".into(), "planet.py".into()], Duration::from_secs(5));
//! let report = grader.grade(&Suite::new(Mode::Basic, 40, 1), "ann".as_ref(), |_| {})?;
//! println!("{:?} points", report.points());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Without a [`Sandbox`], a program runs with the user's own rights.

mod class;
mod exercises;
mod fingerprint;
mod grader;
mod out_folder;
pub mod parallel;
mod report;
mod rubric;
mod run;
pub mod seed;
mod similar;
mod syntax;
mod term;

pub use class::time::Time;
pub use class::{Class, Row, StudentProgram};
pub use exercises::Suite;
pub use fingerprint::Fingerprint;
pub use grader::{Grader, Language};
pub use out_folder::OutFolder;
#[doc(hidden)]
pub use report::spreadsheet;
pub use report::{LinuxProgram, Report, gradescope, junit, page, write_autograder};
pub use rubric::Rubric;
pub use run::Sandbox;
pub use similar::{Author, Source};
pub use term::Marking;
