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
    match reply {
        Reply::Hint(reply) => {
            reply
                .hint
                .iter_mut()
                .flat_map(|hint| [&mut hint.words, &mut hint.why])
                .for_each(restate_sentence);
        }
        Reply::Review(review) => review.moves.iter_mut().for_each(restate_move),
        Reply::DuelReview(review) => review.moves.iter_mut().for_each(restate_move),
        Reply::MoveReview(review) => restate_move(review),
        Reply::Retry(retry) => {
            restate_move(&mut retry.review);
            restate_sentence(&mut retry.heading);
        }
        _ => {}
    }
}

pub(crate) fn restate_move(review: &mut MoveReview) {
    let reasons = review.better_words.iter_mut().chain(&mut review.reviewed.why);
    reasons.chain([&mut review.played_words, &mut review.reviewed.remark]).for_each(restate_sentence);
}

fn restate_sentence(sentence: &mut String) {
    *sentence = Notation::LETTERS.restate(sentence);
}
