//! The page's `types.d.ts`.

use fogbound_catalog::{Order, Rulebook};
use fogbound_engine::typescript::declarations;

use crate::games;
use crate::lobby::{Home, SavesPage, Titled};
use crate::players::profile::ProfileChange;
use crate::players::ranking::Ranking;
use crate::players::rivalry::Rivalry;
use crate::progress::puzzles::{PuzzleOffer, PuzzleVerdict, PuzzleView};
use crate::progress::rating::Rated;
use crate::progress::statistics::Statistics;
use crate::sharing::all_saves::Restored;
use crate::sharing::link::LinkReply;
use crate::table::help::{HintReply, OverlayReply};
use crate::table::replay::ReplayStep;
use crate::table::review::{GameReview, Retry};
use crate::table::view::SaveView;

/// The types of the requests and the replies, and each game's own JSON in a namespace.
pub fn typescript() -> String {
    type Lobby = (Home, Titled<Ranking>, SavesPage, ProfileChange, Rivalry, LinkReply, Restored);
    type Table = (SaveView, Order, Rulebook, HintReply, OverlayReply, ReplayStep, GameReview, Retry);
    type Progress = (Rated, Statistics, PuzzleOffer, PuzzleView, PuzzleVerdict);
    let exported = |declarations: Vec<String>| -> String {
        declarations.iter().map(|own| format!("export {own}\n")).collect()
    };
    let mut all =
        "// Generated from the Rust types. To renew it: INSTA_UPDATE=always cargo test typescript\n\n"
            .to_owned();
    all += &exported(declarations::<(Lobby, Table, Progress, games::Messages)>());
    for (name, declarations) in fogbound_catalog::typescript() {
        let (initial, rest) = name.split_at(1);
        all += &format!(
            "\nexport namespace {}{rest} {{\n{}}}\n",
            initial.to_uppercase(),
            exported(declarations)
        );
    }
    all.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}
