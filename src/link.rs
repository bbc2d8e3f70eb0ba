//! `fogbound link`

use std::io::{self, Write};

use fogbound_store::Store;
use fogbound_web::Server;

use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A saved game, by its number in `fogbound saves`
    #[arg(required_unless_present = "assistant")]
    save: Option<u64>,
    /// Link to the board of Battleship's assistant instead
    #[arg(long, conflicts_with_all = ["save", "score"])]
    assistant: bool,
    /// Add your name, and your win as the score to beat
    #[arg(long)]
    score: bool,
    /// The address of a Fogbound site
    #[arg(long, value_name = "URL", default_value_t = format!("http://127.0.0.1:{}/", Server::USUAL_PORT))]
    site: String,
}

pub(crate) fn run(Args { save, score, site, .. }: &Args) -> Outcome {
    let service = Store::at_home().service();
    let fragment = match save {
        Some(save) => service.link(&save.to_string(), 0, *score)?.fragment,
        None => {
            let board = service.assistant(None)?;
            board.fragment.ok_or_else(|| Failure::refused("the assistant's board is too large for a link"))?
        }
    };
    Ok(writeln!(io::stdout(), "{}{fragment}", site.split('#').next().unwrap_or_default())?)
}
