//! A level in the fragment of a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fogbound_catalog::{AnySession, Source};
use fogbound_engine::{GameId, Name, Record, text};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use super::challenge::Challenge;
use crate::error::AppError;

/// The most characters of a level in a link. Longer links break in some mail and chat programs.
pub const MAX_LINK_LENGTH: usize = 8000;
/// A short link can unpack to far more, and each of its moves is replayed.
const MAX_UNPACKED_BYTES: usize = 256 << 10;
const MAX_MOVES: usize = 2000;

/// A link to a level.
#[derive(Debug, Serialize, TS)]
pub struct LinkReply {
    /// What follows the page's own address, such as `#/id/planet:hard:42`.
    pub fragment: String,
}

/// It has either an ID or a level.
#[derive(Serialize, Deserialize)]
struct Contents {
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<Win>,
}

/// A link carries the moves and not the score, so that nobody can claim a score that cannot be had.
#[derive(Serialize, Deserialize)]
struct Win {
    name: Name,
    assisted: bool,
    actions: Vec<String>,
}

/// What a link leads to.
pub(crate) struct Linked {
    /// The level, before its first move.
    pub(crate) game: Box<dyn AnySession>,
    pub(crate) challenge: Option<Challenge>,
}

pub(crate) fn write(game: &dyn AnySession, with_score: bool) -> Result<LinkReply, AppError> {
    let Record { game: name, id, level, mut actions, position, assisted, .. } = game.record();
    if with_score && game.score().is_none() {
        return Err(AppError::refused("only a win has a score to beat"));
    }
    if let Some(id) = id.as_ref().filter(|_| !with_score) {
        return Ok(LinkReply { fragment: format!("#/id/{id}") });
    }
    actions.truncate(position);
    let win = with_score.then(|| Win { name: game.name().clone(), assisted, actions });
    let contents = Contents { game: name, level: id.is_none().then_some(level), id, win };
    if with_score && position > MAX_MOVES {
        return Err(too_large());
    }
    Ok(LinkReply { fragment: format!("#/level/{}", pack(&contents)?) })
}

fn too_large() -> AppError {
    let limit = text::grouped(MAX_LINK_LENGTH as u64);
    AppError::refused(format!("this is too large for a link of {limit} characters; send it as a file"))
}

pub(super) fn compress(contents: &impl Serialize) -> Result<Vec<u8>, AppError> {
    let json = serde_json::to_vec(contents).expect("a link is plain data");
    if json.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    Ok(miniz_oxide::deflate::compress_to_vec_zlib(&json, 9))
}

pub(crate) fn pack(contents: &impl Serialize) -> Result<String, AppError> {
    let packed = URL_SAFE_NO_PAD.encode(compress(contents)?);
    if packed.len() > MAX_LINK_LENGTH { Err(too_large()) } else { Ok(packed) }
}

/// Mail and chat programs wrap a link, put it in brackets, or take the sentence's full stop for a part of it.
pub(crate) fn tidied(typed: &str) -> String {
    let typed: String = typed.split_whitespace().collect();
    typed.trim_matches(['<', '>', '(', ')', '"', '.', ',']).trim_end_matches('/').to_owned()
}

/// Takes a whole link to any site, its fragment, or a game ID.
pub(crate) fn read(typed: &str) -> Result<Linked, AppError> {
    let typed = tidied(typed);
    if let Some((_, packed)) = typed.rsplit_once("/level/").filter(|(_, packed)| !packed.contains('/')) {
        return unpack::<Contents>(packed)?.open();
    }
    if typed.contains("/assistant/") {
        return Err(AppError::refused("that link is to a board of the assistant, so open it there"));
    }
    if typed.contains('/') && !typed.contains("/id/") {
        return Err(AppError::refused(
            "that address is not a link to a level; ask your friend to choose Share",
        ));
    }
    let id = percent_decode_str(typed.rsplit("/id/").next().unwrap_or_default()).decode_utf8_lossy();
    Ok(Linked { game: start(&id.parse().map_err(AppError::refused)?)?, challenge: None })
}

