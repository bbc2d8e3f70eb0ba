//! `fogbound link`

use std::io::{self, Write};

use fogbound_app::{LinkReply, Request};

use crate::failure::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A saved game, by its number in `fogbound saves`
    save: u64,
    /// Add your name, and your win as the score to beat
    #[arg(long)]
    score: bool,
    /// The address of a Fogbound site
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:7364/")]
    site: String,
}

pub(crate) fn run(Args { save, score, site }: &Args) -> Outcome {
    let request = Request::Link { save: save.to_string(), slot: 0, with_score: *score };
    let LinkReply { fragment, .. } = crate::service::ask(request)?;
    Ok(writeln!(io::stdout(), "{}{fragment}", site.split('#').next().unwrap_or_default())?)
}
