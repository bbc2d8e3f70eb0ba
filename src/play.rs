//! `fogbound`, `fogbound play`, `fogbound puzzle` and `fogbound replay`

use fogbound_app::{AppError, Origin, SaveView};
use fogbound_catalog::Entry;
use fogbound_engine::Name;
use fogbound_store::{LocalService, Store};
use fogbound_tui::Start;

use crate::failure::{Failure, Outcome};
use crate::item_args::ItemArgs;
use crate::level_args::{LevelArgs, game_parser};

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Look {
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl Look {
    /// The flag may stand before the command or after it.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { ascii: self.ascii || other.ascii }
    }
}

#[derive(clap::Args)]
pub(crate) struct PlayArgs {
    /// The game to play
    #[arg(value_parser = game_parser(), ignore_case = true, required_unless_present_any = ["resume", "id", "link"])]
    game: Option<&'static Entry>,
    #[command(flatten)]
    level: LevelArgs,
    /// The name on the game and its score [default: the one chosen in the app]
    #[arg(long)]
    name: Option<Name>,
    /// The level of a link from a friend. Put it in quotes
    #[arg(long, conflicts_with_all = ["game", "preset", "seed", "id", "file", "resume"])]
    link: Option<String>,
    /// Continue a saved game, by its number in `fogbound saves`
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["game", "preset", "seed", "id", "file", "name"])]
    resume: Option<u64>,
    #[command(flatten)]
    look: Look,
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    #[command(flatten)]
    item: ItemArgs,
    #[command(flatten)]
    look: Look,
}

#[derive(clap::Args)]
pub(crate) struct PuzzleArgs {
    /// An ID such as planet:puzzle-2:42. Without its last part, a new puzzle of that grade
    #[arg(default_value = fogbound_app::NEXT_PUZZLE, hide_default_value = true)]
    id: String,
    #[command(flatten)]
    look: Look,
}

pub(crate) fn puzzle(args: &PuzzleArgs, look: Look) -> Outcome {
    open(look.or(args.look), |_| Ok(Start::Puzzle(args.id.clone())))
}

pub(crate) fn home(look: Look) -> Outcome {
    open(look, |_| Ok(Start::Home))
}

pub(crate) fn play(args: &PlayArgs, look: Look) -> Outcome {
    let (name, look) = (args.name.clone(), look.or(args.look));
    if let Some(number) = args.resume {
        return open(look, |service| Ok(Start::Table(service.table(&number.to_string()).show(None)?.into())));
    }
    let typed = args.link.clone().or(args.level.id.as_ref().map(ToString::to_string));
    if let Some(id) = typed.as_deref().and_then(fogbound_app::puzzle_id) {
        return open(look, |service| {
            service.go_by(name);
            Ok(Start::Puzzle(id.to_string()))
        });
    }
    if let Some(link) = args.link.clone() {
        return at_new_table(name, look, |service| service.start(fogbound_app::Start::Link(link)));
    }
    let entry = args.game.map_or_else(|| args.level.game_of_id(), Ok)?;
    let mut game = args.level.start(entry, |source, seed| source.start(seed))?;
    at_new_table(name, look, |service| {
        game.sign(service.player(), fogbound_catalog::now());
        service.sit_down(game.into(), if args.level.draws_seed() { Origin::Drawn } else { Origin::Fresh })
    })
}

pub(crate) fn replay(args: &ReplayArgs, look: Look) -> Outcome {
    let replays = args.item.replays()?;
    if !fogbound_tui::has_terminal() {
        return Ok(crate::transcript::print(&replays)?);
    }
    open(look.or(args.look), |_| Ok(Start::Replays(replays)))
}

pub(crate) fn assistant(link: Option<String>, look: Look) -> Outcome {
    open(look, |_| Ok(Start::Assistant(link)))
}

/// Opens the app at the table that `start` gives. Without a terminal, nothing is started.
pub(crate) fn at_new_table(
    name: Option<Name>,
    look: Look,
    start: impl FnOnce(&LocalService) -> Result<SaveView, AppError>,
) -> Outcome {
    if !fogbound_tui::has_terminal() {
        return Err(Failure::refused(fogbound_tui::Error::NoTerminal));
    }
    open(look, |service| {
        service.go_by(name);
        Ok(Start::Table(start(service)?.into()))
    })
}

fn open(look: Look, start: impl FnOnce(&mut LocalService) -> Outcome<Start>) -> Outcome {
    let store = Store::at_home();
    let mut service = store.service();
    let start = start(&mut service)?;
    fogbound_tui::run(&store, &service, start, look.ascii).map_err(|error| match error {
        fogbound_tui::Error::NoTerminal | fogbound_tui::Error::Start(_) => Failure::refused(error),
        _ => Failure::Unfinished(error.to_string()),
    })
}
