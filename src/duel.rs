//! `fogbound duel`, and the arguments that choose a duel's rules.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fogbound_app::games::battleship::{DuelSetup, FleetChange};
use fogbound_arena::{ArenaError, Rules};
use fogbound_battleship::{Announce, DuelRules, Ocean, OceanDraft, Turns};
use fogbound_engine::{Name, Opponent, Skill};

use crate::failure::{Failure, Outcome};
use crate::input::TextFile;
use crate::play::{self, Look};

/// Reads one of `all` by its name, and lists them in help and completions.
pub(crate) fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |typed| {
        all.iter().copied().find(|&own| name(own).eq_ignore_ascii_case(&typed)).ok_or("?")
    })
}

/// The rules that only a duel has.
#[derive(clap::Args)]
#[command(next_help_heading = "Options for a duel")]
pub(crate) struct RuleArgs {
    /// How long a turn is [default: single]
    #[arg(long, value_parser = choice(Turns::IN_DUELS, Turns::name), ignore_case = true)]
    pub(crate) turns: Option<Turns>,
    /// What an attacker is told [default: the ocean's own]
    #[arg(long, value_name = "KIND", value_parser = choice(Announce::ALL, Announce::name), ignore_case = true)]
    pub(crate) announce: Option<Announce>,
}

impl RuleArgs {
    pub(crate) fn choose(&self, game: &str, preset: Option<&str>, file: Option<&Path>) -> Outcome<Rules> {
        with_level_file(file, |text| Rules::choose(game, preset, text, self.turns, self.announce))
    }
}

/// Calls `choose` with the text of `file`, and blames the file for what is its fault.
fn with_level_file<T>(
    file: Option<&Path>,
    choose: impl FnOnce(Option<&str>) -> Result<T, ArenaError>,
) -> Outcome<T> {
    let file = file.map(TextFile::read).transpose()?;
    choose(file.as_ref().map(|file| file.text.as_str())).map_err(|error| match (error, &file) {
        (ArenaError::Level(error), Some(file)) => file.blame(&error),
        (error, _) => Failure::refused(error),
    })
}

/// Those, and the computer.
#[derive(clap::Args)]
pub(crate) struct DuelArgs {
    #[command(flatten)]
    rules: RuleArgs,
    /// How well the computer plays [default: normal]
    #[arg(long, value_parser = choice(Skill::ALL, Skill::name), ignore_case = true)]
    opponent: Option<Skill>,
}

impl DuelArgs {
    /// Refuses these arguments, for a game that is not a duel.
    pub(crate) fn check_unused(&self) -> Outcome {
        match self {
            Self { rules: RuleArgs { turns: None, announce: None }, opponent: None } => Ok(()),
            _ => Err(Failure::refused("--turns, --announce and --opponent are only for a duel")),
        }
    }

    pub(crate) fn skill(&self) -> Skill {
        self.opponent.unwrap_or_default()
    }

    pub(crate) fn rules(&self, preset: Option<&str>, file: Option<&Path>) -> Outcome<DuelRules> {
        with_level_file(file, |text| Rules::choose_duel(preset, text, self.rules.turns, self.rules.announce))
    }
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in ocean, such as small or flotilla [default: standard]
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    preset: Option<String>,
    /// An ocean file. Any positions in it are ignored
    #[arg(long, value_name = "OCEAN")]
    file: Option<PathBuf>,
    /// An ocean file with your fleet in its places
    #[arg(long, value_name = "OCEAN")]
    fleet: Option<PathBuf>,
    /// Your name [default: the one chosen in the app]
    #[arg(long)]
    name: Option<Name>,
    /// Play this person at the same screen, in place of the computer
    #[arg(long, value_name = "NAME", conflicts_with = "opponent")]
    friend: Option<Name>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    duel: DuelArgs,
}

pub(crate) fn run(args: &Args, look: Look) -> Outcome {
    let DuelRules { ocean, turns } = args.duel.rules(args.preset.as_deref(), args.file.as_deref())?;
    let ocean = Ocean::clone(&ocean);
    let read_fleet = |path: &PathBuf| {
        let file = TextFile::read(path)?;
        let draft: OceanDraft = file.text.parse().map_err(|error| file.blame(&error))?;
        draft.fleet_for(&ocean).map_err(Failure::refused)
    };
    let fleet = args.fleet.as_ref().map(read_fleet).transpose()?;
    let setup = DuelSetup {
        rules: (&ocean).into(),
        turns,
        opponent: if args.friend.is_some() { Opponent::Local } else { Opponent::Computer(args.duel.skill()) },
        friend: args.friend.as_ref().map(Name::to_string).unwrap_or_default(),
        ocean: Some(ocean),
    };
    play::at_new_table(args.name.clone(), look.or(args.look), |service| {
        let shown = service.start_duel(&setup)?;
        if let Some(fleet) = fleet {
            service.table(&shown.save).arrange_fleet(0, FleetChange::Set(fleet))?;
        }
        Ok(shown)
    })
}
