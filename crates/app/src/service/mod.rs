//! The one door through which every app goes.

mod duel;
mod lobby;
mod play;
mod profile;
mod sharing;

use fogbound_engine::Name;

use crate::assistant::Assistant;
use crate::job::Task;
use crate::open_saves::{OpenSave, OpenSaves};
use crate::{
    AppError, Host, Item, Job, MemoryStorage, Origin, Replay, Replays, Reply, Request, Rivalry, Save,
    SaveView, Setting, Start, Storage, Viewer, archive, editor,
};

/// Answers requests. Many threads can share it.
#[derive(Debug)]
pub struct Service<S, H> {
    storage: S,
    host: H,
    open: OpenSaves<S>,
    assistant: Assistant,
    guests_url: Option<String>,
}

impl<S: Storage, H: Host> Service<S, H> {
    /// A service whose saves are in `storage`.
    pub fn new(storage: S, host: H) -> Self {
        Self { storage, host, open: OpenSaves::new(), assistant: Assistant::default(), guests_url: None }
    }

    /// The same, where guests are served at `url`, which their links start with.
    #[must_use]
    pub fn with_guests(self, url: String) -> Self {
        Self { guests_url: Some(url), ..self }
    }

    /// Carries out a request. It is quick but for starting or opening a game: slow work comes back as a job.
    ///
    /// # Errors
    /// If the rules forbid it, it names what is not there, or the storage is at fault.
    pub fn handle(&self, viewer: &Viewer, request: Request) -> Result<Reply, AppError> {
        if let Some(token) = &viewer.guest_token {
            return self.handle_guest(token, request);
        }
        // A file can be replayed with no storage at all.
        let chosen =
            || (!matches!(request, Request::ReplaysOf(_))).then(|| self.storage.chosen_name().ok()?)?;
        let name = &viewer.name.clone().or_else(chosen).unwrap_or_default();
        let replay = |save: &str, slot| {
            self.with(save, |open| {
                Replay::new(open.save.item(), open.save.origin(), slot, name, &self.storage)
            })
        };
        Ok(match request {
            Request::Home => self.home(name).into(),
            Request::Scores => self.scores()?.into(),
            Request::Saves { offset, limit } => self.saves(offset, limit)?.into(),
            Request::Start(Start::Item(duel @ Item::Duel(_)) | Start::Drawn(duel @ Item::Duel(_))) => {
                self.begin(duel, Origin::Drawn, name)?
            }
            Request::Start(start) => self.start(start, name)?.into(),
            Request::Import(json) if archive::is_archive(&json) => {
                archive::restore(&self.storage, &json)?.into()
            }
            Request::Import(json) => {
                self.begin(Item::from_json(&json).map_err(AppError::refused)?, Origin::Imported, name)?
            }
            Request::OpenFile(text) if text.trim_start().starts_with('{') => {
                self.handle(viewer, Request::Import(text))?
            }
            Request::OpenFile(text) => self.start_file(text, name)?.into(),
            Request::ImportItem(item) => self.begin(item, Origin::Imported, name)?,
            Request::Show { save } => self.with(&save, |open| self.shown(open, name))?,
            Request::Version { save } => self.with(&save, |open| Ok(open.version()))?.into(),
            Request::Order { save, version, order } => self.order(&save, &version, &order, name)?.into(),
            Request::Mark { save, row, col, marked } => self.mark(&save, (row, col), marked)?.into(),
            Request::Export { save } => self.export(&save)?.into(),
            Request::ExportAll => self.export_all()?.into(),
            Request::Link { save, slot, with_score } => self.link(&replay(&save, slot)?, with_score)?.into(),
            Request::LinkToFile { game, text } => self.link_to_file(&game, text)?.into(),
            Request::Delete { save } => self.storage.delete(save).map(Reply::Done)?,
            Request::Hint { save } => self.hint(&save)?.into(),
            Request::Overlay { save } => self.overlay(&save)?.into(),
            Request::Replays { save } => self
                .with(&save, |open| Replays::new(open.save.item(), open.save.origin(), name, &self.storage))?
                .into(),
            Request::ReplaysOf(item) => {
                Replays::new(&item, Origin::Imported, name, &MemoryStorage::default())?.into()
            }
            Request::Position { save, slot, position } => replay(&save, slot)?.step(position).into(),
            Request::Review { save, slot } => replay(&save, slot)?.review().into(),
            Request::Retry { save, slot, position, action } => {
                replay(&save, slot)?.retry(position, action).into()
            }
            Request::AskBeforeHelp(asks) => Setting::AsksBeforeHelp.set(&self.storage, &asks)?.into(),
            Request::UseLetters(has_letters) => Setting::Letters.set(&self.storage, &has_letters)?.into(),
            Request::Assistant(order) => self.assistant.show(&self.storage, order)?.into(),
            Request::AssistantAdvice => self.assistant.advise(&self.storage).into(),
            Request::DuelOffer => self.duel_offer(name).into(),
            Request::StartDuel(setup) => self.start_duel(&setup, name)?.into(),
            Request::Duel { save, request } => self.duel(&save, request, self.owner())?,
            Request::Rivalries => Rivalry::all(&self.storage)?.into(),
            Request::Adjust { save, adjustment } => self.adjust(&save, &adjustment)?.into(),
            Request::ChangeProfile(change) => self.change_profile(&change, name)?.into(),
            Request::AddPicture(bytes) => self.add_picture(&bytes)?.into(),
            Request::Picture(number) => self.picture(number)?.into(),
            Request::OpenMap(map) => editor::map::open(&map)?.into(),
            Request::CheckMap(draft) => editor::map::check(draft),
            Request::OpenOcean(file) => editor::ocean::open(&file)?.into(),
            Request::CheckOcean(draft) => {
                Job::new(Task::CheckOcean { draft, seed: self.host.draw_seed() }).into()
            }
        })
    }

