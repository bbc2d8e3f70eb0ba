//! What the service answers. Each reply serializes as the JSON that the page gets.

use fogbound_battleship::Turns;
use fogbound_catalog::{AnySession, GAMES};
use fogbound_encounter::{Portrait, Qualities, Sums};
use fogbound_engine::{Budget, GameId, Name, Preset, Symbol, typescript::declarations};
use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::{
    AssistantAdvice, AssistantView, Daily, DuelOffer, DuelReview, DuelStamp, DuelStep, DuelView, FleetCheck,
    GameReview, Job, LevelCheck, Likeness, Listing, Marks, MoveReview, NextGame, OceanCheck, Ranking,
    ReplayStep, Replays, Retry, Rivalry, Rule, SaveView,
};

macro_rules! replies {
    ($($(#[$attribute:meta])* $variant:ident($content:ty),)*) => {
        /// The answer to a [`crate::Request`]. It converts into its content with `try_into`.
        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        #[allow(missing_docs, clippy::large_enum_variant, reason = "each is its content, and is moved once")]
        pub enum Reply {
            $($(#[$attribute])* $variant($content),)*
        }
        $(
            impl From<$content> for Reply {
                fn from(content: $content) -> Self {
                    Self::$variant(content)
                }
            }

            impl TryFrom<Reply> for $content {
                type Error = &'static str;

                fn try_from(reply: Reply) -> Result<Self, Self::Error> {
                    if let Reply::$variant(content) = reply { Ok(content) } else { Err("that is another kind of reply") }
                }
            }
        )*
    };
}

replies! {
    #[serde(serialize_with = "empty_object")]
    Done(()),
    Home(Home),
    Scores(Vec<Titled<Ranking>>),
    Saves(SavesPage),
    Save(SaveView),
    Version(String),
    Marks(Marks),
    Hint(HintReply),
    Overlay(OverlayReply),
    Position(ReplayStep),
    Review(GameReview),
    MoveReview(MoveReview),
    Retry(Retry),
    Adjusted(Adjusted),
    Profile(Profile),
    Uploaded(Uploaded),
    Level(serde_json::Value),
    Check(LevelCheck),
    OceanCheck(OceanCheck),
    Link(LinkReply),
    Restored(Restored),
    Assistant(AssistantView),
    AssistantAdvice(AssistantAdvice),
    DuelOffer(DuelOffer),
    Duel(DuelView),
    FleetCheck(FleetCheck),
    DuelStep(DuelStep),
    DuelReview(DuelReview),
    Rivalries(Vec<Rivalry>),
    #[serde(skip)]
    DuelStamp(DuelStamp),
    #[serde(skip)]
    Export(Export),
    #[serde(skip)]
    Picture(Picture),
    #[serde(skip)]
    Replays(Replays),
    #[serde(skip)]
    Job(Job),
}

fn empty_object<S: serde::Serializer>((): &(), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map::<(), (), _>([])
}

/// What the first screen offers.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Home {
    /// The games, in order.
    pub games: Vec<GameTitle>,
    /// Who is playing.
    pub profile: Profile,
    /// What a match can be.
    #[serde(rename = "match")]
    pub match_limits: MatchLimits,
    /// Why games will not be saved, if they will not.
    pub trouble: Option<String>,
    /// The game to continue.
    pub unfinished: Option<Unfinished>,
    /// The lesson to start with, for a player who has few saves and no win.
    pub first_lesson: Option<NextGame>,
}

/// A game, its levels and its help.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
#[allow(missing_docs, reason = "documented on the catalog's Entry")]
pub struct GameTitle {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub presets: Vec<PresetView>,
    pub default_preset: &'static str,
    #[ts(type = "string")]
    pub daily: GameId,
    /// How the viewer stands with that level.
    pub today: Daily,
    pub rules: Vec<&'static str>,
    pub legend: Vec<Symbol>,
}

/// A kind of level, and how the viewer has done on it.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct PresetView {
    /// The kind of level.
    #[serde(flatten)]
    pub preset: Preset,
    /// A lesson's title, or else the name.
    pub title: &'static str,
    /// The viewer's best win. One without help comes before one with.
    pub best: Option<String>,
}

/// What a match can be.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MatchLimits {
    /// The game that matches are of.
    pub game: &'static str,
    /// The oceans to choose from.
    pub presets: Vec<Preset>,
    /// The numbers of rounds to choose from.
    pub rounds: Vec<usize>,
    /// The kinds of turn to choose from.
    pub turns: Vec<Rule<Turns>>,
    /// The most players.
    pub max_seats: usize,
}

/// The save that was played last, of those that are not finished.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Unfinished {
    /// Its line in the list.
    #[serde(flatten)]
    pub listing: Listing,
    /// Its [`Listing::title`].
    pub title: String,
    /// The same with its moves, and with whose it is unless it is the viewer's.
    pub label: String,
    /// Whether it is the viewer's own game.
    #[serde(skip)]
    pub is_own: bool,
}

