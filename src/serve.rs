//! `fogbound serve`

use std::io::{self, Write};

use fogbound_store::Store;
use fogbound_web::Server;

use crate::failure::{Failure, Outcome, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7364)]
    port: u16,
    /// Only print the address, and don't open a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(&Args { port, no_open }: &Args) -> Outcome {
    let store = Store::at_home();
    let server = Server::bind(store.clone(), port).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Failure::refused(format!(
            "port {port} is in use; if Fogbound is running already, open http://127.0.0.1:{port}/, \
             and if not, choose another port with --port"
        )),
        _ => Failure::refused(format!("cannot listen on port {port}: {error}")),
    })?;
    // Otherwise the latest saves would be left in the write-ahead log, and missing from a copy of the file.
    let _ = ctrlc::set_handler(move || store.close_and_exit(0));
    writeln!(io::stdout(), "{}", server.url())?;
    tell("Fogbound is at that address. Ctrl-C stops it.");
    if !no_open && open::that_detached(server.url()).is_err() {
        tell("No browser could be started, so open the address yourself.");
    }
    Ok(server.run()?)
}
