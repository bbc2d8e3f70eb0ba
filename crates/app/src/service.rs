//! The one door through which every app goes. Its requests are in the modules that they belong to.

use std::sync::{Arc, Mutex, MutexGuard};

use fogbound_catalog::Host;
use fogbound_engine::{Name, lock};

use crate::players::roster::Roster;
use crate::storage::Storage;
use crate::storage::identity::Id;
use crate::storage::setting::Setting;
use crate::table::invitation::Hosting;
use crate::table::open_saves::OpenSaves;
use crate::unsaved::Drafts;

/// Answers the requests of whoever owns the storage. A guest has only [`Service::guest`]. Clones share all games.
///
/// A request is quick, but for starting or opening a game: slow work comes back as a job.
#[derive(Clone, Debug)]
pub struct Service<S, H> {
    pub(crate) storage: S,
    pub(crate) host: H,
    pub(crate) open: Arc<OpenSaves<S>>,
    pub(crate) guests_url: Option<String>,
    pub(crate) is_on_a_site: bool,
    name: Option<Name>,
    drafts: Arc<Mutex<Drafts>>,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// A service whose saves are in `storage`.
    pub fn new(storage: S, host: H) -> Self {
        Self {
            storage,
            host,
            open: Arc::new(OpenSaves::new()),
            guests_url: None,
            is_on_a_site: false,
            name: None,
            drafts: Arc::default(),
        }
    }

    /// The same, where guests are served.
    #[must_use]
    pub fn with_guests(self, Hosting { url, command }: Hosting) -> Self {
        // Without it, a host who comes back is told the usual command.
        let _ = Setting::Hosting.write(&self.storage, &command);
        Self { guests_url: Some(url), ..self }
    }

    /// The same, at an address that a friend can open too, so that turns can travel as links to it.
    #[must_use]
    pub fn on_a_site(self) -> Self {
        Self { is_on_a_site: true, ..self }
    }

    /// Lets the player go by `name` for now, whatever the storage remembers.
    pub fn go_by(&mut self, name: Option<Name>) {
        self.name = name;
    }

    /// The name on new games.
    pub fn player(&self) -> Name {
        self.name_in(&self.roster())
    }

    /// What to call another player who has given no name: `usual`, unless the player is called so.
    pub(crate) fn other_name(&self, usual: &str) -> Name {
        let name = if self.player().matches(usual) { format!("{usual} 2") } else { usual.to_owned() };
        name.parse().expect("it is short and plain")
    }

    /// It is empty if the storage is at fault.
    pub(crate) fn roster(&self) -> Roster {
        Roster::load(&self.storage).unwrap_or_default()
    }

    pub(crate) fn name_in(&self, roster: &Roster) -> Name {
        self.name.clone().unwrap_or_else(|| roster.current_name())
    }

    /// Who is playing, unless they have neither played nor chosen a name.
    pub(crate) fn viewer(&self, roster: &Roster) -> Option<Id> {
        roster.named(&self.name_in(roster))
    }

    pub(crate) fn drafts(&self) -> MutexGuard<'_, Drafts> {
        lock(&self.drafts)
    }

    /// A service that has a copy of each change that is not stored, and finds all else in the storage. An app
    /// that learns only after a request that the storage did not keep it goes back to this, and asks again.
    pub fn checkpoint(&self) -> Self
    where
        H: Clone,
    {
        let open = OpenSaves::new();
        self.open.each_unstored(|save| open.add(save.clone()));
        Self { open: Arc::new(open), drafts: Arc::new(self.drafts().clone().into()), ..self.clone() }
    }
}