    /// [`Service::handle`], for a caller that knows the type of the reply.
    ///
    /// # Errors
    /// Those of `handle`, or if the request has another type of reply.
    pub fn ask<T: TryFrom<Reply, Error = &'static str>>(
        &self,
        viewer: &Viewer,
        request: Request,
    ) -> Result<T, AppError> {
        self.handle(viewer, request)?.try_into().map_err(AppError::refused)
    }

    /// Takes over a save that is open already, with any moves that it could not store, and gives its key.
    pub fn adopt(&self, save: Save<S>) -> String {
        self.open.add(save, self.host.draw_seed(), |open| open.key())
    }

    /// A service that has a copy of each move that is not stored, and finds all else in the storage. An app
    /// that learns only after a request that the storage did not keep it goes back to this, and asks again.
    pub fn checkpoint(&self) -> Self
    where
        H: Clone,
    {
        Self {
            storage: self.storage.clone(),
            host: self.host.clone(),
            open: self.open.copy_unstored(),
            assistant: self.assistant.clone(),
            guests_url: self.guests_url.clone(),
        }
    }

    fn with<T>(
        &self,
        save: &str,
        work: impl FnOnce(&mut OpenSave<S>) -> Result<T, AppError>,
    ) -> Result<T, AppError> {
        self.open.with(&self.storage, save, work)
    }

    fn show(&self, save: &str, viewer: &Name) -> Result<SaveView, AppError> {
        self.with(save, |open| self.shown(open, viewer))?.try_into().map_err(AppError::refused)
    }

    fn shown(&self, open: &OpenSave<S>, viewer: &Name) -> Result<Reply, AppError> {
        match open.save.item() {
            Item::Duel(_) => self.duel_view(open, None, self.owner()).map(Reply::from),
            _ => Ok(SaveView::new(open, viewer, &self.storage).into()),
        }
    }

    fn begin(&self, item: Item, origin: Origin, viewer: &Name) -> Result<Reply, AppError> {
        let save = Save::begin(&self.storage, item, origin);
        self.open.add(save, self.host.draw_seed(), |open| self.shown(open, viewer))
    }
}
