impl ItemArgs {
    pub(crate) fn replays(&self) -> Outcome<Replays> {
        crate::service::ask(match &self.file {
            Some(path) => Request::ReplaysOf(TextFile::read_item(path)?),
            None => Request::Replays { save: self.save.unwrap_or_default().to_string() },
        })
    }
}
