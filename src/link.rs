//! `fogbound link`

use std::io::{self, Write};

use fogbound_app::{AssistantView, LinkReply, Request};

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
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:7364/")]
    site: String,
}

pub(crate) fn run(Args { save, score, site, .. }: &Args) -> Outcome {
    let fragment = match save {
        Some(save) => {
            let request = Request::Link { save: save.to_string(), slot: 0, with_score: *score };
            crate::service::ask::<LinkReply>(request)?.fragment
        }
        None => {
            let board: AssistantView = crate::service::ask(Request::Assistant(None))?;
            board.fragment.ok_or_else(|| Failure::refused("the assistant's board is too large for a link"))?
        }
    };
    Ok(writeln!(io::stdout(), "{}{fragment}", site.split('#').next().unwrap_or_default())?)
}
