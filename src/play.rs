//! `fogbound`, `fogbound play` and `fogbound replay`

use fogbound_catalog::{Entry, Item};
use fogbound_engine::Name;
use fogbound_store::{Save, Store};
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

pub(crate) fn home(look: Look) -> Outcome {
    open(Store::at_home(), None, Start::Home, look)
}

pub(crate) fn play(args: &PlayArgs, look: Look) -> Outcome {
    let store = Store::at_home();
    let start = match (args.resume, &args.link) {
        (Some(number), _) => Start::Resume(Save::open(&store, number)?),
        (None, Some(link)) => Start::Link(link.clone()),
        (None, None) => {
            let game = args.game.map_or_else(|| args.level.game_of_id(), Ok)?;
            let name = || args.name.clone().unwrap_or_else(|| store.name());
            let item = Item::Game(args.level.start(game, |source, seed| source.begin(Some(seed), name()))?);
            if args.level.draws_seed() { Start::Drawn(item) } else { Start::New(item) }
        }
    };
    open(store, args.name.clone(), start, look.or(args.look))
}

pub(crate) fn replay(args: &ReplayArgs, look: Look) -> Outcome {
    let replays = args.item.replays()?;
    if !fogbound_tui::has_terminal() {
        return Ok(crate::transcript::print(&replays)?);
    }
    open(Store::at_home(), None, Start::Replays(replays), look.or(args.look))
}

pub(crate) fn assistant(link: Option<String>, look: Look) -> Outcome {
    open(Store::at_home(), None, Start::Assistant(link), look)
}

pub(crate) fn open(store: Store, name: Option<Name>, start: Start, look: Look) -> Outcome {
    fogbound_tui::run(store, name, start, look.ascii).map_err(|error| match error {
        fogbound_tui::Error::NoTerminal | fogbound_tui::Error::Start(_) => Failure::refused(error),
        _ => Failure::Unfinished(error.to_string()),
    })
}
