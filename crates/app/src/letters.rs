//! Naming Battleship's squares A1 to J10, for a player who has chosen that.

use fogbound_battleship::{Battleship, Notation};
use fogbound_catalog::AnySession;
use fogbound_engine::Game;

use crate::{MoveReview, Reply, Setting, Storage};

pub(crate) fn are_used_in(game: &dyn AnySession, storage: &impl Storage) -> bool {
    game.entry().name() == Battleship::NAME && Setting::Letters.get(storage).unwrap_or(false)
}

/// Games between people nearly always use letters, so the duel and the assistant do unless told not to.
pub(crate) fn are_used_between_people(storage: &impl Storage) -> bool {
    Setting::Letters.get(storage).unwrap_or(true)
}

pub(crate) fn between_people(storage: &impl Storage) -> Notation {
    Notation::for_screen(are_used_between_people(storage))
}

/// Puts letters into the sentences of a job's reply.
pub(crate) fn restate(reply: &mut Reply) {
    fn of_move(own: &mut MoveReview) -> impl Iterator<Item = &mut String> {
        let reasons = own.better_words.iter_mut().chain(&mut own.reviewed.why);
        reasons.chain([&mut own.played_words, &mut own.reviewed.remark])
    }
    let sentences: Vec<_> = match reply {
        Reply::Hint(reply) => {
            reply.hint.iter_mut().flat_map(|hint| [&mut hint.words, &mut hint.why]).collect()
        }
        Reply::Review(review) => review.moves.iter_mut().flat_map(of_move).collect(),
        Reply::DuelReview(review) => review.moves.iter_mut().flat_map(of_move).collect(),
        Reply::Retry(retry) => of_move(&mut retry.review).chain([&mut retry.heading]).collect(),
        _ => Vec::new(),
    };
    sentences.into_iter().for_each(|sentence| *sentence = Notation::LETTERS.restate(sentence));
}
