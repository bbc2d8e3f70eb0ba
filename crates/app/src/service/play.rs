//! Changing a save, and helping with it.

use fogbound_encounter::{Action, Encounter, Qualities, Sums};
use fogbound_engine::Name;

use super::Service;
use crate::job::{GameCopy, Task};
use crate::{
    Adjusted, Adjustment, AppError, Declined, Export, Host, Item, Job, Marks, Order, SaveView, Storage,
    letters,
};

impl<S: Storage, H: Host> Service<S, H> {
    /// An order names the version that it was meant for, so that a repeated or stale one is never applied.
    pub(super) fn order(
        &self,
        save: &str,
        version: &str,
        order: &Order,
        viewer: &Name,
    ) -> Result<SaveView, AppError> {
        self.with(save, |open| {
            if let Item::Duel(_) = open.save.item() {
                return Err(AppError::refused("a duel has orders of its own"));
            }
            if version != open.version() {
                return Err(Declined::Stale.into());
            }
            let before = open.save.number();
            open.apply(order)?;
            let copy = open.save.number().filter(|&number| before.is_some_and(|before| before != number));
            let notice = copy.map(|number| format!("Play goes on in a copy, save {number}."));
            Ok(SaveView { notice, ..SaveView::new(open, viewer, &self.storage) })
        })
    }

    pub(super) fn mark(&self, save: &str, (row, col): (u16, u16), marked: bool) -> Result<Marks, AppError> {
        self.with(save, |open| {
            let game = open
                .save
                .item()
                .games()
                .first()
                .copied()
                .ok_or_else(|| AppError::refused("a duel has no marks"))?;
            if let Some(refusal) = game.refuses_mark(row, col).filter(|_| marked) {
                return Err(AppError::refused(refusal));
            }
            open.save.mark((row, col), marked);
            Ok(open.save.marks().clone())
        })
    }

    pub(super) fn export(&self, save: &str) -> Result<Export, AppError> {
        self.with(save, |open| {
            // A move in another window is no reason to refuse.
            while let Err(declined) = open.apply(&Order::Export) {
                if declined != Declined::Stale {
                    return Err(declined.into());
                }
            }
            let (item, trouble) = (open.save.item(), open.save.trouble().map(ToString::to_string));
            Ok(Export { json: item.to_json(), is_help: !item.status().is_over(), trouble, left_out: None })
        })
    }

    /// A copy of a game that may be helped, and its version.
    fn assisted(&self, save: &str) -> Result<(GameCopy, String), AppError> {
        self.with(save, |open| match open.save.item() {
            Item::Game(game) if game.is_assisted() => Ok((GameCopy(game.duplicate()), open.version())),
            Item::Game(_) => {
                Err(AppError::refused("send the order \"assist\" first, as help marks the game"))
            }
            Item::Duel(_) => Err(AppError::refused("a duel allows no hint or heat map")),
            _ => Err(AppError::refused("a match allows no hint or heat map")),
        })
    }

    pub(super) fn hint(&self, save: &str) -> Result<Job, AppError> {
        let (game, version) = self.assisted(save)?;
        let has_letters = letters::are_used_in(&*game.0, &self.storage);
        Ok(Job::new(Task::Hint { game, version }).with_letters(has_letters))
    }

    pub(super) fn overlay(&self, save: &str) -> Result<Job, AppError> {
        self.assisted(save).map(|(game, version)| Job::new(Task::Overlay { game, version }))
    }

    pub(super) fn adjust(&self, save: &str, asked: &Adjustment) -> Result<Adjusted, AppError> {
        let quality = asked.quality.parse().map_err(AppError::refused)?;
        let qualities = Qualities::new(asked.from)
            .and_then(|from| from.adjusted(quality, asked.value))
            .map_err(AppError::refused)?;
        self.with(save, |open| {
            let not_encounter = || AppError::refused("that is not a game of Encounter");
            let mut game = open.save.item().games().first().ok_or_else(not_encounter)?.duplicate();
            game.seek(asked.position.unwrap_or(usize::MAX).min(game.position()));
            let game = game.downcast::<Encounter>();
            let view = game.ok_or_else(not_encounter)?.view();
            Ok(Adjusted {
                qualities,
                is_change: qualities != view.player().qualities(),
                sums: Sums::new(view, qualities),
                action: Action::Set(qualities.values()).to_string(),
            })
        })
    }
}