/// A line of a list, with the title of its game or its table.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Titled<Line> {
    /// The line.
    #[serde(flatten)]
    pub line: Line,
    /// Its title.
    pub title: String,
}

/// A part of the list of saves.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct SavesPage {
    /// Newest first.
    pub saves: Vec<Titled<Listing>>,
    /// Whether older ones follow.
    pub more: bool,
    /// What to ask before exporting an unfinished game that is not assisted, unless the player wants no asking.
    pub help_warning: Option<&'static str>,
}

/// Who is playing.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Profile {
    /// The name on new games.
    #[ts(type = "string")]
    pub name: Name,
    /// How they have chosen to be drawn.
    pub portrait: Option<Likeness>,
    /// The built-in portraits.
    #[ts(as = "Vec<String>")]
    pub portraits: Vec<Portrait>,
    /// Whether they have played without choosing a name. Then they can keep those games when they choose one.
    pub can_keep_games: bool,
    /// Whether to ask before help marks a game as assisted.
    pub asks_before_help: bool,
}

/// A hint, and the version of the save that it is for.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct HintReply {
    /// The save's version.
    pub version: String,
    /// `None` after the end.
    pub hint: Option<Hint>,
}

/// The advisor's move.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Hint {
    /// As it is played.
    pub action: String,
    /// As a player would say it.
    pub words: String,
    /// The reason.
    pub why: String,
    /// The cells that it reasons from, each as its row and column.
    pub evidence: Vec<(u16, u16)>,
}

impl Hint {
    pub(crate) fn of(game: &mut (dyn AnySession + 'static), budget: &Budget<'_>) -> Option<Self> {
        let advice = game.hint_within(budget)?;
        Some(Self {
            words: game.entry().in_words(&advice.action),
            action: advice.action,
            why: advice.why,
            evidence: advice.evidence,
        })
    }
}

/// The advisor's overlay, and the version of the save that it is for.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct OverlayReply {
    /// The save's version.
    pub version: String,
    /// In the game's own JSON.
    #[ts(type = "unknown")]
    pub overlay: Option<Box<RawValue>>,
}

/// Encounter's qualities after an adjustment, and the action that would bring them about.
#[derive(Debug, Serialize, TS)]
pub struct Adjusted {
    #[ts(type = "Record<string, number>")]
    pub(crate) qualities: Qualities,
    pub(crate) sums: Sums,
    pub(crate) action: String,
    /// Whether they differ from the present ones. If not, the action would only waste a turn.
    pub(crate) is_change: bool,
}

/// A portrait that has been stored.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Uploaded {
    /// Its number.
    pub portrait: u64,
}

/// A link to a level.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct LinkReply {
    /// What follows the page's own address, such as `#/id/planet:hard:42`.
    pub fragment: String,
}

/// What came of importing a file of all saves.
#[derive(Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Restored {
    /// How many saves were added, or brought up to date.
    pub added: usize,
    /// How many do not open.
    pub faulty: usize,
    /// All of that in sentences.
    pub notice: String,
}

/// A stored portrait.
#[derive(Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

/// A save, or all saves, as a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file's text. It holds the secrets.
    pub json: String,
    /// Whether handing it out counts as help.
    pub is_help: bool,
    /// Why that could not be stored, if it could not.
    pub trouble: Option<String>,
    /// Words on the saves that are missing from a file of all saves, if any are.
    pub left_out: Option<String>,
}

/// The page's `types.d.ts`: every reply, and each game's own JSON in a namespace.
pub fn typescript() -> String {
    type Lobby =
        (Home, Titled<Ranking>, SavesPage, Profile, Uploaded, LevelCheck, OceanCheck, LinkReply, Restored);
    type Play = (SaveView, HintReply, OverlayReply, ReplayStep, GameReview, Retry, Adjusted);
    type Assistant = (AssistantView, AssistantAdvice);
    type Duel = (DuelOffer, DuelView, FleetCheck, DuelStep, DuelReview, Rivalry);
    let exported = |declarations: Vec<String>| {
        declarations.iter().map(|own| format!("export {own}\n")).collect::<String>()
    };
    let games = GAMES.iter().map(|game| {
        let namespace = fogbound_engine::text::sentence(game.name()).replace(['.', '-'], "");
        format!("\nexport namespace {namespace} {{\n{}}}\n", exported(game.typescript()))
    });
    let heading = "// Generated from the Rust types of the replies. To renew it: INSTA_UPDATE=always cargo test typescript\n\n";
    let all = format!(
        "{heading}{}{}",
        exported(declarations::<(Lobby, Play, Assistant, Duel)>()),
        games.collect::<String>()
    );
    all.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}
