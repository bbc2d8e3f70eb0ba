//! `fogbound serve`

use std::io::{self, Write};
use std::net::SocketAddr;

use fogbound_store::{LocalService, Store};
use fogbound_web::Server;

use crate::failure::{Failure, Outcome, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = Server::USUAL_PORT)]
    port: u16,
    /// Only print the address, and don't open a browser
    #[arg(long)]
    no_open: bool,
    /// Also listen here for friends whom you invite to a duel, such as 0.0.0.0:7365. They can do nothing else
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address)]
    guests: Option<SocketAddr>,
    /// The address at which a tunnel or a reverse proxy offers that listener. Guests' links start with it
    #[arg(long, value_name = "URL", requires = "guests")]
    public_url: Option<String>,
}

fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let numeric = typed.trim().replace("localhost:", "127.0.0.1:");
    numeric.parse().map_err(|_| "give an IP address and a port, such as 0.0.0.0:7365 for your network, or 127.0.0.1:7365 for a tunnel")
}

pub(crate) fn run(&Args { port, no_open, guests, ref public_url }: &Args) -> Outcome {
    let server = Server::bind(port).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Failure::refused(format!(
            "port {port} is in use; if Fogbound is running already, open http://127.0.0.1:{port}/, \
             and if not, choose another port with --port"
        )),
        _ => Failure::refused(format!("cannot listen on port {port}: {error}")),
    })?;
    let server = match guests {
        Some(address) => {
            server.with_guests(address, public_url.as_deref()).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidInput => Failure::refused(error),
                _ => Failure::refused(format!("cannot listen for guests on {address}: {error}")),
            })?
        }
        None => server,
    };
    let store = Store::at_home();
    let service = store.service();
    store.attend(&service);
    stop_on_interrupt(store, service.clone());
    match server.guests() {
        None => {
            writeln!(io::stdout(), "{}", server.url())?;
            tell("Fogbound is at that address. Ctrl-C stops it.");
            service.locked_out_guest().into_iter().for_each(tell);
        }
        Some((address, url)) => {
            io::stdout().write_all(
                format!("{}\nGuests: {url} (listening on {address})\n", server.url()).as_bytes(),
            )?;
            tell(
                "Fogbound is at the first address. Start a duel there to get a link for a friend. Ctrl-C stops it.",
            );
        }
    }
    if !no_open && open::that_detached(server.url()).is_err() {
        tell("No browser could be started, so open the address yourself.");
    }
    Ok(server.run(service)?)
}

/// Where stopping would lose play, it takes a second interruption.
fn stop_on_interrupt(store: Store, service: LocalService) {
    let mut has_warned = false;
    fogbound_subprocess::on_interrupt(move || match store.finish(&service) {
        Ok(notice) => {
            notice.into_iter().for_each(tell);
            store.close_and_exit(0)
        }
        Err(_) if has_warned => store.close_and_exit(1),
        Err(error) => {
            has_warned = true;
            tell(format_args!(
                "Some play is not saved: {error}. Choose Export all on the Saves screen to keep it. \
                 A second Ctrl-C stops Fogbound all the same."
            ));
        }
    });
}
