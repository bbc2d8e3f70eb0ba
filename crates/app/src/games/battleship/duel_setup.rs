//! Choosing a duel.

use fogbound_battleship::{Duel, DuelRules, Ocean, OceanDraft, PaperRules, Turns};
use fogbound_catalog::{Host, VersusTable};
use fogbound_engine::{Opponent, Seating, Skill, read_json};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rules::{Rule, RulesOnOffer};
use crate::error::AppError;
use crate::service::Service;
use crate::storage::Storage;
use crate::storage::listing::Origin;
use crate::storage::setting::Setting;
use crate::table::guests::UNNAMED_GUEST;
use crate::table::invitation::HOW_TO_HOST;
use crate::table::remote::UNNAMED_FRIEND;
use crate::table::view::SaveView;

/// What a player chooses for a duel. **The last one is stored.**
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct DuelSetup {
    /// The ocean, the fleet and what is announced.
    pub rules: PaperRules,
    /// How long a turn is.
    pub turns: Turns,
    /// Who plays the other side.
    pub opponent: Opponent,
    /// The other player's name, if they are at the same screen.
    #[serde(default)]
    pub friend: String,
    /// An ocean from a file, in place of `rules`.
    #[serde(skip)]
    pub ocean: Option<Ocean>,
}

/// Someone to play against.
#[derive(Debug, Serialize, TS)]
pub struct OpponentOnOffer {
    /// What to send.
    pub value: Opponent,
    /// What to show.
    pub label: &'static str,
    /// A sentence or two on them.
    pub about: &'static str,
    /// Whether this app can start such a duel. If not, `about` says what to do.
    pub is_available: bool,
}

/// What a duel can be.
#[derive(Debug, Serialize, TS)]
pub struct DuelOffer {
    /// What was chosen last time, or else the usual.
    pub setup: DuelSetup,
    /// The oceans and the announcements to choose from.
    pub rules: RulesOnOffer,
    /// The ocean that is in the browser's editor, if there is a valid one.
    pub edited: Option<PaperRules>,
    /// The kinds of turn.
    pub turns: Vec<Rule<Turns>>,
    /// The opponents.
    pub opponents: Vec<OpponentOnOffer>,
}

impl Default for DuelSetup {
    fn default() -> Self {
        let rules = (&Ocean::preset("standard").expect("it is built in")).into();
        let opponent = Opponent::Computer(Skill::default());
        Self { rules, turns: Turns::default(), opponent, friend: String::new(), ocean: None }
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// Starts a duel.
    pub fn start_duel(&self, setup: &DuelSetup) -> Result<SaveView, AppError> {
        let ocean = setup.ocean.clone().map_or_else(|| setup.rules.ocean(), Ok).map_err(AppError::refused)?;
        let other = match setup.opponent {
            Opponent::Computer(skill) => skill.player_name(),
            Opponent::Guest => self.other_name(UNNAMED_GUEST),
            Opponent::Local if !setup.friend.trim().is_empty() => {
                setup.friend.parse().map_err(AppError::refused)?
            }
            Opponent::Local | Opponent::Remote => self.other_name(UNNAMED_FRIEND),
        };
        let (rules, names) = (DuelRules { ocean: ocean.into(), turns: setup.turns }, [self.player(), other]);
        let table = match setup.opponent {
            Opponent::Remote => VersusTable::apart(rules, names, true, &self.host),
            opponent => {
                let seating = Seating::new(names, opponent, self.host.draw_secret());
                Duel::new(rules, seating, self.host.now()).map(VersusTable::from)
            }
        };
        let shown = self.sit_down(Box::new(table.map_err(AppError::refused)?), Origin::Drawn)?;
        // If this cannot be stored, the form only starts from the usual choices again.
        let _ = Setting::Duel.set(&self.storage, setup, self.host.now());
        Ok(shown)
    }

    /// What a duel can be.
    pub fn duel_offer(&self) -> DuelOffer {
        let offer = |value, label, about| OpponentOnOffer { value, label, about, is_available: true };
        let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(Opponent::Computer);
        let elsewhere = "A friend on another device";
        let elsewhere = if self.is_on_a_site {
            offer(
                Opponent::Remote,
                elsewhere,
                "Place your fleet and send a link. Your fleet stays on this device.",
            )
        } else if self.guests_url.is_some() {
            offer(Opponent::Guest, elsewhere, "You get a link and a QR code to send them.")
        } else {
            OpponentOnOffer { is_available: false, ..offer(Opponent::Guest, elsewhere, HOW_TO_HOST) }
        };
        let opponents = vec![
            offer(easy, "Computer: easy", "It plays like a beginner."),
            offer(normal, "Computer: normal", "It plays like a person who knows the game."),
            offer(hard, "Computer: hard", "It counts the odds, and learns where you place and attack."),
            offer(
                Opponent::Local,
                "A friend at this screen",
                "The screen shows nothing while you hand it over.",
            ),
            elsewhere,
        ];
        let mut setup: DuelSetup = Setting::Duel.get(&self.storage).unwrap_or_default();
        if !opponents.iter().any(|offer| offer.is_available && offer.value == setup.opponent) {
            setup.opponent = normal;
        }
        let turns = Rule::of_turns(Turns::IN_DUELS);
        DuelOffer { setup, rules: RulesOnOffer::new(), edited: self.edited_ocean(), turns, opponents }
    }

    fn edited_ocean(&self) -> Option<PaperRules> {
        let draft: OceanDraft = read_json(&self.page_setting(Setting::OceanDraft).ok()??).ok()?;
        Some((&draft.ocean().ok()?).into())
    }
}