fn start(id: &GameId) -> Result<Box<dyn AnySession>, AppError> {
    Source::of_id(id).and_then(|source| source.start(id.seed())).map_err(AppError::refused)
}

pub(crate) fn damaged() -> AppError {
    AppError::refused("this link is cut off or damaged; ask for the whole link again")
}

pub(super) fn check_length(packed: &str) -> Result<(), AppError> {
    if packed.len() > MAX_LINK_LENGTH {
        let limit = text::grouped(MAX_LINK_LENGTH as u64);
        return Err(AppError::refused(format!("this link is over the limit of {limit} characters")));
    }
    Ok(())
}

pub(crate) fn unpack<T: DeserializeOwned>(packed: &str) -> Result<T, AppError> {
    check_length(packed)?;
    expand(&URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?)
}

pub(super) fn expand<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, AppError> {
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(bytes, MAX_UNPACKED_BYTES);
    serde_json::from_slice(&json.map_err(|_| damaged())?).map_err(|_| damaged())
}

impl Contents {
    fn open(self) -> Result<Linked, AppError> {
        let game = match (&self.id, self.level) {
            (Some(id), _) => start(id)?,
            (None, level) => fogbound_catalog::open(&Record::new(&self.game, level.ok_or_else(damaged)?))
                .map_err(AppError::refused)?,
        };
        let replay = |Win { name, assisted, actions }| {
            let mut theirs = game.duplicate();
            theirs.sign(name, 0);
            if assisted {
                theirs.mark_assisted();
            }
            actions.iter().take(MAX_MOVES).try_for_each(|action| theirs.play(action)).ok()?;
            Challenge::of(&*theirs)
        };
        let challenge = self.win.map(|win| replay(win).ok_or_else(damaged)).transpose()?;
        Ok(Linked { game, challenge })
    }
}

#[cfg(test)]
mod tests {
    use fogbound_engine::Rng;

    use super::*;

    fn refusal(json: &str) -> String {
        let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9));
        read(&format!("#/level/{packed}")).err().unwrap().to_string()
    }

    #[test]
    fn a_score_must_be_earned_and_a_link_cannot_unpack_without_end() {
        let win = r#"{"name":"Ann","assisted":false,"actions":["U"]}"#;
        assert!(
            refusal(&format!(r#"{{"game":"planet","id":"planet:easy:1","win":{win}}}"#)).contains("damaged")
        );
        let padding = " ".repeat(MAX_UNPACKED_BYTES);
        assert!(
            refusal(&format!(r#"{{"game":"planet","id":"planet:easy:1"{padding}}}"#)).contains("damaged")
        );
    }

    #[test]
    fn a_level_past_the_limit_gets_no_link() {
        let mut rng = Rng::new(1);
        let mut row = |_| (0..300).map(|_| *rng.pick(&['P', 'S']).unwrap()).chain(['\n']).collect::<String>();
        let map = format!("300 300 9 1 0\n{}", (0..300).map(&mut row).collect::<String>());
        let game = fogbound_catalog::find("planet").unwrap().parse(&map, 0).unwrap();
        assert!(write(&*game, false).unwrap_err().to_string().contains("8,000"));
    }

    #[test]
    fn a_link_that_is_cut_or_changed_never_gives_another_level() {
        let game = fogbound_catalog::find("planet").unwrap().parse("2 3 9 2 0\nPSP\nPMP", 0).unwrap();
        let link = write(&*game, false).unwrap().fragment;
        for at in "#/level/".len()..link.len() {
            assert!(read(&link[..at]).is_err());
            if let Ok(changed) = read(&format!("{}A{}", &link[..at], &link[at + 1..])) {
                assert_eq!(changed.game.record().level.get(), game.record().level.get());
            }
        }
    }
}
