//! `fogbound planet check`

use std::io::{self, Write};
use std::path::PathBuf;

use fogbound_engine::Budget;
use fogbound_engine::text::count;
use fogbound_planet::{Check, Part, Solver};

use crate::failure::{Outcome, tell};
use crate::input::TextFile;

/// A generated map can have a warning for each of 100,000 goblins.
const MAX_WARNINGS_SHOWN: usize = 50;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The map file
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let file = TextFile::read(&args.file)?;
    let map_file = super::read_map(&file)?;
    let (level, map) = (map_file.level(), map_file.level().map());

    let check = Check::new(level, Solver::new().stop_at_first_win(), &Budget::default());
    let Check { warnings, caveat, fairness, .. } = &check;
    for warning in warnings.iter().take(MAX_WARNINGS_SHOWN) {
        tell(format_args!("warning: {}:{}: {warning}", file.name(), map_file.line_of(warning.part())));
    }
    if warnings.len() > MAX_WARNINGS_SHOWN {
        tell(format_args!("... and {} more", warnings.len() - MAX_WARNINGS_SHOWN));
    }
    caveat.inspect(|caveat| tell(format_args!("note: {}: {caveat}", file.name())));
    let outlook = match check.can_be_won() {
        Some(true) => "it can be won",
        Some(false) => {
            let line = map_file.line_of(Part::Header);
            tell(format_args!(
                "warning: {}:{line}: the map cannot be won, even knowing the traps",
                file.name()
            ));
            "it cannot be won"
        }
        None => "could not tell whether it can be won (`planet solve` searches further)",
    };
    let warnings = warnings.len() + usize::from(check.can_be_won() == Some(false));
    writeln!(
        io::stdout(),
        "{}: a valid {} map, {}x{}, with {}, {} and {}; {outlook}; {}",
        file.name(),
        level.mode(),
        map.grid().rows(),
        map.grid().cols(),
        count(map.patrols().len(), "goblin", "goblins"),
        count(level.traps().len(), "trap", "traps"),
        count(map.volcanoes().len(), "volcano", "volcanoes"),
        count(warnings, "warning", "warnings"),
    )?;
    Ok(writeln!(io::stdout(), "{}: {fairness}", file.name())?)
}
